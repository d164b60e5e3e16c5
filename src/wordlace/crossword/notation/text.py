"""Parses and formats the text notation for a grid, which has one row on each line.

`.` is open, `#` a block, a letter is placed, `[AEIOU]` is one of these, `*` is outside the region
to fill, and `{HEART}` is a rebus. `bars.py` has the marks that may follow a cell.
"""

import re
from collections.abc import Set
from itertools import islice, pairwise

from wordlace.crossword.cell import MAX_SIDE, Bar, Cell, Rows
from wordlace.crossword.notation.bars import (
    BAR_LEGEND,
    BAR_MARKS,
    marks_of,
    parse_bars,
    without_marks,
)
from wordlace.crossword.notation.context import ParseContext
from wordlace.crossword.notation.spreadsheet import without_separators
from wordlace.errors import quoted
from wordlace.words.spelling import is_letter, to_nfkc

_OPEN = "._?·□⬜◻◽▫☐"
_MARKS = (
    dict.fromkeys(_OPEN, Cell())
    | dict.fromkeys("#■█⬛◼◾▪▓", Cell("block"))
    | {"*": Cell("outside")}
)
# A set, a rebus, or one character with any accents that Unicode cannot join to it.
_CELL = r"\[[^\[\]]*\]|\{[^{}]*\}|\S[\u0300-\u036f]*"
_TOKEN = rf"(?:{_CELL})[{BAR_MARKS}]*|\t"
_INVISIBLE = dict.fromkeys([0xFEFF, 0x200B, 0x200E, 0x200F, 0x2060, 0xFE0E, 0xFE0F])
_NO_CELLS = re.compile(r'[\s,;"]*')
# A spreadsheet may save empty rows round the grid.
_MAX_LINES = 10 * MAX_SIDE
_LEGEND = "Write . for an open cell, # for a block, a letter, [AEIOU], {REBUS} or *."


def parse_text(text: str, context: ParseContext) -> tuple[Rows, set[Bar]]:
    """The cells and bars of the grid in `text`."""
    # NFKC also turns a word processor's ellipsis back into the three dots that were typed.
    numbered = enumerate(to_nfkc(text).translate(_INVISIBLE).splitlines(), start=1)
    lines = {at: line for at, line in numbered if line.strip() or "\t" in line}
    grid_lines = [line for line in lines.values() if not _NO_CELLS.fullmatch(line)]
    if not grid_lines:
        raise context.error(f"there is no grid. {_LEGEND}")
    tokens = {at: re.findall(_TOKEN, line) for at, line in islice(lines.items(), _MAX_LINES)}
    tokens = without_separators(tokens, _OPEN, context)
    rows = {at: _parse_row(row, at, context) for at, row in tokens.items()}
    context.check_size(max(map(len, rows.values()), default=0), len(grid_lines))
    if len(lines) > _MAX_LINES:
        raise context.error("it has too many empty rows. Remove them.")
    _check_shape(rows, context)
    _check_unambiguous(grid_lines, context)
    cells = tuple(rows.values())
    return cells, parse_bars(tokens, cells, context)


def format_rows(rows: Rows, bars: Set[Bar] = frozenset()) -> list[str]:
    """The text of each row. The notation has no circles, and shows a void as a block."""
    marks = marks_of(bars, len(rows))
    return [
        "".join([format_cell(cell) + marks.get((r, c), "") for c, cell in enumerate(row)])
        for r, row in enumerate(rows)
    ]


def _parse_row(tokens: list[str], line: int, context: ParseContext) -> tuple[Cell, ...]:
    if len(tokens) > MAX_SIDE:
        raise context.error(f"a row of {len(tokens):,} cells. Give at most {MAX_SIDE}.", line)
    cells = map(without_marks, tokens)
    return tuple(_MARKS.get(cell) or _parse_cell(cell, line, context) for cell in cells)


def _parse_cell(token: str, line: int, context: ParseContext) -> Cell:
    if token in BAR_MARKS:
        raise context.error(f"a {token} follows no cell, as in a table. {BAR_LEGEND}", line)
    if token in "[{":
        raise context.error(f"a {token} is not closed. Write it as [AEIOU] or {{REBUS}}.", line)
    if token[0] == "[":
        allowed = context.letters(token[1:-1].replace(",", ""), line)
        if not allowed or not all(map(is_letter, allowed)):
            raise context.error(f"{quoted(token)} is not a set. List its letters: [AEIOU].", line)
        if wide := [char for char in token[1:-1] if len(context.letters(char, line)) > 1]:
            raise context.error(
                f"{wide[0]} is read as {context.letters(wide[0])}, and a set holds only single "
                f"letters. Remove it from {quoted(token)}.",
                line,
            )
        return Cell(allowed="".join(dict.fromkeys(allowed)))
    if token[0] == "{" or is_letter(token[0]):
        letters = context.letters(token.removeprefix("{").removesuffix("}"), line)
        if letters:
            return Cell(letters=letters)
    raise context.error(f"{quoted(token)} is not a cell. {_LEGEND}", line)


def _check_shape(rows: dict[int, tuple[Cell, ...]], context: ParseContext) -> None:
    widths = [len(row) for row in rows.values()]
    usual = max(widths, key=widths.count)
    for line, row in rows.items():
        if len(row) != usual:
            or_title = ", or remove it if it is a title" if line == min(rows) else ""
            raise context.error(
                f"this row is {len(row)} wide, and others are {usual}. "
                f"Make them equal, with . for each open cell{or_title}.",
                line,
            )
    # Double spacing is harmless, but one gap is more likely the start of a second grid.
    gaps = [after for before, after in pairwise(rows) if after > before + 1]
    if 0 < len(gaps) < len(rows) - 1:
        raise context.error("a blank line comes before this row. Give one grid, unbroken.", gaps[0])


def _check_unambiguous(lines: list[str], context: ParseContext) -> None:
    """Reject other programs' notations, which this one would silently read as another grid."""
    used = set("".join(lines))
    kinds = {_MARKS[mark].kind for mark in used & _MARKS.keys()}
    if {".", "_"} <= used and "block" not in kinds:
        raise context.error(f"it has both . and _, so one may mean a block. {_LEGEND}")
    spacings = {re.sub(r"\S", "x", line.rstrip()) for line in lines}
    has_gaps = any(len(line.split()) > 1 for line in lines)
    if "open" not in kinds and not used & {*"[{"} and has_gaps and len(spacings) > 1:
        raise context.error(f"its spaces may mean open cells. {_LEGEND}")


def format_cell(cell: Cell) -> str:
    """One cell in the notation."""
    if cell.kind != "open":
        return "*" if cell.kind == "outside" else "#"
    if cell.letters:
        is_plain = len(cell.letters) == 1 and cell.letters.isalpha()
        return cell.letters if is_plain else f"{{{cell.letters}}}"
    return f"[{cell.allowed}]" if cell.allowed else "."
