"""Lets a language model's next word after each clue reweigh all the candidates that start with it.

One pass over a clue gives the probability of every word that is a single token. Less its mean over
the puzzle's clues, the logarithm of that is a pointwise mutual information with the clue.
"""

from collections.abc import Sequence

import numpy as np

from wordlace.crossword.clues.model.arrays import Floats, Ints, find_sorted, logsumexp
from wordlace.crossword.clues.scorer import MIN_LOG_PROBABILITY, Scorer
from wordlace.errors import InputError

# A word that only starts an answer counts this much, against one that is all of it.
_PREFIX_SHARE = 0.6


class Proposals:
    """A scorer's first words for the clues of one puzzle, which count by `weight`."""

    def __init__(self, scorer: Scorer, clues: Sequence[str], weight: float) -> None:
        words, logs = scorer.first_words(clues)
        if not words:
            raise InputError("a scorer's first_words must give at least one word.")
        order = np.argsort(words)
        self._words = np.array(words, "S")[order]
        information = np.fmax(np.array(logs, np.float32), MIN_LOG_PROBABILITY)[:, order]
        information -= information.mean(0)
        information -= information.mean(1, keepdims=True)
        self._information = dict(zip(clues, weight * information, strict=True))
        self._prefixes: dict[int, tuple[Ints, Floats]] = {}

    def reweigh(self, clue: str, candidates: Ints, log_odds: Floats) -> Floats:
        """The encoded candidates' new log odds. Their total against unseen answers stays."""
        if clue not in self._information or not len(candidates):
            return log_odds
        if (length := candidates.shape[1]) not in self._prefixes:
            self._prefixes[length] = self._longest_prefixes(candidates)
        prefixes, weights = self._prefixes[length]
        boosted: Floats = log_odds + weights * self._information[clue][prefixes]
        return boosted + np.float32(logsumexp(log_odds) - logsumexp(boosted))

    def _longest_prefixes(self, candidates: Ints) -> tuple[Ints, Floats]:
        """For each candidate, the longest word that starts it, and that word's weight or else 0."""
        count, length = candidates.shape
        prefixes, weights = np.zeros(count, int), np.zeros(count, np.float32)
        for size in range(1, length + 1):
            starts = np.ascontiguousarray(candidates[:, :size] + ord("A"), np.uint8)
            found = find_sorted(self._words, starts.view(f"S{size}").ravel())
            prefixes[found >= 0] = found[found >= 0]
            weights[found >= 0] = 1 if size == length else _PREFIX_SHARE
        return prefixes, weights
