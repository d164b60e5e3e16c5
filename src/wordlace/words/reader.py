"""Parses the text of a word list: one word per line, WORD;SCORE, or a delimited table.

A header gives the word and score columns. Without one, they are inferred from each row's content.
"""

import contextlib
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from wordlace.errors import InputError, quoted
from wordlace.files.rows import Row, split_line
from wordlace.files.tables import COMMENT_MARKS, Table
from wordlace.words.hunspell import refuse_hunspell
from wordlace.words.scores import MAX_SCORE
from wordlace.words.spelling import MAX_WORD_LENGTH, is_word, join_phrase, normalize
from wordlace.words.wordlist import Skipped

UNSCORED = -1

_REQUIRED = {"word": ("word", "entry", "entries", "answer", "term", "lemma")}
_OPTIONAL = {"score": ("score", "rating", "points", "value", "weight", "familiarity")}
_SAMPLE_ROWS = 10
_MAX_CELL_LENGTH = 10_000

_COMMENT = re.compile(r"\s(?:#|//)")
_NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d+)?")
_INTEGER_SCORES = {"": UNSCORED} | {str(score): score for score in range(MAX_SCORE + 1)}
# All that the first edition removed from a phrase. It skipped an entry with other punctuation.
_FIRST_EDITION_PUNCTUATION = str.maketrans("", "", " \u00a0-\u2013'\u2019.,!?")


class Parsed(NamedTuple):
    """A file's words with their scores, which may be UNSCORED, its skipped lines and warnings."""

    scores: dict[str, int]
    skipped: list[Skipped]
    warnings: list[str]


class _Layout(NamedTuple):
    """A list's columns, which are empty without a header, and how its entries become words."""

    columns: dict[str, int]
    keep_accents: bool | str
    join: Callable[[str], str]


class _BadRowError(Exception):
    """A row has no usable word. The message completes the phrase "skipped 3 lines ..."."""


def parse(
    text: str,
    name: str,
    *,
    keep_accents: bool | str = False,
    is_table: bool = False,
    has_phrases: bool = False,
    may_have_title: bool = False,
    first_edition: bool = False,
) -> Parsed:
    """Parse a word list. A word that appears twice keeps its higher score.

    `is_table` says that a lone "word" at the top is a heading, and not the word WORD.
    `may_have_title` lets a line with no score, above lines that all have one, be a title.
    `first_edition` reads phrases as the first release did, for its checkpoints.
    Raises InputError for a Hunspell dictionary.
    """
    refuse_hunspell(text, name)
    table = _read_table(text, is_table)
    if may_have_title and not first_edition:
        table.skip_titles(lambda row: any(map(_NUMBER.fullmatch, _tidy(row.cells, {})[1:])))
    join = _join_as_first_edition if first_edition else join_phrase
    layout = _Layout(table.columns, keep_accents, join if has_phrases else str)
    scores: dict[str, int] = {}
    skipped: dict[str, Skipped] = {}

    def skip(row: Row, reason: str) -> None:
        previous = skipped.get(reason) or Skipped(name, reason, 0, row.line, row.text.strip()[:60])
        skipped[reason] = previous._replace(lines=previous.lines + 1)

    for row in table.titles:
        skip(row, "above the header" if table.header else "with no score, taken for a title")
    word_column = table.columns.get("word", 0)
    score_column = table.columns.get("score") if table.header else 1
    width = len(table.header.cells) if table.header else 2
    for row in table:
        # Most rows are a plain word and perhaps a whole score, so they get a fast path.
        cells, score = row.cells, None
        if (length := len(cells)) == width:
            word = cells[word_column]
            score = UNSCORED if score_column is None else _INTEGER_SCORES.get(cells[score_column])
        elif length == 1 and not word_column:
            word, score = cells[0], UNSCORED
        if score is not None and word.isascii() and word.isalpha() and len(word) <= MAX_WORD_LENGTH:
            word = word.upper()
        else:
            try:
                word, score = _read_row(row, layout, first_edition)
            except _BadRowError as error:
                skip(row, str(error))
                continue
        if word and scores.setdefault(word, score) < score:
            scores[word] = score
    return Parsed(scores, list(skipped.values()), list(_warnings(table, scores)))


def word_in(line: str) -> str:
    """The word or joined phrase on one line of a list without a header, or "" if it has none."""
    for separator in (None, ";"):
        with contextlib.suppress(_BadRowError):
            return _read_cells(split_line(line, separator), _Layout({}, True, join_phrase))[0]
    return ""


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


def _read_table(text: str, is_table: bool) -> Table:
    def has_score(cells: list[str]) -> bool:  # A title may hold a year, or the number of words.
        return any(_NUMBER.fullmatch(cell) and _parse_number(cell) <= MAX_SCORE for cell in cells)

    def may_be_header(position: int, cells: list[str]) -> bool:
        is_lone = sum(map(bool, cells)) == 1
        return is_table and position == 0 if is_lone else not any(map(_NUMBER.fullmatch, cells))

    return Table(
        text, _REQUIRED, _OPTIONAL, has_prose=False, is_data=has_score, may_be_header=may_be_header
    )


def _warnings(table: Table, scores: dict[str, int]) -> Iterator[str]:
    """Yield a warning for each sign that the rows or the scores were misread."""
    yield from table.warnings
    if table.header and "score" not in table.columns:
        sample = islice(table, _SAMPLE_ROWS)
        if any(_NUMBER.fullmatch(cell) for row in sample for cell in _tidy(row.cells, {})):
            yield "its numbers are not used, since no column is headed 'score'"
    if 0 <= max(scores.values(), default=UNSCORED) <= 1:
        yield f"every score rounds to 0 or 1, but scores run from 0 to {MAX_SCORE}"


def _read_row(row: Row, layout: _Layout, first_edition: bool) -> tuple[str, int]:
    """A row's word and score. The word is empty if the row is only a comment."""
    if first_edition and '"' not in row.text:  # It split each line at its own first separator.
        return _read_cells(split_line(row.text), layout)
    try:
        return _read_cells(row.cells, layout)
    except _BadRowError:
        # Lists get joined and added to, so a line may be a word and a score in another style.
        with contextlib.suppress(_BadRowError):
            word, score = _read_cells(split_line(row.text), layout)
            if not layout.columns or (len(row.cells) == 1 and score != UNSCORED):
                return word, score
        raise


def _read_cells(cells: list[str], layout: _Layout) -> tuple[str, int]:
    columns, keep_accents, join = layout
    cells = _tidy(cells, columns)
    if not any(cells):
        return "", UNSCORED
    text, score_text = _fields_by_header(cells, columns) if columns else _fields_by_content(cells)
    if text.startswith(COMMENT_MARKS):
        if any(cell != text for cell in cells if cell):
            raise _BadRowError("with a comment in place of the word")
        return "", UNSCORED
    word = normalize(join(text), keep_accents) if len(text) <= _MAX_CELL_LENGTH else text
    if len(word) > MAX_WORD_LENGTH:
        raise _BadRowError(f"with more than {MAX_WORD_LENGTH} characters for a word")
    if not is_word(word):
        raise _BadRowError("with more than letters in the word" if word else "with no word")
    return word, _parse_score(score_text)


def _tidy(cells: list[str], columns: dict[str, int]) -> list[str]:
    """Remove a comment after the word or the score, and split "cat 60" into those two."""
    for index, cell in enumerate(cells):
        if ("#" in cell or "//" in cell) and (mark := _COMMENT.search(cell)):
            before = cell[: mark.start()].rstrip()
            is_word_or_score = not any(cells[:index]) or _NUMBER.fullmatch(before)
            if index in columns.values() if columns else is_word_or_score:
                cells = [*cells[:index], before]
                break
    if len(cells) == 1 and len(parts := cells[0].split()) == 2 and _NUMBER.fullmatch(parts[1]):
        return parts
    return cells


def _join_as_first_edition(text: str) -> str:
    return text.translate(_FIRST_EDITION_PUNCTUATION)


def _fields_by_header(cells: list[str], columns: dict[str, int]) -> tuple[str, str]:
    by_column: dict[int | None, str] = dict(enumerate(cells))
    return by_column.get(columns["word"], ""), by_column.get(columns.get("score"), "")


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
