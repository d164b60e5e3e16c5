"""Restricts a formula to each slot's best words, and sets the solver's initial branching order.

Until conflicts reorder them, CaDiCaL decides its first variables first, and makes them true. So the
cells of long slots come first, and each cell's letters are sorted by their frequency there in the
best words, with random noise.
"""

import random
from collections import Counter
from dataclasses import replace

from wordlace import _native
from wordlace.crossword.engines.sat.candidates import Candidates
from wordlace.timing import check_deadline

# This many of a slot's best words are enough to estimate the letter frequencies in its cells.
_SAMPLE_SIZE = 300


def restrict(
    candidates: Candidates, width: int, rng: random.Random, deadline: _native.Deadline
) -> Candidates:
    """The best `width` words for each slot, with the cells and letters in branching order."""
    words = {name: ranked[:width] for name, ranked in candidates.words.items()}
    cell_weights: dict[int, dict[str, float]] = {}
    for name in sorted(words, key=lambda name: (-len(candidates.cells[name]), rng.random())):
        check_deadline(deadline)
        for position, cell in enumerate(candidates.cells[name]):
            counts = Counter(word[position] for word in words[name][:_SAMPLE_SIZE])
            weights = cell_weights.setdefault(cell, dict.fromkeys(candidates.letters[cell], 1.0))
            for letter in weights:
                weights[letter] *= counts[letter] * rng.uniform(0.5, 1.5)
    letters = {
        cell: "".join(sorted(weights, key=weights.__getitem__, reverse=True))
        for cell, weights in cell_weights.items()
    }
    return replace(candidates, letters=letters, words=words)
