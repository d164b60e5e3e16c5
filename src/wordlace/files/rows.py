"""Splits delimited text into rows of cells with the `csv` module, and recovers from stray quotes.

A quoted cell may span lines, as RFC 4180 allows. Left to itself, `csv` lets a quote that is never
closed swallow the rows below it. So each row is parsed strictly, and one that fails is read again
from its own line alone.
"""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, tee
from typing import NamedTuple

# A tie goes to the earlier one, which is the rarer in text.
SEPARATORS = "\t;,|"
# A longer line is one cell, since `csv` rejects a cell of over 131,072 characters.
MAX_SPLIT_LENGTH = 100_000
MAX_LINES_PER_ROW = 50

_BLOCK_LENGTH = 1 << 13
# Quotes, comment marks, and all that `str.strip` removes but the line feed.
_ROUGH = '"#/ \t\v\f\r\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000'
_ROUGH += "".join(map(chr, range(0x2000, 0x200B)))
_QUOTED = r'"(?:[^"]|"")*+"'
_FIRST_SEPARATOR = re.compile(r'(?:"[^"]*")*+[^\t;,|]*([\t;,|])')
# Spaces after a closing quote, which strict parsing rejects.
_PADDING = {each: re.compile(rf'(?<!")((?:"")*+") +(?=[{each}]|$)') for each in SEPARATORS}


class Row(NamedTuple):
    """A row's first line, counted from 1, its cells without outer spaces, and that line's text."""

    line: int
    cells: list[str]
    text: str

    def cell(self, column: int | None) -> str:
        """The cell in `column`, or "" if the row is too short or there is no such column."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Dialect(NamedTuple):
    """How a file is split. If it is not `quoted`, its quotation marks are ordinary text."""

    separator: str
    quoted: bool = True


def lines_of(text: str) -> Iterator[str]:
    """The lines of `text`. It is split a block at a time, to save memory."""

    def blocks() -> Iterator[list[str]]:
        start = 0
        while (end := text.find("\n", start + _BLOCK_LENGTH)) >= 0:
            yield text[start:end].split("\n")
            start = end + 1
        yield text[start:].split("\n")

    return chain.from_iterable(blocks())


def rank_separators(lines: Iterable[str]) -> list[str]:
    """The separators, starting with the one that splits the most `lines` into as many cells."""
    lines = [line[:MAX_SPLIT_LENGTH].strip() for line in lines]
    unquoted = [re.sub(_QUOTED, "", line) for line in lines]

    def evidence(separator: str) -> tuple[int, int]:
        sample = lines if separator == "\t" else unquoted
        widths = Counter(line.count(separator) for line in sample if separator in line)
        # Before a space, a comma or a semicolon is more likely to be punctuation.
        bare = (line if separator == "\t" else line.replace(f"{separator} ", "") for line in sample)
        return max(widths.values(), default=0), sum(separator in line for line in bare)

    return sorted(SEPARATORS, key=evidence, reverse=True)


def split_line(line: str, separator: str | None = None) -> list[str]:
    """The cells of one line on its own. The separator defaults to the first that it has."""
    if len(line) > MAX_SPLIT_LENGTH:
        return [line.strip()]
    if separator is None:
        first = _FIRST_SEPARATOR.match(line.lstrip()) or _FIRST_SEPARATOR.match(line)
        separator = first[1] if first else ","
    if '"' not in line:
        return [cell.strip() for cell in line.split(separator)]
    # In `"Hello" singer` the quotes are text, and `csv` would drop them.
    line = re.sub(rf"(?<![^{separator}]) *{_QUOTED}([^{separator}]*)", _keep_quotation, line)
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        cells = line.split(separator)
    return [cell.strip() for cell in cells]


def split_rows(
    text: str,
    dialect: Dialect,
    *,
    is_comment: Callable[[str], object],
    is_data: Callable[[list[str]], object],
    report: Callable[[str, int], object],
) -> Iterator[Row]:
    """Yield each row that has a filled cell and is not a comment.

    A comment must have # or / in it. A quoted cell cannot swallow a line that
    `is_data` accepts. `report` gets a description and a line number for each doubtful quote.
    """
    separator, quoted = dialect
    [lines] = tee(enumerate(lines_of(text), start=1), 1)  # Such an iterator can be forked.
    new_row = tuple.__new__  # Row() takes twice as long, and a word list has a million rows.
    last_rough_line = _last_rough_line(text, separator)
    for number, line in lines:
        if len(line) > MAX_SPLIT_LENGTH:
            cells = [""] if is_comment(line) else [line.strip()]
        elif number > last_rough_line:
            cells = line.split(separator)
        elif '"' not in line or not quoted:
            if ("#" in line or "/" in line) and is_comment(line):
                continue
            cells = [*map(str.strip, line.split(separator))]
        elif is_comment(line):
            continue
        else:
            below = (each for _, each in islice(tee(lines)[1], MAX_LINES_PER_ROW - 1))
            cells, length, doubt = _split_quoted(line, below, separator, is_data)
            for _ in range(length - 1):
                next(lines)
            if doubt:
                report(doubt, number)
        if cells[0] or any(cells):
            yield new_row(Row, (number, cells, line))


def _last_rough_line(text: str, separator: str) -> int:
    """The last line that may have a comment, a quote or a space. Later ones need only splitting."""
    last = max(text.rfind(mark) for mark in _ROUGH if mark != separator)
    return text.count("\n", 0, last + 1) + 1


def _split_quoted(
    line: str, below: Iterable[str], separator: str, is_data: Callable[[list[str]], object]
) -> tuple[list[str], int, str]:
    """The cells of the row that starts with `line`, its number of lines, and any doubt about it."""
    padding = _PADDING[separator]
    lines = (
        (padding.sub(r"\1", each) if '" ' in each else each) + "\n" for each in chain([line], below)
    )
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        cells = [cell.strip() for cell in next(reader)]
    except csv.Error:
        pass
    else:
        if reader.line_num == 1:
            return cells, 1, ""
        swallowed = list(_rows_inside(cells, separator, is_spaced=f'{separator} "' in line))
        if len(cells) > 1 and not any(map(is_data, swallowed)):
            doubt = "a quoted cell runs on over lines that look like rows" if swallowed else ""
            return cells, reader.line_num, doubt
    doubt = "a quotation is never closed, so it was ended with its line" * (line.count('"') % 2)
    return split_line(line, separator), 1, doubt


def _rows_inside(cells: list[str], separator: str, is_spaced: bool) -> Iterator[list[str]]:
    """The later lines of each cell that have enough separators to be rows of their own."""
    pattern = f"[{separator}]" if is_spaced else f"[{separator}](?! )"
    for column, cell in enumerate(cells):
        for line in cell.split("\n")[1:]:
            if len(parts := re.split(pattern, line)) > max(column, 1):
                yield [part.strip() for part in parts]


def _keep_quotation(cell: re.Match[str]) -> str:
    return '"' + cell[0].replace('"', '""') + '"' if cell[1].strip() else cell[0]
