"""Shortlists a clue's answers, given a weight for each letter at each position.

It takes the best known words, and draws unseen ones by forward filtering and backward sampling.
"""

import numpy as np
from numpy.random import Generator

from wordlace.crossword.clues.decode.belief_propagation import known_log_weights, segment_weights
from wordlace.crossword.clues.model.arrays import Floats, Ints, top_k
from wordlace.crossword.clues.model.distribution import AnswerDistribution
from wordlace.crossword.clues.model.phrases import PhraseModel
from wordlace.crossword.clues.model.segmentation import forward, spans


def shortlist(prior: AnswerDistribution, incoming: Floats, count: int, rng: Generator) -> Ints:
    """The best `count` known words and `count` samples of unseen ones, without duplicates."""
    incoming = (incoming / incoming.max(1, keepdims=True)).clip(1e-20)
    known = prior.candidates.words[top_k(known_log_weights(prior, incoming), count)]
    unseen = sample_phrases(prior.phrases, incoming, count, rng)
    return np.unique(np.vstack([known, unseen]), axis=0)


def sample_phrases(phrases: PhraseModel, incoming: Floats, count: int, rng: Generator) -> Ints:
    """Work from the end: sample the last segment's span, then the segment, and repeat."""
    length, (weights, totals) = phrases.length, segment_weights(phrases, incoming)
    starts, sizes, _ = spans(length)
    prefix_weights = totals * forward(totals, length)[starts]
    samples, ends = np.zeros((count, length), np.uint8), np.full(count, length)
    for end in range(length, 0, -1):
        pending, options = np.flatnonzero(ends == end), np.flatnonzero(starts + sizes == end)
        chosen = options[_sample(prefix_weights[options], len(pending), rng)]
        for span in np.unique(chosen):
            rows, start, size = pending[chosen == span], starts[span], sizes[span]
            segments = _sample(weights[size - 1][:, start], len(rows), rng)
            samples[rows, start:end], ends[rows] = phrases.segments.words[size][segments], start
    return samples


def _sample(weights: Floats, count: int, rng: Generator) -> Ints:
    cumulative = np.cumsum(weights, dtype=float)
    indices: Ints = np.searchsorted(cumulative[:-1], rng.random(count) * cumulative[-1])
    return indices
