"""Models an unseen answer as two or more segments, each a word or a run of a few letters.

This is a unigram language model over segments (Kudo, 2018), in which a segment's probability also
depends on its role: first, middle or last. It is trained on the known phrases and names by
expectation maximisation (EM), with the forward-backward algorithm to sum over segmentations.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from wordlace.crossword.clues.model import arrays
from wordlace.crossword.clues.model.arrays import ALPHABET_SIZE, Floats, Ints
from wordlace.crossword.clues.model.corpus import Ragged
from wordlace.crossword.clues.model.embedding import suffix_ids
from wordlace.crossword.clues.model.vocabulary import Vocabulary
from wordlace.timing import check_cancelled

FIRST, MIDDLE, LAST = range(3)
# A segment's code is its letters at five bits each, which must fit in 64 bits.
_MAX_SIZE = 12
_SIZES = range(1, _MAX_SIZE + 1)
_MAX_WORDS = 60_000
_EM_ITERATIONS = 5
# A listed word with this score is as like an answer as one that the library has.
_MIN_PHRASE_SCORE = 50


class Spans(NamedTuple):
    """The ranges of an answer that a segment may cover, ordered by start and then by size."""

    starts: Ints
    sizes: Ints
    roles: Ints


@cache
def spans(length: int) -> Spans:
    pairs = [(start, size + 1) for start in range(length) for size in range(_limit(start, length))]
    starts, sizes = np.array(pairs).T
    roles = np.select([starts + sizes == length, starts > 0], [LAST, MIDDLE], FIRST)
    return Spans(starts, sizes, roles)


def _limit(start: int, length: int) -> int:
    return min(_MAX_SIZE, max(length - 1, 1), length - start)


def forward(weights: Floats, length: int) -> Floats:
    """Given each span's weight, the total weight of the segmentations of each prefix."""
    alpha, row = np.zeros((length + 1, *weights.shape[1:])), 0
    alpha[0] = 1
    for start in range(length):
        count = _limit(start, length)
        alpha[start + 1 : start + 1 + count] += alpha[start] * weights[row : row + count]
        row += count
    return alpha


def forward_backward(weights: Floats, length: int) -> tuple[Floats, Floats]:
    """Each span's outside weight, which sums the segmentations around it, and the total weight."""
    alpha = forward(weights, length)
    beta, row = np.ones_like(alpha), len(weights)
    for start in reversed(range(length)):
        count = _limit(start, length)
        beta[start] = (beta[start + 1 : start + 1 + count] * weights[row - count : row]).sum(0)
        row -= count
    starts, sizes, _ = spans(length)
    return alpha[starts] * beta[starts + sizes], alpha[length]


@dataclass(frozen=True)
class Segments:
    """The segments and their probabilities. A segment's id is the index of its code."""

    codes: Ints
    """Sorted, and therefore grouped by size."""
    stems: Ints
    """The stem of each segment that is a word of three letters or more, or else -1."""
    probabilities: Floats
    """By role and id. An extra last column of zeros stands for a string that is not a segment."""

    @classmethod
    def train(cls, vocabulary: Vocabulary) -> Self:
        """Choose the commonest words and short runs of letters, and fit their probabilities."""
        frequency = vocabulary.mentions + vocabulary.recent_uses / 2
        frequency += (vocabulary.scores / 75) ** 4 * _listed_weight(vocabulary)
        common = np.argsort(-frequency[: vocabulary.starts[_MAX_SIZE + 1]], kind="stable")
        common = common[:_MAX_WORDS]
        word_codes = np.concatenate([_codes(vocabulary.words(size)) for size in _SIZES])[common]
        runs = [_codes(np.array(list(product(range(ALPHABET_SIZE), repeat=n)))) for n in (1, 2)]
        trigrams = [
            _codes(phrases[:, start : start + 3])
            for phrases in _phrases(vocabulary)
            for start in range(phrases.shape[1] - 2)
        ]
        seen, counts = np.unique(np.concatenate([runs[0][:0], *trigrams]), return_counts=True)
        codes = np.unique(np.concatenate([*runs, seen[counts >= 10], word_codes]))
        word_ids = np.searchsorted(codes, word_codes)
        stems, prior = np.full(len(codes), -1, np.int32), np.zeros(len(codes) + 1)
        stems[word_ids] = np.where(common >= vocabulary.starts[3], vocabulary.stems[common], -1)
        prior[word_ids] = frequency[common] ** 0.7
        prior *= 0.05
        prior[:-1] += np.where(codes < 32, 1, 0.002)
        model = cls(codes, stems, np.tile(prior / prior.sum(), (3, 1)))
        found = {phrases.shape[1]: model.find(phrases) for phrases in _phrases(vocabulary)}
        for _ in range(_EM_ITERATIONS):
            counts = np.zeros_like(model.probabilities)
            for length, ids in found.items():
                check_cancelled()
                roles = spans(length).roles[:, None]
                np.add.at(counts, (roles, ids), model._posteriors(ids, length))
            counts = np.maximum(counts - 0.5, counts / 4)  # Discounts segments that were seen once.
            counts += 0.05 * counts.sum(0) + prior
            counts[:, -1] = 0
            totals = np.array([counts[FIRST].sum(), *[counts[MIDDLE:].sum()] * 2])
            model = cls(codes, stems, counts / totals[:, None])
        return model

    def find(self, words: Ints) -> Ints:
        """For each span and encoded word, the id of the segment there, or the extra last id."""
        length = words.shape[1]
        padded = np.pad(words.T.astype(np.int64) + 1, ((0, _MAX_SIZE), (0, 0)))
        codes = [padded[:length]]
        for offset in range(1, min(_MAX_SIZE, length)):
            codes.append(codes[-1] * 32 + padded[offset : offset + length])
        starts, sizes, _ = spans(length)
        ids = arrays.find_sorted(self.codes, np.array(codes)[sizes - 1, starts])
        return ids % (len(self.codes) + 1)

    def id_of(self, word: str) -> int:
        """The id of the segment with these letters, or the extra last id."""
        if not (word.isascii() and word.isalpha() and len(word) <= _MAX_SIZE):
            return len(self.codes)
        [found] = arrays.find_sorted(self.codes, _codes(arrays.encode([word])))
        return int(found) % (len(self.codes) + 1)

    def split_phrases(self, vocabulary: Vocabulary) -> Ragged:
        """The likely segments of each phrase, in order. A row is a word's id."""
        rows, values = [np.zeros(0, int)], [np.zeros(0, int)]
        for phrases in _phrases(vocabulary):
            length, ids = phrases.shape[1], self.find(phrases)
            words, likely = (self._posteriors(ids, length).T > 0.5).nonzero()
            rows.append(vocabulary.find(phrases)[words] + vocabulary.starts[length])
            values.append(ids[likely, words])
        return Ragged(np.concatenate(values), np.concatenate(rows))

    def parts(self, phrases: Ragged, vocabulary: Vocabulary) -> csr_array:
        """A word-by-stem matrix of the words that make up each of the split phrases."""
        stems = self.stems[phrases.values]
        is_part = (stems >= 0) & (stems != vocabulary.stems[phrases.rows])
        shape = len(vocabulary), len(vocabulary.stem_ids)
        return arrays.count_pairs(phrases.rows[is_part], stems[is_part], shape)

    def ids(self, size: int) -> slice:
        return slice(*np.searchsorted(self.codes, [32 ** (size - 1), 32**size]))

    @cached_property
    def words(self) -> dict[int, Ints]:
        """By size, the segments as encoded words."""
        digits = ((self.codes[:, None] >> 5 * np.arange(_MAX_SIZE)[::-1]) & 31) - 1
        return {size: digits[self.ids(size), -size:].astype(np.uint8) for size in _SIZES}

    @cached_property
    def one_hot(self) -> dict[int, csr_array]:
        return {size: arrays.one_hot(words) for size, words in self.words.items()}

    @cached_property
    def suffix_rows(self) -> Ints:
        """The embedding's rows for each segment's suffixes, or 0 where the segment is too short."""
        rows = [np.where(np.arange(3) < n, suffix_ids(self.words[n]) + 1, 0) for n in _SIZES]
        return np.concatenate(rows).T

    def _posteriors(self, ids: Ints, length: int) -> Floats:
        """For each span and word, the probability that the span is one of the word's segments."""
        weights = self.probabilities[spans(length).roles[:, None], ids]
        outside, total = forward_backward(weights, length)
        return weights * outside / total


def _codes(words: Ints) -> Ints:
    codes: Ints = (words.astype(np.int64) + 1) @ 32 ** np.arange(words.shape[1])[::-1]
    return codes


def _listed_weight(vocabulary: Vocabulary) -> Floats:
    """A long listed entry that no clue mentions is probably a phrase, and so a poor segment."""
    is_long = np.arange(len(vocabulary)) >= vocabulary.starts[8]
    return np.where(is_long & (vocabulary.mentions == 0), 0.2, 1)


def _phrases(vocabulary: Vocabulary) -> Iterator[Ints]:
    """By length, the answers that are not common words. These are the most like unseen answers."""
    is_answer = (vocabulary.uses > 0) | (vocabulary.scores >= _MIN_PHRASE_SCORE)
    is_phrase = is_answer & (vocabulary.mentions == 0)
    for length in range(3, 24):
        check_cancelled()
        if (mask := is_phrase[vocabulary.ids(length)]).any():
            yield vocabulary.words(length)[mask]
