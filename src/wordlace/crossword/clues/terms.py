"""A clue as a set of terms: its stems, each pair of neighbouring stems, and its marks."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wordlace.crossword.clues.arrays import (
    Ints,
    find_sorted,
    number_distinct,
    pack_names,
    tally,
    unpack_names,
)
from wordlace.crossword.clues.corpus import Corpus, Ragged
from wordlace.crossword.clues.text import marks_of, stem, words_of
from wordlace.crossword.clues.vocabulary import Vocabulary

# A term's code is two numbers. A mark's first is _MARK, a lone stem's is _ALONE, and _EDGE stands
# for the start or the end of the clue. So the marks sort first, and then the lone stems.
_MARK, _ALONE, _EDGE, _FIRST_STEM = 0, 1, 2, 3
_BASE = 2**31


class Reading(NamedTuple):
    """A clue in the library's numbers."""

    words: list[str]
    marks: list[str]
    stems: list[int]
    """For each word, or -1 if it is new."""
    terms: Ints
    new_terms: int


@dataclass(frozen=True)
class Terms:
    """Terms are numbered in the order of their codes."""

    codes: Ints
    counts: Ints
    """In how many clues each occurs."""
    mark_names: Ints

    @cached_property
    def first_stem(self) -> int:
        """The terms before it are marks."""
        return int(np.searchsorted(self.codes, _ALONE * _BASE))

    @cached_property
    def first_pair(self) -> int:
        """The terms from it on are pairs."""
        return int(np.searchsorted(self.codes, _EDGE * _BASE))

    def read(self, clue: str, vocabulary: Vocabulary) -> Reading:
        """Look a clue's terms up."""
        words = words_of(clue)
        marks = marks_of(clue, words)
        stems = [vocabulary.stem_numbers.get(stem(word), -1) for word in words]
        text = [len(vocabulary.stem_numbers) if number < 0 else number for number in stems]
        known = [self._mark_numbers[mark] for mark in marks if mark in self._mark_numbers]
        found = find_sorted(self.codes, np.unique(_codes(_row(text), _row(known)).values))
        return Reading(words, marks, stems, found[found >= 0], int((found < 0).sum()))

    @cached_property
    def _mark_numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(unpack_names(self.mark_names))}


def index_terms(corpus: Corpus, stems: Ragged) -> tuple[Terms, csr_array]:
    """The corpus's terms, and a matrix of which of them each clue has."""
    coded = _codes(stems, corpus.marks)
    codes, numbers = number_distinct(coded.values)
    matrix = tally(coded.rows, numbers, (len(corpus.answers), len(codes)))
    matrix.data[:] = 1
    counts = np.bincount(matrix.indices, minlength=len(codes)).astype(np.int32)
    return Terms(codes, counts, pack_names(corpus.mark_names)), matrix


def _codes(stems: Ragged, marks: Ragged) -> Ragged:
    own = stems.values.astype(np.int64) + _FIRST_STEM
    is_first = np.diff(stems.rows, prepend=-1) != 0
    is_last = np.roll(is_first, -1)
    before = np.where(is_first, _EDGE, np.roll(own, 1))
    parts = (
        (_MARK * _BASE + marks.values.astype(np.int64), marks.rows),
        (_ALONE * _BASE + own, stems.rows),
        (before * _BASE + own, stems.rows),
        (own[is_last] * _BASE + _EDGE, stems.rows[is_last]),
    )
    return Ragged(*map(np.concatenate, zip(*parts, strict=True)))


def _row(values: list[int]) -> Ragged:
    return Ragged(np.array(values, np.int32), np.zeros(len(values), np.int32))
