"""Turns the decoder's arrays into results: a solved grid, or the ranked answers to one clue."""

from dataclasses import replace

import numpy as np
from scipy.special import expit

from wordlace.crossword.clues.decode.belief_propagation import phrase_mass
from wordlace.crossword.clues.decode.confidence import cell_features, may_have_trick
from wordlace.crossword.clues.decode.decoder import allowed_letters
from wordlace.crossword.clues.decode.problem import ClueProblem
from wordlace.crossword.clues.decode.rebuses import RebusSearch
from wordlace.crossword.clues.decode.rescoring import Rescorer
from wordlace.crossword.clues.decode.shortlists import shortlist
from wordlace.crossword.clues.decode.stretching import Solution, decode_stretched
from wordlace.crossword.clues.model.arrays import logsumexp, to_text, top_k
from wordlace.crossword.clues.model.index import Index
from wordlace.crossword.clues.model.priors import Priors
from wordlace.crossword.clues.model.proposals import Proposals
from wordlace.crossword.clues.model.weights import Weights, load_weights, weighted_sum
from wordlace.crossword.clues.results import ClueSolveResult, Guess
from wordlace.crossword.clues.scorer import Scorer

_MIN_SHORTLIST_SIZE = 500
# Rescoring cannot mend a grid that is far off, so a language model then proposes answers too: with
# a small library, or if the first pass is left in doubt. It counts for more in the first case.
_MAX_SMALL_LIBRARY, _MAX_DOUBTFUL_MARGINAL = 50_000, 0.95
_SMALL_LIBRARY_WEIGHT, _DOUBTFUL_WEIGHT = 0.6, 0.35
# The regression sees a rebus cell as pinned. About nine in ten were right in held-out puzzles.
_REBUS_CONFIDENCE = 0.9


def solve(problem: ClueProblem, index: Index, scorer: Scorer | None = None) -> ClueSolveResult:
    """The likeliest letters, each with a confidence from a logistic regression."""
    grid, cells, _, pins = problem
    weights = load_weights()
    decoding, rebuses, _ = _decode(problem, index, weights, scorer)
    rescorer = Rescorer(decoding, weights)
    gains, regression = rescorer.run(), weights.confidence
    if scorer is not None:
        gains, regression = rescorer.run(scorer), weights.model_confidence
    estimates = expit(weighted_sum(regression, cell_features(decoding, gains), float))
    estimates, text = estimates.clip(0, 0.9999), list(to_text(decoding.search.letters))
    for cell, (across, _) in rebuses.items():
        text[cell], estimates[cell] = across, min(estimates[cell], _REBUS_CONFIDENCE)
    found = {
        at: grid[at]._replace(letters=grid[at].letters or pins[i] or text[i])
        for at, i in cells.items()
    }
    confidence = {at: 1.0 if pins[i] else round(float(estimates[i]), 4) for at, i in cells.items()}
    confidence |= dict.fromkeys(grid.given, 1.0)
    downs = {at: rebuses[cell][1:] for at, cell in cells.items() if cell in rebuses}
    return ClueSolveResult(
        grid=replace(grid.with_cells(found), alternatives={**grid.alternatives, **downs}),
        confidence=tuple(
            tuple(confidence.get((r, c), float(cell.is_wall)) for c, cell in enumerate(row))
            for r, row in enumerate(grid.rows)
        ),
        may_have_trick=may_have_trick(decoding, estimates),
    )


def _decode(
    problem: ClueProblem, index: Index, weights: Weights, scorer: Scorer | None
) -> Solution:
    clues = [clue for _, clue in problem.slots.values()]

    def attempt(proposals: Proposals | None) -> Solution:
        priors = Priors(index, weights, proposals)
        return RebusSearch(problem, priors).run(decode_stretched(problem, priors, {}))

    if scorer is None:
        return attempt(None)
    if index.vocabulary.total_uses < _MAX_SMALL_LIBRARY:
        return attempt(Proposals(scorer, clues, _SMALL_LIBRARY_WEIGHT))
    first = attempt(None)
    if first.decoding.mean_marginal > _MAX_DOUBTFUL_MARGINAL:
        return first
    return attempt(Proposals(scorer, clues, _DOUBTFUL_WEIGHT))


def search(clue: str, pins: list[str], limit: int, index: Index) -> list[Guess]:
    """The likeliest answers that have the pinned letters, with their posterior probabilities."""
    cells, prior = np.arange(len(pins)), Priors(index, load_weights()).of(clue, len(pins))
    allowed = allowed_letters(pins)
    answers = shortlist(prior, allowed, max(limit, _MIN_SHORTLIST_SIZE), np.random.default_rng(0))
    answers = answers[allowed[cells, answers].all(1)]
    logs = prior.log_probabilities(answers) + prior.corrections(answers)
    # Normalise over the known answers that fit, the unseen ones that were sampled, and the rest.
    known = prior.log_known[allowed[cells, prior.candidates.words].all(1)]
    sampled = logs[index.vocabulary.find(answers) < 0]
    unseen_mass = phrase_mass(prior.phrases, allowed.clip(1e-20))[0].sum()
    rest = max(unseen_mass - np.exp(prior.phrases.log_probabilities(answers)).sum(), 1e-300)
    total = logsumexp(np.concatenate([known, sampled, [prior.log_unseen + np.log(rest)]]))
    return [Guess(to_text(answers[i]), float(np.exp(logs[i] - total))) for i in top_k(logs, limit)]
