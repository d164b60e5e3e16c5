"""Measures a grid's pattern of blocks and bars: its checked cells, regions, symmetry and style.

A cell is *checked* if it is in two slots, so that a solver has two clues to its letter.
"""

import functools
from collections import Counter
from collections.abc import Callable

from wordlace.crossword.checking.results import Style
from wordlace.crossword.designing.symmetry import partner
from wordlace.crossword.grid import Grid, Position, Slot
from wordlace.crossword.slots import in_direction

# A lattice leaves over half of its white cells unchecked, and an American grid none.
_MAX_AMERICAN_UNCHECKED_SHARE = 1 / 3
# About 70% of a lattice is white, and half or less of a freeform grid.
_MIN_LATTICE_WHITE_SHARE = 0.6
_MIN_SHARE_ON_ALTERNATE_LINES = 0.9


class Shape:
    """What the rules ask about a grid's pattern, each worked out once."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.slots_at: dict[Position, list[Slot]] = {
            at: [] for at, cell in grid.items() if not cell.is_wall
        }
        """The slots through each white cell, in reading order."""
        for slot in grid.slots:
            for at in slot.cells:
                self.slots_at[at].append(slot)
        self.blocks = [at for at, cell in grid.items() if cell.kind == "block"]
        self.unchecked = [at for at, slots in self.slots_at.items() if len(slots) < 2]

    def slots_through(self, cells: list[Position]) -> list[Slot]:
        """The slots that have any of the cells, in the grid's order."""
        wanted = set(cells)
        return [slot for slot in self.grid.slots if not wanted.isdisjoint(slot.cells)]

    def regions(self) -> list[list[Position]]:
        """The connected components of white cells, the largest first. Only slots join cells."""
        unseen, regions = set(self.slots_at), []
        visited: set[str] = set()
        for start in self.slots_at:
            if start in unseen:
                unseen.remove(start)
                region = [start]
                for at in region:  # Breadth-first search: the list grows as it is read.
                    for name, cells in self.slots_at[at]:
                        if name not in visited:
                            visited.add(name)
                            region += unseen.intersection(cells)
                            unseen.difference_update(cells)
                regions.append(region)
        return sorted(regions, key=len, reverse=True)

    @functools.cached_property
    def nearest_symmetry(self) -> tuple[str, list[Position]]:
        """The symmetry that the fewest cells break, and those cells. A half turn wins a tie."""
        height, width = self.grid.height, self.grid.width
        images: dict[str, Callable[[Position], Position]] = {
            "turn": lambda at: partner(at, height, width, "turn"),
            "mirror": lambda at: partner(at, height, width, "mirror"),
            "flip": lambda at: partner(at, height, width, "flip"),
        }
        if height == width:
            images["diagonal"] = lambda at: (at[1], at[0])
            images["antidiagonal"] = lambda at: (width - 1 - at[1], height - 1 - at[0])
        breaks = ((name, self._unmatched(image)) for name, image in images.items())
        return min(breaks, key=lambda each: len(each[1]))

    def likely_style(self) -> Style:
        """The style that the pattern most resembles, even if it breaks some of its rules."""
        white = len(self.slots_at)
        if len(self.grid.bars) > len(self.blocks):
            return "barred"
        if len(self.unchecked) <= _MAX_AMERICAN_UNCHECKED_SHARE * white:
            return "american"
        is_dense = white >= _MIN_LATTICE_WHITE_SHARE * self.grid.height * self.grid.width
        is_interlocked = white - len(self.unchecked) >= len(self.grid.slots)  # More than a tree is.
        is_regular = not self.nearest_symmetry[1] or self._is_on_alternate_lines()
        return "british" if is_dense and is_interlocked and is_regular else "freeform"

    def _unmatched(self, image: Callable[[Position], Position]) -> list[Position]:
        """The walls whose image is white, and the cells beside bars whose image is no bar."""
        walls = (at for at, cell in self.grid.items() if cell.is_wall)
        bars = {frozenset(bar.cells) for bar in self.grid.bars}
        lone_bars = (bar for bar in bars if frozenset(map(image, bar)) not in bars)
        return [*(at for at in walls if image(at) in self.slots_at), *sorted(map(min, lone_bars))]

    def _is_on_alternate_lines(self) -> bool:
        aligned = 0
        for axis, direction in enumerate("AD"):
            slots = in_direction(self.grid.slots, direction)
            aligned += max(Counter(slot.cells[0][axis] % 2 for slot in slots).values(), default=0)
        return aligned >= _MIN_SHARE_ON_ALTERNATE_LINES * len(self.grid.slots)
