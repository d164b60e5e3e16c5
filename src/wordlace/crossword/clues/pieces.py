"""A model of answers never seen, as two or more pieces: words, or runs of a few letters.

A piece's chance depends on whether it is first, in the middle or last. The chances are learned by
expectation maximisation from the library's own phrases and names, as in a unigram tokeniser.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from wordlace.crossword.clues.arrays import LETTERS, Floats, Ints, find_sorted, one_hot, tally
from wordlace.crossword.clues.embedding import endings
from wordlace.crossword.clues.vocabulary import Vocabulary
from wordlace.timing import check_cancelled

FIRST, MIDDLE, LAST = range(3)
# Its letters then fit in one integer, at five bits each.
LONGEST = 12
_MOST_WORDS = 60_000
_ROUNDS = 5


class Spans(NamedTuple):
    """Where an answer may have a piece, in the order of their starts."""

    starts: Ints
    sizes: Ints
    roles: Ints


@cache
def spans(length: int) -> Spans:
    """Those of an answer of this length."""
    places = [(at, size + 1) for at in range(length) for size in range(_sizes_at(at, length))]
    starts, sizes = np.array(places).T
    return Spans(
        starts, sizes, np.select([starts + sizes == length, starts > 0], [LAST, MIDDLE], FIRST)
    )


def _sizes_at(start: int, length: int) -> int:
    return min(LONGEST, max(length - 1, 1), length - start)


def forward_sums(weights: Floats, length: int) -> Floats:
    """For each place, the weight of the ways to cut up to it, given a weight for each span."""
    sums, row = np.zeros((length + 1, *weights.shape[1:])), 0
    sums[0] = 1
    for at in range(length):
        count = _sizes_at(at, length)
        sums[at + 1 : at + 1 + count] += sums[at] * weights[row : row + count]
        row += count
    return sums


def surroundings(weights: Floats, length: int) -> tuple[Floats, Floats]:
    """For each span, the weight of the ways to cut all the rest; and the weight of all ways."""
    forward = forward_sums(weights, length)
    backward, row = np.ones_like(forward), len(weights)
    for at in reversed(range(length)):
        count = _sizes_at(at, length)
        backward[at] = (backward[at + 1 : at + 1 + count] * weights[row - count : row]).sum(0)
        row -= count
    starts, sizes, _ = spans(length)
    return forward[starts] * backward[starts + sizes], forward[length]


@dataclass(frozen=True)
class Pieces:
    """Pieces are numbered in the order of their codes, and so by length."""

    codes: Ints
    stems: Ints
    """Of each piece that is a word of three letters or more, or -1."""
    chances: Floats
    """By role and piece. The last column is zero, for what is no piece."""

    @classmethod
    def learn(cls, vocabulary: Vocabulary) -> Self:
        """Choose the commonest words, and fit their chances."""
        fame = vocabulary.mentions + vocabulary.recent_uses / 2 + (vocabulary.scores / 75) ** 4
        fame = fame[: vocabulary.starts[LONGEST + 1]]
        words = np.argsort(-fame, kind="stable")[:_MOST_WORDS]
        every = np.concatenate([_codes(vocabulary.spelled(n)) for n in range(1, LONGEST + 1)])
        runs = [_codes(np.array(list(product(range(LETTERS), repeat=n)))) for n in (1, 2)]
        threes = [
            _codes(spelled[:, at : at + 3])
            for spelled in _phrases(vocabulary)
            for at in range(spelled.shape[1] - 2)
        ]
        seen, counts = np.unique(np.concatenate([runs[0][:0], *threes]), return_counts=True)
        codes = np.unique(np.concatenate([*runs, seen[counts >= 10], every[words]]))
        places = np.searchsorted(codes, every[words])
        stems, prior = np.full(len(codes), -1, np.int32), np.zeros(len(codes) + 1)
        stems[places] = np.where(words >= vocabulary.starts[3], vocabulary.stems[words], -1)
        prior[places] = fame[words] ** 0.7
        prior *= 0.05
        prior[:-1] += np.where(codes < 32, 1, 0.002)
        pieces = cls(codes, stems, np.tile(prior / prior.sum(), (3, 1)))
        found = [(spelled.shape[1], pieces.find(spelled)) for spelled in _phrases(vocabulary)]
        for _ in range(_ROUNDS):
            counts = np.zeros_like(pieces.chances)
            for length, numbers in found:
                check_cancelled()
                np.add.at(
                    counts, (spans(length).roles[:, None], numbers), pieces._shares(numbers, length)
                )
            counts = np.maximum(counts - 0.5, counts / 4)  # One use may well be the only one.
            counts += 0.05 * counts.sum(0) + prior
            counts[:, -1] = 0
            shares = np.array([counts[FIRST].sum(), *[counts[MIDDLE:].sum()] * 2])
            pieces = cls(codes, stems, counts / shares[:, None])
        return pieces

    def find(self, spelled: Ints) -> Ints:
        """For each span and each word, the number of the piece there. What is none has the last."""
        length = spelled.shape[1]
        padded = np.pad(spelled.T.astype(np.int64) + 1, ((0, LONGEST), (0, 0)))
        codes = [padded[:length]]
        for more in range(1, min(LONGEST, length)):
            codes.append(codes[-1] * 32 + padded[more : more + length])
        starts, sizes, _ = spans(length)
        return find_sorted(self.codes, np.array(codes)[sizes - 1, starts]) % (len(self.codes) + 1)

    def parts(self, vocabulary: Vocabulary) -> csr_array:
        """For each of the library's phrases, the stems of the words that it is joined from."""
        rows, columns = [np.zeros(0, np.int32)], [np.zeros(0, np.int32)]
        stems = np.append(self.stems, -1)
        for spelled in _phrases(vocabulary):
            length = spelled.shape[1]
            words = vocabulary.find(spelled) + vocabulary.starts[length]
            numbers = self.find(spelled)
            own = stems[numbers]
            is_part = (
                (self._shares(numbers, length) > 0.5)
                & (own >= 0)
                & (own != vocabulary.stems[words])
            )
            rows.append(words[is_part.nonzero()[1]])
            columns.append(own[is_part])
        shape = len(vocabulary), len(vocabulary.stem_numbers)
        return tally(np.concatenate(rows), np.concatenate(columns), shape)

    def of_length(self, length: int) -> slice:
        """The numbers of the pieces of one length."""
        return slice(*np.searchsorted(self.codes, [32 ** (length - 1), 32**length]))

    @cached_property
    def spelled(self) -> dict[int, Ints]:
        """By length, the pieces as a matrix, with 0 for A."""
        digits = ((self.codes[:, None] >> 5 * np.arange(LONGEST)[::-1]) & 31) - 1
        return {n: digits[self.of_length(n), -n:].astype(np.uint8) for n in range(1, LONGEST + 1)}

    @cached_property
    def letters(self) -> dict[int, csr_array]:
        """By length, the pieces' letters in one-hot form."""
        return {length: one_hot(spelled) for length, spelled in self.spelled.items()}

    @cached_property
    def endings(self) -> Ints:
        """The embedding's rows for each piece's last letters, as far as it has them."""
        rows = [
            np.where(np.arange(3) < length, endings(spelled) + 1, 0)
            for length, spelled in self.spelled.items()
        ]
        return np.concatenate(rows).T

    def _shares(self, numbers: Ints, length: int) -> Floats:
        """For each span and each word, the chance that the word is cut there."""
        weights = self.chances[spans(length).roles[:, None], numbers]
        around, total = surroundings(weights, length)
        return weights * around / total


def _codes(spelled: Ints) -> Ints:
    codes: Ints = (spelled.astype(np.int64) + 1) @ 32 ** np.arange(spelled.shape[1])[::-1]
    return codes


def _phrases(vocabulary: Vocabulary) -> Iterator[Ints]:
    """By length, the answers that no list or clue has as one word: those most like the unseen."""
    is_phrase = (vocabulary.uses > 0) & (vocabulary.mentions == 0) & (vocabulary.scores <= 60)
    for length in range(3, 24):
        check_cancelled()
        if (own := is_phrase[vocabulary.span(length)]).any():
            yield vocabulary.spelled(length)[own]
