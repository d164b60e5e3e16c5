"""The .xd corpus format (github.com/century-arcade/xd): headers, grid, clues and notes as text.

A cell is one character. Lower-case letters are circled if there is a Special header, and the
Rebus header gives the meaning of any other key.
"""

import re
import string
from collections.abc import Iterator
from itertools import chain, takewhile
from typing import NamedTuple

from wordlace.crossword.cell import without_constraints
from wordlace.crossword.formats.plain_text import STYLES_LOST, one_line
from wordlace.crossword.formats.source import SHADED, Source
from wordlace.crossword.grid import Cell, Grid
from wordlace.crossword.puzzle import Crossword
from wordlace.crossword.slots import HEADINGS, in_direction, number_of
from wordlace.errors import InputError, quoted

Line = tuple[int, str]  # its number in the file, and its text

_MARKS = {"#": Cell("block"), "_": Cell("void"), ".": Cell()}
_HEADER = re.compile(r"([A-Za-z][\w -]*):(.*)")
_HEADING = re.compile(r"## +(\w[\w ]*)")
_CLUE = re.compile(r"([A-Za-z]?)(\d{1,9})(?:\.|( \^))(.*)")
_MARKUP = re.compile(r"\{([/*_-])([^{}]+)\1\}")
_CREDITS = ("title", "author", "copyright")
_KNOWN = (*_CREDITS, "notes", "rebus", "special")


class _Sections(NamedTuple):
    metadata: list[Line]
    grid: list[Line]
    clues: list[Line]
    notes: list[Line]


def read(source: Source) -> Crossword:
    """Read the crossword, whether headings or blank lines separate its sections."""
    sections = _split(source)
    headers = _headers(sections.metadata, source)
    grid = _grid(sections.grid, headers, source)
    clues = _clues(sections.clues, grid, source)
    source.warn_dropped(name for name, value in headers.items() if value and name not in _KNOWN)
    title, author, copyright = (headers.get(name, "") for name in _CREDITS)
    notes = "\n".join([headers.get("notes", ""), *(text for _, text in sections.notes)])
    return Crossword(grid, clues, title, author, copyright, notes)


def write(crossword: Crossword, warnings: list[str]) -> bytes:
    """Write sections separated by blank lines, which readers of every version understand."""
    grid = crossword.grid
    keys = _rebus_keys(grid)
    credits = {name.title(): getattr(crossword, name) for name in _CREDITS}
    if any("\n" in text for text in credits.values()):
        warnings.append(".xd cannot hold line breaks in the title or the credits")
    if any("\\" in clue or _MARKUP.search(clue) for clue in crossword.clues.values()):
        warnings.append(".xd reads \\ in a clue as a line break, and {/this/} as a style")
    notes = crossword.notes
    if _is_clue(notes.partition("\n")[0]):
        warnings.append('.xd would take the notes for clues, so they now start with "Notes:"')
        notes = f"Notes:\n{notes}"
    headers = credits | {
        "Rebus": " ".join(f"{key}={cell.letters or '.'}" for cell, key in keys.items()),
        "Special": "circle" if any(cell.circled for _, cell in grid.items()) else "",
    }
    # An empty title is still written, since a header distinguishes .xd from a text grid.
    lines = [
        f"{name}: {one_line(text)}" for name, text in headers.items() if text or name == "Title"
    ]
    cells = (map(without_constraints, row) for row in grid.rows)
    rows = ["".join(keys.get(cell) or _plain_mark(cell) for cell in row) for row in cells]
    clues = ["\n".join(_clue_lines(crossword, direction)) for direction in HEADINGS]
    parts = ["\n".join(lines), "\n".join(rows), "\n\n".join(filter(None, clues)), notes]
    return ("\n\n\n".join(map(str.rstrip, filter(None, parts))) + "\n").encode()


def _split(source: Source) -> _Sections:
    lines = list(enumerate((line.rstrip() for line in source.text.split("\n")), start=1))
    metadata = list(takewhile(lambda line: not line[1] or _HEADER.match(line[1].strip()), lines))
    rest = lines[len(metadata) :]
    if rest and _HEADING.fullmatch(rest[0][1].strip()):
        return _split_at_headings(metadata, rest, source)
    grid = list(takewhile(lambda line: line[1] and "~" not in line[1].split(), rest))
    rest = rest[len(grid) :]
    # The notes start after two blank lines, unless more clues do.
    for at in range(2, len(rest)):
        if rest[at][1] and not (rest[at - 1][1] or rest[at - 2][1] or _is_clue(rest[at][1])):
            return _Sections(metadata, grid, rest[:at], rest[at:])
    return _Sections(metadata, grid, rest, [])


def _is_clue(text: str) -> bool:
    """Whether a line is meant as a clue. A mistyped one must not pass for the start of notes."""
    return "~" in text.split() or bool(re.match(r"\s*[AD]\d+(\.| \^)", text))


def _split_at_headings(metadata: list[Line], lines: list[Line], source: Source) -> _Sections:
    sections = {"metadata": metadata}
    current = metadata
    for at, text in lines:
        if heading := _HEADING.fullmatch(text.strip()):
            current = sections.setdefault(heading[1].lower(), [])
        else:
            current.append((at, text))
    if any("bar-" in text for _, text in sections.get("design", [])):
        raise source.unsupported("bars")
    source.warn_dropped(name for name in sections if name not in _Sections._fields)
    return _Sections(*(sections.get(name, []) for name in _Sections._fields))


def _headers(lines: list[Line], source: Source) -> dict[str, str]:
    headers = {}
    for at, text in lines:
        if header := _HEADER.fullmatch(text.strip()):
            headers[header[1].strip().lower()] = header[2].strip()
        elif text:
            raise source.error(f"{quoted(text)} is not a header. Write it as Title: text.", at)
    return headers


def _grid(lines: list[Line], headers: dict[str, str], source: Source) -> Grid:
    rows = [(at, text.strip()) for at, text in lines if text]
    if not rows:
        raise source.error("there is no grid. Put it after the headers and two blank lines.")
    width = len(rows[0][1])
    source.check_size(width, len(rows))
    rebuses = _rebuses(headers.get("rebus", ""), source)
    special = headers.get("special", "").lower()
    if special and not special.startswith("circle"):
        source.warn(SHADED)

    def cell(mark: str, at: int) -> Cell:
        if mark in _MARKS and mark not in rebuses:
            return _MARKS[mark]
        letters = source.letters(rebuses.get(mark, mark), at)
        return Cell(letters=letters, circled=bool(special) and mark.islower())

    for at, text in rows:
        if len(text.split()) > 1:
            raise source.error(f"{quoted(text)} is not a header, or a row with no spaces.", at)
        if len(text) != width:
            raise source.error(f"this row is {len(text)} wide. Make it {width}, as the first.", at)
    return source.grid([cell(mark, at) for at, text in rows for mark in text], width)


def _rebuses(header: str, source: Source) -> dict[str, str]:
    pairs = re.sub(r"[,;]\s*(?=\S=)", " ", header).split()
    for pair in pairs:
        if pair[1:2] != "=":
            raise source.error(f"{quoted(pair)} is not a rebus. Write Rebus: 1=HEART 2=CLUB.")
    return {pair[0]: pair[2:] for pair in pairs}


def _clues(lines: list[Line], grid: Grid, source: Source) -> dict[str, str]:
    given = list(_parse_clues(lines, source))
    # The grid cannot show bars, but a barred puzzle's answers do not fit its slots.
    lengths = {name: _length(entry) for name, entry in Crossword(grid).entries.items()}
    fits = [lengths.get(name) == _length(answer) for name, _, answer in given if answer]
    if fits.count(False) > max(2, fits.count(True)):
        raise source.unsupported("answers that do not fit its grid, as in a barred puzzle")
    return source.clues(grid, ((name, clue) for name, clue, _ in given))


def _parse_clues(lines: list[Line], source: Source) -> Iterator[tuple[str, str, str]]:
    """Each clue's slot, text and answer."""
    for at, text in (line for line in lines if line[1]):
        parts = _CLUE.fullmatch(text.strip())
        if not parts:
            raise source.error(f"{quoted(text)} is not a clue. Write A1. Clue ~ ANSWER.", at)
        group, number, is_metadata, rest = parts.groups()
        if is_metadata:
            source.warn("the metadata of its clues was left out")
            continue
        halves = re.fullmatch(r"(.*)\s~\s(.*)", f"{rest} ")
        clue, answer = halves.groups() if halves else (rest, "")
        clue, styles = _MARKUP.subn(r"\2", clue)
        if styles:
            source.warn(STYLES_LOST)
        name = f"{int(number)}{group.upper()}"
        yield name, clue.replace("\\", "\n"), answer.strip()


def _length(answer: str) -> int:
    return len(re.sub(r"[\s|-]", "", answer))


def _clue_lines(crossword: Crossword, direction: str) -> Iterator[str]:
    entries = crossword.entries
    for slot in in_direction(crossword.grid.slots, direction):
        clue = crossword.clues.get(slot.name, "").replace("\n", "\\")
        yield f"{direction}{number_of(slot)}. {clue} ~ {entries[slot.name]}"


def _plain_mark(cell: Cell) -> str:
    """The character that stands for a cell by itself, or "" if it needs a key."""
    if cell.is_wall:
        return "#" if cell.kind == "block" else "_"
    mark = cell.letters.lower() if cell.circled else cell.letters or "."
    is_letter = len(mark) == 1 and mark.isalpha() and mark.upper() == cell.letters
    return mark if mark == "." or (is_letter and mark.islower() == cell.circled) else ""


def _rebus_keys(grid: Grid) -> dict[Cell, str]:
    """A rebus key for each distinct cell that needs one. A circled cell gets a lower-case key."""
    cells = dict.fromkeys(without_constraints(cell) for _, cell in grid.items())
    taken = set(map(_plain_mark, cells))
    symbols = chain("1234567890@$%&+!", map(chr, range(0x2600, 0x2700)))
    lower = chain(string.ascii_lowercase, filter(str.islower, map(chr, range(0x3B1, 0x500))))
    spare = {False: symbols, True: (key for key in lower if key not in taken)}
    keys = {cell: next(spare[cell.circled], "") for cell in cells if not _plain_mark(cell)}
    if not all(keys.values()):
        raise InputError(".xd has too few keys for this many rebuses. Write ipuz instead.")
    return keys
