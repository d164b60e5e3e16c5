"""Right-to-left grids in the formats that store rows as they are drawn, from the left."""

from collections.abc import Mapping

from wordlace.crossword.grid import Grid, Position
from wordlace.crossword.slots import Slot, cell_numbers, in_direction


def mirrored(grid: Grid) -> Grid:
    """The right-to-left grid that looks like this one when it is drawn."""
    last = grid.width - 1
    return Grid(
        [row[::-1] for row in grid.rows],
        bars=[(r, last - c - (direction == "A"), direction) for r, c, direction in grid.bars],
        shaded=[(r, last - c) for r, c in grid.shaded],
        given=[(r, last - c) for r, c in grid.given],
        alternatives={(r, last - c): others for (r, c), others in grid.alternatives.items()},
        right_to_left=True,
    )


def is_numbered_from_right(drawn: Grid, labels: Mapping[Position, str]) -> bool:
    """Whether a file's cell numbers run from the right. These formats have no flag that says so.

    A grid in Hebrew or Arabic need only fit that order better. Any other must fit it exactly.
    """
    from_left = cell_numbers(drawn.slots)
    fit_left = sum(str(from_left.get(at)) == label for at, label in labels.items())
    if fit_left == len(labels):
        return False
    from_right, last = cell_numbers(mirrored(drawn).slots), drawn.width - 1
    fit_right = sum(str(from_right.get((r, last - c))) == label for (r, c), label in labels.items())
    return fit_right > fit_left if drawn.right_to_left else fit_right == len(labels)


def as_drawn(grid: Grid, warnings: list[str]) -> tuple[Grid, list[Slot]]:
    """The grid with its rows as they are drawn, and its slots with their cells in those rows.

    Use these slots: those that the drawn grid finds for itself run from the left.
    """
    if grid.right_to_left and in_direction(grid.slots, "A"):
        last = grid.width - 1
        slots = [Slot(name, tuple((r, last - c) for r, c in cells)) for name, cells in grid.slots]
        return mirrored(grid), slots
    if grid.right_to_left:
        warnings.append("right-to-left order was left out, as no across entry is there to show it")
    return grid, list(grid.slots)
