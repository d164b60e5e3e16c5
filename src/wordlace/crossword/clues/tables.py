"""Reads a table of clues and answers, whatever its separator and the order of its columns."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from wordlace.crossword.clues.records import Record, date_in, record
from wordlace.errors import InputError

_SEPARATORS = "\t,;|"
_SAMPLE = 300
_TITLE_ROWS = 10
_LINES_A_ROW = 3
_MAX_LINE = 100_000
_HEADINGS = {
    "answer": re.compile(r"(?i)(answer|word|entry|entrie|solution|fill)s?"),
    "clue": re.compile(r"(?i)(clue|hint|definition|question)s?([ _]?text)?"),
    "date": re.compile(r"(?i)(puzzle[ _]?)?date|year|published"),
}
_WRAPPED = re.compile(r'"(?:[^"]|"")*"')
_REMEDY = 'Give a TSV or CSV file, with the headings "answer" and "clue".'


class _Layout(NamedTuple):
    answer: int
    clue: int
    date: int | None
    title_rows: int


def read_table(text: str, name: str, warn: Callable[[str], None]) -> Iterator[Record]:
    """Each row that has an answer and a clue. `warn` hears of the others."""
    separator = max(_SEPARATORS, key=lambda each: _regularity(text, each))
    is_quoted = separator != "\t" or _has_quoted_fields(text)
    try:
        sample = [row for _, row in islice(_rows(text, separator, is_quoted), _SAMPLE)]
        layout = _by_headings(sample) or _by_content(sample)
    except (csv.Error, InputError) as error:
        raise InputError(f"{name}: {error}. {_REMEDY}") from None
    bad, first_bad, line = 0, 0, 0
    try:
        for line, row in islice(_rows(text, separator, is_quoted), layout.title_rows, None):
            if found := _record(row, layout):
                yield found
            else:
                bad, first_bad = bad + 1, first_bad or line
    except csv.Error as error:
        raise InputError(f"{name}, after line {line}: {error}. Check its quotes.") from None
    if bad:
        warn(
            f"{name}: passed over {bad:,} of its rows, the first on line {first_bad}, "
            "for want of a clue or of an answer in the letters A to Z."
        )


def _record(row: list[str], layout: _Layout) -> Record | None:
    if len(row) <= max(layout.answer, layout.clue):
        return None
    date = row[layout.date] if layout.date is not None and layout.date < len(row) else ""
    return record(row[layout.answer], row[layout.clue], date_in(date))


def _lines(text: str) -> Iterator[str]:
    return (line[0][:_MAX_LINE] for line in re.finditer(".*\n|.+", text))


def _rows(text: str, separator: str, is_quoted: bool) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        _lines(text),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
    )
    for row in reader:
        if (text := "".join(row).strip()).count("\n") > _LINES_A_ROW:
            raise csv.Error("a quotation is never closed")
        if text:
            yield reader.line_num, row


def _regularity(text: str, separator: str) -> int:
    """How many of the first lines it cuts into the same number of fields."""
    lines = (_WRAPPED.sub("", line) if separator != "\t" else line for line in _lines(text))
    counts = Counter(line.count(separator) for line in islice(lines, _SAMPLE))
    del counts[0]
    return max(counts.values(), default=0)


def _has_quoted_fields(text: str) -> bool:
    """Spreadsheets wrap a field with a quote or a comma. In plain TSV, quotes are the clue's."""
    rows = [row for _, row in islice(_rows(text, "\t", False), 100 * _SAMPLE)]
    quoted = [field for row in rows for field in row if '"' in field]
    if not all(_WRAPPED.fullmatch(field.strip()) for field in quoted):
        return False
    is_every_field = len(quoted) > len(rows)
    return is_every_field or all("," in field or '""' in field for field in quoted)


def _by_headings(sample: list[list[str]]) -> _Layout | None:
    for number, row in enumerate(sample[:_TITLE_ROWS], 1):
        found = {
            role: column
            for column, field in reversed(list(enumerate(row)))
            for role, heading in _HEADINGS.items()
            if heading.fullmatch(field.strip())
        }
        if "answer" in found and "clue" in found:
            return _Layout(found["answer"], found["clue"], found.get("date"), number)
    return None


def _by_content(sample: list[list[str]]) -> _Layout:
    """Answers and clues vary from row to row. Answers have capitals, and clues have spaces."""
    width = Counter(map(len, sample)).most_common(1)[0][0] if sample else 0
    rows = [[field.strip() for field in row] for row in sample if len(row) == width]

    def share(column: int, test: Callable[[str], object]) -> float:
        return sum(bool(test(row[column])) for row in rows) / len(rows)

    def likeness_to_answers(column: int) -> float:
        return share(column, str.isupper) - share(column, lambda field: " " in field)

    dates = [column for column in range(width) if share(column, _is_date) > 0.7]
    varied = [
        column
        for column in range(width)
        if column not in dates
        and share(column, re.compile(r"[^\W\d]{2}").search) > 0.7
        and len({row[column] for row in rows}) > len(rows) / 2
    ]
    if len(varied) < 2:
        raise InputError("it is no crossword, and has no columns of answers and clues")
    clue, *_, answer = sorted(varied, key=likeness_to_answers)
    if likeness_to_answers(answer) - likeness_to_answers(clue) < 0.3 or (
        share(answer, lambda field: record(field, "a clue", "")) < 0.5
    ):
        raise InputError("its answers cannot be told from its clues")
    return _Layout(answer, clue, next(iter(dates), None), 0)


def _is_date(field: str) -> bool:
    return len(field) <= 30 and bool(date_in(field))
