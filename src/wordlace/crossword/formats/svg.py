"""A crossword as a printable SVG page, which `drawing/` lays out. It cannot be read back."""

from dataclasses import replace

from wordlace.crossword.cell import without_constraints
from wordlace.crossword.drawing.svg_page import draw_page
from wordlace.crossword.puzzle import Crossword


def write(crossword: Crossword, warnings: list[str]) -> bytes:
    return draw_page(as_published(crossword)).encode()


def as_published(crossword: Crossword) -> Crossword:
    """The crossword with letter sets and outside cells as plain open cells."""
    grid = crossword.grid
    grid = grid.with_cells({at: without_constraints(cell) for at, cell in grid.items()})
    return replace(crossword, grid=grid)
