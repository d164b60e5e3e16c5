"""Iterated local search for the letters that maximise the entries' total log probability.

Belief propagation judges each cell separately, so it leaves near-words where two answers compete.
A move here gives one entry its best answer, counting the exact effect on the crossing entries. A
kick forces a runner-up into an entry, hill-climbs around it, and is kept only if the total rose.
The local optima that the kicks reach are remembered, as alternatives for the rescoring to weigh.
"""

from collections.abc import Iterable, Iterator, Sequence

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

# New letters for some cells, as (cell, letter) pairs in order.
Edit = tuple[tuple[int, int], ...]


class LocalSearch:
    """Improves `letters`. `shortlists` has each entry's likely answers, with scores.

    `potentials` weighs each letter in each cell, as for belief propagation.
    """

    def __init__(
        self,
        entries: Sequence[Entry],
        potentials: Floats,
        letters: Ints,
        shortlists: Sequence[tuple[Ints, Floats]],
    ) -> None:
        self.letters = letters
        self._entries, self._shortlists = entries, shortlists
        self._cell_logs = np.where(potentials > 0, np.log(potentials + 1e-300), _FORBIDDEN)
        self._cell_entries: list[list[tuple[int, int]]] = [[] for _ in letters]
        for entry, (cells, _) in enumerate(entries):
            for position, cell in enumerate(cells):
                self._cell_entries[cell].append((entry, position))
        self._letter_score_cache: dict[tuple[int, int, bytes], Floats] = {}
        self._score_cache: dict[tuple[int, bytes], float] = {}
        self._visited: list[Edit] = []

    def run(self, kicks: Iterable[tuple[int, Ints]]) -> None:
        """Climb to a local optimum, and then try each kick: an entry's index, and an answer."""
        self._hill_climb(range(len(self._entries)))
        for entry, answer in kicks:
            cells, before = self._entries[entry].cells, self.letters.copy()
            if (before[cells] == answer).all():
                continue
            crossing = self._assign(entry, answer)
            saved = self._cell_logs[cells].copy()
            is_kicked = np.arange(ALPHABET_SIZE) == answer[:, None]
            self._cell_logs[cells] = np.where(is_kicked, saved, _FORBIDDEN)
            touched = self._hill_climb(crossing, moves=3 * len(crossing))
            self._cell_logs[cells] = saved
            changed = np.flatnonzero(before != self.letters)
            self._visited.append(_edit(changed, self.letters[changed]))
            if self._gain(before) > _MIN_KICK_GAIN:
                self._hill_climb([*touched, entry])
            after, self.letters = self.letters, before
            if self._gain(after) < -_MIN_GAIN:
                self.apply(_edit(np.arange(len(after)), after))

    def apply(self, edit: Edit) -> None:
        """Make an edit, and remember the way back as an alternative."""
        edit = self._effective(edit)
        self._visited.append(tuple((cell, int(self.letters[cell])) for cell, _ in edit))
        self.letters = self.edited(edit)

    def edited(self, edit: Edit) -> Ints:
        """A copy of the letters, with an edit made."""
        letters = self.letters.copy()
        for cell, letter in edit:
            letters[cell] = letter
        return letters

    def alternatives(self, max_loss: float) -> dict[Edit, float]:
        """The edits that lower the total by less than `max_loss`, with their gains, best first."""
        gains = {}
        for edit in dict.fromkeys(map(self._effective, self._candidate_edits(max_loss))):
            if edit and (gain := -self._gain(self.edited(edit))) > -max_loss:
                gains[edit] = gain
        return dict(sorted(gains.items(), key=lambda item: -item[1]))

    def entries_at(self, cells: Iterable[int]) -> list[int]:
        """The entries that pass through any of the cells."""
        return list({entry: None for cell in cells for entry, _ in self._cell_entries[cell]})

    def cell_total(self, cells: list[int]) -> float:
        """The sum of the logarithms of these cells' potentials."""
        return float(self._cell_logs[cells, self.letters[cells]].sum())

    def cell_gain(self, edit: Edit) -> float:
        """How much an edit would gain from the cells' potentials alone."""
        logs, letters = self._cell_logs, self.letters
        return float(sum(logs[cell, letter] - logs[cell, letters[cell]] for cell, letter in edit))

    def score(self, entry: int, letters: Ints) -> float:
        """The log probability of one entry's answer, in a grid with these letters."""
        cells, prior = self._entries[entry]
        key = entry, letters[cells].tobytes()
        if key not in self._score_cache:
            self._score_cache[key] = float(prior.log_probabilities(letters[cells][None])[0])
        return self._score_cache[key]

    def _candidate_edits(self, max_loss: float) -> Iterator[Edit]:
        """The kicks' local optima, changes of one letter, and changes of one entry."""
        yield from self._visited
        for cell, letter in enumerate(self.letters):
            totals = self._cell_scores(cell)
            for other in np.flatnonzero(totals > totals[letter] - max_loss).tolist():
                yield ((cell, other),)
        for entry, (cells, _) in enumerate(self._entries):
            check_cancelled()
            gains = self._shortlist_gains(entry, self._crossing_gains(entry))
            for answer in self._shortlists[entry][0][gains > -max_loss]:
                yield _edit(cells, answer)

    def _effective(self, edit: Edit) -> Edit:
        return tuple((cell, letter) for cell, letter in edit if self.letters[cell] != letter)

    def _gain(self, before: Ints) -> float:
        cells = np.flatnonzero(before != self.letters)
        gains = (
            self.score(i, self.letters) - self.score(i, before) for i in self.entries_at(cells)
        )
        return sum(gains) - self.cell_gain(_edit(cells, before[cells]))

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
        current = self.letters[self._entries[entry].cells]
        crossing_gains = self._crossing_gains(entry)
        gains = self._shortlist_gains(entry, crossing_gains)
        answer, gain = self._shortlists[entry][0][gains.argmax()], gains.max()
        for position in np.flatnonzero((crossing_gains > _MIN_CROSSING_GAIN).sum(1) > 1).tolist():
            scores = self._letter_scores(entry, position)
            gains = scores - scores[current[position]] + crossing_gains[position]
            if gains.max() > gain:
                answer, gain = current.copy(), gains.max()
                answer[position] = gains.argmax()
        return [*self._assign(entry, answer), entry] if gain > _MIN_GAIN else []

    def _crossing_gains(self, entry: int) -> Floats:
        """For each of an entry's cells and each letter, what the crossing entry would gain."""
        cells = self._entries[entry].cells
        scores = np.array([self._cell_scores(cell, without=entry) for cell in cells])
        gains: Floats = scores - scores[np.arange(len(cells)), self.letters[cells], None]
        return gains

    def _shortlist_gains(self, entry: int, crossing_gains: Floats) -> Floats:
        options, scores = self._shortlists[entry]
        crossings: Floats = crossing_gains[np.arange(options.shape[1]), options].sum(1)
        return scores + crossings - self.score(entry, self.letters)

    def _assign(self, entry: int, answer: Ints) -> list[int]:
        cells = self._entries[entry].cells
        changed = cells[self.letters[cells] != answer]
        self.letters[cells] = answer
        return [other for other in self.entries_at(changed) if other != entry]

    def _cell_scores(self, cell: int, without: int | None = None) -> Floats:
        totals: Floats = self._cell_logs[cell]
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


def _edit(cells: Ints, letters: Ints) -> Edit:
    return tuple(sorted(zip(cells.tolist(), letters.tolist(), strict=True)))
