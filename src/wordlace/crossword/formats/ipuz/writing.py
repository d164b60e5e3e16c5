"""Writes ipuz, in the forms that the most readers take.

PyPI's `ipuz` refuses a clue with "continued" or "cells", so a link is written as "numbers".
"""

import json
from collections import Counter
from collections.abc import Sequence
from datetime import date
from itertools import chain, count

from wordlace.crossword.clue_list import ListedClue, clue_list
from wordlace.crossword.formats.drawn_grid import SHADE
from wordlace.crossword.formats.file_clues import shown_enumeration
from wordlace.crossword.formats.html_text import format_html
from wordlace.crossword.formats.mirroring import as_drawn
from wordlace.crossword.grid import Bar, Grid, Position, Slot
from wordlace.crossword.markup import Run
from wordlace.crossword.puzzle import Crossword
from wordlace.crossword.slots import HEADINGS, cell_numbers, in_direction, number_of
from wordlace.errors import quoted

_TEXTS = ("title", "author", "editor", "publisher", "copyright", "notes")


def write(crossword: Crossword, warnings: list[str]) -> bytes:
    """Write version 2, with a line for each row and each clue so that it can be edited."""
    grid, slots = as_drawn(crossword.grid, warnings)
    texts = {name: getattr(crossword, name) for name in _TEXTS}
    has_lengths = crossword.show_enumerations or crossword.enumerations
    document = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        **{name: format_html([Run(text)]) for name, text in texts.items() if text},
        **_date_field(crossword.date, warnings),
        **_grid_fields(grid, slots),
        **({"showenumerations": crossword.show_enumerations} if has_lengths else {}),
        "clues": _clue_lists(crossword),
        **({"words": _words(slots)} if grid.right_to_left else {}),
    }
    return f"{_format_json(document)}\n".encode()


def _date_field(text: str, warnings: list[str]) -> dict[str, str]:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        if text:
            warnings.append(f"ipuz cannot hold the date {quoted(text)}, as it is not YYYY-MM-DD")
        return {}
    return {"date": f"{day.month:02}/{day.day:02}/{day.year:04}"}


def _grid_fields(grid: Grid, slots: Sequence[Slot]) -> dict[str, object]:
    answers = {*(cell.letters for _, cell in grid.items()), *chain(*grid.alternatives.values())}
    block = next(mark for n in count(1) if (mark := "#" * n) not in answers)
    empty = 0 if "0" not in answers else "?"
    walls = {"block": block, "void": None}
    numbers = cell_numbers(slots)
    rows = [[(r, c) for c in range(grid.width)] for r in range(grid.height)]
    puzzle = [
        [walls.get(grid[at].kind, _label(grid, at, numbers.get(at, empty))) for at in row]
        for row in rows
    ]
    solution = [
        [walls.get(grid[at].kind, _answer(grid, at) or empty) for at in row] for row in rows
    ]
    return {
        "dimensions": {"width": grid.width, "height": grid.height},
        "block": block,
        "empty": empty,
        "puzzle": puzzle,
        **({"solution": solution} if any(answers) else {}),
    }


def _label(grid: Grid, at: Position, number: object) -> object:
    sides = {"R": Bar(*at, "A"), "B": Bar(*at, "D")}
    style = _stated(
        shapebg="circle" if grid[at].circled else "",
        color=SHADE if at in grid.shaded else "",
        barred="".join(side for side, bar in sides.items() if bar in grid.bars),
    )
    parts = _stated(style=style, value=grid[at].letters if at in grid.given else "")
    return {"cell": number, **parts} if parts else number


def _answer(grid: Grid, at: Position) -> object:
    """Several answers are listed by direction, so that a reader with no lists finds the "value"."""
    letters = grid[at].letters
    if at not in grid.alternatives:
        return letters
    return {"value": letters} | dict.fromkeys(HEADINGS.values(), (letters, *grid.alternatives[at]))


def _clue_lists(crossword: Crossword) -> dict[str, list[object]]:
    starts = Counter(map(number_of, crossword.grid.slots))

    def reference(slot: Slot) -> object:
        number = number_of(slot)
        return number if starts[number] == 1 else f"{number} {HEADINGS[slot.name[-1]]}"

    def entry(clue: ListedClue) -> object:
        number, text = number_of(clue.slots[0]), format_html(clue.runs)
        rest = list(map(reference, clue.slots[1:]))
        lengths = crossword.enumerations.get(clue.name) or shown_enumeration(clue, crossword)
        parts = _stated(numbers=rest and [number, *rest], enumeration=lengths)
        return {"number": number, "clue": text, **parts} if parts else [number, text]

    clues = clue_list(crossword)
    return {
        heading: [entry(clue) for clue in clues if clue.name.endswith(direction)]
        for direction, heading in HEADINGS.items()
    }


def _words(slots: Sequence[Slot]) -> list[list[object]]:
    """The cells of each entry. Without them, Crossword Nexus's solver reads from the left."""
    return [
        [{"cells": [[c + 1, r + 1] for r, c in slot.cells]} for slot in in_direction(slots, way)]
        for way in HEADINGS
    ]


def _stated(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value}


def _format_json(value: object, indent: str = "") -> str:
    """JSON with a line for each field, and for each list or object in a list."""
    inner = indent + "  "
    if isinstance(value, dict):
        lines = (f'{inner}"{key}": {_format_json(item, inner)}' for key, item in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], list | dict):
        lines = (inner + json.dumps(item, ensure_ascii=False) for item in value)
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    return json.dumps(value, ensure_ascii=False)
