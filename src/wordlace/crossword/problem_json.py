"""Parses a problem that JSON gives by its slots' lengths and their crossings, with no grid.

A crossing says that positions in different slots are one cell. Union-find, with path halving,
merges the positions, and each resulting set becomes a cell of the problem.
"""

import re

from wordlace.crossword.notation.context import ParseContext
from wordlace.crossword.notation.text import parse_text
from wordlace.errors import InputError, quoted
from wordlace.words.spelling import MAX_WORD_LENGTH

MAX_SLOTS = 5000

_EXAMPLE = '{"slots": {"W0": 4, "W1": "c.."}, "crossings": ["W0[2] = W1[1]"]}'
_NAME = re.compile(r"\w{1,40}")
_LENGTH = re.compile(r"\s*(\d{1,9})(?:\.0)?\s*")
_POSITION = re.compile(r"\s*(\w+)\s*\[\s*(\d{1,3})\s*\]\s*")

SlotPosition = tuple[str, int]  # a slot's name, and an index in it


def cells_and_slots(value: object) -> tuple[tuple[str, ...], dict[str, tuple[int, ...]]]:
    """The `cells` and `slots` of the `Problem` that a parsed JSON object describes."""
    if not isinstance(value, dict) or not isinstance(crossings := value.get("crossings", []), list):
        raise InputError(f"a problem looks like {_EXAMPLE}.")
    if unknown := value.keys() - {"slots", "crossings", "version"}:
        raise InputError(f"a problem has no {quoted(min(unknown))}. It looks like {_EXAMPLE}.")
    if value.get("version", 1) != 1:
        raise InputError("this problem is of a later version than 1. Upgrade wordlace to read it.")
    patterns = _parse_slots(value.get("slots"))
    cell_of = _number_cells(patterns, crossings)
    cells = [""] * (max(cell_of.values()) + 1)
    for (name, index), cell in cell_of.items():
        if letters := patterns[name][index]:
            common = "".join(letter for letter in cells[cell] or letters if letter in letters)
            if not common:
                raise InputError(
                    f"{name}[{index}] is {letters}, but crosses a position that is {cells[cell]}."
                )
            cells[cell] = common
    return tuple(cells), {
        name: tuple(cell_of[name, index] for index in range(len(pattern)))
        for name, pattern in patterns.items()
    }


def _number_cells(
    patterns: dict[str, list[str]], crossings: list[object]
) -> dict[SlotPosition, int]:
    """The cell of each position. Cells are numbered in order of first appearance."""
    positions = [(name, index) for name in patterns for index in range(len(patterns[name]))]
    parent = {position: position for position in positions}

    def find(position: SlotPosition) -> SlotPosition:
        while parent[position] != position:
            parent[position] = parent[parent[position]]
            position = parent[position]
        return position

    for crossing in crossings:
        first, *others = _parse_crossing(crossing, patterns)
        for other in others:
            parent[find(other)] = find(first)
    numbers: dict[SlotPosition, int] = {}
    return {position: numbers.setdefault(find(position), len(numbers)) for position in positions}


def _parse_slots(slots: object) -> dict[str, list[str]]:
    """The letters that each slot allows at each position, or "" for any."""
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
            rows, bars = parse_text(slot, ParseContext(f"the slot {name}", keep_accents=True))
            is_one_run = len(rows) == 1 and not bars
            if is_one_run and all(c.kind == "open" and len(c.letters) < 2 for c in rows[0]):
                patterns[name] = [cell.letters or cell.allowed for cell in rows[0]]
        if name not in patterns:
            raise InputError(
                f'the slot {name} needs a length up to {MAX_WORD_LENGTH}, or a pattern like "c..".'
            )
    return patterns


def _parse_crossing(crossing: object, patterns: dict[str, list[str]]) -> list[SlotPosition]:
    matches = [_POSITION.fullmatch(side) for side in re.split("==?", str(crossing))]
    positions = [(match[1], int(match[2])) for match in matches if match]
    if len(positions) < max(2, len(matches)):
        raise InputError(f'{quoted(crossing)} is not a crossing. Write it like "W0[2] = W1[3]".')
    for name, index in positions:
        if index >= len(patterns.get(name, ())):
            raise InputError(f"there is no {name}[{index}]. Positions are counted from 0.")
    return positions
