"""Loopy belief propagation over a grid, as in Proverb (Littman and others, 2002).

The variables of the factor graph are the cells, and its factors are the entries. An entry weighs
each answer by its prior times the incoming messages for its letters, and sends each cell the
resulting marginal without that cell's own message. This is the sum-product algorithm, with damping.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordlace.crossword.clues.model.arrays import ALPHABET_SIZE, Floats, Ints
from wordlace.crossword.clues.model.distribution import AnswerDistribution
from wordlace.crossword.clues.model.phrases import PhraseModel
from wordlace.crossword.clues.model.segmentation import forward_backward, spans
from wordlace.timing import check_cancelled

_DAMPING = 0.25
# No message rules a letter out, so that the other entries can overrule one that is sure and wrong.
_MIN_MESSAGE = 1e-7
# Summing over answers is slow. Except in every eighth iteration, unseen answers are left out of an
# entry if they have under this share, and a sure entry mostly repeats its messages.
_MIN_SURE_MARGINAL, _MIN_UNSEEN_SHARE = 0.999, 1e-3
# Clipping logarithms here avoids subnormal float32 values, which slow the processor down.
_MIN_LOG = -70


class Entry(NamedTuple):
    """A slot's cell indices, and the distribution of its answer given its clue alone."""

    cells: Ints
    prior: AnswerDistribution


class BeliefPropagation:
    """`potentials` has a row for each cell, with a weight for each letter: 0 if it is ruled out."""

    def __init__(self, entries: Sequence[Entry], potentials: Floats) -> None:
        self.entries = entries
        self._log_beliefs = np.log(potentials.clip(_MIN_MESSAGE**2))
        # The first messages cancel the potentials, as those of an entry with no clue would.
        self._log_messages = [-np.log(potentials[cells].clip(1)) for cells, _ in entries]
        for (cells, _), message in zip(entries, self._log_messages, strict=True):
            self._log_beliefs[cells] += message
        self._outgoing: dict[int, Floats] = {}
        self._unseen_shares = [1.0] * len(entries)

    def run(self, iterations: range) -> None:
        """Update the entries' messages in turn, starting from the one with the surest prior."""
        uncertainty = [-entry.prior.log_known.max(initial=-99) for entry in self.entries]
        for iteration in iterations:
            check_cancelled()
            for entry in np.argsort(uncertainty, kind="stable").tolist():
                with_unseen = iteration % 8 == 0 or self._unseen_shares[entry] > _MIN_UNSEEN_SHARE
                if iteration % 4 == 0 or iteration == 1 or not self._is_sure(entry):
                    self._compute_outgoing(entry, with_unseen)
                self._send(entry, _DAMPING * bool(iteration))

    def marginals(self) -> Floats:
        """For each cell, the probability of each letter."""
        return _softmax(self._log_beliefs)

    def incoming_messages(self, entry: int) -> Floats:
        """For each cell of an entry, the belief in each letter without that entry's message."""
        return _softmax(self._log_beliefs[self.entries[entry].cells] - self._log_messages[entry])

    def _is_sure(self, entry: int) -> bool:
        marginals = _softmax(self._log_beliefs[self.entries[entry].cells])
        return bool(marginals.max(1).min() > _MIN_SURE_MARGINAL)

    def _compute_outgoing(self, entry: int, with_unseen: bool) -> None:
        prior = self.entries[entry].prior
        incoming = self.incoming_messages(entry)
        incoming = (incoming / incoming.max(1, keepdims=True)).clip(_MIN_MESSAGE**2)
        mass = _known_mass(prior, incoming)
        if with_unseen:
            unseen = np.exp(prior.log_unseen) * phrase_mass(prior.phrases, incoming)
            mass += unseen
            shares = (unseen / incoming).sum(1) / (mass / incoming).sum(1)
            self._unseen_shares[entry] = float(shares.max())
        outgoing = mass / incoming + 1e-300
        self._outgoing[entry] = outgoing / outgoing.sum(1, keepdims=True)

    def _send(self, entry: int, damping: float) -> None:
        cells, old = self.entries[entry].cells, self._log_messages[entry]
        damped = (1 - damping) * self._outgoing[entry] + damping * _softmax(old)
        self._log_messages[entry] = np.log(damped + _MIN_MESSAGE)
        self._log_beliefs[cells] += self._log_messages[entry] - old


def known_log_weights(prior: AnswerDistribution, incoming: Floats) -> Floats:
    """For each candidate word, the logarithm of its prior times its letters' messages."""
    logs: Floats = prior.candidates.one_hot @ np.log(incoming, dtype=np.float32).ravel()
    return prior.log_known + logs


def _known_mass(prior: AnswerDistribution, incoming: Floats) -> Floats:
    """For each position and letter, the total weight of the candidates that have it there."""
    logs = known_log_weights(prior, incoming)
    top = float(logs.max(initial=-1e4))
    mass = prior.candidates.one_hot.T @ np.exp((logs - np.float32(top)).clip(_MIN_LOG))
    scaled: Floats = mass.reshape(incoming.shape).astype(float) * np.exp(top)
    return scaled


def segment_weights(phrases: PhraseModel, incoming: Floats) -> tuple[list[Floats], Floats]:
    """By size from 1, the weight of each segment at each start; and the total for each span."""
    logs, (_, sizes, roles) = np.log(incoming, dtype=np.float32).ravel(), spans(phrases.length)
    weights, totals = [], np.zeros(len(sizes))
    for size in range(1, sizes.max() + 1):
        windows = np.lib.stride_tricks.sliding_window_view(logs, size * ALPHABET_SIZE)
        fits = (phrases.segments.one_hot[size] @ windows[::ALPHABET_SIZE].T).clip(_MIN_LOG + 20)
        potentials = phrases.potentials[roles[sizes == size], phrases.segments.ids(size)]
        weights.append(np.exp(fits) * potentials.T)
        totals[sizes == size] = np.ones(len(fits), np.float32) @ weights[-1]
    return weights, totals


def phrase_mass(phrases: PhraseModel, incoming: Floats) -> Floats:
    """The same as `_known_mass` for the unseen answers, by the forward-backward algorithm."""
    weights, totals = segment_weights(phrases, incoming)
    outside, _ = forward_backward(totals, phrases.length)
    mass, sizes = np.zeros(incoming.shape), spans(phrases.length).sizes
    for size, inside in enumerate(weights, 1):
        by_start = (phrases.segments.one_hot[size].T @ inside) * outside[sizes == size]
        for start, letters in enumerate(by_start.T):
            mass[start : start + size] += letters.reshape(size, ALPHABET_SIZE)
    return mass / phrases.normalizer


def _softmax(logs: Floats) -> Floats:
    weights = np.exp(logs - logs.max(1, keepdims=True))
    probabilities: Floats = weights / weights.sum(1, keepdims=True)
    return probabilities
