"""A text grid as a file. `notation/text.py` defines the notation."""

from wordlace.crossword.formats.source import Source
from wordlace.crossword.grid import Grid
from wordlace.crossword.notation.text import format_rows, parse_rows, read_rows
from wordlace.crossword.puzzle import Crossword


def parse_grid(text: str, name: str = "the grid", keep_accents: bool | str = False) -> Grid:
    """The grid in `text`, with accents folded unless kept. Error messages call it `name`."""
    return Grid(parse_rows(text, name, keep_accents))


def format_grid(grid: Grid) -> list[str]:
    return format_rows(grid.rows)


def read(source: Source) -> Crossword:
    return Crossword(Grid(read_rows(source.text, source)))


def write(crossword: Crossword, warnings: list[str]) -> bytes:
    return f"{crossword.grid}\n".encode()
