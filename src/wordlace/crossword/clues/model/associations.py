"""Measures how strongly a stem in a clue is associated with answers, and with other stems.

The measure is smoothed pointwise mutual information (PMI), from co-occurrence counts.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from wordlace.crossword.clues.model.arrays import Floats, Ints, SparseRows, count_pairs
from wordlace.crossword.clues.model.corpus import Ragged
from wordlace.timing import check_cancelled

# The weight of P(stem | target) against the background P(stem), as in Jelinek-Mercer smoothing.
_INTERPOLATION_WEIGHT = 0.1
# Added to each target's total count, so that a rare target gets a lower PMI.
_PSEUDOCOUNT = 3


@dataclass(frozen=True)
class Associations:
    """PMI matrices with a row for each stem. The columns are stems too, except in `answers`."""

    answers: SparseRows
    """The answers whose clues contain the stem."""
    answer_stems: SparseRows
    """The stems of those answers, and of the words that make them up."""
    clue_stems: SparseRows
    """The reverse: the stems in the clue when this stem is in the answer."""
    cooccurring: SparseRows
    """The stems that share a clue with it."""
    following: SparseRows
    """The stems that come next in a clue, once its blanks are filled with the answer."""
    preceding: SparseRows
    idf: Floats

    @classmethod
    def of(cls, text: Ragged, blank: int, answers: Ints, stems: Ints, parts: csr_array) -> Self:
        """`text` and `answers` have a row per clue. `stems` and `parts` have one per word."""
        size, clue_count = parts.shape[1], len(answers)
        clues = count_pairs(text.rows, text.values, (clue_count, size))
        clues.data[:] = 1
        by_stem = clues.T.tocsr()
        to_answers = by_stem @ count_pairs(np.arange(clue_count), answers, (clue_count, len(stems)))
        to_stems = to_answers @ (parts + count_pairs(np.arange(len(stems)), stems, parts.shape))
        filled = np.where(text.values == blank, stems[answers][text.rows], text.values)
        bigrams = count_pairs(*Ragged(filled, text.rows).bigrams(), (size, size))
        return cls(
            answers=_smoothed_pmi(to_answers),
            answer_stems=_smoothed_pmi(to_stems),
            clue_stems=_smoothed_pmi(to_stems.T.tocsr()),
            cooccurring=_smoothed_pmi(by_stem @ clues),
            following=_smoothed_pmi(bigrams),
            preceding=_smoothed_pmi(bigrams.T.tocsr()),
            idf=np.log((2 + clue_count) / (1 + by_stem.sum(1))).astype(np.float32),
        )


def _smoothed_pmi(counts: csr_array) -> SparseRows:
    check_cancelled()
    counts.sort_indices()
    background = np.repeat(counts.sum(1) / max(counts.sum(), 1), np.diff(counts.indptr))
    conditional = counts.data / (counts.sum(0)[counts.indices] + _PSEUDOCOUNT)
    pmi = np.log1p(_INTERPOLATION_WEIGHT * conditional / background)
    return SparseRows.of(csr_array((pmi, counts.indices, counts.indptr), counts.shape))
