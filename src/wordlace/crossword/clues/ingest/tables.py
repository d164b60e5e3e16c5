"""Reads a table of clues. Without a header, its columns are told apart by their content."""

import contextlib
import re
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from wordlace.crossword.clues.ingest.records import Record, find_date, make_record
from wordlace.errors import InputError, quoted
from wordlace.files.rows import Row
from wordlace.files.tables import COMMENT_MARKS, Table

_SAMPLE_ROWS, _LONG_SAMPLE_ROWS = 300, 30_000
_REQUIRED = {
    "answer": ("answer", "word", "entry", "entries", "solution", "fill"),
    "clue": tuple(
        name + suffix
        for name in ("clue", "hint", "definition", "question")
        for suffix in ("", " text", "text")
    ),
}
_OPTIONAL = {"date": ("date", "puzzle date", "puzzledate", "year", "published")}
_REMEDY = 'Give a TSV or CSV file, with the headings "answer" and "clue".'
_UNUSABLE = "for lacking a clue, or an answer in the letters A to Z"
_TOO_WIDE = "for having too many fields. Put quotes around a clue that contains the separator"
# Excel counts days from here, for any date after February 1900. Five digits start in 1927.
_SERIAL_EPOCH = date(1899, 12, 30)
_SERIAL_DATE = re.compile(r"([0-9]{5})(?:[.,][0-9]+)?")
_COMPACT_DATE = re.compile(r"([0-9]{4})(0[1-9]|1[0-2])([0-3][0-9])")
_ABOVE_HEADER = "for being above the header"
_TITLE = "for looking like a title, as the other answers are in capitals"


class _Layout(NamedTuple):
    answer: int
    clue: int
    date: int | None
    width: int


def read_table(text: str, name: str, warn: Callable[[str], None]) -> Iterator[Record]:
    """A record for each row that has an answer and a clue. Other rows are reported to `warn`."""
    table = Table(text, _REQUIRED, _OPTIONAL)
    try:
        layout = _detect_layout(table)
    except InputError as error:
        raise InputError(f"{name}: {error}. {_REMEDY}") from None
    skipped: Counter[str] = Counter()
    first_line: dict[str, int] = {}

    def skip(row: Row, cause: str) -> None:
        skipped[cause] += 1
        first_line.setdefault(cause, row.line)

    table.skip_titles(lambda row: row.cell(layout.answer).isupper())
    for row in table.titles:
        if not table.header or _record(row, layout):
            skip(row, _ABOVE_HEADER if table.header else _TITLE)
    undated, first_undated = 0, Row(0, [], "")
    may_overflow = table.separator != "\t"
    for row in table:
        if may_overflow and any(row.cells[layout.width :]):
            skip(row, _TOO_WIDE)
        elif record := _record(row, layout):
            if not record.date and row.cell(layout.date):
                undated, first_undated = undated + 1, first_undated if undated else row
            yield record
        else:
            skip(row, _UNUSABLE)
    for warning in table.warnings:
        warn(f"{name}, {warning}.")
    if undated:
        warn(
            f"{name}: kept {undated:,} of its clues with no date, the first on line "
            f"{first_undated.line}, as {quoted(first_undated.cell(layout.date))} is unclear or too "
            "far ahead. Write dates as 2014-07-04."
        )
    for cause, line in first_line.items():
        warn(f"{name}: skipped {skipped[cause]:,} of its rows, the first on line {line}, {cause}.")


def _record(row: Row, layout: _Layout) -> Record | None:
    if (answer := row.cell(layout.answer)).startswith(COMMENT_MARKS):
        return None
    return make_record(answer, row.cell(layout.clue), _date_in(row.cell(layout.date)))


@lru_cache(64)  # Consecutive rows often share a date.
def _date_in(cell: str) -> str:
    """As `find_date`, but a column of dates may also have 20140704, or Excel's 41824."""
    if serial := _SERIAL_DATE.fullmatch(cell):
        cell = str(_SERIAL_EPOCH + timedelta(days=int(serial[1])))
    elif compact := _COMPACT_DATE.fullmatch(cell):
        cell = "-".join(compact.groups())
    return find_date(cell)


def _detect_layout(table: Table) -> _Layout:
    if table.header:
        answer, clue = table.columns["answer"], table.columns["clue"]
        return _Layout(answer, clue, table.columns.get("date"), len(table.header.cells))
    rows = (row.cells for row in table)
    sample = list(islice(rows, _SAMPLE_ROWS))
    with contextlib.suppress(InputError):
        return _layout_from_content(sample)
    # The first rows of a sorted table are too much alike.
    sample += islice(rows, _LONG_SAMPLE_ROWS)
    return _layout_from_content(sample[:: len(sample) // _SAMPLE_ROWS + 1])


def _layout_from_content(sample: list[list[str]]) -> _Layout:
    """Answers and clues vary from row to row. Answers have capitals, and clues have spaces."""
    width = Counter(map(len, sample)).most_common(1)[0][0] if sample else 0
    rows = [row for row in sample if len(row) == width]

    def fraction(column: int, test: Callable[[str], object]) -> float:
        return sum(bool(test(row[column])) for row in rows) / len(rows)

    def answer_score(column: int) -> float:
        return fraction(column, str.isupper) - fraction(column, lambda field: " " in field)

    dates = [column for column in range(width) if fraction(column, _is_date) > 0.7]
    varied = [
        column
        for column in range(width)
        if column not in dates
        and fraction(column, re.compile(r"[^\W\d]{2}").search) > 0.7
        and len({row[column] for row in rows}) > len(rows) / 2
    ]
    if len(varied) < 2:
        raise InputError("it is not a crossword, and has no columns of answers and clues")
    clue, *others, answer = sorted(varied, key=answer_score)
    if answer_score(answer) - answer_score(clue) < 0.3 or (
        fraction(answer, lambda field: make_record(field, "a clue", "")) < 0.5
    ):
        raise InputError("its answers cannot be told from its clues")
    if any(answer_score(column) < -0.3 for column in others):
        raise InputError("its clues cannot be told from another column of text")
    return _Layout(answer, clue, next(iter(dates), None), width)


def _is_date(field: str) -> bool:
    return len(field) <= 30 and bool(find_date(field))
