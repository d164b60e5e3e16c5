"""Finds the library's clues that are nearest to a new one, by the cosine of TF-IDF vectors."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from wordlace.crossword.clues.model.arrays import Floats, Ints
from wordlace.crossword.clues.model.terms import ParsedClue, Terms

# A bigram counts for less than a unigram, since it mostly repeats its two stems.
_BIGRAM_WEIGHT = 0.3
_MIN_COSINE = 0.08


@dataclass(frozen=True)
class Neighbours:
    """An inverted index: `postings[starts[t] : starts[t + 1]]` are the clues that have term t."""

    starts: Ints
    postings: Ints
    norms: Floats
    answers: Ints
    uses: Floats

    @classmethod
    def of(cls, terms: Terms, matrix: csr_array, answers: Ints, uses: Floats) -> Self:
        """Index the clues that are the rows of `matrix`."""
        weights = _squared_idf(terms, np.arange(len(terms.codes)), len(answers))
        by_term = matrix[:, terms.first_unigram :].tocsc()
        norms = np.sqrt(matrix @ weights).clip(1e-3).astype(np.float32)
        return cls(by_term.indptr, by_term.indices.astype(np.int32), norms, answers, uses)

    def search(self, clue: ParsedClue, terms: Terms) -> tuple[Ints, Floats]:
        """The ids of the clues that are at all similar, and their cosines."""
        query = clue.terms[clue.terms >= terms.first_unigram]
        weights = _squared_idf(terms, query, len(self.answers))
        products = np.zeros(len(self.answers), np.float32)
        for term, weight in zip(query - terms.first_unigram, weights, strict=True):
            products[self.postings[self.starts[term] : self.starts[term + 1]]] += weight
        unseen = clue.unseen_terms * _BIGRAM_WEIGHT * np.log(1 + len(self.answers)) ** 2
        products /= self.norms
        norm = max(float(np.sqrt(weights.sum() + unseen)), 1e-3)
        similar = np.flatnonzero(products > _MIN_COSINE * norm)
        return similar, products[similar] / norm


def _squared_idf(terms: Terms, ids: Ints, clue_count: int) -> Floats:
    scale = np.select([ids < terms.first_unigram, ids < terms.first_bigram], [0, 1], _BIGRAM_WEIGHT)
    squares: Floats = scale * np.log((1 + clue_count) / terms.counts[ids]) ** 2
    return squares.astype(np.float32)
