"""Collects a grid cell by cell, for the formats that give each cell its own sides and colour."""

import re

from wordlace.crossword.formats.source import Source
from wordlace.crossword.grid import Bar, Cell, Grid, Position

SHADE = "DCDCDC"  # The light grey that shaded cells are written in.
COLOURS_LOST = "coloured cells were read as shaded"
MARKS_LOST = "pictures, marks and other decorations in cells were left out"


class DrawnGrid:
    """The cells read so far, with their labels and marks. A cell that is never set is void."""

    def __init__(self, width: int, height: int, source: Source) -> None:
        source.check_size(width, height)
        self._source = source
        self._rows = [[Cell("void")] * width for _ in range(height)]
        self._bars: list[Bar] = []
        self._colours: dict[Position, str] = {}
        self.labels: dict[Position, str] = {}
        self.given: set[Position] = set()
        self.alternatives: dict[Position, list[str]] = {}

    def __setitem__(self, at: Position, cell: Cell) -> None:
        self._rows[at[0]][at[1]] = cell

    def add_bars(self, at: Position, sides: str) -> None:
        """Bar the sides of a cell that are named by their initials, from "TRBL"."""
        row, column = at
        bars = {
            "T": Bar(row - 1, column, "D"),
            "R": Bar(row, column, "A"),
            "B": Bar(row, column, "D"),
            "L": Bar(row, column - 1, "A"),
        }
        self._bars += [bar for side, bar in bars.items() if side in sides]

    def add_colour(self, at: Position, colour: str) -> None:
        """Shade a cell, unless its colour is white or ""."""
        colour = colour.strip().removeprefix("#").upper()
        if colour not in ("", "FFF", "FFFFFF", "WHITE"):
            self._colours[at] = colour

    def grid(self) -> Grid:
        """The grid, with a warning if its colours say more than one shade of grey can."""
        colours = set(self._colours.values())
        if len(colours) > 1 or not all(re.fullmatch(r"(\w\w?)\1\1", each) for each in colours):
            self._source.warn(COLOURS_LOST)
        return Grid(
            self._rows,
            bars=self._bars,
            shaded=self._colours,
            given=self.given,
            alternatives=self.alternatives,
        )
