"""The Grid section of an .xd file, in which a cell is one character.

Lower-case letters are circled or shaded if there is a Special header, and the Rebus header gives
the meaning of any other key.
"""

import re
import string
from collections.abc import Callable
from dataclasses import replace
from itertools import chain

from wordlace.crossword.cell import Position, without_constraints
from wordlace.crossword.formats.answers import checked_readings, readings_in, split_readings
from wordlace.crossword.formats.source import Source
from wordlace.crossword.formats.xd.sections import Line
from wordlace.crossword.grid import Cell, Grid
from wordlace.errors import InputError, quoted

BLOCK, EMPTY = Cell("block"), Cell()

_MARKS = {"#": BLOCK, "\u25a0": BLOCK, "_": Cell("void"), "\uff3f": Cell("void"), "?": EMPTY}
_SIGNS = "1234567890@$%&+!"

# What a rebus key stands for: a cell's readings, and whether it is circled.
_Meaning = tuple[tuple[str, ...], bool]


class MarkedGrid:
    """The characters of a grid, and what the headers say that they mean."""

    def __init__(self, lines: list[Line], headers: dict[str, str], source: Source) -> None:
        self._source = source
        self._rows = _checked_rows(lines, source)
        self._rebuses = _rebuses(headers.get("rebus", ""), source)
        self._special = headers.get("special", "").lower()

    def find(self, mark: str) -> set[Position]:
        """Where a character stands for itself, and is no rebus key."""
        return set() if mark in self._rebuses else self._where(mark.__eq__)

    def grid(self, dot: Cell) -> Grid:
        """The grid in which "." is this cell. A "*" is left empty."""
        marks = {**_MARKS, ".": dot, "*": EMPTY}
        is_circle = self._special.startswith("circle")

        def cell(mark: str, line: int) -> Cell:
            if mark in marks and mark not in self._rebuses:
                return marks[mark]
            letters, *_ = self._rebuses.get(mark) or [self._source.letters(mark, line)]
            return Cell(letters=letters, circled=is_circle and mark.islower())

        grid = Grid([[cell(mark, line) for mark in text] for line, text in self._rows])
        others = {key: texts[1:] for key, texts in self._rebuses.items() if texts[1:]}
        return replace(
            grid,
            shaded=frozenset(self._where(str.islower) if self._special and not is_circle else ()),
            alternatives={
                (r, c): tuple(others[self._rows[r][1][c]])
                for r, c in self._where(others.__contains__)
            },
        )

    def _where(self, has: Callable[[str], bool]) -> set[Position]:
        rows = enumerate(text for _, text in self._rows)
        return {(r, c) for r, text in rows for c, mark in enumerate(text) if has(mark)}


def format_grid(grid: Grid) -> tuple[list[str], str]:
    """The rows of a grid, and the Rebus header that they need."""
    cells = {at: without_constraints(cell) for at, cell in grid.items()}
    marks = {at: "" if at in grid.alternatives else _plain_mark(cell) for at, cell in cells.items()}
    meanings = {
        at: ((cell.letters, *grid.alternatives.get(at, ())), cell.circled)
        for at, cell in cells.items()
        if not marks[at]
    }
    keys = _rebus_keys(list(meanings.values()), set(marks.values()))
    marks |= {at: keys[meaning] for at, meaning in meanings.items()}
    rows = ["".join(marks[r, c] for c in range(grid.width)) for r in range(grid.height)]
    return rows, " ".join(_rebus_pairs(key, readings) for (readings, _), key in keys.items())


def _checked_rows(lines: list[Line], source: Source) -> list[Line]:
    rows = [(at, text.strip()) for at, text in lines if text]
    if not rows:
        raise source.error("there is no grid. Put it after the headers and two blank lines.")
    width = len(rows[0][1])
    for at, text in rows:
        if len(text.split()) > 1:
            raise source.error(f"{quoted(text)} is not a header, or a row with no spaces.", at)
        if len(text) != width:
            raise source.error(f"this row is {len(text)} wide. Make it {width}, as the first.", at)
    source.check_size(width, len(rows))
    return rows


def _rebuses(header: str, source: Source) -> dict[str, list[str]]:
    """The readings of each key. It has several if it is repeated, or if it is like 1=PH/F."""
    rebuses: dict[str, list[str]] = {}
    for pair in re.sub(r"[,;](?=\s*\S=)", " ", header).split():
        if pair[1:2] != "=":
            raise source.error(f"{quoted(pair)} is not a rebus. Write Rebus: 1=HEART 2=CLUB.")
        rebuses.setdefault(pair[0], []).append(pair[2:])
    return {
        key: checked_readings(texts, source) if texts[1:] else readings_in(texts[0], source)
        for key, texts in rebuses.items()
    }


def _rebus_pairs(key: str, readings: tuple[str, ...]) -> str:
    if len(readings) == 1 and len(split_readings(readings[0])) > 1:
        readings *= 2  # The values of a repeated key are not split.
    return " ".join(f"{key}={reading}" for reading in readings)


def _plain_mark(cell: Cell) -> str:
    """The character that stands for a cell by itself, or "" if it needs a key."""
    if not cell.letters:
        return {"block": "#", "void": "_"}.get(cell.kind, "?")
    mark = cell.letters.lower() if cell.circled else cell.letters
    is_letter = len(mark) == 1 and mark.isalpha() and mark.upper() == cell.letters
    return mark if is_letter and mark.islower() == cell.circled else ""


def _rebus_keys(meanings: list[_Meaning], taken: set[str]) -> dict[_Meaning, str]:
    """A key for each distinct meaning. A circled cell gets a lower-case one.

    A digit or a sign is its own key, so that it is right even if the header is ignored.
    """
    own: dict[_Meaning, str] = {
        ((sign,), False): sign for sign in _SIGNS if ((sign,), False) in meanings
    }
    symbols = chain(
        (key for key in _SIGNS if key not in own.values()), map(chr, range(0x2600, 0x2700))
    )
    lower = chain(string.ascii_lowercase, filter(str.islower, map(chr, range(0x3B1, 0x500))))
    spare = {False: symbols, True: (key for key in lower if key not in taken)}
    keys = {each: own.get(each) or next(spare[each[1]], "") for each in dict.fromkeys(meanings)}
    if not all(keys.values()):
        raise InputError(".xd has too few keys for this many rebuses. Write ipuz instead.")
    return keys
