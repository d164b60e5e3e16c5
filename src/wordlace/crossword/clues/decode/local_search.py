"""Iterated local search for the letters that maximise the entries' total log probability.

Belief propagation judges each cell separately, so it leaves near-words where two answers compete.
A move here gives one entry its best answer, counting the exact effect on the crossing entries. A
kick forces a runner-up into an entry, hill-climbs around it, and is kept only if the total rose.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from wordlace.crossword.clues.decode.belief_propagation import Entry
from wordlace.crossword.clues.model.arrays import ALPHABET_SIZE, Floats, Ints
from wordlace.timing import check_cancelled

# A score is a log probability, and these constants are differences of scores.
_MIN_GAIN, _FORBIDDEN = 1e-6, -1e6
# A change of one letter is tried only if the crossing entry's gain is above this.
_MIN_CROSSING_GAIN = -12
# If a kick's gain is above this, the kicked entry is released and the climb goes on.
_MIN_KICK_GAIN = -3


class LocalSearch:
    """Improves `letters` in place. `shortlists` has each entry's likely answers, with scores."""

    def __init__(
        self,
        entries: Sequence[Entry],
        allowed: Floats,
        letters: Ints,
        shortlists: Sequence[tuple[Ints, Floats]],
    ) -> None:
        self.letters = letters
        self._entries, self._shortlists = entries, shortlists
        self._penalties = np.where(allowed > 0, 0, _FORBIDDEN)
        self._cell_entries: list[list[tuple[int, int]]] = [[] for _ in letters]
        for entry, (cells, _) in enumerate(entries):
            for position, cell in enumerate(cells):
                self._cell_entries[cell].append((entry, position))
        self._letter_score_cache: dict[tuple[int, int, bytes], Floats] = {}
        self._score_cache: dict[tuple[int, bytes], float] = {}

    def run(self, kicks: Iterable[tuple[int, Ints]]) -> None:
        """Climb to a local optimum, and then try each kick: an entry's index, and an answer."""
        self._hill_climb(range(len(self._entries)))
        for entry, answer in kicks:
            cells, before = self._entries[entry].cells, self.letters.copy()
            crossing = self._assign(entry, answer)
            saved = self._penalties[cells].copy()
            is_kicked = np.arange(ALPHABET_SIZE) == answer[:, None]
            self._penalties[cells] = np.where(is_kicked, saved, _FORBIDDEN)
            touched = self._hill_climb(crossing, moves=3 * len(crossing))
            self._penalties[cells] = saved
            if self._gain(before) > _MIN_KICK_GAIN:
                self._hill_climb([*touched, entry])
            if self._gain(before) <= _MIN_GAIN:
                self.letters[:] = before

    def margins(self) -> Floats:
        """For each cell, how much the total would fall with the next best letter."""
        margins = np.zeros(len(self.letters))
        for cell, letter in enumerate(self.letters):
            totals = self._cell_scores(cell)
            margins[cell] = totals[letter] - np.delete(totals, letter).max()
        return margins

    def score(self, entry: int, letters: Ints) -> float:
        """The log probability of one entry's answer, in a grid with these letters."""
        cells, prior = self._entries[entry]
        key = entry, letters[cells].tobytes()
        if key not in self._score_cache:
            self._score_cache[key] = float(prior.log_probabilities(letters[cells][None])[0])
        return self._score_cache[key]

    def _gain(self, before: Ints) -> float:
        changed = self._entries_at(np.flatnonzero(before != self.letters))
        return sum(self.score(entry, self.letters) - self.score(entry, before) for entry in changed)

    def _hill_climb(self, entries: Iterable[int], moves: int = 10_000) -> list[int]:
        queue = dict.fromkeys(entries)
        touched = dict(queue)
        while queue and moves:
            check_cancelled()
            entry, moves = next(iter(queue)), moves - 1
            del queue[entry]
            changed = dict.fromkeys(self._move(entry))
            queue |= changed
            touched |= changed
        return list(touched)

    def _move(self, entry: int) -> list[int]:
        """Give an entry its best answer. Return the entries whose best may have changed."""
        cells = self._entries[entry].cells
        positions, current = np.arange(len(cells)), self.letters[cells]
        crossing_gains = np.array([self._cell_scores(cell, without=entry) for cell in cells])
        crossing_gains -= crossing_gains[positions, current, None]
        options, scores = self._shortlists[entry]
        gains = scores + crossing_gains[positions, options].sum(1) - self.score(entry, self.letters)
        answer, gain = options[gains.argmax()], gains.max()
        for position in np.flatnonzero((crossing_gains > _MIN_CROSSING_GAIN).sum(1) > 1).tolist():
            scores = self._letter_scores(entry, position)
            gains = scores - scores[current[position]] + crossing_gains[position]
            if gains.max() > gain:
                answer, gain = current.copy(), gains.max()
                answer[position] = gains.argmax()
        return [*self._assign(entry, answer), entry] if gain > _MIN_GAIN else []

    def _assign(self, entry: int, answer: Ints) -> list[int]:
        cells = self._entries[entry].cells
        changed = cells[self.letters[cells] != answer]
        self.letters[cells] = answer
        return [other for other in self._entries_at(changed) if other != entry]

    def _entries_at(self, cells: Iterable[int]) -> list[int]:
        return list({entry: None for cell in cells for entry, _ in self._cell_entries[cell]})

    def _cell_scores(self, cell: int, without: int | None = None) -> Floats:
        totals: Floats = self._penalties[cell]
        for entry, position in self._cell_entries[cell]:
            if entry != without:
                totals = totals + self._letter_scores(entry, position)
        return totals

    def _letter_scores(self, entry: int, position: int) -> Floats:
        """The entry's score with each letter of the alphabet at one position."""
        cells, prior = self._entries[entry]
        word = self.letters[cells]
        word[position] = 0
        key = entry, position, word.tobytes()
        if key not in self._letter_score_cache:
            variants = np.tile(word, (ALPHABET_SIZE, 1))
            variants[:, position] = np.arange(ALPHABET_SIZE)
            self._letter_score_cache[key] = prior.log_probabilities(variants)
        return self._letter_score_cache[key]
