"""A library's clues, read into words and numbers for the models to learn from."""

from array import array
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Self

import numpy as np

from wordlace.crossword.clues.arrays import Floats, Ints, Numbering
from wordlace.crossword.clues.text import marks_of, words_of
from wordlace.timing import check_cancelled

# An answer, its clue, and the year in which it was used, or 0.
Use = tuple[str, str, int]

# Names and slang date. A use counts as recent by a factor of e less for each such span of its age.
_YEARS = 8


@dataclass(frozen=True)
class Ragged:
    """Rows of numbers of any length, end to end."""

    values: Ints
    rows: Ints
    """The row of each value."""


@dataclass(frozen=True)
class Corpus:
    """Each distinct pair of an answer and a clue is a row."""

    answers: list[str]
    uses: Floats
    recent_uses: Floats
    words: list[str]
    text: Ragged
    """Each clue, as places in `words`."""
    mark_names: list[str]
    marks: Ragged

    @classmethod
    def of(cls, uses: Iterable[Use]) -> Self:
        """Read uses that are sorted by answer and clue."""
        words, mark_names = Numbering(), Numbering()
        text, marks, years = _RaggedBuilder(), _RaggedBuilder(), _RaggedBuilder()
        answers: list[str] = []
        for (answer, clue), alike in groupby(uses, lambda use: use[:2]):
            check_cancelled()
            answers.append(answers[-1] if answers and answers[-1] == answer else answer)
            own = words_of(clue)
            text.add(map(words.__getitem__, own))
            marks.add(map(mark_names.__getitem__, marks_of(clue, own)))
            years.add(use[2] for use in alike)
        when = years.build()
        dated = when.values[when.values > 0]  # A few late puzzles must not age all the others.
        now = np.quantile(dated, 0.99, method="higher") if len(dated) else 0
        age = np.where(when.values > 0, (now - when.values).clip(0), _YEARS)
        return cls(
            answers=answers,
            uses=np.bincount(when.rows).astype(np.float32),
            recent_uses=np.bincount(when.rows, np.exp(-age / _YEARS)).astype(np.float32),
            words=list(words),
            text=text.build(),
            mark_names=list(mark_names),
            marks=marks.build(),
        )

    def mentions(self) -> Counter[str]:
        """How often each word occurs in the clues."""
        counts = np.bincount(self.text.values, minlength=len(self.words))
        return Counter(dict(zip(self.words, counts.tolist(), strict=True)))


class _RaggedBuilder:
    def __init__(self) -> None:
        self._values, self._ends = array("i"), array("i")

    def add(self, row: Iterable[int]) -> None:
        self._values.extend(row)
        self._ends.append(len(self._values))

    def build(self) -> Ragged:
        lengths = np.diff(self._ends, prepend=0).astype(np.int32)
        rows = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
        return Ragged(np.array(self._values, np.int32), rows)
