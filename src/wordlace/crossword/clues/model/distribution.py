"""The probability of every string as the answer to one clue.

A softmax over a network's scores divides it among the vocabulary's words and one class for all
unseen answers. A segmentation model, corrected by letter n-grams, divides that class's share.
"""

import numpy as np

from wordlace.crossword.clues.model.arrays import Floats, Ints, logsumexp
from wordlace.crossword.clues.model.features import Candidates
from wordlace.crossword.clues.model.phrases import PhraseModel, phrase_features, quick_features
from wordlace.crossword.clues.model.weights import Weights


class AnswerDistribution:
    """`log_known` has each candidate's log probability, and `log_unseen` that of all the rest."""

    def __init__(
        self,
        clue: str,
        candidates: Candidates,
        log_odds: Floats,
        phrases: PhraseModel,
        weights: Weights,
    ) -> None:
        self.clue, self.candidates, self.phrases, self._weights = clue, candidates, phrases, weights
        self.log_unseen = -float(np.logaddexp(logsumexp(log_odds), 0))
        self.log_known = log_odds + np.float32(self.log_unseen)

    def log_probabilities(self, words: Ints) -> Floats:
        """The log probability of any encoded words of the right length."""
        index = self.candidates.index
        found = index.vocabulary.find(words)
        logs = np.empty(len(words))
        logs[found >= 0] = self.log_known[found[found >= 0]]
        if len(unseen := words[found < 0]):
            phrase = self.phrases.log_probabilities(unseen)
            features = quick_features(unseen, phrase, index).items()
            correction = sum(self._weights.unseen[name] * values for name, values in features)
            logs[found < 0] = self.log_unseen + phrase + correction
        return logs

    def corrections(self, words: Ints) -> Floats:
        """What the phrase network, which is slow, adds to each word's log probability."""
        index, added = self.candidates.index, np.zeros(len(words))
        if (is_unseen := index.vocabulary.find(words) < 0).any():
            features = phrase_features(words[is_unseen], self.phrases, index)
            added[is_unseen] = self._weights.phrases.scores(features)
        return added

    def rescoring_features(self, words: Ints) -> dict[str, Floats]:
        """Each encoded word's log probability, with evidence that is too slow to be part of it."""
        vocabulary = self.candidates.index.vocabulary
        found = vocabulary.find(words)
        ids = found + vocabulary.starts[self.candidates.length]
        uses, mentions, scores = (
            np.where(found < 0, 0, values[ids])
            for values in (vocabulary.uses, vocabulary.mentions, vocabulary.scores)
        )
        return {
            "prior": self.log_probabilities(words),
            "correction": self.corrections(words),
            "uses": np.log1p(uses),
            "clue_mentions": np.log1p(mentions),
            "list_score": scores / 50,
            "is_unseen": (found < 0).astype(float),
        }
