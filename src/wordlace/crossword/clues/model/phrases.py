"""Judges a string that no list has as the answer to a clue.

A segmentation model, in which the clue favours some segments, gives each string a probability that
can be summed and sampled. It is too kind to near-words such as SLYSOX, so `phrase_features` gives
the evidence with which a network corrects it, as in a residual energy-based model.
"""

from typing import Self

import numpy as np

from wordlace.crossword.clues.model.arrays import Floats, Ints, to_text
from wordlace.crossword.clues.model.index import Index
from wordlace.crossword.clues.model.segmentation import LAST, Segments, forward, spans
from wordlace.crossword.clues.model.spacing import word_logs
from wordlace.crossword.clues.model.tokens import stem
from wordlace.crossword.clues.model.vocabulary import Vocabulary
from wordlace.crossword.clues.model.weights import Features, weighted_sum
from wordlace.crossword.clues.model.word_pairs import WordPairs

MAX_LOG_BOOST = 9


class PhraseModel:
    """The segmentation model of one length. `potentials` weighs each segment in each role."""

    def __init__(self, segments: Segments, length: int, potentials: Floats) -> None:
        self.segments, self.length, self.potentials = segments, length, potentials
        by_size = [potentials[:, segments.ids(size)].sum(1) for size in segments.words]
        _, sizes, roles = spans(length)
        self.span_totals: Floats = np.array(by_size)[sizes - 1, roles]
        self.normalizer = float(forward(self.span_totals, length)[-1])

    @classmethod
    def boosted(
        cls, segments: Segments, length: int, features: Features, weights: dict[str, float]
    ) -> Self:
        """The model with the segments that suit one clue made likelier."""
        weights, features = dict(weights), dict(features)
        suffix_boost = weights.pop("suffix_affinity") * features.pop("suffix_affinity")
        boost = np.minimum(weighted_sum(weights, features), MAX_LOG_BOOST)
        potentials = segments.probabilities.astype(np.float32)
        potentials[:, :-1] *= np.exp(boost)
        potentials[LAST, :-1] *= np.exp(suffix_boost)
        return cls(segments, length, potentials)

    def span_weights(self, ids: Ints) -> Floats:
        """The potential of each segment that `Segments.find` found."""
        return self.potentials[spans(self.length).roles[:, None], ids]

    def log_lifts(self, words: Ints, pairs: WordPairs) -> Floats:
        """How much likelier each encoded word is when its segments' bigrams count."""
        weights = self.span_weights(ids := self.segments.find(words))
        with_pairs = pairs.total_weight(ids, weights, self.length) + 1e-300
        logs: Floats = np.log(with_pairs / (forward(weights, self.length)[-1] + 1e-300))
        return logs

    def log_probabilities(self, words: Ints) -> Floats:
        """The log probability of each encoded word, summed over its segmentations."""
        weights = self.span_weights(self.segments.find(words))
        logs: Floats = np.log(forward(weights, self.length)[-1] / self.normalizer + 1e-300)
        return logs


def quick_features(words: Ints, logs: Floats, index: Index) -> Features:
    """What the local search can afford. `logs` has the words' under the segmentation model."""
    return {
        "intercept": 1.0,
        "length": words.shape[1] / 5,
        "segments": logs / 5,
        "ngrams": (index.ngrams.log_probabilities(words) - logs) / 3,
    }


def phrase_features(words: Ints, phrases: PhraseModel, index: Index) -> Features:
    """All the evidence on some encoded words. The constant factors scale it to about 1."""
    vocabulary, length, logs = index.vocabulary, phrases.length, phrases.log_probabilities(words)
    unclued = PhraseModel(index.segments, length, index.segments.probabilities)
    stems = np.array([vocabulary.stem_ids.get(stem(to_text(word)), -1) for word in words])
    return {
        "log_length": np.log(length / 6),
        "library_size": vocabulary.library_size,
        "segments_per_letter": logs / length,
        "ngrams": (index.ngrams.log_probabilities(words) - logs) / 3,
        "worst_letter": index.ngrams.letter_logs(words).min(1) / 3,
        "clue_lift": (logs - unclued.log_probabilities(words)) / 2,
        "phrase_pairs": phrases.log_lifts(words, index.phrase_pairs) / 2,
        "clue_pairs": phrases.log_lifts(words, index.clue_pairs) / 2,
        "as_text": (_text_logs(words, vocabulary) - logs) / 5,
        "has_known_stem": stems >= 0,
        "stem_uses": np.log1p(vocabulary.stem_uses[stems] * (stems >= 0)) / 2,
        **_known_parts(words, vocabulary),
    }


def _text_logs(words: Ints, vocabulary: Vocabulary) -> Floats:
    """Each word's log probability as running text, under a unigram model of the clues' words."""
    starts, sizes, _ = spans(length := words.shape[1])
    logs = np.empty((len(sizes), len(words)))
    for size in range(1, sizes.max() + 1):
        pieces = words[:, starts[sizes == size, None] + np.arange(size)]
        logs[sizes == size] = (
            word_logs(pieces.reshape(-1, size), vocabulary).reshape(len(words), -1).T
        )
    totals: Floats = np.log(forward(np.exp(logs), length)[-1] + 1e-300)
    return totals


def _known_parts(words: Ints, vocabulary: Vocabulary) -> Features:
    """Whether a known word, however rare, makes up most of each word, or each of its two parts."""
    length = words.shape[1]
    # By the point at which a word is cut in two, how familiar each part is.
    heads, tails = np.zeros((2, length + 1, len(words)))
    for cut in range(1, length):
        heads[cut] = vocabulary.familiarity(words[:, :cut])
        tails[cut] = vocabulary.familiarity(words[:, cut:])
    shares = np.linspace(0, 1, length + 1)[:, None]
    return {
        "two_words": np.minimum(heads, tails)[2 : length - 1].max(0, initial=0) / 3,
        "known_head": 2 * (shares * (heads > 0)).max(0),
        "known_tail": 2 * (shares[::-1] * (tails > 0)).max(0),
        "plural_of_known": heads[-2] * (words[:, -1] == ord("S") - ord("A")) / 2,
    }
