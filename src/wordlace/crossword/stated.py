"""A problem stated directly, by its slots' lengths and where they cross."""

import re

from wordlace.crossword.formats.text import parse_grid
from wordlace.crossword.problem import Problem
from wordlace.errors import InputError, quoted
from wordlace.words.spelling import MAX_WORD_LENGTH

MAX_SLOTS = 5000

_EXAMPLE = '{"slots": {"W0": 4, "W1": "c.."}, "crossings": ["W0[2] = W1[1]"]}'
_NAME = re.compile(r"\w{1,40}")
_LENGTH = re.compile(r"\s*(\d{1,9})(?:\.0)?\s*")
_PLACE = re.compile(r"\s*(\w+)\s*\[\s*(\d{1,3})\s*\]\s*")

Place = tuple[str, int]


def from_json(value: object) -> Problem:
    """The problem in a parsed JSON object."""
    if not isinstance(value, dict) or not isinstance(crossings := value.get("crossings", []), list):
        raise InputError(f"a problem looks like {_EXAMPLE}.")
    if unknown := value.keys() - {"slots", "crossings", "version"}:
        raise InputError(f"a problem has no {quoted(min(unknown))}. It looks like {_EXAMPLE}.")
    if value.get("version", 1) != 1:
        raise InputError("this problem is of a later version than 1. Upgrade wordlace to read it.")
    patterns = _patterns(value.get("slots"))
    leader = {(name, at): (name, at) for name, own in patterns.items() for at in range(len(own))}

    def find(place: Place) -> Place:
        while leader[place] != place:
            leader[place] = leader[leader[place]]
            place = leader[place]
        return place

    for crossing in crossings:
        first, *others = _places(crossing, patterns)
        for other in others:
            leader[find(other)] = find(first)
    numbers = {root: number for number, root in enumerate(dict.fromkeys(map(find, list(leader))))}
    cells = [""] * len(numbers)
    for name, at in leader:
        cell, letters = numbers[find((name, at))], patterns[name][at]
        if not letters:
            continue
        common = "".join(letter for letter in cells[cell] or letters if letter in letters)
        if not common:
            raise InputError(
                f"{name}[{at}] is {letters}, but crosses a place that is {cells[cell]}."
            )
        cells[cell] = common
    slots = {
        name: tuple(numbers[find((name, at))] for at in range(len(own)))
        for name, own in patterns.items()
    }
    return Problem(cells=tuple(cells), slots=slots)


def _patterns(slots: object) -> dict[str, list[str]]:
    """The letters that each slot allows at each place."""
    if isinstance(slots, list):
        slots = {f"W{number}": slot for number, slot in enumerate(slots)}
    if not isinstance(slots, dict) or not 0 < len(slots) <= MAX_SLOTS:
        raise InputError(f'a problem needs from 1 to {MAX_SLOTS:,} "slots", as in {_EXAMPLE}.')
    patterns = {}
    for name, slot in slots.items():
        if not isinstance(name, str) or not _NAME.fullmatch(name):
            raise InputError(f"a slot's name is letters and digits, not {quoted(name)}.")
        if length := _LENGTH.fullmatch(str(slot)):  # Some programs write 4 as 4.0, or as "4".
            if 0 < int(length[1]) <= MAX_WORD_LENGTH:
                patterns[name] = [""] * int(length[1])
        elif isinstance(slot, str):
            rows = parse_grid(slot, f"the slot {name}", keep_accents=True).rows
            if len(rows) == 1 and all(c.kind == "open" and len(c.letters) < 2 for c in rows[0]):
                patterns[name] = [cell.letters or cell.allowed for cell in rows[0]]
        if name not in patterns:
            raise InputError(
                f'the slot {name} needs a length up to {MAX_WORD_LENGTH}, or a pattern like "c..".'
            )
    return patterns


def _places(crossing: object, patterns: dict[str, list[str]]) -> list[Place]:
    matches = [_PLACE.fullmatch(side) for side in re.split("==?", str(crossing))]
    places = [(match[1], int(match[2])) for match in matches if match]
    if len(places) < max(2, len(matches)):
        raise InputError(f'{quoted(crossing)} is not a crossing. Write it like "W0[2] = W1[3]".')
    for name, at in places:
        if at >= len(patterns.get(name, ())):
            raise InputError(f"there is no {name}[{at}]. Places in a slot are counted from 0.")
    return places
