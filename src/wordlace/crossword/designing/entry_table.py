r"""Reads the words of a puzzle, with any clues, from a table or a typed list.

>>> parse_entries(b"1. cat: It purrs\n2. ice cream - Cold, sweet\n3. dog", "pets.txt").clues
{'cat': 'It purrs', 'ice cream': 'Cold, sweet', 'dog': ''}
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from wordlace.crossword.designing.designer import MAX_ENTRIES
from wordlace.crossword.problem import parse_entry
from wordlace.errors import InputError, quoted
from wordlace.files.reading import AnyPath, display_name, read_bytes
from wordlace.files.rows import SEPARATORS, Row
from wordlace.files.tables import COMMENT_MARKS, Table
from wordlace.files.text import decode
from wordlace.words.spelling import normalize

MAX_BYTES = 2**20

_WORD_HEADINGS = ("word", "answer", "entry", "entries")
# These may as well be the first word of a list, so they are headings only beside one for clues.
_DOUBTFUL_HEADINGS = ("term", "solution", "vocabulary", "vocab", "keyword")
_CLUE_HEADINGS = ("clue", "definition", "hint", "question", "meaning", "description")
_BULLET = re.compile(r"\s*(?:\d{1,3}[.)]\s*|[-*\u2022]\s+)")
_WORD_AND_CLUE = re.compile(
    rf"([^{SEPARATORS}]{{1,200}}?)(?:[:=]|\s-+(?:\s|$)|\s\u2013|\u2014)(.*)"
)
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # Text that was pasted from Markdown has it.
_MAX_HEADING_WORDS = 2
_REMEDY = 'Give one word a line, as "word", "word: clue" or "word,clue".'


class EntryTable(NamedTuple):
    """What a file of words holds."""

    clues: dict[str, str]
    """Each entry as it was typed, in order, with its clue or ""."""
    warnings: list[str]
    """What was skipped or guessed, each with the name of the file."""

    def after(self, typed: Iterable[str], *, keep_accents: bool | str = False) -> "EntryTable":
        """The table with `typed` entries first. One that it already has keeps its clue."""
        texts, warnings = dict[str, str](), self.warnings.copy()
        for text in typed:
            if (entry := _spelled(text, keep_accents)) in texts:
                warnings.append(f"{entry} is given twice, and is used once")
            texts.setdefault(entry, text)
        clues = dict.fromkeys(texts.values(), "")
        for text, clue in self.clues.items():
            clues[texts.get(_spelled(text, keep_accents), text)] = clue
        return EntryTable(clues, warnings)


def read_entries(path: AnyPath, *, keep_accents: bool | str = False) -> EntryTable:
    """Read a file, or standard input for "-", as `parse_entries` does."""
    data = read_bytes(path, MAX_BYTES)
    return parse_entries(data, display_name(path), keep_accents=keep_accents)


def parse_entries(data: bytes, name: str, *, keep_accents: bool | str = False) -> EntryTable:
    """The entries in the bytes of a file. Raises InputError if it has none, or too many.

    An entry that repeats an earlier one is skipped. `keep_accents` is as for a word list.
    """
    if len(data) > MAX_BYTES:
        raise InputError(f"{name} holds more than {MAX_BYTES >> 20} MB, the limit. Trim it.")
    warnings: list[str] = []
    notes: list[str] = []
    table = _table_of(decode(data, name, warnings, MAX_BYTES))
    rows = list(islice(table, 2 * MAX_ENTRIES))
    clues, lines = {}, dict[str, int]()
    for line, text, clue in _words_and_clues(table, rows, notes):
        try:
            entry = _spelled(text, keep_accents)
        except InputError:
            fault = f"{quoted(text)} is not a word of letters" if text else "it has no word"
            notes.append(f"line {line} is skipped: {fault}")
            continue
        if entry in lines:
            notes.append(f"line {line} is skipped: {entry} is already on line {lines[entry]}")
        else:
            clues[text], lines[entry] = " ".join(clue.split()), line
    if len(clues) > MAX_ENTRIES or len(rows) == 2 * MAX_ENTRIES:
        raise InputError(f"{name} has more than {MAX_ENTRIES} entries, the limit. Split it.")
    if not clues:
        raise InputError(f"{name} has no words{f' ({notes[0]})' if notes else ''}. {_REMEDY}")
    return EntryTable(clues, warnings + [f"{name}: {note}" for note in table.warnings + notes])


def _spelled(text: str, keep_accents: bool | str) -> str:
    return normalize(parse_entry(text), keep_accents)


def _table_of(text: str) -> Table:
    """The table in `text`. Lines such as "word: clue" are first made into one, line for line."""
    text = _CODE_FENCE.sub("", text)
    table = _with_headings(text)
    if table.header and len(table.header.cells) > 1:
        return table
    lines = [_without_bullet(line) for line in text.split("\n")]
    content = [line for line in lines if line.strip() and not _is_comment(line)]
    typed = [line for line in content if _WORD_AND_CLUE.match(line)]
    split = [line for line in content if not set(line).isdisjoint(SEPARATORS)]
    if len(typed) > sum(not _WORD_AND_CLUE.match(line) for line in split):
        lines = [line if _is_comment(line) else _as_tab_separated(line) for line in lines]
    return _with_headings("\n".join(lines))


def _with_headings(text: str) -> Table:
    has_rows = "\n" in text.strip()

    def may_be_header(position: int, cells: list[str]) -> bool:
        words = [re.findall(r"\w+", cell.lower()) for cell in cells]
        names = {each[0].removesuffix("s") for each in words if each}
        is_brief = all(len(each) <= _MAX_HEADING_WORDS for each in words)
        is_first = position == 0 and has_rows and is_brief and not names.isdisjoint(_WORD_HEADINGS)
        return is_first or (len(cells) > 1 and not names.isdisjoint(_CLUE_HEADINGS))

    required = {"word": _WORD_HEADINGS + _DOUBTFUL_HEADINGS}
    return Table(text, required, {"clue": _CLUE_HEADINGS}, may_be_header=may_be_header)


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith(COMMENT_MARKS)


def _without_bullet(line: str) -> str:
    return line[bullet.end() :] if (bullet := _BULLET.match(line)) else line


def _as_tab_separated(line: str) -> str:
    pair = _WORD_AND_CLUE.match(line)
    word, clue = pair.groups() if pair else (line, "")
    return "\t".join('"' + cell.strip().replace('"', '""') + '"' for cell in (word, clue))


def _words_and_clues(
    table: Table, rows: list[Row], notes: list[str]
) -> Iterator[tuple[int, str, str]]:
    """Each row's line, word and clue. Guesses about the layout are added to `notes`."""
    if table.header:
        word, width = table.columns["word"], len(table.header.cells)
        clue = table.columns.get("clue", word + 1 if word + 1 < width or not word else word - 1)
        if "clue" not in table.columns:
            notes.append(f"line {table.header.line} is taken as a heading, and not as a word")
    elif len(rows) == 1 and len(cells := rows[0].cells) > 2 and _mean_words(cells) <= 2:
        yield from ((rows[0].line, cell, "") for cell in cells if cell)  # "cat, dog, sea lion"
        return
    else:
        rows = _without_title(rows, notes)
        word, clue = _guess_columns(rows, notes)
        width = min((len(row.cells) for row in rows if len(row.cells) > clue), default=0)
    for row in rows:
        # If the clue is the last column, cells past it are its own unquoted commas.
        has_more = width == clue + 1 and any(row.cells[width:])
        text = row.text.split(table.separator, clue)[-1] if has_more else row.cell(clue)
        yield row.line, row.cell(word), text


def _without_title(rows: list[Row], notes: list[str]) -> list[Row]:
    """The rows, less a first one that is alone above rows that all have clues."""
    counts = [sum(map(bool, row.cells)) for row in rows]
    if len(rows) > 2 and counts[0] == 1 < min(counts[1:]):
        notes.append(f"line {rows[0].line} is taken as a title, and not as a word")
        return rows[1:]
    return rows


def _guess_columns(rows: list[Row], notes: list[str]) -> tuple[int, int]:
    """The columns of words and of clues: the first two with letters, the wordier one for clues."""
    lettered = {i for row in rows for i, x in enumerate(row.cells) if any(map(str.isalpha, x))}
    first = min(lettered, default=0)
    second = min(lettered - {first}, default=first + 1)
    left, right = (_mean_words([row.cell(column) for row in rows]) for column in (first, second))
    if 0 < right < 2 < left:
        notes.append("the clues seem to come first. To be sure, head the columns Word and Clue")
        return second, first
    return first, second


def _mean_words(cells: list[str]) -> float:
    counts = [len(cell.split()) for cell in cells if cell]
    return sum(counts) / max(1, len(counts))
