"""Finds the cells where both crossing answers would be likelier with the same run of letters.

An entry with an unlikely answer proposes runs: those that would let a longer known word fit the
rest of its cells. Both entries of the cell then weigh each run against their present answers.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wordlace.crossword.clues.decode.decoder import Decoding
from wordlace.crossword.clues.model.arrays import Floats, encode, to_text, top_k
from wordlace.crossword.clues.model.priors import Priors
from wordlace.timing import check_cancelled
from wordlace.words.spelling import MAX_WORD_LENGTH

# A run has from two to six letters.
_EXTRA_LENGTHS = range(1, 6)
# A cell is considered only if the sum of its two answers' log probabilities is below this.
_MAX_CELL_SCORE = -10
_MIN_PROPOSAL_GAIN = 1
# A wrong rebus cell bends the letters round it, so the crossings are never trusted beyond this.
_MIN_LOG_MESSAGE = -7


class Effort(NamedTuple):
    """How hard to look for runs."""

    max_score: float
    """An entry proposes runs only if its answer's log probability is below this."""
    share: float
    """The share of the entries that may propose, from the least likely."""
    max_length: int
    words: int
    """How many of each length's likeliest words are tried."""
    proposals: int
    """The most runs that one entry proposes."""


# Most puzzles have no rebus, so the first look must be quick.
QUICK = Effort(max_score=-7, share=0.22, max_length=11, words=3000, proposals=4)
THOROUGH = Effort(max_score=-5, share=0.4, max_length=21, words=30_000, proposals=10)


class Rebus(NamedTuple):
    """A run of letters for a cell, and the log probability that its two entries would gain."""

    cell: int
    run: str
    gain: float


class RebusFinder:
    """`free` has the cells that may be given a run."""

    def __init__(self, decoding: Decoding, priors: Priors, free: Collection[int]) -> None:
        self._decoding, self._priors, self._scores = decoding, priors, decoding.scores()
        places = defaultdict(list)
        for entry, (cells, _) in enumerate(decoding.entries):
            for position, cell in enumerate(cells.tolist()):
                places[cell].append((entry, position))
        self._places = {
            cell: pair
            for cell, pair in places.items()
            if cell in free
            and len(pair) == 2
            and sum(self._scores[entry] for entry, _ in pair) < _MAX_CELL_SCORE
        }

    def proposed(self, effort: Effort) -> list[Rebus]:
        """The runs that some entry proposes, each in its own cell."""
        proposers = [
            entry
            for entry in np.argsort(self._scores, kind="stable").tolist()
            if self._scores[entry] < effort.max_score
            and len(self._decoding.entries[entry].cells) <= effort.max_length
        ][: math.ceil(effort.share * len(self._scores))]
        self._prepare(proposers, _EXTRA_LENGTHS)
        found: list[Rebus] = []
        for entry in proposers:
            proposals = sorted(self._proposals(entry, effort.words), key=lambda each: -each.gain)
            found += proposals[: effort.proposals]
        return [self._weigh(*each) for each in dict.fromkeys(each[:2] for each in found)]

    def everywhere(self, run: str) -> list[Rebus]:
        """One run in each doubtful cell."""
        self._prepare(
            (entry for pair in self._places.values() for entry, _ in pair), [len(run) - 1]
        )
        return [self._weigh(cell, run) for cell in self._places]

    def _prepare(self, entries: Iterable[int], extra_lengths: Sequence[int]) -> None:
        self._priors.prepare(
            (prior.clue, len(cells) + extra)
            for cells, prior in map(self._decoding.entries.__getitem__, entries)
            for extra in extra_lengths
            if len(cells) + extra <= MAX_WORD_LENGTH
        )

    def _proposals(self, entry: int, word_count: int) -> Iterator[Rebus]:
        """For each cell and length of run, the best known word's run, with this entry's gain."""
        cells, prior = self._decoding.entries[entry]
        positions, messages = np.arange(len(cells)), self._log_messages(entry)
        for extra in _EXTRA_LENGTHS:
            longer = self._priors.of(prior.clue, len(cells) + extra)
            if not len(likely := top_k(longer.log_known, word_count)):
                continue
            words = longer.candidates.words[likely]
            left = messages[positions, words[:, :-extra]]
            right = messages[positions, words[:, extra:]]
            fits = left.cumsum(1) - left + right.sum(1, keepdims=True) - right.cumsum(1)
            gains = longer.log_known[likely, None] + fits - self._present(entry)
            for position, best in enumerate(gains.argmax(0)):
                cell, gain = int(cells[position]), float(gains[best, position])
                if gain > _MIN_PROPOSAL_GAIN and cell in self._places:
                    yield Rebus(cell, to_text(words[best, position : position + extra + 1]), gain)

    def _weigh(self, cell: int, run: str) -> Rebus:
        check_cancelled()
        return Rebus(cell, run, sum(self._gain(*place, run) for place in self._places[cell]))

    def _gain(self, entry: int, position: int, run: str) -> float:
        """The gain of the best known word with the run there, or of the present letters with it."""
        cells, prior = self._decoding.entries[entry]
        if (length := len(cells) + len(run) - 1) > MAX_WORD_LENGTH:
            return -np.inf
        longer, answer = self._priors.of(prior.clue, length), self._decoding.answer(entry)
        words = longer.candidates.words
        for offset, letter in enumerate(encode([run])[0], position):
            words = words[words[:, offset] == letter]
        words = np.vstack([words, encode([answer[:position] + run + answer[position + 1 :]])])
        others = np.delete(words, np.s_[position : position + len(run)], 1)
        fits = self._log_messages(entry)[np.delete(np.arange(len(cells)), position), others].sum(1)
        return float(
            (longer.log_probabilities(words) + fits).max() - self._present(entry)[position]
        )

    def _present(self, entry: int) -> Floats:
        """For each position, the present answer's score with the messages of the other cells."""
        letters = self._decoding.search.letters[self._decoding.entries[entry].cells]
        fits = self._log_messages(entry)[np.arange(len(letters)), letters]
        scores: Floats = self._scores[entry] + fits.sum() - fits
        return scores

    def _log_messages(self, entry: int) -> Floats:
        incoming = self._decoding.incoming[entry]
        logs: Floats = np.log((incoming / incoming.max(1, keepdims=True)).clip(1e-30))
        return np.where(incoming > 0, logs.clip(_MIN_LOG_MESSAGE), logs)
