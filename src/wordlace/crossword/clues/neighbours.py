"""Finds the library's clues that are most like a new one, by the cosine of their TF-IDF vectors."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from wordlace.crossword.clues.arrays import Floats, Ints
from wordlace.crossword.clues.terms import Reading, Terms

# A pair of words says much that its two stems have said already.
_PAIR_WEIGHT = 0.3
_LEAST_COSINE = 0.08


@dataclass(frozen=True)
class Neighbours:
    """An inverted index of the clues."""

    starts: Ints
    clues: Ints
    """For each term, from its start, the clues that have it."""
    norms: Floats
    answers: Ints
    uses: Floats

    @classmethod
    def of(cls, terms: Terms, matrix: csr_array, answers: Ints, uses: Floats) -> Self:
        """Index the clues that are the rows of `matrix`."""
        weights = _weights(terms, np.arange(len(terms.codes)), len(answers))
        by_term = matrix[:, terms.first_stem :].tocsc()
        norms = np.sqrt(matrix @ weights).clip(1e-3).astype(np.float32)
        return cls(by_term.indptr, by_term.indices.astype(np.int32), norms, answers, uses)

    def near(self, reading: Reading, terms: Terms) -> tuple[Ints, Floats]:
        """The clues that are at all alike, and their cosines."""
        own = reading.terms[reading.terms >= terms.first_stem]
        weights = _weights(terms, own, len(self.answers))
        products = np.zeros(len(self.answers), np.float32)
        for term, weight in zip(own - terms.first_stem, weights, strict=True):
            products[self.clues[self.starts[term] : self.starts[term + 1]]] += weight
        unseen = reading.new_terms * _PAIR_WEIGHT * np.log(1 + len(self.answers)) ** 2
        products /= self.norms
        norm = max(float(np.sqrt(weights.sum() + unseen)), 1e-3)
        clues = np.flatnonzero(products > _LEAST_COSINE * norm)
        return clues, products[clues] / norm


def _weights(terms: Terms, which: Ints, clues: int) -> Floats:
    """The square of each term's weight."""
    kind = np.select([which < terms.first_stem, which < terms.first_pair], [0, 1], _PAIR_WEIGHT)
    squares: Floats = (kind * np.log((1 + clues) / terms.counts[which]) ** 2).astype(np.float32)
    return squares
