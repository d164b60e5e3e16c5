"""Extracts the board from each row of a batch file, which may be a CSV or TSV export."""

import re

from wordlace.boxed import codes
from wordlace.boxed.board import Board
from wordlace.errors import InputError, quoted
from wordlace.files.rows import SEPARATORS, Row, split_line
from wordlace.files.tables import COMMENT_MARKS, Table

_HEADINGS = {"board": ("board", "sides")}
_COMMENT = re.compile(r"\s(?:#|//)")
_EMPTY = re.compile(r'[\s,;"]*')
# Commas and tabs can also separate sides, so only a dashed board is recognized among other cells.
_DASHED_BOARD = re.compile(r"[^\W\d_]{2,}+(?:[-\u2010-\u2015][^\W\d_]{2,}+){3,}")
_TWELVE_LETTERS = re.compile(r"(?:\W*+[^\W\d_]{3}){4}\W*")


def board_rows(text: str) -> tuple[list[tuple[int, str]], list[str]]:
    """Return each row's line number and its board, code or JSON object, and any warnings."""
    table = Table(text, _HEADINGS, has_prose=False, is_data=_has_board)
    table.skip_titles(lambda row: not _is_phrase(row), min_rows=1)
    # Under a lone heading, each side may have its own cell.
    is_wide = table.header and sum(map(bool, table.header.cells)) > 1
    column = table.columns["board"] if is_wide else None
    rows = (row for row in table if not _EMPTY.fullmatch(row.text) and not _is_note(row, column))
    boards = [(row.line, _board_in(row, column)) for row in rows]
    why = "is above the header, so" if table.header else "does not look like a board, so"
    titles = [
        f"line {row.line}: {quoted(row.text)} {why} was taken for a title"
        for row in table.titles
        if not table.header or _is_board(" ".join(row.cells))
    ]
    return boards, titles + table.warnings


def _board_in(row: Row, column: int | None) -> str:
    if _is_json_object(row.text):
        return row.text.strip()
    if column is not None:
        return _find_code(row.cells) or row.cell(column)
    # Without columns, the lines may have been typed or pasted, each in its own way.
    line = _COMMENT.split(row.text, maxsplit=1)[0]
    separators = [each for each in SEPARATORS if each in line] or [","]
    boards = (_obvious_board(split_line(line, each)) for each in separators)
    return next(filter(None, boards), line.strip())


def _is_note(row: Row, column: int | None) -> bool:
    """Whether a row is a comment that a spreadsheet has quoted, or padded with empty cells."""
    first = next(filter(None, row.cells))
    if not first.startswith(COMMENT_MARKS):
        return False
    if column is None or row.cell(column) == first:
        return True
    is_label = not first.startswith(("# ", "// "))  # such as #12
    return not (row.cell(column) and (is_label or _has_board([row.cell(column)])))


def _is_phrase(row: Row) -> bool:
    """Whether a row is one cell of words, which are not four or more sides of one length."""
    first, *others = filter(None, row.cells)
    words = _COMMENT.split(first, maxsplit=1)[0].split()
    if others or len(words) < 2 or _has_board([first]) or _DASHED_BOARD.search(first):
        return False
    lengths = [len(word) for word in words if any(map(str.isalnum, word))]
    return len(set(lengths)) > 1 or (len(lengths) < 4 and not _is_board(first))


def _has_board(cells: list[str]) -> bool:
    """Whether a row surely has a puzzle, and so is not a title."""
    line = " ".join(cells)
    is_plain_board = _TWELVE_LETTERS.fullmatch(line) and _is_board(line)
    return bool(_is_json_object(line) or _obvious_board(cells) or is_plain_board)


def _is_board(text: str) -> bool:
    try:
        Board.parse(text, keep_accents=True)
    except InputError:
        return False
    return True


def _obvious_board(cells: list[str]) -> str:
    """The cell that is unambiguously the puzzle, or "" if there is none."""
    boards = [cell for cell in cells if _is_json_object(cell) or _DASHED_BOARD.fullmatch(cell)]
    return _find_code(cells) or (boards[0] if len(boards) == 1 else "")


def _find_code(cells: list[str]) -> str:
    """A code is preferred to the board printed beside it, since it also carries the rules."""
    return next(filter(codes.is_code, cells), "")


def _is_json_object(text: str) -> bool:
    return text.lstrip().startswith("{")
