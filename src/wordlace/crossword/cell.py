"""One square of a crossword, the bars between squares, and the types and limits of their rows."""

from typing import Literal, NamedTuple

MAX_SIDE = 100

Position = tuple[int, int]  # row and column, from 0


class Cell(NamedTuple):
    """One square of a grid.

    Its `kind` is "open", "block", "void" (an undrawn block) or "outside" (open, but beyond the
    region to fill). `letters` is what is placed in it: one letter or, in a rebus, several.
    `allowed`, unless it is empty, has the letters that may fill it. Both are in upper case.
    """

    kind: Literal["open", "block", "void", "outside"] = "open"
    letters: str = ""
    allowed: str = ""
    circled: bool = False

    @property
    def is_wall(self) -> bool:
        """Whether the cell is a block or a void, so that entries end at it."""
        return self.kind in ("block", "void")


Rows = tuple[tuple[Cell, ...], ...]


class Bar(NamedTuple):
    """A thick line after a cell. It ends an across entry if `direction` is "A", or a down one."""

    row: int
    column: int
    direction: Literal["A", "D"]

    @property
    def cells(self) -> tuple[Position, Position]:
        """The two cells that it parts."""
        row, column, direction = self
        return (row, column), ((row, column + 1) if direction == "A" else (row + 1, column))


def without_constraints(cell: Cell) -> Cell:
    """The cell as a published puzzle has it: with no letter set, and never outside a region."""
    return Cell(cell.kind) if cell.is_wall else Cell(letters=cell.letters, circled=cell.circled)
