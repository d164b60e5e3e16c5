"""Restricts a fill to a region of a grid, given as a set of cells."""

from collections.abc import Collection

from wordlace.crossword.grid import Cell, Grid, Position
from wordlace.crossword.problem import Problem
from wordlace.errors import InputError


def region_problem(grid: Grid, region: Collection[Position]) -> Problem:
    """The problem of filling the region's empty cells. Other empty cells become "outside".

    A slot that leaves the region must still match some word. Unfinished slots elsewhere are
    ignored. Raises InputError if the region has nothing to fill.
    """
    empty = {at for at, cell in grid.items() if cell.kind == "open" and not cell.letters}
    inside = empty.intersection(region)
    slots = [slot.name for slot in grid.slots if inside.intersection(slot.cells)]
    if not slots:
        raise InputError("the region has no empty cell of any slot.")
    return Problem.of(grid.with_cells(dict.fromkeys(empty - inside, Cell("outside"))), only=slots)
