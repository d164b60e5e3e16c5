"""What an editor of American-style crosswords would query in a grid. None of it stops a fill."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from wordlace.crossword.grid import Grid, Position, Slot


class Flaw(NamedTuple):
    """What is amiss, and where."""

    text: str
    cells: list[Position]


def flaws_of(grid: Grid) -> list[Flaw]:
    """The flaws that the grid has, one of each kind."""
    white = [at for at, cell in grid.items() if not cell.is_wall]
    crossings = Counter(at for slot in grid.slots for at in slot.cells)
    uses = Counter(spelled(grid, slot) for slot in grid.slots)
    repeats = [slot for slot in grid.slots if (word := spelled(grid, slot)) and uses[word] > 1]
    islands = sorted(_islands(white), key=len)[:-1]
    places = {
        "Two-letter slots": {at for _, cells in grid.slots if len(cells) == 2 for at in cells},
        "Unchecked cells": {at for at in white if crossings[at] < 2},
        "Cut-off cells": {at for island in islands for at in island},
        "Repeated entries": {at for slot in repeats for at in slot.cells},
    }
    return [Flaw(text, sorted(cells)) for text, cells in places.items() if cells]


def spelled(grid: Grid, slot: Slot) -> str:
    """A slot's entry, or nothing unless it is full."""
    letters = [grid[at].letters for at in slot.cells]
    return "".join(letters) if all(letters) else ""


def _islands(white: list[Position]) -> Iterator[list[Position]]:
    unseen = set(white)
    while unseen:
        island = [unseen.pop()]
        for r, c in island:
            beside = unseen & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
            unseen -= beside
            island += beside
        yield island
