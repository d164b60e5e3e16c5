"""One square of a crossword, and the types and limits for arranging squares in rows."""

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


def without_constraints(cell: Cell) -> Cell:
    """The cell as a published puzzle has it: with no letter set, and never outside a region."""
    return Cell(cell.kind) if cell.is_wall else Cell(letters=cell.letters, circled=cell.circled)
