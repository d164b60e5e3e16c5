r"""Reads a table as people and spreadsheets save it: finds its separator, header and columns.

>>> text = 'Week 3;;\nNo.;Clue;Word\n#1;"Pet; friend";dog\n'
>>> table = Table(text, {"answer": ["answer", "word"], "clue": ["clue"]})
>>> [(row.line, row.cell(table.columns["answer"])) for row in table]
[(3, 'dog')]
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import dropwhile, islice, takewhile
from typing import NamedTuple

from wordlace.files.rows import Dialect, Row, lines_of, rank_separators, split_rows

# The headings of each column, in lower case and singular. The first is preferred to the others.
Headings = Mapping[str, Sequence[str]]

COMMENT_MARKS = ("#", "//")
MAX_HEADER_ROW = 10

_SEPARATOR_SAMPLE_LINES = 300
_TITLE_SAMPLE_ROWS = 300
_MAX_TITLE_ROWS = 3
_QUOTING_SAMPLE_LINES = 30_000
_MAX_HEADING_LENGTH = 200
_DECLARED_SEPARATOR = re.compile(r'\s*"?sep=([\t;,|]).*')  # Excel's convention
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # Text that was pasted from Markdown has it.
_HEADING_NOTE = re.compile(r"\(.*|\s(?:#|//).*|[:*]$")
_QUOTED_TSV_CELL = re.compile(r'(?<![^\t\n]) *("[^"]*(?:""[^"]*)*") *(?![^\t\n])')


class _Header(NamedTuple):
    row: Row
    dialect: Dialect
    columns: dict[str, int]
    titles: list[Row]
    merit: tuple[int, bool]


class Table:
    """The rows of data in `text`, which has one separator throughout. Iterate over it for them.

    A header is one of the first rows, and has an exact heading for every `required` column. Case,
    a plural and a note in brackets do not matter. An `optional` column may have a partial heading,
    such as "My score", if it has no exact one. Other columns are ignored.

    A line that starts with # or // is a comment, unless it is below a header and reaches every
    required column. Blank rows are skipped. Without a header, every other row is data, unless
    `skip_titles` finds a title.

    `has_prose` says that cells hold free text, such as clues. Then a line that starts with # may
    be data even without a header, and the quotation marks in a TSV file may be part of the text.
    `is_data` recognizes the cells of a row that is surely data, so is no title and has no header
    below it. `may_be_header` can rule a row out, given its position from 0 and its cells.
    """

    header: Row | None
    columns: dict[str, int]
    """The index of each column that the header names. It is empty without a header."""
    titles: list[Row]
    """The rows above the header, or those that `skip_titles` found."""

    def __init__(
        self,
        text: str,
        required: Headings,
        optional: Headings | None = None,
        *,
        has_prose: bool = True,
        is_data: Callable[[list[str]], object] = lambda cells: False,
        may_be_header: Callable[[int, list[str]], object] = lambda position, cells: True,
    ) -> None:
        if "```" in text:
            text = _CODE_FENCE.sub("", text)
        declared = _DECLARED_SEPARATOR.match(text)
        if declared:  # Blank the line, so that the others keep their numbers.
            text = "\n" * declared[0].count("\n") + text[declared.end() :]
        self._text, self._has_prose, self._is_data = text, has_prose, is_data
        self._doubts: dict[str, set[int]] = {}
        dialects = list(map(self._dialect_for, self._separators(declared[1] if declared else "")))
        headers = self._headers(dialects, required, optional or {}, may_be_header)
        best = max(headers, key=lambda header: header.merit, default=None)
        self._dialect = best.dialect if best else dialects[0]
        self.header = best.row if best else None
        self.columns = best.columns if best else {}
        self.titles = best.titles if best else []
        self._last_required = max((self.columns.get(name, 0) for name in required), default=0)

    @property
    def separator(self) -> str:
        """The character between cells."""
        return self._dialect.separator

    @property
    def warnings(self) -> list[str]:
        """A phrase such as "line 2: ..." for each kind of doubt about the rows read so far."""
        return [
            f"line {min(lines)}{f' and {len(lines) - 1:,} more' * (len(lines) > 1)}: {doubt}"
            for doubt, lines in self._doubts.items()
        ]

    def __iter__(self) -> Iterator[Row]:
        rows = split_rows(
            self._text,
            self._dialect,
            is_comment=self._is_comment,
            is_data=self._is_data,
            report=lambda doubt, line: self._doubts.setdefault(doubt, set()).add(line),
        )
        last = self.header or (self.titles[-1] if self.titles else None)
        return dropwhile(lambda row: row.line <= last.line, rows) if last else rows

    def skip_titles(self, is_typical: Callable[[Row], object], min_rows: int = 3) -> None:
        """Without a header, take the first rows for titles if they alone are not typical of data.

        There must be `min_rows` rows below them. They must also look like a title: either they
        start with a capital and go on in lower case, or an empty line sets them apart.
        """
        if self.header:
            return
        sample = list(islice(self, _TITLE_SAMPLE_ROWS))
        top = list(takewhile(lambda row: not is_typical(row), sample[:_MAX_TITLE_ROWS]))
        rest = sample[len(top) :]
        if top and len(rest) >= min_rows and all(map(is_typical, rest)):
            text = next(filter(None, top[0].cells))
            line_below = next(islice(lines_of(self._text), top[-1].line, None))
            if (text[0].isupper() and not text.isupper()) or not line_below.strip(" \t;,|"):
                self.titles = top

    def _is_comment(self, line: str) -> bool:
        if not _is_marked(line):
            return False
        if not self._has_prose:
            if not self.header:
                return True
            spaced = f"{self.separator} "
            if line.lstrip().startswith(("# ", "// ")) and spaced not in self.header.text:
                line = line.replace(spaced, "")  # The comma in "# pets, mostly" ends no cell.
        return line.count(self.separator) < max(self._last_required, 1)

    def _separators(self, declared: str) -> list[str]:
        lines = (line for line in lines_of(self._text) if line.strip() and not _is_marked(line))
        sample = list(islice(lines, _SEPARATOR_SAMPLE_LINES))
        ranked = rank_separators(sample)
        if not any(ranked[0] in line for line in sample):  # Only later rows have several cells.
            ranked.sort(key=self._text.count, reverse=True)
        return sorted(ranked, key=lambda separator: separator != declared)

    def _dialect_for(self, separator: str) -> Dialect:
        is_quoted = separator != "\t" or not self._has_prose or _has_quoted_cells(self._text)
        return Dialect(separator, is_quoted)

    def _headers(
        self,
        dialects: list[Dialect],
        required: Headings,
        optional: Headings,
        may_be_header: Callable[[int, list[str]], object],
    ) -> Iterator[_Header]:
        """Every row, under every separator, that could be the header."""
        tops = {dialect: self._top_rows(dialect) for dialect in dialects}
        data_lines = [row.line for top in tops.values() for row in top if self._is_data(row.cells)]
        for dialect, top in tops.items():
            for position, row in enumerate(top):
                if data_lines and row.line >= min(data_lines):
                    break
                columns, exact = _match_headings(row.cells, {**required, **optional})
                if exact >= required.keys() and may_be_header(position, row.cells):
                    # A title may name a column too, but it names fewer, or stands alone.
                    merit = len(exact), sum(map(bool, row.cells)) > 1
                    yield _Header(row, dialect, columns, top[:position], merit)

    def _top_rows(self, dialect: Dialect) -> list[Row]:
        def is_comment(line: str) -> bool:  # A column of row numbers is often headed #.
            return _is_marked(line) and line.partition(dialect.separator)[0].strip() != "#"

        rows = split_rows(
            self._text,
            dialect,
            is_comment=is_comment,
            is_data=self._is_data,
            report=lambda doubt, line: None,
        )
        return list(islice((row for row in rows if row.cells != ["#"]), MAX_HEADER_ROW))


def _is_marked(line: str) -> bool:
    return line.lstrip().startswith(COMMENT_MARKS)


def _match_headings(cells: list[str], headings: Headings) -> tuple[dict[str, int], set[str]]:
    """The best cell for each column that has one, and the columns whose heading is exact."""
    columns: dict[str, int] = {}
    exact = set()
    for column, names in headings.items():
        matches = [
            (*rank, index)
            for index, cell in enumerate(cells)
            if index not in columns.values() and (rank := _rank_heading(cell, names))
        ]
        if matches:
            is_partial, _, _, columns[column] = min(matches)
            if not is_partial:
                exact.add(column)
    return columns, exact


def _rank_heading(cell: str, names: Sequence[str]) -> tuple[bool, bool, bool] | None:
    """Whether `cell` matches only in part, only a synonym, and has a note. None if no match."""
    whole = cell[:_MAX_HEADING_LENGTH].lower()
    bare = _HEADING_NOTE.sub("", whole)
    heading, words = " ".join(bare.replace("_", " ").split()), re.split(r"[\W_]+", whole)
    ranks = (
        (heading not in (name, f"{name}s"), name != names[0], bare != whole)
        for name in names
        if not {name, f"{name}s"}.isdisjoint([heading, *words])
    )
    return min(ranks, default=None)


def _has_quoted_cells(text: str) -> bool:
    """Whether a TSV's quotes delimit cells, as a spreadsheet's do, or are part of the text."""
    sample = "\n".join(islice(lines_of(text), _QUOTING_SAMPLE_LINES))
    parts = _QUOTED_TSV_CELL.split(sample)
    bare, quoted = parts[::2], parts[1::2]
    if any('"' in part for part in bare):
        return False
    is_every_cell = len(quoted) > sample.count("\n") + 1
    return is_every_cell or all(re.search('[,"\t\n]', cell[1:-1]) for cell in quoted)
