"""Removes the quotes and the tabs, commas or semicolons that a spreadsheet adds to a grid."""

import re
from itertools import islice

from wordlace.crossword.notation.context import ParseContext

Lines = dict[int, list[str]]  # the tokens of each line, by its number

_SEP_LINE = re.compile(r"sep=[\t,;]+")  # Excel's way to name the separator


def without_separators(rows: Lines, open_marks: str, context: ParseContext) -> Lines:
    """Keep only the tokens that are cells, and only the rows that have some."""
    rows = {line: _unquoted(row) for line, row in rows.items()}
    if {"\t", ",", ";"}.isdisjoint(token for row in rows.values() for token in row):
        return {line: row for line, row in rows.items() if row}
    rows = {line: row for line, row in rows.items() if not _SEP_LINE.fullmatch("".join(row))}
    separator = _separator(rows)
    fields = {line: _split(row, separator) for line, row in rows.items()}
    _check_no_title(fields, context)
    has_one_cell_per_field = all(len(field) < 2 for row in fields.values() for field in row)
    if has_one_cell_per_field and any(separator in row for row in rows.values()):
        _check_no_gaps(fields, open_marks, context)
    elif any(sum(map(bool, row)) > 1 for row in fields.values()):
        # These commas do not separate cells. Keep them, so that the parser reports them.
        fields = {line: _split(row, "\t") for line, row in rows.items()}
    cells = {line: [token for field in row for token in field] for line, row in fields.items()}
    return {line: row for line, row in cells.items() if row}


def _unquoted(row: list[str]) -> list[str]:
    return row if row.count('"') % 2 else [token for token in row if token != '"']


def _outline(row: list[str]) -> str:
    """A row as a line of a table, with an x for each cell, since [A,E] must not be split."""
    return "".join(token if token in ("\t", ",", ";") else "x" for token in row)


def _separator(rows: Lines) -> str:
    """A comma may be a mistyped dot, so it is the separator only if every row has as many."""
    from wordlace.files.rows import rank_separators  # A typed grid does not pay for this import.

    best = rank_separators(_outline(row).replace("\t", "") for row in rows.values())[0]
    is_regular = len(rows) > 1 and len({row.count(best) for row in rows.values()}) == 1
    return best if is_regular else "\t"


def _split(row: list[str], separator: str) -> list[list[str]]:
    from wordlace.files.rows import split_line

    tokens = (token for token in row if token not in (separator, "\t"))
    fields = split_line(_outline(row), separator)
    return [list(islice(tokens, len(field.replace("\t", "")))) for field in fields]


def _check_no_title(fields: dict[int, list[list[str]]], context: ParseContext) -> None:
    """Reject a first row that is text in one field, above rows that have a field for each cell."""
    filled = {line: [*filter(None, row)] for line, row in fields.items() if any(row)}
    if len(filled) < 2:
        return
    first, *others = filled.values()
    is_text = len(first) == 1 and len(first[0]) > 1 and any(map(str.isalpha, first[0]))
    if is_text and all(len(row) > 1 and max(map(len, row)) == 1 for row in others):
        raise context.error("this row looks like a title. Remove it.", min(filled))


def _check_no_gaps(
    fields: dict[int, list[list[str]]], open_marks: str, context: ParseContext
) -> None:
    """Reject empty fields, since each may be an open cell or a block that was only coloured in.

    If the grid marks its open cells, empty fields around it are a margin, and are allowed.
    """
    filled = {line: [i for i, field in enumerate(row) if field] for line, row in fields.items()}
    has_margin = any(field[0] in open_marks for row in fields.values() for field in row if field)
    left = min(columns[0] for columns in filled.values() if columns) if has_margin else 0
    for line, columns in filled.items():
        width = len(columns) if has_margin else len(fields[line])
        if columns != list(range(left, left + width)):
            raise context.error(
                "a cell is empty, so may be open or a block. Write . or # in each such cell.", line
            )
