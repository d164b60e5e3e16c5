"""The chance of every string as the answer to one clue, be it in the vocabulary or unseen."""

import numpy as np

from wordlace.crossword.clues.arrays import Floats, Ints, log_sum
from wordlace.crossword.clues.evidence import Candidates, piece_features
from wordlace.crossword.clues.pieces import LAST, LONGEST, Pieces, forward_sums, spans
from wordlace.crossword.clues.weights import Weights

# The pieces know what the clue is about, and the n-grams know what follows what.
_NGRAM_SHARE = 0.4
_MOST_BOOST = 9


class Phrases:
    """The unseen answers of one length, with each piece as likely as one clue makes it."""

    def __init__(self, pieces: Pieces, length: int, features: Floats, weights: Floats) -> None:
        self.pieces, self.length = pieces, length
        boost = np.minimum(weights[:-1] @ features[:-1], _MOST_BOOST)
        self.chances = pieces.chances.astype(np.float32)
        self.chances[:, :-1] *= np.exp(boost)
        self.chances[LAST, :-1] *= np.exp(weights[-1] * features[-1])
        by_size = [self.chances[:, pieces.of_length(n)].sum(1) for n in range(1, LONGEST + 1)]
        _, sizes, roles = spans(length)
        self.total = float(forward_sums(np.array(by_size)[sizes - 1, roles], length)[-1])

    def log_chances(self, spelled: Ints) -> Floats:
        """Of each string, over all the ways to cut it."""
        weights = self.chances[spans(self.length).roles[:, None], self.pieces.find(spelled)]
        logs: Floats = np.log(forward_sums(weights, self.length)[-1] / self.total + 1e-300)
        return logs


class Guesses:
    """`known` has the logarithm of each candidate's chance, and `unseen` of all others together."""

    def __init__(self, clue: str, candidates: Candidates, weights: Weights) -> None:
        index = candidates.index
        reading = index.terms.read(clue, index.vocabulary)
        affinities = index.embedding.affinities(reading.terms)
        odds = weights.log_odds(candidates.features(reading, affinities))
        self.candidates = candidates
        self.unseen = -float(np.logaddexp(log_sum(odds), 0))
        self.known = odds + np.float32(self.unseen)
        features = piece_features(index, reading, affinities)
        self.phrases = Phrases(index.pieces, candidates.length, features, weights.pieces)

    def log_chances(self, spelled: Ints) -> Floats:
        """Of any strings of the right length."""
        index = self.candidates.index
        places = index.vocabulary.find(spelled)
        logs = np.empty(len(spelled))
        logs[places >= 0] = self.known[places[places >= 0]]
        if len(new := spelled[places < 0]):
            as_phrases, as_letters = self.phrases.log_chances(new), index.ngrams.log_chances(new)
            logs[places < 0] = self.unseen + as_phrases + _NGRAM_SHARE * (as_letters - as_phrases)
        return logs
