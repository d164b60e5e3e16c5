"""Finds the board on each line of a batch, which may be a table that a spreadsheet saved."""

import csv
import re
from typing import NamedTuple

from wordlace.boxed import codes

Row = tuple[int, str]  # the number of its line, and its text

_HEADINGS = {"board", "boards", "sides"}
_HEADER_WITHIN_ROWS = 10
_SEPARATORS = "\t;,"
# Past this a line holds no typed board and no code, and past 131,072 csv refuses it.
_MAX_SPLIT = 100_000
_NO_ROW = re.compile(r'[\s,;"]*+$|[\s"]*+(?:#|//|sep=)')
_COMMENT = re.compile(r"\s(?:#|//)")
# Commas and tabs part sides too, so only a whole board of the usual kind is told from a note.
_WHOLE_BOARD = re.compile(r"[^\W\d_]{2,}+(?:[-\u2010-\u2015][^\W\d_]{2,}+){3,}")
_TWELVE_LETTERS = re.compile(r"(?:\W*+[^\W\d_]{3}){4}\W*")


class _Header(NamedTuple):
    place: int
    separator: str
    column: int | None
    """None if no other column has a heading, when the sides may have a cell each."""


def board_rows(text: str) -> list[Row]:
    """Each line's board, code or puzzle object, without the titles, notes and other columns."""
    lines = enumerate(map(str.rstrip, text.split("\n")), start=1)
    rows = [(number, line) for number, line in lines if not _NO_ROW.match(line)]
    header = _find_header(rows)
    below = rows[header.place + 1 :] if header else rows
    return [(number, _board_in(line, header)) for number, line in below]


def _find_header(rows: list[Row]) -> _Header | None:
    for place, (_, line) in enumerate(rows[:_HEADER_WITHIN_ROWS]):
        if _stays_whole(line):
            break
        separator = _separator(line)
        cells = [cell.lower() for cell in _cells(line, separator)]
        if _plain_choice(cells):
            break
        if column := [at for at, cell in enumerate(cells) if cell in _HEADINGS]:
            return _Header(place, separator, column[0] if sum(map(bool, cells)) > 1 else None)
        if _TWELVE_LETTERS.fullmatch(line):  # A board is never taken for a title.
            break
    return None


def _board_in(line: str, header: _Header | None) -> str:
    if _stays_whole(line):
        return line.strip()
    if header and header.column is not None:
        cells = _cells(line, header.separator)
        return _code_among(cells) or "".join(cells[header.column : header.column + 1])
    line = _COMMENT.split(line, maxsplit=1)[0]
    return _plain_choice(_cells(line, _separator(line))) or line.strip()


def _plain_choice(cells: list[str]) -> str:
    """The cell that is plainly the puzzle, or "" if none is."""
    whole = [cell for cell in cells if _is_object(cell) or _WHOLE_BOARD.fullmatch(cell)]
    return _code_among(cells) or (whole[0] if len(whole) == 1 else "")


def _code_among(cells: list[str]) -> str:
    """`make` prints a board and then its code, which says more."""
    return next(filter(codes.is_code, cells), "")


def _stays_whole(line: str) -> bool:
    return len(line) > _MAX_SPLIT or _is_object(line)


def _is_object(text: str) -> bool:
    return text.lstrip().startswith("{")


def _separator(line: str) -> str:
    return next((each for each in _SEPARATORS if each in line), ",")


def _cells(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [cell.strip() for cell in cells]
