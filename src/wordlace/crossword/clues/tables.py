"""Reads a table of clues and answers, whatever its separator and the order of its columns."""

import contextlib
import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from wordlace.crossword.clues.records import Record, date_in, record
from wordlace.errors import InputError

_SEPARATORS = "\t,;|"
_SAMPLE, _LONG_SAMPLE = 300, 30_000
_TITLE_ROWS = 10
_LINES_A_ROW = 3
_MAX_LINE = 100_000
_HEADINGS = {
    "answer": re.compile(r"(?i)(answer|word|entry|entrie|solution|fill)s?"),
    "clue": re.compile(r"(?i)(clue|hint|definition|question)s?([ _]?text)?"),
    "date": re.compile(r"(?i)(puzzle[ _]?)?date|year|published"),
}
_WRAPPED = re.compile(r'"[^"]*(?:""[^"]*)*"')
_WRAPPED_FIELD = re.compile(rf"(?<![^\t\n]) *({_WRAPPED.pattern}) *(?![^\t\n])")
_REMEDY = 'Give a TSV or CSV file, with the headings "answer" and "clue".'
_UNUSABLE = "for want of a clue or of an answer in the letters A to Z"
_TOO_WIDE = "for having too many fields. Put quotes round a clue that holds the separator"


class _Layout(NamedTuple):
    answer: int
    clue: int
    date: int | None
    title_rows: int
    width: int


def read_table(text: str, name: str, warn: Callable[[str], None]) -> Iterator[Record]:
    """Each row that has an answer and a clue. `warn` hears of the others."""
    separator = max(_SEPARATORS, key=lambda each: _regularity(text, each))
    is_quoted = separator != "\t" or _has_quoted_fields(text)
    bad: Counter[str] = Counter()
    first_bad: dict[str, int] = {}
    try:
        layout = _layout(row for _, row in _rows(text, separator, is_quoted))
        for line, row in islice(_rows(text, separator, is_quoted), layout.title_rows, None):
            is_cut = separator != "\t" and any(map(str.strip, row[layout.width :]))
            if not is_cut and (found := _record(row, layout)):
                yield found
            else:
                cause = _TOO_WIDE if is_cut else _UNUSABLE
                bad[cause] += 1
                first_bad.setdefault(cause, line)
    except csv.Error as error:
        raise InputError(f"{name}, {error}. Check its quotes.") from None
    except InputError as error:
        raise InputError(f"{name}: {error}. {_REMEDY}") from None
    for cause, line in first_bad.items():
        warn(f"{name}: passed over {bad[cause]:,} of its rows, the first on line {line}, {cause}.")


def _record(row: list[str], layout: _Layout) -> Record | None:
    if len(row) <= max(layout.answer, layout.clue):
        return None
    date = row[layout.date] if layout.date is not None and layout.date < len(row) else ""
    return record(row[layout.answer], row[layout.clue], date_in(date))


def _lines(text: str) -> Iterator[str]:
    return (line[0][:_MAX_LINE] for line in re.finditer(".*\n|.+", text))


def _rows(text: str, separator: str, is_quoted: bool) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        chain(_lines(text), "\n" * (_LINES_A_ROW + 1)),  # So an open quote at the end shows too.
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
    )
    line = 1
    try:
        for row in reader:
            if (joined := "".join(row)).count("\n") > _LINES_A_ROW:
                raise csv.Error
            if joined.strip():
                yield line, row
            line = reader.line_num + 1
    except csv.Error:  # The reader's own is for a field that runs on and on.
        raise csv.Error(f"line {line}: a quotation is never closed") from None


def _regularity(text: str, separator: str) -> int:
    """How many of the first lines it cuts into the same number of fields."""
    lines = (_WRAPPED.sub("", line) if separator != "\t" else line for line in _lines(text))
    counts = Counter(line.count(separator) for line in islice(lines, _SAMPLE))
    del counts[0]
    return max(counts.values(), default=0)


def _has_quoted_fields(text: str) -> bool:
    """Spreadsheets wrap only the fields that need it. In plain TSV, quotes are the clue's."""
    sample = "".join(islice(_lines(text), _LONG_SAMPLE))
    parts = _WRAPPED_FIELD.split(sample)
    bare, wrapped = parts[::2], parts[1::2]
    if any('"' in part for part in bare):
        return False
    is_every_field = len(wrapped) > sample.count("\n") + 1
    return is_every_field or all(re.search('[,"\t\n]', field[1:-1]) for field in wrapped)


def _layout(rows: Iterator[list[str]]) -> _Layout:
    sample = list(islice(rows, _SAMPLE))
    with contextlib.suppress(InputError):
        return _by_headings(sample) or _by_content(sample)
    # The first rows of a sorted table are too much alike.
    sample += islice(rows, _LONG_SAMPLE)
    return _by_content(sample[:: len(sample) // _SAMPLE + 1])


def _by_headings(sample: list[list[str]]) -> _Layout | None:
    for number, row in enumerate(sample[:_TITLE_ROWS], 1):
        answer, clue, date = (_column(row, role) for role in ("answer", "clue", "date"))
        if answer is not None and clue is not None:
            return _Layout(answer, clue, date, number, len(row))
    return None


def _column(row: list[str], role: str) -> int | None:
    """The role's own name beats a synonym: beside "Answer", "Entry" may well hold 17A."""
    fitting = [at for at, field in enumerate(row) if _HEADINGS[role].fullmatch(field.strip())]
    return min(fitting, key=lambda at: role not in row[at].lower(), default=None)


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
    clue, *others, answer = sorted(varied, key=likeness_to_answers)
    if likeness_to_answers(answer) - likeness_to_answers(clue) < 0.3 or (
        share(answer, lambda field: record(field, "a clue", "")) < 0.5
    ):
        raise InputError("its answers cannot be told from its clues")
    if any(likeness_to_answers(column) < -0.3 for column in others):
        raise InputError("its clues cannot be told from another column of text")
    return _Layout(answer, clue, next(iter(dates), None), 0, width)


def _is_date(field: str) -> bool:
    return len(field) <= 30 and bool(date_in(field))
