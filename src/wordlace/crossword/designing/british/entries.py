"""Puts the user's entries in a lattice: where blocks must make room, or in slots that are there."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from random import Random

from wordlace.crossword.designing.british.lattice import BLOCK, OPEN, SPECIAL, Lattice
from wordlace.crossword.designing.british.match_counts import MatchCounts
from wordlace.crossword.designing.lattice_rules import MIN_LENGTH, checking_fault

Cells = tuple[int, ...]

# A crossing slot with this many words is as good as one with more.
_PLENTY = 200


class Commitments:
    """The cells of a lattice that annealing may not change, each with its mark."""

    def __init__(self, lattice: Lattice, marks: Mapping[int, str]) -> None:
        self._lattice = lattice
        self.marks = dict(marks)

    def commit(self, marks: Mapping[int, str]) -> bool:
        """Fix some cells and their symmetric partners, unless that contradicts a fixed one."""
        images = ((self._lattice.partners[cell], mark) for cell, mark in marks.items())
        wanted = [*marks.items(), *((cell, BLOCK if m == BLOCK else OPEN) for cell, m in images)]
        new: dict[int, str] = {}
        for cell, mark in wanted:
            old = new.get(cell) or self.marks.get(cell, mark)
            if old != mark and (BLOCK in (old, mark) or OPEN not in (old, mark)):
                return False
            new[cell] = mark if old == OPEN else old
        self.marks |= new
        return True

    def place(self, entry: str, cells: Cells) -> bool:
        """Fix an entry, with a block at each end that is not on the edge, if it fits."""
        width, step = self._lattice.width, cells[1] - cells[0]
        ends = [
            end
            for end in (cells[0] - step, cells[-1] + step)
            if 0 <= end < len(self._lattice.partners)
            and (step > 1 or end // width == cells[0] // width)
        ]
        return self.commit(dict(zip(cells, entry, strict=True)) | dict.fromkeys(ends, BLOCK))

    def place_anywhere(self, entry: str, random: Random) -> Cells | None:
        """Fix an entry in a random place that fits, preferring those that waste no cells."""
        places = sorted(self._places(len(entry)), key=lambda place: place[0] + 3 * random.random())
        return next((cells for _, cells in places if self.place(entry, cells)), None)

    def _places(self, length: int) -> Iterator[tuple[int, Cells]]:
        """Each well-checked run of cells, after the number beside it that no entry could use."""
        for line, cells in zip(self._lattice.lines, self._lattice.line_cells, strict=True):
            for start in range(len(cells) - length + 1):
                if not checking_fault(line.checked[start : start + length]):
                    gaps = (start, len(cells) - start - length)
                    waste = sum(gap for gap in gaps if gap <= MIN_LENGTH)
                    yield waste, tuple(cells[start : start + length])


def fit_in_slots(
    entries: list[str], draft: list[str], slots: list[Cells], matches: MatchCounts, random: Random
) -> dict[str, Cells]:
    """Greedily give each entry a slot in which it leaves some word for every crossing slot."""
    draft, placed = draft.copy(), {}
    slots_at = defaultdict(list)
    for slot in slots:
        for cell in slot:
            slots_at[cell].append(slot)

    def room(entry: str, slot: Cells) -> float:
        """The fewest words that a crossing slot is left with, at random up to half less."""
        letters = dict(zip(slot, entry, strict=True))
        if any(draft[cell] not in (OPEN, letter) for cell, letter in letters.items()):
            return 0
        crossing = (other for cell in slot if draft[cell] == OPEN for other in slots_at[cell])
        patterns = (
            "".join(letters.get(cell) or draft[cell] for cell in other)
            for other in crossing
            if other != slot
        )
        counts = [matches.count(pattern) for pattern in patterns if SPECIAL not in pattern]
        return min([_PLENTY, *counts]) * random.uniform(0.5, 1)

    for entry in entries:
        rooms = [(room(entry, slot), slot) for slot in slots if len(slot) == len(entry)]
        most, slot = max(rooms, default=(0, ()))
        if most:
            placed[entry] = slot
            for cell, letter in zip(slot, entry, strict=True):
                draft[cell] = letter
    return placed
