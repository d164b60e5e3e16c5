"""A crossword as a printable SVG page, which `drawing.py` lays out. It cannot be read back."""

from wordlace.crossword.cell import without_constraints
from wordlace.crossword.drawing import draw_page
from wordlace.crossword.grid import Crossword


def write(crossword: Crossword, warnings: list[str]) -> bytes:
    """Write the page, with letter sets and outside cells as plain open cells."""
    rows = tuple(tuple(map(without_constraints, row)) for row in crossword.grid.rows)
    texts = crossword.title, crossword.author, crossword.copyright, crossword.notes
    return draw_page(rows, crossword.clues, *texts).encode()
