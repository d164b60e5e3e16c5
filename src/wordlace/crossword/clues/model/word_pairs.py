"""Bigram models over the segments of an unseen answer, which prefer HERE WE ARE to HERE WE ARK.

Each is smoothed by absolute discounting, and backs off to the segmentation model's unigrams.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from wordlace.crossword.clues.model.arrays import Floats, Ints, find_sorted
from wordlace.crossword.clues.model.segmentation import MIDDLE, Segments, spans

_DISCOUNT = 0.8
# Added to each context's count and given to the unigrams, so that a rare context says little.
_PSEUDOCOUNT = 5


@dataclass(frozen=True)
class WordPairs:
    """The pairs of adjacent segments that were seen, and how much likelier than by chance."""

    pairs: Ints
    """Sorted. A pair is first * len(backoffs) + second."""
    lifts: Floats
    """Each pair's discounted probability given its first segment, over its second's unigram."""
    backoffs: Floats

    @classmethod
    def train(cls, firsts: Ints, seconds: Ints, segments: Segments) -> Self:
        """Count the pairs of segment ids, apart from those with a string that is no segment."""
        size = len(segments.codes) + 1
        codes = (firsts.astype(np.int64) * size + seconds)[np.maximum(firsts, seconds) < size - 1]
        pairs, counts = np.unique(codes, return_counts=True)
        firsts, seconds = np.divmod(pairs, size)
        totals = np.bincount(firsts, counts, size) + _PSEUDOCOUNT
        unigrams = segments.probabilities[MIDDLE:].sum(0)
        lifts = (counts - _DISCOUNT) / totals[firsts] / unigrams[seconds]
        backoffs = (_DISCOUNT * np.bincount(firsts, minlength=size) + _PSEUDOCOUNT) / totals
        return cls(pairs, lifts.astype(np.float32), backoffs.astype(np.float32))

    def total_weight(self, ids: Ints, weights: Floats, length: int) -> Floats:
        """The forward algorithm with bigrams. `ids` and `weights` are by span, and then by word."""
        starts, sizes, _ = spans(length)
        alpha = weights.astype(float)
        for cut in range(1, length):
            before, after = starts + sizes == cut, starts == cut
            factors = self._factors(ids[before][:, None], ids[after])
            alpha[after] *= (alpha[before][:, None] * factors).sum(0)
        total: Floats = alpha[starts + sizes == length].sum(0)
        return total

    def _factors(self, firsts: Ints, seconds: Ints) -> Floats:
        """The probability of each second segment given its first, over its unigram's."""
        size = len(self.backoffs)
        firsts, seconds = np.broadcast_arrays(firsts, seconds)
        factors, are_segments = self.backoffs[firsts], np.maximum(firsts, seconds) < size - 1
        found = find_sorted(self.pairs, firsts[are_segments] * size + seconds[are_segments])
        lifts = np.zeros(len(found), np.float32)
        lifts[found >= 0] = self.lifts[found[found >= 0]]
        factors[are_segments] += lifts
        return factors
