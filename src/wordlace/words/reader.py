"""Parses the text of a word list: one word per line, WORD;SCORE, or a delimited table.

Each row is split at its own first delimiter. If one of the first rows is a header, it gives the
word and score columns. Otherwise they are inferred from each row's content.
"""

import csv
import re
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from wordlace.errors import InputError, quoted
from wordlace.words.scores import MAX_SCORE
from wordlace.words.spelling import MAX_WORD_LENGTH, is_word, join_phrase, normalize
from wordlace.words.wordlist import Skipped

UNSCORED = -1

_WORD_HEADINGS = {"word", "words", "entry", "entries", "answer", "answers", "term", "lemma"}
_SCORE_HEADINGS = {"score", "scores", "rating", "points", "value", "weight", "familiarity"}
# A few title rows may precede the header.
_HEADER_SEARCH_ROWS = 10
# A quoted cell may span lines. This limit stops a stray quote from consuming the whole file.
_MAX_LINES_PER_ROW = 20
_MAX_LINE_LENGTH = 10_000

_COMMENT_PREFIXES = ("#", "//", "sep=")
_COMMENT = re.compile(r"\s(?:#|//)")
_SCORED_ROW = re.compile(r"\s*[^\W\d]+\s*[\t;,|]\s*\d+\s*(?:[\t;,|]|$)")
_FIRST_SEPARATOR = re.compile(r'(?:"[^"]*")*+[^\t;,|]*([\t;,|])')
_OPEN_QUOTE = re.compile(r'[\t;,|]"(?:[^"]|"")*$')
_CLOSING_QUOTE = re.compile(r'(?:[^"]|"")*+"(?:[\t;,|]|$)')
_NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d+)?")
_INTEGER_SCORES = {"": UNSCORED} | {str(score): score for score in range(MAX_SCORE + 1)}


class Parsed(NamedTuple):
    """A file's words with their scores, which may be UNSCORED, its skipped lines and warnings."""

    scores: dict[str, int]
    skipped: list[Skipped]
    warnings: list[str]


class _Header(NamedTuple):
    line: int
    word_column: int
    score_column: int | None


class _BadRowError(Exception):
    """A row has no usable word. The message completes the phrase "skipped 3 lines ..."."""


def parse(
    text: str,
    name: str,
    *,
    keep_accents: bool = False,
    is_table: bool = False,
    has_phrases: bool = False,
) -> Parsed:
    """Parse a word list. A word that appears twice keeps its higher score.

    `is_table` says that a lone "word" at the top is a heading, and not the word WORD.
    """
    lines = text.split("\n")
    header = _find_header(lines, is_table)
    scores: dict[str, int] = {}
    skipped: dict[str, Skipped] = {}
    for number, row in _rows(lines):
        try:
            entry = _read_row(number, row, header, keep_accents, has_phrases)
        except _BadRowError as error:
            reason = str(error)
            previous = skipped.get(reason) or Skipped(name, reason, 0, number, row[:60])
            skipped[reason] = previous._replace(lines=previous.lines + 1)
            continue
        if entry and entry[1] >= scores.get(entry[0], UNSCORED):
            scores[entry[0]] = entry[1]
    return Parsed(scores, list(skipped.values()), list(_warnings(lines, header, scores)))


def _warnings(lines: list[str], header: _Header | None, scores: dict[str, int]) -> Iterator[str]:
    """Yield a warning for each sign that the scores were misread."""
    if header and header.score_column is None:
        below = lines[header.line : header.line + _HEADER_SEARCH_ROWS]
        if any(_NUMBER.fullmatch(cell) for row in below for cell in _split_cells(row)):
            yield "its numbers are not used, since no column is headed 'score'"
    if 0 <= max(scores.values(), default=UNSCORED) <= 1:
        yield f"every score rounds to 0 or 1, but scores run from 0 to {MAX_SCORE}"


def word_in(line: str) -> str:
    """The word or joined phrase on one line of a list without a header, or "" if it has none."""
    try:
        entry = _read_row(1, line, None, keep_accents=True, has_phrases=True)
    except _BadRowError:
        return ""
    return entry[0] if entry else ""


def require_words(parsed: Parsed, name: str) -> None:
    """Raise InputError if a list has no words, naming the most common reason for skipping."""
    if parsed.scores:
        return
    remedy = "Give one word a line, WORD;SCORE, or a table with a column headed 'word'."
    if not parsed.skipped:
        raise InputError(f"{name} has no words. {remedy}")
    worst = max(parsed.skipped, key=lambda skipped: skipped.lines)
    raise InputError(
        f"{name} has no usable words, only lines {worst.reason}, such as "
        f"line {worst.first_line}: {quoted(worst.example)}. {remedy}"
    )


def _rows(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Each row that is not blank or a comment, with the number of its first line."""
    numbered = enumerate(lines, start=1)
    for number, line in numbered:
        row = line.strip(" ")[: _MAX_LINE_LENGTH + 1]  # Enough to detect an overlong row.
        if not row or row.startswith(_COMMENT_PREFIXES):
            continue
        if '"' in row and len(row) <= _MAX_LINE_LENGTH and _OPEN_QUOTE.search(row):
            nearby = lines[number : number + _MAX_LINES_PER_ROW]
            following = takewhile(lambda text: not _SCORED_ROW.match(text), nearby)
            extra = next(
                (i for i, text in enumerate(following, 1) if _CLOSING_QUOTE.match(text)), 0
            )
            row = " ".join([row, *(text for _, text in islice(numbered, extra))])
        yield number, row


def _split_cells(row: str) -> list[str]:
    """Split a row into cells. The first delimiter in the row is used throughout it."""
    if len(row) > _MAX_LINE_LENGTH:
        return [row]
    if row.lstrip().startswith(_COMMENT_PREFIXES):
        return []
    if "#" in row or "//" in row:
        row = _without_comment(row)
    separator = _FIRST_SEPARATOR.match(row.lstrip()) or _FIRST_SEPARATOR.match(row)
    if '"' in row:
        delimiter = separator[1] if separator else ","
        cells = next(csv.reader([row], delimiter=delimiter, skipinitialspace=True))
    elif separator:
        cells = row.split(separator[1])
    else:
        cells = row.split()
        if len(cells) != 2 or not _NUMBER.fullmatch(cells[1]):
            cells = [row]
    return [cell.strip() for cell in cells]


def _without_comment(row: str) -> str:
    """Strip a comment that follows the word or a number. Any other # is part of a cell."""
    for mark in _COMMENT.finditer(row):
        before = row[: mark.start()].rstrip()
        if before[-1:].isdigit() or not _FIRST_SEPARATOR.match(before):
            return before
    return row


def _find_header(lines: list[str], is_table: bool) -> _Header | None:
    for index, (number, row) in enumerate(islice(_rows(lines), _HEADER_SEARCH_ROWS)):
        cells = [cell.lower() for cell in _split_cells(row)]
        if numbers := [_parse_number(cell) for cell in cells if _NUMBER.fullmatch(cell)]:
            if min(numbers) <= MAX_SCORE:
                break
            continue  # A title may hold a year, or the number of words.
        word = next((i for i, cell in enumerate(cells) if cell in _WORD_HEADINGS), None)
        score = next((i for i, cell in enumerate(cells) if i != word and _names_score(cell)), None)
        others = [cell for i, cell in enumerate(cells) if cell and i != word]
        if word is not None and (others or (is_table and index == 0)):
            return _Header(number, word, score)
    return None


def _names_score(cell: str) -> bool:
    return not _SCORE_HEADINGS.isdisjoint(re.split(r"[\W_]+", cell))


def _read_row(
    number: int, row: str, header: _Header | None, keep_accents: bool, has_phrases: bool = False
) -> tuple[str, int] | None:
    if header is None:  # Most lists are WORD or WORD;SCORE throughout, so they get a fast path.
        text, _, score_text = row.partition(";")
        score = _INTEGER_SCORES.get(score_text)
        if score is not None and text.isascii() and text.isalpha() and len(text) <= MAX_WORD_LENGTH:
            return text.upper(), score
    cells = _split_cells(row)
    if not any(cells) or (header and number == header.line):
        return None
    if header and number < header.line:
        raise _BadRowError("above the header")
    text, score_text = _fields_by_header(cells, header) if header else _fields_by_content(cells)
    text = join_phrase(text) if has_phrases else text
    if len(text) > _MAX_LINE_LENGTH or len(word := normalize(text, keep_accents)) > MAX_WORD_LENGTH:
        raise _BadRowError(f"with more than {MAX_WORD_LENGTH} characters for a word")
    if not is_word(word):
        raise _BadRowError("with more than letters in the word" if word else "with no word")
    return word, _parse_score(score_text)


def _fields_by_header(cells: list[str], header: _Header) -> tuple[str, str]:
    by_column: dict[int | None, str] = dict(enumerate(cells))
    return by_column.get(header.word_column, ""), by_column.get(header.score_column, "")


def _fields_by_content(cells: list[str]) -> tuple[str, str]:
    """Take the first non-numeric cell as the word, and the next number as its score."""
    filled = [cell for cell in cells if cell]
    index = next((i for i, cell in enumerate(filled) if not _NUMBER.fullmatch(cell)), 0)
    word, *after = filled[index:]
    if index and not after:
        raise _BadRowError("with a number first, which may be a rank or a score (add a header)")
    return word, next(filter(_NUMBER.fullmatch, after), after[0] if after else "")


def _parse_score(score_text: str) -> int:
    if not score_text:
        return UNSCORED
    if not _NUMBER.fullmatch(score_text):
        raise _BadRowError("with a score that is not a number")
    score = _parse_number(score_text)
    if not 0 <= score <= MAX_SCORE:
        raise _BadRowError(f"with a score outside 0 to {MAX_SCORE}")
    return int(score + 0.5)


def _parse_number(number: str) -> float:
    return float(number.replace(",", "."))
