"""Loopy belief propagation between the slots of a grid, as in Proverb (Littman and others, 2002).

A slot hears from each cell how likely the crossing slot finds each letter. It weighs every answer
by its own chance times those of its letters, and tells each cell what the other cells imply.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wordlace.crossword.clues.arrays import LETTERS, Floats, Ints
from wordlace.crossword.clues.guesses import Guesses, Phrases
from wordlace.crossword.clues.pieces import spans, surroundings
from wordlace.timing import check_cancelled

_ROUNDS = 14
_DAMPING = 0.25
# No slot rules a letter out, so that one wrong certainty can be outvoted.
_FLOOR = 1e-7
# Summing over the unseen answers is slow, so below this share they speak only now and then.
_NEGLIGIBLE = 1e-3
# Single floats that are smaller than e to this power slow the processor down.
_LEAST_LOG = -70


class Entry(NamedTuple):
    """A slot, as the numbers of its cells, with what its clue suggests."""

    cells: Ints
    guesses: Guesses


class Beliefs:
    """`given` has a row for each cell, with 1 for each letter that it may have."""

    def __init__(self, entries: Sequence[Entry], given: Floats) -> None:
        self._entries = entries
        self._logs = np.log(given.clip(_FLOOR**2))
        self._said = [np.zeros((len(entry.cells), LETTERS)) for entry in entries]
        self._unseen = [1.0] * len(entries)

    def settle(self) -> None:
        """Let each slot speak in turn, again and again, the surest first."""
        doubt = [-entry.guesses.known.max(initial=-99) for entry in self._entries]
        for turn in range(_ROUNDS):
            check_cancelled()
            for number in np.argsort(doubt, kind="stable"):
                with_phrases = turn % 4 == 0 or self._unseen[number] > _NEGLIGIBLE
                self._speak(number, _DAMPING * bool(turn), with_phrases)

    def letters(self) -> Floats:
        """For each cell, the chance of each letter."""
        return _normalised(self._logs)

    def heard(self, number: int) -> Floats:
        """For each cell of an entry, what all but that entry make of each letter."""
        return _normalised(self._logs[self._entries[number].cells] - self._said[number])

    def _speak(self, number: int, damping: float, with_phrases: bool) -> None:
        cells, guesses = self._entries[number]
        heard = self.heard(number)
        heard = (heard / heard.max(1, keepdims=True)).clip(_FLOOR**2)
        mass = _word_mass(guesses.known, guesses.candidates.letters, heard)
        if with_phrases:
            unseen = np.exp(guesses.unseen) * phrase_mass(guesses.phrases, heard)
            mass += unseen
            self._unseen[number] = float(((unseen / heard).sum(1) / (mass / heard).sum(1)).max())
        said = mass / heard + 1e-300
        said = (1 - damping) * said / said.sum(1, keepdims=True) + damping * _normalised(
            self._said[number]
        )
        said = np.log(said + _FLOOR)
        self._logs[cells] += said - self._said[number]
        self._said[number] = said


def _word_mass(known: Floats, letters: csr_array, heard: Floats) -> Floats:
    """For each place and letter, the weight of the vocabulary's words that have it there."""
    logs = known + letters @ np.log(heard, dtype=np.float32).ravel()
    top = float(logs.max(initial=-1e4))
    mass = letters.T @ np.exp((logs - np.float32(top)).clip(_LEAST_LOG))
    scaled: Floats = mass.reshape(heard.shape).astype(float) * np.exp(top)
    return scaled


def piece_weights(phrases: Phrases, heard: Floats) -> list[Floats]:
    """By size from 1, the weight of each piece at each start."""
    logs, (_, sizes, roles) = np.log(heard, dtype=np.float32), spans(phrases.length)
    weights = []
    for size in range(1, sizes.max() + 1):
        windows = np.lib.stride_tricks.sliding_window_view(logs.ravel(), size * LETTERS)[::LETTERS]
        fits = np.exp((phrases.pieces.letters[size] @ windows.T).clip(_LEAST_LOG + 20))
        weights.append(
            fits * phrases.chances[roles[sizes == size], phrases.pieces.of_length(size)].T
        )
    return weights


def span_weights(weights: list[Floats], length: int) -> Floats:
    """For each span, the weight of all the pieces there."""
    sizes = spans(length).sizes
    totals = np.zeros(len(sizes))
    for size, each in enumerate(weights, 1):
        totals[sizes == size] = np.ones(len(each), np.float32) @ each
    return totals


def phrase_mass(phrases: Phrases, heard: Floats) -> Floats:
    """The same as `_word_mass` for the unseen answers, by the forward-backward algorithm."""
    length, weights = phrases.length, piece_weights(phrases, heard)
    around, _ = surroundings(span_weights(weights, length), length)
    mass = np.zeros(heard.shape)
    for size, each in enumerate(weights, 1):
        by_start = (phrases.pieces.letters[size].T @ each) * around[spans(length).sizes == size]
        for start, own in enumerate(by_start.T):
            mass[start : start + size] += own.reshape(size, LETTERS)
    return mass / phrases.total


def _normalised(logs: Floats) -> Floats:
    chances = np.exp(logs - logs.max(1, keepdims=True))
    shares: Floats = chances / chances.sum(1, keepdims=True)
    return shares
