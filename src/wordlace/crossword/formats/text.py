"""A text grid as a file. `notation/text.py` defines the notation."""

from wordlace.crossword.formats.source import Source
from wordlace.crossword.grid import Grid
from wordlace.crossword.notation.context import ParseContext
from wordlace.crossword.notation.text import format_rows, parse_text
from wordlace.crossword.puzzle import Crossword


def parse_grid(text: str, name: str = "the grid", keep_accents: bool | str = False) -> Grid:
    """The grid in `text`, with accents folded unless kept. Error messages call it `name`."""
    rows, bars = parse_text(text, ParseContext(name, keep_accents))
    return Grid(rows, bars=bars)


def format_grid(grid: Grid) -> list[str]:
    """The plain rows, without the marks of bars."""
    return format_rows(grid.rows)


def read(source: Source) -> Crossword:
    rows, bars = parse_text(source.text, source)
    return Crossword(Grid(rows, bars=bars))


def write(crossword: Crossword, warnings: list[str]) -> bytes:
    grid = crossword.grid
    if grid.right_to_left and not Grid(grid.rows).right_to_left:
        warnings.append("a text grid runs from right to left only if it has such letters")
    return f"{grid}\n".encode()
