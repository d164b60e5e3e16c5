"""The Clues section of an .xd file: lines such as `A1. Clue ~ ANSWER`, and `A1 ^Key: value`.

The format has no links or enumerations, but allows any metadata on a clue, so `^Continues` and
`^Enumeration` hold them. Other programs show "See 1", and the enumeration in the clue's text.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from wordlace.crossword.clue_list import clue_list
from wordlace.crossword.enumerations import enumeration_of
from wordlace.crossword.formats.answers import spells, warn_of_misfits
from wordlace.crossword.formats.file_clues import FileClue, with_clues
from wordlace.crossword.formats.html_text import stripped
from wordlace.crossword.formats.source import Source
from wordlace.crossword.formats.xd.markup import format_xdown, parse_xdown
from wordlace.crossword.formats.xd.sections import Line
from wordlace.crossword.grid import MAX_SIDE, Grid, Position
from wordlace.crossword.markup import format_markup
from wordlace.crossword.puzzle import Crossword
from wordlace.errors import quoted

_CLUE = re.compile(r"([A-Za-z]?)(\d{1,9})(?:\.|( \^))(.*)")
_TILDE = re.compile(r"(?<=\s)~(?=\s|$)")
_ALTERNATIVE = re.compile(r"alt\d*")
_MAX_ANSWERS = 16
_MAX_CLUES = MAX_SIDE**2  # A cell is in two entries at most, and an entry has two cells at least.


class ClueLine(NamedTuple):
    """A clue's line, and the lines of metadata after it."""

    name: str
    """Its slot's name, or only a number if it is for both directions."""
    parts: list[str]
    """The pieces between its tildes. One that is not the last may be more clue, or an answer."""
    metadata: dict[str, str]


class Dialect(NamedTuple):
    """How a file writes what the versions of the format disagree on."""

    has_headings: bool
    backslash: str
    """What a backslash in a clue stands for."""
    word_break: str
    """The character between the words of an answer, if the file has named one."""


def parse_clue_lines(lines: list[Line], source: Source) -> list[ClueLine]:
    """The clues of a section, each with its metadata."""
    clues = []
    metadata: dict[str, dict[str, str]] = {}
    for at, text in (line for line in lines if line[1]):
        parts = _CLUE.fullmatch(text.strip())
        if not parts:
            raise source.error(f"{quoted(text)} is not a clue. Write A1. Clue ~ ANSWER.", at)
        group, number, is_metadata, rest = parts.groups()
        name = f"{int(number)}{group.upper()}"
        if is_metadata:
            key, _, value = map(str.strip, rest.partition(":"))
            metadata.setdefault(name, {})[key.lower()] = value
        else:
            clues.append(ClueLine(name, _TILDE.split(rest), metadata.setdefault(name, {})))
    if len(clues) > _MAX_CLUES:
        raise source.error(f"it has more than {_MAX_CLUES:,} clues, too many for a crossword.")
    return clues


def count_fitting(clues: list[ClueLine], grid: Grid, dialect: Dialect) -> int:
    """The number of clues that have a slot in the grid, and whose answer, if any, it spells."""
    return sum(
        bool(cells) and (not answers or any(spells(answer, grid, cells) for answer in answers))
        for _, _, answers, cells in _entries(clues, grid, dialect)
    )


def with_answers(
    grid: Grid, clues: list[ClueLine], stars: set[Position], dialect: Dialect, source: Source
) -> Grid:
    """The grid with the further readings that its answers give, and a warning of any misfits.

    The cells in `stars` are Puzzmo's, which take even their first reading from the answers.
    """
    readings: dict[Position, list[str]] = {}
    misfits = []
    fitting = 0
    for _, _, answers, cells in _entries(clues, grid, dialect):
        fits = [bool(cells) and spells(answer, grid, cells) for answer in answers]
        fitting += any(fits)
        for answer, is_spelled in zip(answers, fits, strict=True):
            if any(fits) and len(answer) == len(cells):
                for at, letter in zip(cells, answer, strict=True):
                    if at in stars or not is_spelled:
                        readings.setdefault(at, []).append(source.letters(letter))
            elif not is_spelled:
                misfits.append((answer, len(cells)))
    if sum(len(answer) != length for answer, length in misfits) > max(2, fitting):
        raise source.error(
            "most of its answers do not fit its grid. If it is a barred puzzle, add its bars in a "
            "Design section."
        )
    warn_of_misfits([answer for answer, length in misfits if length], source)
    grid = grid.with_cells(
        {at: grid[at]._replace(letters=readings.get(at, ["*"])[0]) for at in stars}
    )
    others = {at: (*grid.alternatives.get(at, ()), *each) for at, each in readings.items()}
    return replace(grid, alternatives={**grid.alternatives, **others})


def with_clue_lines(
    crossword: Crossword, clues: list[ClueLine], dialect: Dialect, source: Source
) -> Crossword:
    """The crossword with its clues, links and enumerations."""
    names = {slot.name for slot in crossword.grid.slots}
    found = []
    for clue, text, _, _ in _entries(clues, crossword.grid, dialect):
        further = re.findall(r"([AD])(\d{1,9})", clue.metadata.get("continues", "").upper())
        slots = (*_slot_names(clue, names), *(f"{int(number)}{way}" for way, number in further))
        runs = parse_xdown(text, source.warn, dialect.backslash)
        found.append(FileClue(slots, runs, _enumeration(clue, dialect)))
        keys = clue.metadata.keys() - {"continues", "enumeration"}
        if not all(map(_ALTERNATIVE.fullmatch, keys)):
            source.warn("the metadata of its clues was left out")
    crossword = with_clues(crossword, found, source)
    return _without_printed_enumerations(crossword) if crossword.show_enumerations else crossword


def format_clues(crossword: Crossword) -> str:
    """The across clues, a blank line, and the down ones. An empty cell in an answer is "?"."""
    groups: dict[str, list[str]] = {}
    for clue in clue_list(crossword):
        name, *further = (slot.name[-1] + slot.name[:-1] for slot in clue.slots)
        answer = "".join(crossword.grid[at].letters or "?" for at in clue.slots[0].cells)
        lines = groups.setdefault(name[0], [])
        lines.append(
            f"{name}. {format_xdown(clue.printed(crossword.show_enumerations))} ~ {answer}"
        )
        if further:
            lines.append(f"{name} ^Continues: {' '.join(further)}")
        if stated := crossword.enumerations.get(clue.name):
            lines.append(f"{name} ^Enumeration: {' '.join(stated.split())}")
    return "\n\n".join(map("\n".join, groups.values()))


def _entries(
    clues: list[ClueLine], grid: Grid, dialect: Dialect
) -> Iterator[tuple[ClueLine, str, list[str], tuple[Position, ...]]]:
    """Each clue with its text, its answers, and its cells, if the grid has them."""
    slots = {slot.name: slot.cells for slot in grid.slots}
    names = set(slots)
    for clue in clues:
        cells = tuple(at for name in _slot_names(clue, names) for at in slots.get(name, ()))
        parts = list(clue.parts)
        answers = [_answer(parts.pop(), dialect)] if len(parts) > 1 else []
        # In version 3 a clue may have tildes of its own. In version 4 each one starts an answer.
        if len(parts) > 1 and (
            dialect.has_headings
            or any(at in grid.alternatives for at in cells)
            or not spells(answers[0], grid, cells)
        ):
            while len(parts) > 1 and len(answers) < _MAX_ANSWERS:
                answer = _answer(parts[-1], dialect)
                is_word = answer.isupper() and len(answer) == len(cells)
                if not (is_word or (answer.isupper() and spells(answer, grid, cells))):
                    break
                answers.insert(0, answer)
                parts.pop()
        answers += [text for key, text in clue.metadata.items() if _ALTERNATIVE.fullmatch(key)]
        yield clue, "~".join(parts), list(filter(None, answers))[:_MAX_ANSWERS], cells


def _slot_names(clue: ClueLine, names: set[str]) -> list[str]:
    if not clue.name.isdigit():
        return [clue.name]
    return [name for name in (f"{clue.name}A", f"{clue.name}D") if name in names]


def _answer(part: str, dialect: Dialect) -> str:
    """An answer without its word breaks, or a remark after it such as "(5 letters)"."""
    return re.split(r"\s[(\[a-z]", part.strip())[0].strip().replace(dialect.word_break, "")


def _enumeration(clue: ClueLine, dialect: Dialect) -> str:
    if len(clue.parts) > 1 and dialect.word_break and dialect.word_break in clue.parts[-1]:
        return enumeration_of(clue.parts[-1].replace(dialect.word_break, " "))
    return clue.metadata.get("enumeration", "")


def _without_printed_enumerations(crossword: Crossword) -> Crossword:
    """Take off the enumerations that were added to the clues for other programs to show."""
    shortened = {}
    for clue in clue_list(crossword):
        suffix = f" ({clue.enumeration})"
        if clue.runs and clue.runs[-1].text.endswith(suffix):
            last = clue.runs[-1]._replace(text=clue.runs[-1].text.removesuffix(suffix))
            shortened[clue.name] = format_markup(stripped([*clue.runs[:-1], last]))
    return crossword.with_markup(shortened)
