"""A text grid as a spreadsheet saves it: in quotes, and with tabs, commas or semicolons."""

from wordlace.crossword.formats.source import Source

Rows = dict[int, list[str]]  # the tokens of each line, by its number


def without_separators(rows: Rows, open_marks: str, source: Source) -> Rows:
    """The rows that have any cell, with nothing but their cells."""
    rows = {at: _unquoted(row) for at, row in rows.items()}
    separator = _separator(rows)
    fields = {at: _split(row, separator) for at, row in rows.items()}
    if any(separator in row for row in rows.values()) and _has_a_cell_a_field(fields):
        _check_no_gaps(fields, open_marks, source)
    elif any(sum(map(bool, row)) > 1 for row in fields.values()):
        # Unless each row is all in one field, a comma here parts no cells, and stays as a fault.
        fields = {at: _split(row, "\t") for at, row in rows.items()}
    cells = {at: [token for field in row for token in field] for at, row in fields.items()}
    return {at: row for at, row in cells.items() if row}


def _unquoted(row: list[str]) -> list[str]:
    return row if row.count('"') % 2 else [token for token in row if token != '"']


def _separator(rows: Rows) -> str:
    """A comma counts only if each row has as many, since it may be a slip for a full stop."""
    for mark in ",;":
        counts = {row.count(mark) for row in rows.values()}
        if len(rows) > 1 and len(counts) == 1 and counts != {0}:
            return mark
    return "\t"


def _split(row: list[str], separator: str) -> list[list[str]]:
    fields: list[list[str]] = [[]]
    for token in row:
        if token == separator:
            fields.append([])
        elif token != "\t":
            fields[-1].append(token)
    return fields


def _has_a_cell_a_field(fields: dict[int, list[list[str]]]) -> bool:
    return all(len(field) < 2 for row in fields.values() for field in row)


def _check_no_gaps(fields: dict[int, list[list[str]]], open_marks: str, source: Source) -> None:
    """An empty field may be an open cell, or a block that was only coloured in.

    Where open cells are marked, though, empty fields round the grid are just its margin.
    """
    filled = {at: [i for i, field in enumerate(row) if field] for at, row in fields.items()}
    has_margin = any(field[0] in open_marks for row in fields.values() for field in row if field)
    left = min(places[0] for places in filled.values() if places) if has_margin else 0
    for at, places in filled.items():
        width = len(places) if has_margin else len(fields[at])
        if places != list(range(left, left + width)):
            raise source.error(
                "a cell is empty, so may be open or a block. Write . or # in each such cell.", at
            )
