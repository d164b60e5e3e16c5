"""The probability of every string as the answer to one clue.

A softmax over a network's scores divides it among the vocabulary's words and one class for all
unseen answers. A segmentation model and a letter n-gram model, interpolated log-linearly, divide
that class's share among strings.
"""

import numpy as np

from wordlace.crossword.clues.model.arrays import Floats, Ints, logsumexp
from wordlace.crossword.clues.model.features import Candidates, segment_features
from wordlace.crossword.clues.model.segmentation import LAST, Segments, forward, spans
from wordlace.crossword.clues.model.weights import Features, Weights, weighted_sum

# The segments reflect what the clue is about, and the n-grams which letters follow which.
_NGRAM_WEIGHT = 0.4
_MAX_LOG_BOOST = 9


class PhraseModel:
    """The segmentation model of one length, with the segments that suit one clue made likelier."""

    def __init__(
        self, segments: Segments, length: int, features: Features, weights: dict[str, float]
    ) -> None:
        self.segments, self.length = segments, length
        weights, features = dict(weights), dict(features)
        suffix_boost = weights.pop("suffix_affinity") * features.pop("suffix_affinity")
        boost = np.minimum(weighted_sum(weights, features), _MAX_LOG_BOOST)
        self.potentials = segments.probabilities.astype(np.float32)
        self.potentials[:, :-1] *= np.exp(boost)
        self.potentials[LAST, :-1] *= np.exp(suffix_boost)
        by_size = [self.potentials[:, segments.ids(size)].sum(1) for size in segments.words]
        _, sizes, roles = spans(length)
        self.normalizer = float(forward(np.array(by_size)[sizes - 1, roles], length)[-1])

    def log_probabilities(self, words: Ints) -> Floats:
        """The log probability of each encoded word, summed over its segmentations."""
        weights = self.potentials[spans(self.length).roles[:, None], self.segments.find(words)]
        logs: Floats = np.log(forward(weights, self.length)[-1] / self.normalizer + 1e-300)
        return logs


class AnswerDistribution:
    """`log_known` has each candidate's log probability, and `log_unseen` that of all the rest."""

    def __init__(self, clue: str, candidates: Candidates, weights: Weights) -> None:
        index = candidates.index
        parsed = index.terms.parse(clue, index.vocabulary)
        affinities = index.embedding.affinities(parsed.terms)
        log_odds = weights.log_odds(candidates.features(parsed, affinities))
        self.candidates = candidates
        self.log_unseen = -float(np.logaddexp(logsumexp(log_odds), 0))
        self.log_known = log_odds + np.float32(self.log_unseen)
        features = segment_features(index, parsed, affinities)
        self.phrases = PhraseModel(index.segments, candidates.length, features, weights.segments)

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
