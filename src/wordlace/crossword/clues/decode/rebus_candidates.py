"""Finds the cells where both crossing answers would be likelier with a run of letters.

An entry with an unlikely answer proposes runs: those that would let a longer known word fit the
rest of its cells. Both entries of the cell then weigh each run against the best single letter, by
their max-marginals.
"""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from wordlace.crossword.clues.decode.decoder import RARITY_WEIGHT
from wordlace.crossword.clues.decode.stretching import Place, Readings, Solution
from wordlace.crossword.clues.model.arrays import (
    ALPHABET_SIZE,
    Floats,
    Ints,
    encode,
    to_text,
    top_k,
)
from wordlace.crossword.clues.model.distribution import AnswerDistribution
from wordlace.crossword.clues.model.priors import Priors
from wordlace.timing import check_cancelled
from wordlace.words.spelling import MAX_WORD_LENGTH

# A run has from two to six letters.
_EXTRA_LENGTHS = range(1, 6)
_MIN_PROPOSAL_GAIN = 1
# A wrong rebus cell bends the letters round it, so the crossings are never trusted beyond this.
_MIN_LOG_MESSAGE = -7


class Effort(NamedTuple):
    """How hard to look for runs. A score is an answer's log probability."""

    max_score: float
    max_cell_score: float
    """A cell is doubtful if each of its answers scores below the first, and together below this."""
    share: float
    """The share of the entries that may propose, from the least likely."""
    max_length: int
    words: int
    """How many of each length's likeliest words are tried."""
    candidates: int
    """The most runs that one entry proposes."""


# Most puzzles have no rebus, so the first look must be quick.
QUICK = Effort(-5, -16, share=0.3, max_length=11, words=3000, candidates=6)
THOROUGH = Effort(-3, -11, share=0.45, max_length=21, words=20_000, candidates=12)
# Once a puzzle has a rebus, another may hide under a likely answer, such as SEAS for SEA(WATER).
FOLLOW_UP = THOROUGH._replace(max_score=0, max_cell_score=-5)


class RebusCandidate(NamedTuple):
    """A run for a cell, from its first entry (`side` 0) or its second, and that entry's gain."""

    cell: int
    side: int
    run: str
    gain: float


class RebusFinder:
    """Weighs runs in the `cells` that are doubtful, or have a rebus, of those that are `free`."""

    def __init__(
        self, solution: Solution, priors: Priors, free: Collection[int], effort: Effort
    ) -> None:
        self._decoding, self._places, self._priors = solution.decoding, solution.places, priors
        self._effort, self._scores = effort, solution.decoding.scores()
        self._vocabulary = priors.index.vocabulary
        self.cells = [cell for cell in free if cell in solution.rebuses or self._is_doubtful(cell)]
        self._log_messages = cache(self._compute_log_messages)
        self._run_score = cache(self._compute_run_score)
        self._letter_scores = cache(self._compute_letter_scores)

    def candidates(self) -> list[RebusCandidate]:
        """The runs that the least likely entries want, best first."""
        entries = {place.entry for cell in self.cells for place in self._places[cell]}
        proposers = [
            entry
            for entry in np.argsort(self._scores, kind="stable").tolist()
            if entry in entries and self._length(entry) <= self._effort.max_length
        ][: math.ceil(self._effort.share * len(self._scores))]
        self._prepare((entry, extra) for entry in proposers for extra in _EXTRA_LENGTHS)
        found = [
            each
            for entry in proposers
            for each in _best_first(self._candidates(entry))[: self._effort.candidates]
        ]
        return _best_first(found)

    def gains(self, trials: Sequence[tuple[int, Readings]]) -> list[float]:
        """For each cell and rebus, the log probability that it gains over the best letter there."""
        self._prepare(
            (entry, len(run) - (stop - start))
            for cell, readings in trials
            for (entry, start, stop), runs in zip(self._places[cell], readings, strict=True)
            for run in (runs, "?")
        )
        return [self._gain(*trial) for trial in trials]

    def best_letter(self, cell: int, side: int) -> str:
        """The letter that one of a cell's entries would choose alone."""
        return to_text(self._letter_scores(self._places[cell][side]).argmax(0, keepdims=True))

    def _gain(self, cell: int, readings: Readings) -> float:
        check_cancelled()
        places, surprisals = self._places[cell], self._vocabulary.letter_surprisals
        plain = sum(map(self._letter_scores, places), RARITY_WEIGHT * surprisals)
        return sum(map(self._run_score, places, readings)) - float(plain.max())

    def _is_doubtful(self, cell: int) -> bool:
        scores = [self._scores[place.entry] for place in self._places[cell]]
        is_low = max(scores) < self._effort.max_score and sum(scores) < self._effort.max_cell_score
        return len(scores) == 2 and bool(is_low)

    def _length(self, entry: int) -> int:
        return len(self._decoding.entries[entry].cells)

    def _prepare(self, extras: Iterable[tuple[int, int]]) -> None:
        """Make the priors of some entries with so many more letters."""
        self._priors.prepare(
            (self._decoding.entries[entry].prior.clue, length)
            for entry, extra in extras
            if (length := self._length(entry) + extra) <= MAX_WORD_LENGTH
        )

    def _prior(self, entry: int, extra: int) -> AnswerDistribution:
        cells, prior = self._decoding.entries[entry]
        return self._priors.of(prior.clue, len(cells) + extra)

    def _candidates(self, entry: int) -> Iterator[RebusCandidate]:
        """For each doubtful cell and length of run, the run of the best known word."""
        positions, messages = np.arange(self._length(entry)), self._log_messages(entry)
        present = messages[positions, self._guesses(entry)[0]]
        cells = {
            place.start: (cell, side)
            for cell in self.cells
            for side, place in enumerate(self._places[cell])
            if place.entry == entry and place.stop == place.start + 1
        }
        for extra in _EXTRA_LENGTHS[: MAX_WORD_LENGTH - len(positions)]:
            check_cancelled()
            longer = self._prior(entry, extra)
            if not len(likely := top_k(longer.log_known, self._effort.words)):
                continue
            words = longer.candidates.words[likely]
            left = messages[positions, words[:, :-extra]] - present
            right = messages[positions, words[:, extra:]] - present
            fits = left.cumsum(1) - left + right.sum(1, keepdims=True) - right.cumsum(1)
            gains = longer.log_known[likely, None] + fits - self._scores[entry]
            for position, (cell, side) in cells.items():
                best = gains[:, position].argmax()
                if (gain := float(gains[best, position])) > _MIN_PROPOSAL_GAIN:
                    run = to_text(words[best, position : position + extra + 1])
                    yield RebusCandidate(cell, side, run, gain)

    def _compute_run_score(self, place: Place, run: str) -> float:
        """The best score of an answer with the run in this place, counting the other cells."""
        entry, start, stop = place
        if self._length(entry) + (extra := len(run) - (stop - start)) > MAX_WORD_LENGTH:
            return -np.inf
        prior, letters = self._prior(entry, extra), encode([run])
        words = prior.candidates.words
        ids = np.flatnonzero(words[:, start] == letters[0, 0])
        ids = ids[(words[ids, start : start + len(run)] == letters).all(1)]
        known = prior.log_known[ids] + self._fits(place, words[ids])
        guesses = self._guesses_with(place, letters)
        guessed = prior.log_probabilities(guesses) + self._fits(place, guesses)
        return float(np.append(known, guessed).max())

    def _compute_letter_scores(self, place: Place) -> Floats:
        """The same for each single letter."""
        prior = self._prior(place.entry, 1 - (place.stop - place.start))
        words = prior.candidates.words
        guesses = self._guesses_with(place, np.arange(ALPHABET_SIZE, dtype=np.uint8)[:, None])
        guessed = prior.log_probabilities(guesses) + self._fits(place, guesses)
        best: Floats = guessed.reshape(-1, ALPHABET_SIZE).max(0)
        messages = self._log_messages(place.entry)
        around = [messages[: place.start], np.zeros((1, ALPHABET_SIZE)), messages[place.stop :]]
        fits = prior.candidates.one_hot @ np.vstack(around).astype(np.float32).ravel()
        np.maximum.at(best, words[:, place.start], (prior.log_known + fits).astype(float))
        return best

    def _fits(self, place: Place, words: Ints) -> Floats:
        """The total log message of each word's letters before and after the place."""
        messages = np.delete(self._log_messages(place.entry), np.s_[place.start : place.stop], 0)
        after = words.shape[1] - (len(messages) - place.start)
        others = np.delete(words, np.s_[place.start : after], 1)
        fits: Floats = messages[np.arange(len(messages)), others].sum(1)
        return fits

    def _guesses(self, entry: int) -> Ints:
        """The entry's present letters, and those that its crossings like best."""
        present = self._decoding.search.letters[self._decoding.entries[entry].cells]
        return np.array([present, self._log_messages(entry).argmax(1)], np.uint8)

    def _guesses_with(self, place: Place, runs: Ints) -> Ints:
        """Each guess with each of the encoded runs in the place."""
        guesses = self._guesses(place.entry).repeat(len(runs), 0)
        middles = np.tile(runs, (len(guesses) // len(runs), 1))
        return np.hstack([guesses[:, : place.start], middles, guesses[:, place.stop :]])

    def _compute_log_messages(self, entry: int) -> Floats:
        incoming = self._decoding.incoming[entry]
        logs: Floats = np.log((incoming / incoming.max(1, keepdims=True)).clip(1e-30))
        return np.where(incoming > 0, logs.clip(_MIN_LOG_MESSAGE), logs)


def _best_first(candidates: Iterable[RebusCandidate]) -> list[RebusCandidate]:
    return sorted(candidates, key=lambda each: -each.gain)
