"""A language model of answers: letter 6-grams with interpolated Kneser-Ney smoothing."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from wordlace.crossword.clues.model.arrays import ALPHABET_SIZE, Floats, Ints, find_sorted
from wordlace.crossword.clues.model.vocabulary import Vocabulary
from wordlace.timing import check_cancelled
from wordlace.words.spelling import MAX_WORD_LENGTH

_ORDER = 6
_DISCOUNT = 0.85
# An n-gram is a number in base 32. Letters are the digits from 1, and the next is a word boundary.
_BASE, _BOUNDARY = 32, ALPHABET_SIZE + 1


@dataclass(frozen=True)
class Ngrams:
    """The n-grams and contexts of every order, sorted. The last digit is the last letter."""

    grams: Ints
    discounted: Floats
    """Each n-gram's discounted probability, given its context."""
    contexts: Ints
    backoffs: Floats
    """The weight that each context gives to the next lower order."""
    length_probabilities: Floats

    @classmethod
    def train(cls, vocabulary: Vocabulary) -> Self:
        """Count each of the library's answers once, and each other word that is well known."""
        is_known = (vocabulary.uses > 0) | (vocabulary.scores >= 50) | (vocabulary.mentions > 1)
        longest = [
            _ngrams(vocabulary.words(length)[is_known[vocabulary.ids(length)]]).ravel()
            for length in range(1, MAX_WORD_LENGTH + 1)
        ]
        grams, orders = np.concatenate(longest), []
        for order in range(_ORDER, 0, -1):  # The lower orders get continuation counts.
            check_cancelled()
            grams, counts = np.unique(grams % _BASE**order, return_counts=True)
            contexts, context_of = np.unique(grams // _BASE, return_inverse=True)
            totals = np.bincount(context_of, counts)
            discounted = ((counts - _DISCOUNT) / totals[context_of]).astype(np.float32)
            backoffs = (_DISCOUNT * np.bincount(context_of) / totals).astype(np.float32)
            orders.append((grams, discounted, contexts, backoffs))
        grams, discounted, contexts, backoffs = map(np.concatenate, zip(*orders[::-1], strict=True))
        by_length = np.array([1, *(len(each) / size + 1 for size, each in enumerate(longest, 2))])
        return cls(grams, discounted, contexts, backoffs, by_length / by_length.sum())

    def log_probabilities(self, words: Ints) -> Floats:
        """The log probability of each encoded word, given its length."""
        logs: Floats = self.letter_logs(words).sum(1)
        return logs - float(np.log(self.length_probabilities[words.shape[1]]))

    def letter_logs(self, words: Ints) -> Floats:
        """The log probability of each letter of each encoded word, and then of its end."""
        powers = _BASE ** np.arange(1, _ORDER + 1, dtype=np.int32)
        grams = _ngrams(words) % powers[:, None, None]
        gram, context = find_sorted(self.grams, grams), find_sorted(self.contexts, grams // _BASE)
        discounted = np.where(gram >= 0, self.discounted[gram], 0)
        backoffs = np.where(context >= 0, self.backoffs[context], 1)
        probabilities = np.full(grams.shape[1:], 1 / _BOUNDARY)
        for order in range(_ORDER):
            probabilities = discounted[order] + backoffs[order] * probabilities
        logs: Floats = np.log(probabilities)
        return logs


def _ngrams(words: Ints) -> Ints:
    """The longest n-gram that ends at each letter, and at the word's end."""
    count, length = words.shape
    padded = np.full((count, length + _ORDER), _BOUNDARY, np.int32)
    padded[:, _ORDER - 1 : -1] = words + 1
    grams = np.zeros((count, length + 1), np.int32)
    for offset in range(_ORDER):
        grams = grams * _BASE + padded[:, offset : offset + length + 1]
    return grams
