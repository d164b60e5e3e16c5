"""How strongly each stem of a clue points to each answer, by the company that they keep."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from wordlace.crossword.clues.arrays import Floats, Ints, Rows, tally
from wordlace.crossword.clues.corpus import Ragged
from wordlace.timing import check_cancelled

# The share of a target's company that is taken to be its own, and not the language's at large.
_OWN_SHARE = 0.1
# A target's counts are trusted as if it had this many more, of no stem in particular.
_DOUBT = 3


@dataclass(frozen=True)
class Associations:
    """Each matrix has a row for each stem. Its columns are stems too, except in `answers`."""

    answers: Rows
    """The answers in whose clues it occurs."""
    families: Rows
    """The stems of those answers, and of the words that they are joined from."""
    clued_by: Rows
    """The reverse: the stems in its own clues, when it is the answer."""
    company: Rows
    """The stems that share a clue with it."""
    after: Rows
    """The stems that follow it in a clue, once the blanks are filled."""
    before: Rows
    rarity: Floats

    @classmethod
    def of(cls, text: Ragged, blank: int, answers: Ints, stems: Ints, parts: csr_array) -> Self:
        """`answers` are by clue. `stems` and the stems of their `parts` are by word."""
        size = parts.shape[1]
        clues = tally(text.rows, text.values, (len(answers), size))
        clues.data[:] = 1
        by_stem = clues.T.tocsr()
        to_answers = by_stem @ tally(np.arange(len(answers)), answers, (len(answers), len(stems)))
        to_families = to_answers @ (parts + tally(np.arange(len(stems)), stems, parts.shape))
        filled = np.where(text.values == blank, stems[answers][text.rows], text.values)
        adjoin = text.rows[:-1] == text.rows[1:]
        after = tally(filled[:-1][adjoin], filled[1:][adjoin], (size, size))
        return cls(
            answers=_strengths(to_answers),
            families=_strengths(to_families),
            clued_by=_strengths(to_families.T.tocsr()),
            company=_strengths(by_stem @ clues),
            after=_strengths(after),
            before=_strengths(after.T.tocsr()),
            rarity=np.log((2 + len(answers)) / (1 + by_stem.sum(1))).astype(np.float32),
        )


def _strengths(counts: csr_array) -> Rows:
    """How much likelier each row's stem is in the company of each column than at large."""
    check_cancelled()
    counts.sort_indices()
    at_large = np.repeat(counts.sum(1) / max(counts.sum(), 1), np.diff(counts.indptr))
    own = counts.data / (counts.sum(0)[counts.indices] + _DOUBT)
    strengths = np.log1p(_OWN_SHARE * own / at_large)
    return Rows.of(csr_array((strengths, counts.indices, counts.indptr), counts.shape))
