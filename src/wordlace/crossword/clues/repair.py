"""Local search for the letters whose entries are likeliest together.

Belief propagation judges each cell apart, and so leaves near-words where it was torn. A move here
gives one slot its best answer, counting exactly what each letter does to the crossing entry. A kick
forces a runner-up into a doubtful slot, lets its neighbours recover, and is kept if the total rose.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from wordlace.crossword.clues.arrays import LETTERS, Floats, Ints
from wordlace.crossword.clues.beliefs import Entry
from wordlace.timing import check_cancelled

# These are differences in the logarithm of a chance.
_SLIGHT, _BARRED = 1e-6, -1e6
# A letter that costs its crossing entry more than this is not tried alone.
_HOPELESS = -12
# After a kick that costs less than this, the whole neighbourhood gets to move again.
_WITHIN_REACH = -3


class Repair:
    """`shortlists` has each entry's likely answers and their scores. `letters` is changed."""

    def __init__(
        self,
        entries: Sequence[Entry],
        given: Floats,
        letters: Ints,
        shortlists: Sequence[tuple[Ints, Floats]],
    ) -> None:
        self.letters = letters
        self._entries, self._shortlists = entries, shortlists
        self._barred = np.where(given > 0, 0, _BARRED)
        self._uses: list[list[tuple[int, int]]] = [[] for _ in letters]
        for number, entry in enumerate(entries):
            for place, cell in enumerate(entry.cells):
                self._uses[cell].append((number, place))
        self._variants: dict[tuple[int, int, bytes], Floats] = {}
        self._scores: dict[tuple[int, bytes], float] = {}

    def run(self, kicks: Iterable[tuple[int, Ints]]) -> None:
        """Climb, and then try each kick: an entry's number, and an answer for it."""
        self._climb(range(len(self._entries)))
        for number, answer in kicks:
            cells, before = self._entries[number].cells, self.letters.copy()
            crossers = self._set(number, answer)
            held = self._barred[cells].copy()
            self._barred[cells] = np.where(np.arange(LETTERS) == answer[:, None], held, _BARRED)
            touched = self._climb(crossers, patience=3 * len(crossers))
            self._barred[cells] = held
            if self._gain(before) > _WITHIN_REACH:
                self._climb([*touched, number])
            if self._gain(before) <= _SLIGHT:
                self.letters[:] = before

    def margins(self) -> Floats:
        """For each cell, how much the total would fall with the next best letter."""
        margins = np.zeros(len(self.letters))
        for cell, letter in enumerate(self.letters):
            totals = self._votes(cell)
            margins[cell] = totals[letter] - np.delete(totals, letter).max()
        return margins

    def score(self, number: int, letters: Ints) -> float:
        """The logarithm of the chance of one entry."""
        cells, guesses = self._entries[number]
        key = number, letters[cells].tobytes()
        if key not in self._scores:
            self._scores[key] = float(guesses.log_chances(letters[cells][None])[0])
        return self._scores[key]

    def _gain(self, before: Ints) -> float:
        changed = self._entries_at(np.flatnonzero(before != self.letters))
        return sum(self.score(n, self.letters) - self.score(n, before) for n in changed)

    def _climb(self, numbers: Iterable[int], patience: int = 10_000) -> list[int]:
        waiting = dict.fromkeys(numbers)
        touched = dict(waiting)
        while waiting and patience:
            check_cancelled()
            number, patience = next(iter(waiting)), patience - 1
            del waiting[number]
            changed = dict.fromkeys(self._move(number))
            waiting |= changed
            touched |= changed
        return list(touched)

    def _move(self, number: int) -> list[int]:
        """Give an entry its best answer. Returns the entries whose own best may have changed."""
        cells, places = self._entries[number].cells, np.arange(len(self._entries[number].cells))
        votes = np.array([self._votes(cell, but=number) for cell in cells])
        votes -= votes[places, self.letters[cells], None]
        options, logs = self._shortlists[number]
        gains = logs + votes[places, options].sum(1) - self.score(number, self.letters)
        answer, gain = options[gains.argmax()], gains.max()
        for place in np.flatnonzero((votes > _HOPELESS).sum(1) > 1).tolist():
            own = self._letter_scores(number, place)
            gains = own - own[self.letters[cells[place]]] + votes[place]
            if gains.max() > gain:
                answer, gain = self.letters[cells].copy(), gains.max()
                answer[place] = gains.argmax()
        return [*self._set(number, answer), number] if gain > _SLIGHT else []

    def _set(self, number: int, answer: Ints) -> list[int]:
        cells = self._entries[number].cells
        changed = cells[self.letters[cells] != answer]
        self.letters[cells] = answer
        return [other for other in self._entries_at(changed) if other != number]

    def _entries_at(self, cells: Iterable[int]) -> list[int]:
        return list({number: None for cell in cells for number, _ in self._uses[cell]})

    def _votes(self, cell: int, but: int | None = None) -> Floats:
        votes: Floats = self._barred[cell]
        for number, place in self._uses[cell]:
            if number != but:
                votes = votes + self._letter_scores(number, place)
        return votes

    def _letter_scores(self, number: int, place: int) -> Floats:
        """The entry's score with each letter in one place."""
        cells, guesses = self._entries[number]
        word = self.letters[cells]
        word[place] = 0
        key = number, place, word.tobytes()
        if key not in self._variants:
            variants = np.tile(word, (LETTERS, 1))
            variants[:, place] = np.arange(LETTERS)
            self._variants[key] = guesses.log_chances(variants)
        return self._variants[key]
