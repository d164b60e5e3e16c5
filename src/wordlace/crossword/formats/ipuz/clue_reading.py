"""Reads ipuz clues, and finds the slots that each one is for.

Programs link entries in different ways: Crossword Compiler with "continued", Exolve with a list as
the "number", Crossword Nexus with "cells" that run on, and others with "numbers" or with "1/5".
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from wordlace.crossword.formats.file_clues import FileClue, is_cross_reference
from wordlace.crossword.formats.html_text import parse_html
from wordlace.crossword.formats.ipuz.document import Document
from wordlace.crossword.formats.slot_index import SlotIndex
from wordlace.crossword.formats.source import Source
from wordlace.crossword.grid import MAX_SIDE, Position
from wordlace.crossword.markup import Run
from wordlace.crossword.slots import HEADINGS, in_direction
from wordlace.errors import quoted

_DIRECTIONS = {heading.lower(): direction for direction, heading in HEADINGS.items()}
# A number with an optional direction, as in "3", "3d" or "3-Down", or else any other label.
_REFERENCE = re.compile(r"(?i)(\d+)(?:[\s-]?(across|down|ac|dn|a|d))?\b|(?!and\b)\b([^-,/&+;\s]+)")
_DROPPED = ("explanation", "hints", "image")
_MAX_CLUES = 2 * MAX_SIDE**2  # One in each direction for every cell of the largest grid.


class Reference(NamedTuple):
    """The label of an entry's first cell, and its direction: "A", "D" or, if not stated, ""."""

    label: str
    direction: str


class IpuzClue(NamedTuple):
    """A clue as its list has it. `references` are its own entry and any that it runs on into."""

    heading: str
    references: list[Reference]
    cells: list[Position]
    runs: list[Run]
    enumeration: str

    @property
    def direction(self) -> str:
        """It is "A" or "D" for the lists of across and down clues, and "" for any other."""
        return _direction(self.heading)

    @property
    def label(self) -> str:
        """The label of its own entry, or "" if it gives none."""
        return self.references[0].label if self.references else ""


def list_clues(document: Document) -> list[IpuzClue]:
    """The clues of all the lists, in order."""
    lists = document.fields.get("clues") or {}
    if not isinstance(lists, dict):
        raise document.malformed("clues")
    listed: list[IpuzClue] = []
    dropped: set[str] = set()
    for heading, clues in lists.items():
        if clues in (None, "]"):  # Crossword Compiler writes "]" for an empty list.
            continue
        if not isinstance(clues, list):
            raise document.malformed("clues")
        if len(listed) + len(clues) > _MAX_CLUES:
            raise document.source.error(f"it has more than {_MAX_CLUES:,} clues. Check the path.")
        for parts in (_parts(clue, document) for clue in clues):
            dropped.update(name for name in _DROPPED if parts.get(name))
            runs = parse_html(document.string(parts.get("clue"), "clues"), document.source.warn)
            lengths = document.string(parts.get("enumeration"), "clues")
            references, cells = _references(parts, document), _cells(parts, document)
            listed.append(IpuzClue(heading, references, cells, runs, lengths))
    document.source.warn_dropped(f"clue {name}" for name in sorted(dropped))
    return listed


def place_clues(
    listed: Sequence[IpuzClue], slot_index: SlotIndex, source: Source
) -> list[FileClue]:
    """The clues with the names of their slots."""
    found = list(_own_slots(listed, slot_index, source))
    clued = {
        names[0]
        for clue, names in zip(listed, found, strict=True)
        if names and clue.runs and not is_cross_reference(clue.runs)
    }
    clues = []
    for clue, names in zip(listed, found, strict=True):
        if len(names) == 1 and len(clue.references) > 1:
            rest = _further_slots(clue.references[1:], names[0], clued, slot_index)
            if not rest:
                source.warn("links to entries that its grid does not have were left out")
            names += rest
        clues.append(FileClue(names, clue.runs, clue.enumeration))
    if all(clue.cells for clue in listed):
        slot_index.warn_of_other_slots(name for clue in clues for name in clue.slots)
    return clues


def check_words(document: Document, slot_index: SlotIndex) -> None:
    """Refuse entries that are not slots in "words", where Crossword Nexus may list their cells."""
    for group in _as_list(document.fields.get("words")):
        for word in _as_list(group):
            if isinstance(word, dict):
                slot_index.along(_shifted(_cells(word, document), 1))


def _direction(heading: str) -> str:
    return _DIRECTIONS.get(heading.partition(":")[0].strip().lower(), "")


def _parts(clue: object, document: Document) -> dict[str, Any]:
    match clue:
        case str():
            return {"clue": clue}
        case [number, text]:
            return {"number": number, "clue": text}
        case dict():
            return clue
    raise document.malformed("clues")


def _as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _references(parts: dict[str, Any], document: Document) -> list[Reference]:
    def parse(value: object) -> list[Reference]:
        if isinstance(value, dict):
            direction = _direction(document.string(value.get("direction"), "clues"))
            return [Reference(document.string(value.get("number"), "clues"), direction)]
        found = _REFERENCE.findall(document.string(value, "clues"))
        return [Reference(number or other, way[:1].upper()) for number, way, other in found]

    numbers = _as_list(parts.get("numbers") or parts.get("number"))
    references = [each for number in numbers for each in parse(number)]
    if parts.get("cells") and len(numbers) == 1:  # "2-3" may then name the entry's two ends.
        references = references[:1]
    if continued := _as_list(parts.get("continued")):
        own = references[:1] or [Reference("", "")]
        return own + [each for number in continued for each in parse(number)]
    # Exolve gives the directions only in the label, as in "1, 3d".
    shown = parse(parts.get("label")) if len(references) > 1 else []
    is_same = [each.label for each in shown] == [each.label for each in references]
    return shown if is_same and not any(each.direction for each in references) else references


def _cells(parts: dict[str, Any], document: Document) -> list[Position]:
    def position(cell: object) -> Position:
        match cell:
            case [int(column), int(row)]:
                return row, column
        raise document.malformed("clues")

    return list(map(position, _as_list(parts.get("cells") or None)))


def _own_slots(
    listed: Sequence[IpuzClue], slot_index: SlotIndex, source: Source
) -> Iterator[tuple[str, ...]]:
    """For each clue, the slots that its cells, its number or else its place in the list gives."""
    origin = _origin(listed, slot_index)
    in_order = {way: in_direction(slot_index.grid.slots, way) for way in HEADINGS}
    totals = Counter(clue.heading for clue in listed)
    seen: Counter[str] = Counter()
    for clue in listed:
        if clue.cells:
            names = slot_index.along(_shifted(clue.cells, origin))
            slot_index.check_number(clue.label, names)
            yield names
        elif not clue.direction:
            raise source.unsupported(f"clues headed {quoted(clue.heading)}")
        elif clue.label:
            name = slot_index.clued_at(clue.label, clue.direction)
            yield (name,) if name else ()
        else:
            slots = in_order[clue.direction]
            yield (slots[seen[clue.heading]].name,) if totals[clue.heading] == len(slots) else ()
        seen[clue.heading] += 1


def _origin(listed: Sequence[IpuzClue], slot_index: SlotIndex) -> int:
    """Whether the clues count cells from 1 or from 0. Programs differ, so take the better fit."""

    def fit(origin: int) -> int:
        entries = [(_shifted(clue.cells, origin), clue.label) for clue in listed if clue.cells]
        return sum(
            bool(slot_index.split(cells)) + slot_index.is_labelled(cells[0], label)
            for cells, label in entries
        )

    return 0 if any(0 in at for clue in listed for at in clue.cells) else max((1, 0), key=fit)


def _shifted(cells: Sequence[Position], origin: int) -> list[Position]:
    return [(row - origin, column - origin) for row, column in cells]


def _further_slots(
    references: Sequence[Reference], first: str, clued: set[str], slot_index: SlotIndex
) -> tuple[str, ...]:
    """The slots that an answer runs on into, or () if the grid lacks one.

    A bare number that starts two slots means the one with no clue of its own or, failing that,
    the one in the direction of the first.
    """
    names = {first: None}
    for label, direction in references:
        starting = (slot_index.starting_at(label, way) for way in direction or HEADINGS)
        choices = [name for name in starting if name and name not in names]
        if not choices:
            return ()
        names[min(choices, key=lambda name: (name in clued, name[-1] != first[-1]))] = None
    return tuple(names)[1:]
