"""Reads an ipuz grid from two tables: "puzzle", with labels and styles, and "solution"."""

import re
from typing import Any

from wordlace.crossword.formats.drawn_grid import MARKS_LOST, SHADE, DrawnGrid
from wordlace.crossword.formats.ipuz.document import Document
from wordlace.crossword.grid import Cell, Position

# "named" only says that a style has a name.
_STYLES_READ = ("barred", "color", "highlight", "named")
# Crossword Compiler states some of these defaults.
_PLAIN_STYLES = {"shapebg": "circle", "colortext": "000000", "colorbar": "000000"}


def read_grid(document: Document) -> DrawnGrid:
    """The grid as it is drawn, with the solution's letters."""
    match document.fields.get("dimensions"):
        case {"width": width, "height": height} if re.fullmatch(
            r"\d{1,9} \d{1,9}", f"{width} {height}"
        ):
            return _GridReader(document, int(width), int(height)).read()
    raise document.malformed("dimensions")


class _GridReader:
    def __init__(self, document: Document, width: int, height: int) -> None:
        self.document, self.source = document, document.source
        self.width, self.height = width, height
        self.drawn = DrawnGrid(width, height, self.source)
        self.block = document.text("block") or "#"
        self.empty = document.text("empty", 0)

    def read(self) -> DrawnGrid:
        puzzle = [
            {"cell": self.empty, **each} if isinstance(each, dict) else {"cell": each}
            for each in self.table("puzzle")
        ]
        has_solution = self.document.fields.get("solution")
        solution = self.table("solution") if has_solution else [0] * len(puzzle)
        solution = _without_labels(solution, [parts["cell"] for parts in puzzle])
        for index, (parts, solved) in enumerate(zip(puzzle, solution, strict=True)):
            at = divmod(index, self.width)
            self.drawn[at] = self.cell(at, parts, solved)
        return self.drawn

    def table(self, field: str) -> list[Any]:
        rows, width, height = self.document.fields.get(field), self.width, self.height
        if not isinstance(rows, list):
            raise self.document.malformed(field)
        if len(rows) != height or any(not isinstance(r, list) or len(r) != width for r in rows):
            raise self.source.error(
                f'its "{field}" is not {height} rows of {width}. Correct it, or "dimensions".'
            )
        return [value for row in rows for value in row]

    def cell(self, at: Position, parts: dict[str, Any], solved: object) -> Cell:
        given = self.answers(parts.get("value"))[:1]
        answers = self.answers(solved) or given
        if parts["cell"] is None and answers in ([], [self.block]):
            return Cell("void")
        label = self.document.string(parts["cell"], "puzzle")
        is_hidden_block = solved is None and not given and "diagramless" in self.document.kinds
        if self.block in (label, *answers) or is_hidden_block:
            return Cell("block")
        if label not in (self.empty, "", "0"):
            self.drawn.labels[at] = label
        letters, *self.drawn.alternatives[at] = map(self.source.letters, answers or [""])
        if given and self.source.letters(given[0]) == letters:
            self.drawn.given.add(at)
        elif given:
            self.source.warn(MARKS_LOST)
        return Cell(letters=letters, circled=self.apply_style(at, parts.get("style")))

    def answers(self, solved: object) -> list[str]:
        """The right answers for a cell, with the main one first."""
        if isinstance(solved, dict):
            ways = [value for key, value in solved.items() if key not in ("value", "style", "cell")]
            if any(way != ways[0] for way in ways):
                raise self.source.unsupported("cells that read differently across and down")
            values = [solved.get("value", solved.get("cell")), *ways[:1]]
        else:
            values = [solved]
        texts = (
            self.document.string(each, "solution")
            for value in values
            for each in (value if isinstance(value, list) else [value])
            if each != 0
        )
        return [text for text in texts if text not in ("", self.empty)]

    def apply_style(self, at: Position, style: object) -> bool:
        """Record a cell's bars and shading, and return whether it is circled."""
        named = self.document.fields.get("styles")
        if isinstance(style, str) and isinstance(named, dict):
            style = named.get(style)
        if not isinstance(style, dict):
            return False
        stated = {key: str(value).strip().lower() for key, value in style.items() if value}
        self.drawn.add_bars(at, self.document.string(style.get("barred") or "", "barred").upper())
        self.drawn.add_colour(at, stated.get("color", SHADE if "highlight" in stated else ""))
        if any(key not in _STYLES_READ for key, _ in stated.items() - _PLAIN_STYLES.items()):
            self.source.warn(MARKS_LOST)
        return stated.get("shapebg") == "circle"


def _without_labels(solution: list[Any], labels: list[Any]) -> list[Any]:
    """Crossword Compiler repeats the label of a cell that has no letter. Make such cells empty.

    In a crossword of digits, some cell's number differs from its label, and then all are answers.
    """
    bare = [
        each["cell"] if isinstance(each, dict) and "cell" in each and "value" not in each else each
        for each in solution
    ]
    if bare == labels:
        return [0] * len(solution)
    numbered = {at for at, each in enumerate(bare) if each and isinstance(each, int)}
    if any(str(bare[at]) != str(labels[at]) for at in numbered):
        return solution
    return [0 if at in numbered else each for at, each in enumerate(solution)]
