"""Lattices: the rows and columns that hold entries, and the drafts that are drawn on them.

A draft has a character for each cell, in reading order: a letter, or one of the marks below.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from wordlace.crossword.designing.freeform.canvas import flood
from wordlace.crossword.designing.symmetry import Symmetry, partner

BLOCK, OPEN = "#", "."
SPECIAL = "?"  # A rebus or a choice of letters, which is left to the filler.


@dataclass(frozen=True)
class Line:
    """A row or column that holds entries."""

    cells: slice
    checked: tuple[bool, ...]
    """Whether each cell is on a line of the other direction."""


@dataclass(frozen=True)
class Lattice:
    """Across entries lie in `rows` and down ones in `columns`. Every other cell is a block.

    No two lines are adjacent. A white cell where two lines meet must be in an entry of each, since
    it would otherwise be one of too many unchecked letters in a row.
    """

    height: int
    width: int
    rows: tuple[int, ...]
    columns: tuple[int, ...]
    symmetry: Symmetry

    @cached_property
    def lines(self) -> list[Line]:
        """The rows, and then the columns."""
        width = self.width
        across = tuple(column in self.columns for column in range(width))
        down = tuple(row in self.rows for row in range(self.height))
        rows = [Line(slice(row * width, (row + 1) * width), across) for row in self.rows]
        return rows + [Line(slice(column, None, width), down) for column in self.columns]

    @cached_property
    def line_cells(self) -> list[range]:
        """The cells of each line."""
        return [range(self.height * self.width)[line.cells] for line in self.lines]

    @cached_property
    def lines_at(self) -> list[list[int]]:
        """For each cell, the indexes of its lines: none, one, or two where they meet."""
        lines: list[list[int]] = [[] for _ in range(self.height * self.width)]
        for index, cells in enumerate(self.line_cells):
            for cell in cells:
                lines[cell].append(index)
        return lines

    @cached_property
    def partners(self) -> list[int]:
        """Each cell's image under the symmetry."""
        cells = product(range(self.height), range(self.width))
        images = (partner(at, self.height, self.width, self.symmetry) for at in cells)
        return [row * self.width + column for row, column in images]

    @cached_property
    def blocks(self) -> frozenset[int]:
        """The cells that are on no line."""
        return frozenset(cell for cell, lines in enumerate(self.lines_at) if not lines)

    @cached_property
    def bits(self) -> list[int]:
        """Each cell's bit in a bitboard, which has a spare column so that rows do not touch."""
        return [1 << cell + cell // self.width for cell in range(self.height * self.width)]

    @cached_property
    def crossing_bits(self) -> int:
        """The bitboard of the cells where two lines meet."""
        return sum(bit for bit, at in zip(self.bits, self.lines_at, strict=True) if len(at) == 2)

    def white_bits(self, draft: list[str]) -> int:
        """The bitboard of a draft's white cells."""
        return sum(bit for bit, mark in zip(self.bits, draft, strict=True) if mark != BLOCK)

    def is_connected(self, white: int) -> bool:
        """Whether a bitboard's checked cells are all connected, and so all of its entries."""
        checked = white & self.crossing_bits
        return not checked & ~flood(checked & -checked, white, self.width + 1)


def lattices(height: int, width: int, symmetry: Symmetry) -> Iterator[Lattice]:
    """The lattices of every parity that have the symmetry."""
    for rows in _line_choices(height, symmetry in ("turn", "flip")):
        for columns in _line_choices(width, symmetry in ("turn", "mirror")):
            yield Lattice(height, width, rows, columns, symmetry)


def _line_choices(side: int, is_symmetric: bool) -> list[tuple[int, ...]]:
    if side % 2 or not is_symmetric:
        return [tuple(range(first, side, 2)) for first in (0, 1)]
    # An even side has no middle line, so two unchecked cells lie between its halves.
    lines = list(range(side // 2 % 2, side // 2 - 1, 2))
    halves = [lines]
    if lines[0] == 1:  # A second such gap in each half lets the edges hold entries.
        halves += [[line - 1 for line in lines[:gap]] + lines[gap:] for gap in range(1, len(lines))]
    return [(*half, *(side - 1 - line for line in reversed(half))) for half in halves]
