"""Grid symmetry: a half turn, a left-right "mirror", an up-down "flip", or none."""

from typing import Literal, get_args

from wordlace.crossword.grid import Position

Symmetry = Literal["turn", "mirror", "flip", "none"]
SYMMETRIES: tuple[Symmetry, ...] = get_args(Symmetry)


def partner(position: Position, height: int, width: int, symmetry: Symmetry) -> Position:
    """The cell that the symmetry maps `position` to. A fixed point is its own partner."""
    row, column = position
    return (
        height - 1 - row if symmetry in ("turn", "flip") else row,
        width - 1 - column if symmetry in ("turn", "mirror") else column,
    )
