"""Extracts the board from each line of a batch file, which may be a CSV or TSV export."""

import csv
import re
from typing import NamedTuple

from wordlace.boxed import codes

Row = tuple[int, str]  # (line number, text)

_HEADINGS = {"board", "boards", "sides"}
_MAX_HEADER_ROW = 10
_SEPARATORS = "\t;,"
# No board or code is this long, and the csv module rejects fields over 131,072 characters.
_MAX_SPLIT_LENGTH = 100_000
_SKIPPED_LINE = re.compile(r'[\s,;"]*+$|[\s"]*+(?:#|//|sep=)')
_COMMENT = re.compile(r"\s(?:#|//)")
# Commas and tabs can also separate sides, so only a dashed board is recognized among other cells.
_DASHED_BOARD = re.compile(r"[^\W\d_]{2,}+(?:[-\u2010-\u2015][^\W\d_]{2,}+){3,}")
_TWELVE_LETTERS = re.compile(r"(?:\W*+[^\W\d_]{3}){4}\W*")


class _Header(NamedTuple):
    position: int
    separator: str
    column: int | None
    """None if this is the only heading, in which case each side may have its own cell."""


def board_rows(text: str) -> list[Row]:
    """Return each line's board, code or JSON object, without titles, notes and other columns."""
    lines = enumerate(map(str.rstrip, text.split("\n")), start=1)
    rows = [(number, line) for number, line in lines if not _SKIPPED_LINE.match(line)]
    header = _find_header(rows)
    below = rows[header.position + 1 :] if header else rows
    return [(number, _board_in(line, header)) for number, line in below]


def _find_header(rows: list[Row]) -> _Header | None:
    for position, (_, line) in enumerate(rows[:_MAX_HEADER_ROW]):
        if _is_single_cell(line):
            break
        separator = _separator(line)
        cells = [cell.lower() for cell in _cells(line, separator)]
        if _obvious_board(cells):
            break
        if column := [i for i, cell in enumerate(cells) if cell in _HEADINGS]:
            return _Header(position, separator, column[0] if sum(map(bool, cells)) > 1 else None)
        if _TWELVE_LETTERS.fullmatch(line):  # This is a board, so it is not a title.
            break
    return None


def _board_in(line: str, header: _Header | None) -> str:
    if _is_single_cell(line):
        return line.strip()
    if header and header.column is not None:
        cells = _cells(line, header.separator)
        return _find_code(cells) or "".join(cells[header.column : header.column + 1])
    line = _COMMENT.split(line, maxsplit=1)[0]
    return _obvious_board(_cells(line, _separator(line))) or line.strip()


def _obvious_board(cells: list[str]) -> str:
    """The cell that is unambiguously the puzzle, or "" if there is none."""
    boards = [cell for cell in cells if _is_json_object(cell) or _DASHED_BOARD.fullmatch(cell)]
    return _find_code(cells) or (boards[0] if len(boards) == 1 else "")


def _find_code(cells: list[str]) -> str:
    """A code is preferred to the board printed beside it, since it also carries the rules."""
    return next(filter(codes.is_code, cells), "")


def _is_single_cell(line: str) -> bool:
    return len(line) > _MAX_SPLIT_LENGTH or _is_json_object(line)


def _is_json_object(text: str) -> bool:
    return text.lstrip().startswith("{")


def _separator(line: str) -> str:
    return next((each for each in _SEPARATORS if each in line), ",")


def _cells(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [cell.strip() for cell in cells]
