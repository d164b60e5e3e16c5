"""A sketch: a grid with its theme entries in place, and what the pattern search may do to it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from wordlace.crossword.designing.american.placement import Placement
from wordlace.crossword.designing.symmetry import Symmetry, partner
from wordlace.crossword.grid import Cell, Grid, Position

# The kernel's marks, from the strongest. A cell and its partner both take the stronger of theirs.
FIXED_BLOCK, FIXED_OPEN, LOOSE_BLOCK, LOOSE_OPEN = _MARKS = "#o+."
# A run of letters this long was meant as an entry, even if no block ends it yet.
_MIN_TYPED_ENTRY = 5


@dataclass(frozen=True)
class Sketch:
    grid: Grid
    marks: str
    """One for each cell, in reading order."""
    placed: tuple[str, ...]
    """The user's entries, which stand whether or not the word list has them."""
    is_usual: bool = True
    """Whether the entries were kept to their usual rows and order."""
    is_in_order: bool = True

    def with_pattern(self, pattern: str) -> Grid:
        """The grid with a block wherever `pattern`, a character a cell, has #."""
        return self.grid.with_cells(
            {
                at: Cell("block" if mark == "#" else "open")
                for (at, cell), mark in zip(self.grid.items(), pattern, strict=True)
                if cell.is_wall != (mark == "#")
            }
        )

    def marks_from(self, pattern: str) -> str:
        """The marks, with the loose cells as in an earlier pattern."""
        loose = {"#": LOOSE_BLOCK, ".": LOOSE_OPEN}
        pairs = zip(self.marks, pattern, strict=True)
        return "".join(loose[new] if own in loose.values() else own for own, new in pairs)


def sketch_of(drawn: Grid, placement: Placement, symmetry: Symmetry) -> Sketch | None:
    """The drawn grid with more entries placed, or None if they clash with it or each other."""
    letters: dict[Position, Cell] = {}
    ends = set(_ends_of_finished_entries(drawn))
    for (row, first), entry in placement:
        ends |= {(row, first - 1), (row, first + len(entry))}
        for column, letter in enumerate(entry, first):
            at, cell = (row, column), drawn[row, column]
            if at in letters or cell.kind == "void" or cell.letters not in ("", letter):
                return None
            letters[at] = Cell(letters=letter, circled=cell.circled)
    grid = drawn.with_cells(letters)
    own = {at: _mark(grid, at) for at, _ in grid.items()}
    marks = []
    for at in own:
        twin = partner(at, grid.height, grid.width, symmetry)
        both = {own[at], own[twin], *FIXED_BLOCK * bool(ends & {at, twin})}
        if both >= {FIXED_BLOCK, FIXED_OPEN}:
            return None
        marks.append(min(both, key=_MARKS.index))
    placed = (*typed_entries(drawn), *(entry for _, entry in placement))
    return Sketch(grid, "".join(marks), placed)


def typed_entries(grid: Grid) -> Iterator[str]:
    """The finished entries of a drawn grid, and the long runs of letters in its other slots."""
    for slot in grid.slots:
        for has_letters, cells in groupby((grid[at].letters for at in slot.cells), bool):
            run = list(cells)
            if has_letters and len(run) >= min(_MIN_TYPED_ENTRY, len(slot.cells)):
                yield "".join(run)


def _ends_of_finished_entries(grid: Grid) -> Iterator[Position]:
    for name, cells in grid.slots:
        if all(grid[at].letters for at in cells):
            down, across = (0, 1) if name.endswith("A") else (1, 0)
            yield cells[0][0] - down, cells[0][1] - across
            yield cells[-1][0] + down, cells[-1][1] + across


def _mark(grid: Grid, at: Position) -> str:
    if grid[at].is_wall:
        return FIXED_BLOCK if grid[at].kind == "void" else LOOSE_BLOCK
    return LOOSE_OPEN if grid[at] == Cell() and at not in grid.shaded else FIXED_OPEN
