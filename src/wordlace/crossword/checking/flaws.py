"""The cells that break four American conventions: a brief check, which needs no word list."""

from collections import Counter
from typing import Literal, NamedTuple

from wordlace.crossword.checking.entry_rules import entry_in
from wordlace.crossword.checking.shape import Shape
from wordlace.crossword.grid import Grid, Position

FlawKind = Literal["two-letter", "unchecked", "disconnected", "repeated"]


class Flaw(NamedTuple):
    """A broken convention, its English label, and all the cells that break it."""

    kind: FlawKind
    text: str
    cells: list[Position]


def find_flaws(grid: Grid) -> list[Flaw]:
    """The grid's flaws, at most one of each kind."""
    shape = Shape(grid)
    uses = Counter(entry_in(grid, slot) for slot in grid.slots)
    short = {at for _, cells in grid.slots if len(cells) == 2 for at in cells}
    repeats = [slot for slot in grid.slots if (word := entry_in(grid, slot)) and uses[word] > 1]
    islands = shape.regions()[1:]
    flaws = [
        Flaw("two-letter", "Two-letter slots", sorted(short)),
        Flaw("unchecked", "Unchecked cells", shape.unchecked),
        Flaw("disconnected", "Cut-off cells", sorted(at for island in islands for at in island)),
        Flaw("repeated", "Repeated entries", sorted({at for _, cells in repeats for at in cells})),
    ]
    return [flaw for flaw in flaws if flaw.cells]
