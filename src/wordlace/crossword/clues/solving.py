"""Solves a crossword from its clues, and ranks the answers to one clue."""

import numpy as np
from scipy.special import expit

from wordlace.crossword.clues.arrays import LETTERS, Floats, best, log_sum, unspell
from wordlace.crossword.clues.beliefs import Entry, phrase_mass
from wordlace.crossword.clues.decoding import decode, entries_of
from wordlace.crossword.clues.index import Index
from wordlace.crossword.clues.posing import Posed
from wordlace.crossword.clues.results import ClueSolveResult, Guess
from wordlace.crossword.clues.shortlists import shortlist
from wordlace.crossword.clues.weights import Weights
from wordlace.crossword.grid import Cell

_LEAST_DRAWS = 500


def solve(posed: Posed, index: Index, weights: Weights) -> ClueSolveResult:
    """The likeliest letters, with the confidence in each."""
    entries, given = pose_entries(posed, index, weights)
    letters, signs = decode(entries, given)
    chances = np.where(given.sum(1) == 1, 1, expit(weights.confidence @ signs).clip(0, 0.9999))
    text, grid = unspell(letters), posed.grid
    found = {at: Cell("open", text[cell], "", grid[at].circled) for at, cell in posed.cells.items()}
    sure = {at: round(float(chances[cell]), 4) for at, cell in posed.cells.items()}
    return ClueSolveResult(
        grid=grid.with_cells(found),
        confidence=tuple(
            tuple(sure.get((r, c), float(cell.is_wall)) for c, cell in enumerate(row))
            for r, row in enumerate(grid.rows)
        ),
    )


def pose_entries(posed: Posed, index: Index, weights: Weights) -> tuple[list[Entry], Floats]:
    """What `decode` takes."""
    return entries_of(posed.slots, index, weights), _given(posed.allowed)


def search(
    clue: str, allowed: list[str], limit: int, index: Index, weights: Weights
) -> list[Guess]:
    """The likeliest answers that have the allowed letters."""
    [(cells, guesses)] = entries_of([(range(len(allowed)), clue)], index, weights)
    given = _given(allowed)
    answers = shortlist(guesses, given, max(limit, _LEAST_DRAWS), np.random.default_rng(0))
    answers = answers[given[cells, answers].all(1)]
    logs = guesses.log_chances(answers)
    # The total is of the known answers that fit, the unseen ones drawn, and those not drawn.
    known = guesses.known[given[cells, guesses.candidates.spelled].all(1)]
    drawn = logs[index.vocabulary.find(answers) < 0]
    rest = (
        phrase_mass(guesses.phrases, given.clip(1e-20))[0].sum()
        - np.exp(guesses.phrases.log_chances(answers)).sum()
    )
    total = log_sum(np.concatenate([known, drawn, [guesses.unseen + np.log(max(rest, 1e-300))]]))
    return [
        Guess(unspell(answers[at]), float(np.exp(logs[at] - total))) for at in best(logs, limit)
    ]


def _given(allowed: list[str]) -> Floats:
    alphabet = unspell(np.arange(LETTERS))
    return np.array([[each in (own or each) for each in alphabet] for own in allowed], float)
