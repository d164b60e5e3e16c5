"""Checks a grid against the conventions of American-style crosswords. No flaw stops a fill."""

from collections import Counter
from collections.abc import Iterator, Set
from typing import Literal, NamedTuple

from wordlace.crossword.grid import Bar, Grid, Position, Slot

FlawKind = Literal["two-letter", "unchecked", "disconnected", "repeated"]


class Flaw(NamedTuple):
    """A broken convention, its English label, and all the cells that break it."""

    kind: FlawKind
    text: str
    cells: list[Position]


def find_flaws(grid: Grid) -> list[Flaw]:
    """The grid's flaws, at most one of each kind."""
    white = [at for at, cell in grid.items() if not cell.is_wall]
    slot_counts = Counter(at for slot in grid.slots for at in slot.cells)
    uses = Counter(entry_in(grid, slot) for slot in grid.slots)
    short = {at for _, cells in grid.slots if len(cells) == 2 for at in cells}
    repeats = [slot for slot in grid.slots if (word := entry_in(grid, slot)) and uses[word] > 1]
    islands = sorted(_connected_components(white, grid.bars), key=len)[:-1]
    flaws = [
        Flaw("two-letter", "Two-letter slots", sorted(short)),
        Flaw("unchecked", "Unchecked cells", [at for at in white if slot_counts[at] < 2]),
        Flaw("disconnected", "Cut-off cells", sorted(at for island in islands for at in island)),
        Flaw("repeated", "Repeated entries", sorted({at for _, cells in repeats for at in cells})),
    ]
    return [flaw for flaw in flaws if flaw.cells]


def entry_in(grid: Grid, slot: Slot) -> str:
    """The slot's entry, or "" if any of its cells is empty."""
    letters = [grid[at].letters for at in slot.cells]
    return "".join(letters) if all(letters) else ""


def _connected_components(cells: list[Position], bars: Set[Bar]) -> Iterator[list[Position]]:
    """Flood fill, by breadth-first search. It crosses no bar."""
    parted = {frozenset(bar.cells) for bar in bars}
    unseen = set(cells)
    while unseen:
        component = [unseen.pop()]
        for r, c in component:
            beside = unseen & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
            neighbours = {at for at in beside if {at, (r, c)} not in parted}
            unseen -= neighbours
            component += neighbours
        yield component
