"""The few answers to a clue that are worth a close look, given what the crossings suggest."""

import numpy as np

from wordlace.crossword.clues.arrays import Floats, Ints, best
from wordlace.crossword.clues.beliefs import piece_weights, span_weights
from wordlace.crossword.clues.guesses import Guesses, Phrases
from wordlace.crossword.clues.pieces import forward_sums, spans


def shortlist(guesses: Guesses, heard: Floats, count: int, chance: np.random.Generator) -> Ints:
    """The best `count` known answers, and as many draws of unseen ones. `heard` weighs letters."""
    heard = (heard / heard.max(1, keepdims=True)).clip(1e-20)
    spelled = guesses.candidates.spelled
    totals = guesses.known + guesses.candidates.letters @ np.log(heard, dtype=np.float32).ravel()
    drawn = _draw(guesses.phrases, heard, count, chance)
    return np.unique(np.vstack([spelled[best(totals, count)], drawn]), axis=0)


def _draw(phrases: Phrases, heard: Floats, count: int, chance: np.random.Generator) -> Ints:
    """Sample from the end backwards: first where the last piece starts, and then which it is."""
    length, weights = phrases.length, piece_weights(phrases, heard)
    starts, sizes, _ = spans(length)
    totals = span_weights(weights, length)
    reach = totals * forward_sums(totals, length)[starts]
    drawn, ends = np.zeros((count, length), np.uint8), np.full(count, length)
    for end in range(length, 0, -1):
        rows, options = np.flatnonzero(ends == end), np.flatnonzero(starts + sizes == end)
        chosen = options[_sample(reach[options], len(rows), chance)]
        for span in np.unique(chosen):
            own, start, size = rows[chosen == span], starts[span], sizes[span]
            pieces = _sample(weights[size - 1][:, start], len(own), chance)
            drawn[own, start:end], ends[own] = phrases.pieces.spelled[size][pieces], start
    return drawn


def _sample(weights: Floats, count: int, chance: np.random.Generator) -> Ints:
    running = np.cumsum(weights, dtype=float)
    places: Ints = np.searchsorted(running[:-1], chance.random(count) * running[-1])
    return places
