"""The probability of every string as the answer to one clue.

A softmax over a network's scores divides it among the vocabulary's words and one class for all
unseen answers. A segmentation model and a letter n-gram model, interpolated log-linearly, divide
that class's share among strings.
"""

from typing import Self

import numpy as np

from wordlace.crossword.clues.model.arrays import Floats, Ints, logsumexp
from wordlace.crossword.clues.model.features import Candidates
from wordlace.crossword.clues.model.segmentation import LAST, Segments, forward, spans
from wordlace.crossword.clues.model.weights import Features, weighted_sum
from wordlace.crossword.clues.model.word_pairs import WordPairs

# The segments reflect what the clue is about, and the n-grams which letters follow which.
_NGRAM_WEIGHT = 0.4
_MAX_LOG_BOOST = 9


class PhraseModel:
    """The segmentation model of one length. `potentials` weighs each segment in each role."""

    def __init__(self, segments: Segments, length: int, potentials: Floats) -> None:
        self.segments, self.length, self.potentials = segments, length, potentials
        by_size = [potentials[:, segments.ids(size)].sum(1) for size in segments.words]
        _, sizes, roles = spans(length)
        self.normalizer = float(forward(np.array(by_size)[sizes - 1, roles], length)[-1])

    @classmethod
    def boosted(
        cls, segments: Segments, length: int, features: Features, weights: dict[str, float]
    ) -> Self:
        """The model with the segments that suit one clue made likelier."""
        weights, features = dict(weights), dict(features)
        suffix_boost = weights.pop("suffix_affinity") * features.pop("suffix_affinity")
        boost = np.minimum(weighted_sum(weights, features), _MAX_LOG_BOOST)
        potentials = segments.probabilities.astype(np.float32)
        potentials[:, :-1] *= np.exp(boost)
        potentials[LAST, :-1] *= np.exp(suffix_boost)
        return cls(segments, length, potentials)

    def log_lifts(self, words: Ints, pairs: WordPairs) -> Floats:
        """How much likelier each encoded word is when its segments' bigrams count."""
        ids = self.segments.find(words)
        weights = self.potentials[spans(self.length).roles[:, None], ids]
        with_pairs = pairs.total_weight(ids, weights, self.length) + 1e-300
        logs: Floats = np.log(with_pairs / (forward(weights, self.length)[-1] + 1e-300))
        return logs

    def log_probabilities(self, words: Ints) -> Floats:
        """The log probability of each encoded word, summed over its segmentations."""
        weights = self.potentials[spans(self.length).roles[:, None], self.segments.find(words)]
        logs: Floats = np.log(forward(weights, self.length)[-1] / self.normalizer + 1e-300)
        return logs


class AnswerDistribution:
    """`log_known` has each candidate's log probability, and `log_unseen` that of all the rest."""

    def __init__(
        self, clue: str, candidates: Candidates, log_odds: Floats, phrases: PhraseModel
    ) -> None:
        self.clue, self.candidates, self.phrases = clue, candidates, phrases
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
            ngram = index.ngrams.log_probabilities(unseen)
            logs[found < 0] = self.log_unseen + phrase + _NGRAM_WEIGHT * (ngram - phrase)
        return logs

    def rescoring_features(self, words: Ints) -> dict[str, Floats]:
        """Each encoded word's log probability, with evidence that is too slow to be part of it."""
        index, length = self.candidates.index, self.candidates.length
        vocabulary, logs = index.vocabulary, self.log_probabilities(words)
        found = vocabulary.find(words)
        is_unseen, ids = (found < 0).astype(float), found + vocabulary.starts[length]
        uses, mentions, scores = (
            np.where(found < 0, 0, values[ids])
            for values in (vocabulary.uses, vocabulary.mentions, vocabulary.scores)
        )
        unseen = {
            "prior": logs - self.log_unseen,
            "length": np.full(len(words), np.log(length / 6)),
            "ngrams": index.ngrams.log_probabilities(words) - self.phrases.log_probabilities(words),
            "phrase_pairs": self.phrases.log_lifts(words, index.phrase_pairs),
            "clue_pairs": self.phrases.log_lifts(words, index.clue_pairs),
        }
        return {
            "prior": logs,
            "uses": np.log1p(uses),
            "clue_mentions": np.log1p(mentions),
            "list_score": scores / 50,
            "is_unseen": is_unseen,
            **{f"{name}_if_unseen": values * is_unseen for name, values in unseen.items()},
        }
