"""Represents a clue as a bag of terms: its surface tags, and its stems' unigrams and bigrams."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wordlace.crossword.clues.model import arrays
from wordlace.crossword.clues.model.arrays import Ints
from wordlace.crossword.clues.model.corpus import Corpus, Ragged
from wordlace.crossword.clues.model.tokens import stem, surface_tags, tokenize
from wordlace.crossword.clues.model.vocabulary import Vocabulary

# A term's code has two digits in _BASE: (_TAG, tag), (_UNIGRAM, stem) or (stem, stem). In a bigram,
# _BOUNDARY stands for the start or end of the clue. So tags sort first, then unigrams.
_TAG, _UNIGRAM, _BOUNDARY, _FIRST_STEM = 0, 1, 2, 3
_BASE = 2**31


class ParsedClue(NamedTuple):
    """A clue's tokens and tags, with the library's ids for its stems (-1 if unseen) and terms."""

    words: list[str]
    tags: list[str]
    stems: list[int]
    terms: Ints
    unseen_terms: int


@dataclass(frozen=True)
class Terms:
    """The library's terms. A term's id is the index of its code."""

    codes: Ints
    counts: Ints
    """The number of clues that have each term."""
    tag_names: Ints

    @cached_property
    def first_unigram(self) -> int:
        return int(np.searchsorted(self.codes, _UNIGRAM * _BASE))

    @cached_property
    def first_bigram(self) -> int:
        return int(np.searchsorted(self.codes, _BOUNDARY * _BASE))

    def parse(self, clue: str, vocabulary: Vocabulary) -> ParsedClue:
        words = tokenize(clue)
        tags = surface_tags(clue, words)
        stems = [vocabulary.stem_ids.get(stem(word), -1) for word in words]
        text = [len(vocabulary.stem_ids) if stem_id < 0 else stem_id for stem_id in stems]
        tag_ids = [self._tag_ids[tag] for tag in tags if tag in self._tag_ids]
        ids = arrays.find_sorted(
            self.codes, np.unique(term_codes(_row(text), _row(tag_ids)).values)
        )
        return ParsedClue(words, tags, stems, ids[ids >= 0], int((ids < 0).sum()))

    @cached_property
    def _tag_ids(self) -> dict[str, int]:
        return arrays.unpack_ids(self.tag_names)


def index_terms(corpus: Corpus, stems: Ragged) -> tuple[Terms, csr_array]:
    """The corpus's terms, and its binary clue-by-term matrix."""
    coded = term_codes(stems, corpus.tags)
    codes, ids = arrays.unique_inverse(coded.values)
    matrix = arrays.count_pairs(coded.rows, ids, (len(corpus.answers), len(codes)))
    matrix.data[:] = 1
    counts = np.bincount(matrix.indices, minlength=len(codes)).astype(np.int32)
    return Terms(codes, counts, arrays.pack_strings(corpus.tag_names)), matrix


def term_codes(stems: Ragged, tags: Ragged) -> Ragged:
    """The code of each clue's terms, with repeats."""
    current = stems.values.astype(np.int64) + _FIRST_STEM
    is_first = np.diff(stems.rows, prepend=-1) != 0
    is_last = np.roll(is_first, -1)
    previous = np.where(is_first, _BOUNDARY, np.roll(current, 1))
    parts = (
        (_TAG * _BASE + tags.values.astype(np.int64), tags.rows),
        (_UNIGRAM * _BASE + current, stems.rows),
        (previous * _BASE + current, stems.rows),
        (current[is_last] * _BASE + _BOUNDARY, stems.rows[is_last]),
    )
    return Ragged(*map(np.concatenate, zip(*parts, strict=True)))


def _row(values: list[int]) -> Ragged:
    return Ragged(np.array(values, np.int32), np.zeros(len(values), np.int32))
