"""Reads and writes crosswords in ipuz, the open JSON format for puzzles (ipuz.org).

Most of its values may be bare or wrapped in an object, numbers may be strings, and a file chooses
its own marks for a block and an empty cell. Its text is HTML.
"""

import html
import json
import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from wordlace.crossword.formats.plain_text import STYLES_LOST, join_notes, with_enumeration
from wordlace.crossword.formats.slot_index import RENUMBERED, SlotIndex
from wordlace.crossword.formats.source import DIAGRAMLESS, MARKS_LOST, SHADED, Clue, Source
from wordlace.crossword.grid import Cell, Grid, Position
from wordlace.crossword.puzzle import Crossword
from wordlace.crossword.slots import HEADINGS, cell_numbers, in_direction, number_of
from wordlace.errors import quoted

_STYLE_TAG = r"(?i)</?(?:[abipsu]|em|strong|su[bp]|big|small|strike|span|div|img)(?:\s[^<>]*)?/?>"
_DROPPED = ("editor", "publisher", "publication", "date", "explanation", "zones")


def read(source: Source) -> Crossword:
    """Read the puzzle and its solution. What a player has saved is ignored."""
    return _Reader(source).crossword()


def write(crossword: Crossword, warnings: list[str]) -> bytes:
    """Write version 2, with a line for each row and each clue so that it can be edited."""
    grid = crossword.grid
    answers = {cell.letters for _, cell in grid.items()}
    block = next(mark for n in count(1) if (mark := "#" * n) not in answers)
    empty = 0 if "0" not in answers else "?"
    numbers = cell_numbers(grid.slots)
    labels = [
        [_label(cell, numbers.get((r, c), empty), block) for c, cell in enumerate(row)]
        for r, row in enumerate(grid.rows)
    ]
    solution = [[_value(cell, cell.letters or empty, block) for cell in row] for row in grid.rows]
    texts = {name: getattr(crossword, name) for name in ("title", "author", "copyright", "notes")}
    document = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        **{name: _to_html(text) for name, text in texts.items() if text},
        "dimensions": {"width": grid.width, "height": grid.height},
        "block": block,
        "empty": empty,
        "puzzle": labels,
        **({"solution": solution} if any(answers) else {}),
        "clues": {
            heading: _clue_list(crossword, direction) for direction, heading in HEADINGS.items()
        },
    }
    return f"{_format_json(document)}\n".encode()


class _Reader:
    """Reads one document. `labels` has the position of each cell label seen so far."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.fields = _load(source)
        self.block = self.string(self.fields.get("block"), "block") or "#"
        self.empty = self.string(self.fields.get("empty", 0), "empty")
        self.labels: dict[str, Position] = {}

    def crossword(self) -> Crossword:
        self.check_kind()
        grid = self.grid()
        clues = self.source.clues(grid, self.clues(grid))
        self.source.warn_dropped(name for name in _DROPPED if self.fields.get(name))
        title, author, copyright, *notes = (
            self.plain_text(self.fields.get(name), name)
            for name in ("title", "author", "copyright", "intro", "notes")
        )
        return Crossword(grid, clues, title, author, copyright, join_notes(notes))

    def malformed(self, field: str) -> Exception:
        return self.source.error(f'its "{field}" is missing or malformed. Export the ipuz again.')

    def string(self, value: object, field: str) -> str:
        if isinstance(value, list | dict):
            raise self.malformed(field)
        return "" if value is None else str(value).strip()

    def plain_text(self, value: object, field: str) -> str:
        """The text of some HTML. Many files escape nothing, so unknown tags stay, as does AT&T."""
        text = re.sub(r"(?i)<br\s*/?>|</p>", "\n", self.string(value, field))
        text, tags = re.subn(_STYLE_TAG, "", text)
        if tags:
            self.source.warn(STYLES_LOST)
        return re.sub(r"&#?\w{1,32};", lambda entity: html.unescape(entity[0]), text)

    def check_kind(self) -> None:
        kinds = str(self.fields.get("kind", "crossword")).lower()
        for feature, keyword in {"bars": "barred", "clues in its cells": "arrowword"}.items():
            if keyword in kinds:
                raise self.source.unsupported(feature)
        if "crossword" not in kinds or "acrostic" in kinds:
            raise self.source.error("it is another kind of puzzle. Give a crossword.")
        if "diagramless" in kinds:
            self.source.warn(DIAGRAMLESS)

    def grid(self) -> Grid:
        match self.fields.get("dimensions"):
            case {"width": width, "height": height} if re.fullmatch(
                r"\d{1,9} \d{1,9}", f"{width} {height}"
            ):
                width, height = int(width), int(height)
            case _:
                raise self.malformed("dimensions")
        self.source.check_size(width, height)
        puzzle = self.table("puzzle", width, height)
        has_solution = self.fields.get("solution")
        solution = self.table("solution", width, height) if has_solution else [None] * len(puzzle)
        cells = [
            self.cell(divmod(at, width), puzzle[at], solution[at]) for at in range(len(puzzle))
        ]
        return self.source.grid(cells, width)

    def table(self, field: str, width: int, height: int) -> list[Any]:
        rows = self.fields.get(field)
        if not isinstance(rows, list):
            raise self.malformed(field)
        if len(rows) != height or any(not isinstance(r, list) or len(r) != width for r in rows):
            raise self.source.error(
                f'its "{field}" is not {height} rows of {width}. Correct it, or "dimensions".'
            )
        return [value for row in rows for value in row]

    def cell(self, at: Position, labelled: object, solved: object) -> Cell:
        parts = labelled if isinstance(labelled, dict) else {"cell": labelled}
        label = parts.get("cell", self.empty)
        answer = self.answer(solved) or self.answer(parts.get("value"))
        if label is None and answer in ("", self.block):
            return Cell("void")
        label = self.string(label, "puzzle")
        if self.block in (label, answer):
            return Cell("block")
        if label not in (self.empty, "", "0"):
            self.labels.setdefault(label, at)
        return Cell(letters=self.source.letters(answer), circled=self.circled(parts.get("style")))

    def answer(self, solved: object) -> str:
        if isinstance(solved, dict):
            if solved.keys() - {"value", "style"}:
                raise self.source.unsupported("cells that read differently across and down")
            solved = solved.get("value")
        if isinstance(solved, list):
            if len(solved) > 1:
                self.source.warn("cells with several answers were given their first")
            solved = solved[0] if solved else None
        answer = self.string(solved, "solution")
        return "" if answer == self.empty or solved == 0 else answer

    def circled(self, style: object) -> bool:
        named = self.fields.get("styles")
        if isinstance(style, str) and isinstance(named, dict):
            style = named.get(style)
        if not isinstance(style, dict):
            return False
        if style.get("barred"):
            raise self.source.unsupported("bars")
        if style.get("highlight"):
            self.source.warn(SHADED)
        is_circle = str(style.get("shapebg")).strip().lower() == "circle"
        if any(style[key] for key in style.keys() - {"highlight", "shapebg" if is_circle else ""}):
            self.source.warn(MARKS_LOST)
        return is_circle or bool(style.get("highlight"))

    def clues(self, grid: Grid) -> Iterator[Clue]:
        lists = self.fields.get("clues") or {}
        if not isinstance(lists, dict) or not all(isinstance(v, list) for v in lists.values()):
            raise self.malformed("clues")
        slot_index = SlotIndex(grid, self.source)
        directions = {heading.lower(): direction for direction, heading in HEADINGS.items()}
        for heading, clues in lists.items():
            direction = directions.get(heading.partition(":")[0].strip().lower(), "")
            if clues and not direction:
                raise self.source.unsupported(f"clues headed {quoted(heading)}")
            in_order = [slot.name for slot in in_direction(grid.slots, direction)] if clues else []
            for index, clue in enumerate(clues):
                parts = self.clue_parts(clue)
                name = self.slot_name(parts, direction, slot_index)
                if name is None:
                    name = in_order[index] if len(clues) == len(in_order) else ""
                text = self.plain_text(parts.get("clue"), "clues")
                yield name, with_enumeration(text, self.string(parts.get("enumeration"), "clues"))

    def clue_parts(self, clue: object) -> dict[str, Any]:
        match clue:
            case str():
                return {"clue": clue}
            case [number, text]:
                return {"number": number, "clue": text}
            case dict({"numbers": [number, *_]}):
                return {"number": number, **clue}
            case dict():
                return clue
        raise self.malformed("clues")

    def slot_name(self, clue: dict[str, Any], direction: str, slot_index: SlotIndex) -> str | None:
        """The slot that a clue is for: "" if there is none, and None if the clue does not say."""
        # A clue for several entries, such as "1/5" or "1, 5", goes with the first.
        label = re.split(r"[-,/&\s]", self.string(clue.get("number"), "clues"))[0]
        if given := clue.get("cells"):
            cells = list(map(self.position, given if isinstance(given, list) else [given]))
            # Programs differ on whether these count from 0 or from 1.
            shifted = [(row - 1, column - 1) for row, column in cells]
            from_zero = cells[0] == self.labels.get(label) or not slot_index.are_slots(shifted)
            name = slot_index.along(cells if from_zero else shifted)
        elif label in self.labels:
            name = slot_index.starting_at(self.labels[label], direction)
        else:
            return None if not label else "" if self.labels else label + direction
        if name and label and name[:-1] != label:
            self.source.warn(RENUMBERED)
        return name

    def position(self, cell: object) -> Position:
        match cell:
            case [int(column), int(row)]:
                return row, column
        raise self.malformed("clues")


def _load(source: Source) -> dict[str, Any]:
    # Version 1 wraps the JSON in a call. Line ends stay, so that errors name the right line.
    text = source.text.rstrip()
    if text.lstrip().startswith("ipuz"):
        before, _, text = text.partition("(")
        text = "\n" * before.count("\n") + text.removesuffix(";").rstrip().removesuffix(")")
    try:
        fields = json.loads(text, strict=False, parse_float=_number)
    except json.JSONDecodeError as error:
        problem = f"this is not valid JSON ({error.msg}). Correct it, or export the ipuz again."
        raise source.error(problem, error.lineno) from error
    except (ValueError, RecursionError):  # a number of thousands of digits, or endless nesting
        fields = None
    if not isinstance(fields, dict):
        raise source.error("it is not an ipuz puzzle. Export it again.")
    return fields


def _number(text: str) -> float:
    """Some programs write every number with a point, but 3.0 must still match the label "3"."""
    return int(number) if (number := float(text)).is_integer() else number


def _value(cell: Cell, if_open: object, block: str) -> object:
    return {"block": block, "void": None}.get(cell.kind, if_open)


def _label(cell: Cell, number: object, block: str) -> object:
    label = _value(cell, number, block)
    return {"cell": label, "style": {"shapebg": "circle"}} if cell.circled else label


def _clue_list(crossword: Crossword, direction: str) -> list[list[object]]:
    slots = in_direction(crossword.grid.slots, direction)
    return [[number_of(slot), _to_html(crossword.clues.get(slot.name, ""))] for slot in slots]


def _to_html(text: str) -> str:
    return html.escape(text, quote=False).replace("\n", "<br>")


def _format_json(value: object, indent: str = "") -> str:
    """JSON with a line for each field, and for each list in a list."""
    inner = indent + "  "
    if isinstance(value, dict):
        lines = (f'{inner}"{key}": {_format_json(item, inner)}' for key, item in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], list):
        lines = (inner + json.dumps(item, ensure_ascii=False) for item in value)
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    return json.dumps(value, ensure_ascii=False)
