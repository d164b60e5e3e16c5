"""Turns the decoder's arrays into results: a solved grid, or the ranked answers to one clue."""

import numpy as np
from scipy.special import expit

from wordlace.crossword.clues.decode.belief_propagation import phrase_mass
from wordlace.crossword.clues.decode.decoder import allowed_letters, build_entries, decode
from wordlace.crossword.clues.decode.problem import ClueProblem
from wordlace.crossword.clues.decode.shortlists import shortlist
from wordlace.crossword.clues.model.arrays import logsumexp, to_text, top_k
from wordlace.crossword.clues.model.index import Index
from wordlace.crossword.clues.model.weights import load_weights, weighted_sum
from wordlace.crossword.clues.results import ClueSolveResult, Guess

_MIN_SHORTLIST_SIZE = 500


def solve(problem: ClueProblem, index: Index) -> ClueSolveResult:
    """The likeliest letters, each with a confidence from a logistic regression."""
    grid, cells, slots, pins = problem
    weights, allowed = load_weights(), allowed_letters(pins)
    letters, features = decode(build_entries(slots, index, weights), allowed)
    estimates = expit(weighted_sum(weights.confidence, features, float)).clip(0, 0.9999)
    text = to_text(letters)
    found = {at: grid[at]._replace(letters=grid[at].letters or text[i]) for at, i in cells.items()}
    confidence = {at: 1.0 if pins[i] else round(float(estimates[i]), 4) for at, i in cells.items()}
    confidence |= dict.fromkeys(grid.given, 1.0)
    return ClueSolveResult(
        grid=grid.with_cells(found),
        confidence=tuple(
            tuple(confidence.get((r, c), float(cell.is_wall)) for c, cell in enumerate(row))
            for r, row in enumerate(grid.rows)
        ),
    )


def search(clue: str, pins: list[str], limit: int, index: Index) -> list[Guess]:
    """The likeliest answers that have the pinned letters, with their posterior probabilities."""
    [(cells, prior)] = build_entries([(range(len(pins)), clue)], index, load_weights())
    allowed = allowed_letters(pins)
    answers = shortlist(prior, allowed, max(limit, _MIN_SHORTLIST_SIZE), np.random.default_rng(0))
    answers = answers[allowed[cells, answers].all(1)]
    logs = prior.log_probabilities(answers)
    # Normalise over the known answers that fit, the unseen ones that were sampled, and the rest.
    known = prior.log_known[allowed[cells, prior.candidates.words].all(1)]
    sampled = logs[index.vocabulary.find(answers) < 0]
    unseen_mass = phrase_mass(prior.phrases, allowed.clip(1e-20))[0].sum()
    rest = max(unseen_mass - np.exp(prior.phrases.log_probabilities(answers)).sum(), 1e-300)
    total = logsumexp(np.concatenate([known, sampled, [prior.log_unseen + np.log(rest)]]))
    return [Guess(to_text(answers[i]), float(np.exp(logs[i] - total))) for i in top_k(logs, limit)]
