"""How much a string looks like an answer, by letter n-grams with Kneser-Ney smoothing."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from wordlace.crossword.clues.arrays import LETTERS, Floats, Ints, find_sorted
from wordlace.crossword.clues.vocabulary import Vocabulary
from wordlace.timing import check_cancelled
from wordlace.words.spelling import MAX_WORD_LENGTH

_ORDER = 6
_DISCOUNT = 0.85
# A letter is a digit from 1, and then comes one for both ends of a word.
_BASE, _EDGE = 32, LETTERS + 1


@dataclass(frozen=True)
class Ngrams:
    """The n-grams of every order, each as a number whose last digit is its last letter."""

    grams: Ints
    shares: Floats
    """Each n-gram's discounted share of its context."""
    contexts: Ints
    leftovers: Floats
    """What each context leaves to the next shorter one."""
    lengths: Floats
    """The share of the words that have each length."""

    @classmethod
    def learn(cls, vocabulary: Vocabulary) -> Self:
        """From each of the library's answers once, and the list's words that are well known."""
        is_model = (vocabulary.uses > 0) | (vocabulary.scores >= 50) | (vocabulary.mentions > 1)
        longest = [
            _grams(vocabulary.spelled(length)[is_model[vocabulary.span(length)]]).ravel()
            for length in range(1, MAX_WORD_LENGTH + 1)
        ]
        grams, orders = np.concatenate(longest), []
        for order in range(_ORDER, 0, -1):  # A shorter one counts the longer ones that it ends.
            check_cancelled()
            grams, counts = np.unique(grams % _BASE**order, return_counts=True)
            contexts, context_of = np.unique(grams // _BASE, return_inverse=True)
            totals = np.bincount(context_of, counts)
            shares = (counts - _DISCOUNT) / totals[context_of]
            leftovers = _DISCOUNT * np.bincount(context_of) / totals
            orders.append((grams, shares, contexts, leftovers))
        grams, shares, contexts, leftovers = map(np.concatenate, zip(*orders[::-1], strict=True))
        words = np.array([1, *(len(each) / size + 1 for size, each in enumerate(longest, 2))])
        return cls(
            grams,
            shares.astype(np.float32),
            contexts,
            leftovers.astype(np.float32),
            words / words.sum(),
        )

    def log_chances(self, spelled: Ints) -> Floats:
        """Of each word, among those of its length."""
        powers = _BASE ** np.arange(1, _ORDER + 1, dtype=np.int32)
        grams = _grams(spelled) % powers[:, None, None]
        gram, context = find_sorted(self.grams, grams), find_sorted(self.contexts, grams // _BASE)
        shares = np.where(gram >= 0, self.shares[gram], 0)
        leftovers = np.where(context >= 0, self.leftovers[context], 1)
        chances = np.full(grams.shape[1:], 1 / _EDGE)
        for share, leftover in zip(shares, leftovers, strict=True):
            chances = share + leftover * chances
        totals: Floats = np.log(chances).sum(1) - np.log(self.lengths[spelled.shape[1]])
        return totals


def _grams(spelled: Ints) -> Ints:
    """The longest n-gram that ends at each letter, and at the word's end."""
    count, length = spelled.shape
    padded = np.full((count, length + _ORDER), _EDGE, np.int32)
    padded[:, _ORDER - 1 : -1] = spelled + 1
    grams = np.zeros((count, length + 1), np.int32)
    for at in range(_ORDER):
        grams = grams * _BASE + padded[:, at : at + length + 1]
    return grams
