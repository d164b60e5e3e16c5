"""A crossword's cells, the slots that they form, and what a file holds besides."""

import functools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Literal, NamedTuple, Self

from wordlace.errors import InputError

MAX_SIDE = 100

Position = tuple[int, int]  # row and column, from 0


class Cell(NamedTuple):
    """One square. A "void" is an undrawn block, and "outside" is beyond the region to fill."""

    kind: Literal["open", "block", "void", "outside"] = "open"
    letters: str = ""
    """What is placed in it, in upper case: one letter or, in a rebus, several."""
    allowed: str = ""
    """If not empty, the letters from which it must be filled."""
    circled: bool = False

    @property
    def is_wall(self) -> bool:
        """Whether entries end at it."""
        return self.kind in ("block", "void")


class Slot(NamedTuple):
    """A run of two or more cells that holds an entry."""

    name: str
    """Its number and direction, such as "17A" or "4D"."""
    cells: tuple[Position, ...]


@dataclass(frozen=True)
class Grid:
    """A rectangle of cells."""

    rows: tuple[tuple[Cell, ...], ...]

    def __post_init__(self) -> None:
        if len({len(row) for row in self.rows}) != 1 or not self.width:
            raise InputError("a grid needs at least one row, and all of one length.")
        if max(self.height, self.width) > MAX_SIDE:
            raise InputError(f"a grid has at most {MAX_SIDE} rows and {MAX_SIDE} columns.")

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self.rows)

    @property
    def width(self) -> int:
        """The number of columns."""
        return len(self.rows[0])

    def __getitem__(self, position: Position) -> Cell:
        return self.rows[position[0]][position[1]]

    def items(self) -> Iterator[tuple[Position, Cell]]:
        """Every cell with its position, in reading order."""
        return (((r, c), cell) for r, row in enumerate(self.rows) for c, cell in enumerate(row))

    def with_cells(self, changes: Mapping[Position, Cell]) -> Self:
        """The grid with some cells replaced."""
        rows = (
            tuple(changes.get((r, c), cell) for c, cell in enumerate(row))
            for r, row in enumerate(self.rows)
        )
        return replace(self, rows=tuple(rows))

    @functools.cached_property
    def slots(self) -> tuple[Slot, ...]:
        """The across slots and then the down ones, numbered as in a newspaper."""
        across = [[(r, c) for c in range(self.width)] for r in range(self.height)]
        runs = {
            "A": self._runs(across),
            "D": self._runs(list(map(list, zip(*across, strict=True)))),
        }
        starts = sorted({run[0] for found in runs.values() for run in found})
        number = {start: count for count, start in enumerate(starts, start=1)}
        return tuple(
            Slot(f"{number[run[0]]}{direction}", run)
            for direction, found in runs.items()
            for run in sorted(found)
        )

    def _runs(self, lines: list[list[Position]]) -> list[tuple[Position, ...]]:
        runs = (
            tuple(run)
            for line in lines
            for is_wall, run in groupby(line, lambda at: self[at].is_wall)
            if not is_wall
        )
        return [run for run in runs if len(run) > 1]


@dataclass(frozen=True)
class Crossword:
    """A grid with its clues and credits."""

    grid: Grid
    clues: Mapping[str, str] = field(default_factory=dict)
    """By the name of the slot."""
    title: str = ""
    author: str = ""
    copyright: str = ""
    notes: str = ""


def without_letters(crossword: Crossword) -> Crossword:
    """The crossword with no letter placed."""
    emptied = {at: cell._replace(letters="") for at, cell in crossword.grid.items()}
    return replace(crossword, grid=crossword.grid.with_cells(emptied))
