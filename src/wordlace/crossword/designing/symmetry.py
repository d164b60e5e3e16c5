"""Grid symmetry: a half turn, a left-right "mirror", an up-down "flip", or none."""

from typing import Literal, get_args

from wordlace.crossword.grid import Grid, Position

Symmetry = Literal["turn", "mirror", "flip", "none"]
SYMMETRIES: tuple[Symmetry, ...] = get_args(Symmetry)


def partner(position: Position, height: int, width: int, symmetry: Symmetry) -> Position:
    """The cell that the symmetry maps `position` to. A fixed point is its own partner."""
    row, column = position
    flips_rows, flips_columns = flips(symmetry)
    return height - 1 - row if flips_rows else row, width - 1 - column if flips_columns else column


def flips(symmetry: Symmetry) -> tuple[bool, bool]:
    """Whether the symmetry reverses the order of the rows, and that of the columns."""
    return symmetry in ("turn", "flip"), symmetry in ("turn", "mirror")


def symmetry_of(grid: Grid) -> Symmetry:
    """The first symmetry that a grid's blocks have. With none, it is a half turn, half drawn."""
    walls = {at for at, cell in grid.items() if cell.is_wall}
    for symmetry in SYMMETRIES[:-1]:
        if all(partner(at, grid.height, grid.width, symmetry) in walls for at in walls):
            return symmetry
    return "turn"
