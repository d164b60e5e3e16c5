"""Reads a CSV or TSV table of clues, detecting its separator, quoting and columns by heuristics."""

import contextlib
import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from wordlace.crossword.clues.ingest.records import Record, find_date, make_record
from wordlace.errors import InputError

_SEPARATORS = "\t,;|"
_SAMPLE_ROWS, _LONG_SAMPLE_ROWS = 300, 30_000
_MAX_HEADER_ROWS = 10
_MAX_LINES_PER_ROW = 3
_MAX_LINE_LENGTH = 100_000
_HEADINGS = {
    "answer": re.compile(r"(?i)(answer|word|entry|entrie|solution|fill)s?"),
    "clue": re.compile(r"(?i)(clue|hint|definition|question)s?([ _]?text)?"),
    "date": re.compile(r"(?i)(puzzle[ _]?)?date|year|published"),
}
_QUOTED = re.compile(r'"[^"]*(?:""[^"]*)*"')
_QUOTED_FIELD = re.compile(rf"(?<![^\t\n]) *({_QUOTED.pattern}) *(?![^\t\n])")
_REMEDY = 'Give a TSV or CSV file, with the headings "answer" and "clue".'
_UNUSABLE = "for lacking a clue, or an answer in the letters A to Z"
_TOO_WIDE = "for having too many fields. Put quotes around a clue that contains the separator"


class _Layout(NamedTuple):
    answer: int
    clue: int
    date: int | None
    header_rows: int
    width: int


def read_table(text: str, name: str, warn: Callable[[str], None]) -> Iterator[Record]:
    """A record for each row that has an answer and a clue. Other rows are reported to `warn`."""
    separator = max(_SEPARATORS, key=lambda each: _consistency(text, each))
    is_quoted = separator != "\t" or _has_quoted_fields(text)
    skipped: Counter[str] = Counter()
    first_line: dict[str, int] = {}
    try:
        layout = _detect_layout(row for _, row in _rows(text, separator, is_quoted))
        for line, row in islice(_rows(text, separator, is_quoted), layout.header_rows, None):
            is_too_wide = separator != "\t" and any(map(str.strip, row[layout.width :]))
            if not is_too_wide and (found := _record(row, layout)):
                yield found
            else:
                cause = _TOO_WIDE if is_too_wide else _UNUSABLE
                skipped[cause] += 1
                first_line.setdefault(cause, line)
    except csv.Error as error:
        raise InputError(f"{name}, {error}. Check its quotes.") from None
    except InputError as error:
        raise InputError(f"{name}: {error}. {_REMEDY}") from None
    for cause, line in first_line.items():
        warn(f"{name}: skipped {skipped[cause]:,} of its rows, the first on line {line}, {cause}.")


def _record(row: list[str], layout: _Layout) -> Record | None:
    if len(row) <= max(layout.answer, layout.clue):
        return None
    date = row[layout.date] if layout.date is not None and layout.date < len(row) else ""
    return make_record(row[layout.answer], row[layout.clue], find_date(date))


def _lines(text: str) -> Iterator[str]:
    return (line[0][:_MAX_LINE_LENGTH] for line in re.finditer(".*\n|.+", text))


def _rows(text: str, separator: str, is_quoted: bool) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        chain(_lines(text), "\n" * (_MAX_LINES_PER_ROW + 1)),  # Exposes an open quote at the end.
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
    )
    line = 1
    try:
        for row in reader:
            if (joined := "".join(row)).count("\n") > _MAX_LINES_PER_ROW:
                raise csv.Error
            if joined.strip():
                yield line, row
            line = reader.line_num + 1
    except csv.Error:  # The reader raises this too, for a field past its size limit.
        raise csv.Error(f"line {line}: a quotation is never closed") from None


def _consistency(text: str, separator: str) -> int:
    """How many of the first lines the separator splits into the same number of fields."""
    lines = (_QUOTED.sub("", line) if separator != "\t" else line for line in _lines(text))
    counts = Counter(line.count(separator) for line in islice(lines, _SAMPLE_ROWS))
    del counts[0]
    return max(counts.values(), default=0)


def _has_quoted_fields(text: str) -> bool:
    """Whether a TSV's quotes delimit fields, as a spreadsheet's do, or are part of the clues."""
    sample = "".join(islice(_lines(text), _LONG_SAMPLE_ROWS))
    parts = _QUOTED_FIELD.split(sample)
    bare, quoted = parts[::2], parts[1::2]
    if any('"' in part for part in bare):
        return False
    is_every_field = len(quoted) > sample.count("\n") + 1
    return is_every_field or all(re.search('[,"\t\n]', field[1:-1]) for field in quoted)


def _detect_layout(rows: Iterator[list[str]]) -> _Layout:
    sample = list(islice(rows, _SAMPLE_ROWS))
    with contextlib.suppress(InputError):
        return _layout_from_headings(sample) or _layout_from_content(sample)
    # The first rows of a sorted table are too much alike.
    sample += islice(rows, _LONG_SAMPLE_ROWS)
    return _layout_from_content(sample[:: len(sample) // _SAMPLE_ROWS + 1])


def _layout_from_headings(sample: list[list[str]]) -> _Layout | None:
    for number, row in enumerate(sample[:_MAX_HEADER_ROWS], 1):
        answer, clue, date = (_column(row, role) for role in ("answer", "clue", "date"))
        if answer is not None and clue is not None:
            return _Layout(answer, clue, date, number, len(row))
    return None


def _column(row: list[str], role: str) -> int | None:
    """Prefer the role's own name to a synonym: beside "Answer", "Entry" may hold 17A."""
    matches = [i for i, field in enumerate(row) if _HEADINGS[role].fullmatch(field.strip())]
    return min(matches, key=lambda i: role not in row[i].lower(), default=None)


def _layout_from_content(sample: list[list[str]]) -> _Layout:
    """Answers and clues vary from row to row. Answers have capitals, and clues have spaces."""
    width = Counter(map(len, sample)).most_common(1)[0][0] if sample else 0
    rows = [[field.strip() for field in row] for row in sample if len(row) == width]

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
    return _Layout(answer, clue, next(iter(dates), None), 0, width)


def _is_date(field: str) -> bool:
    return len(field) <= 30 and bool(find_date(field))
