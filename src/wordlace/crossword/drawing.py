"""Draws rows of cells as SVG: a bare grid, or a printable page with credits and clues.

SVG does not wrap text, so lines are broken greedily. The reader's font is unknown, so the estimate
of their width errs on the wide side.
"""

import math
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from wordlace.crossword.cell import Cell, Rows
from wordlace.crossword.slots import (
    HEADINGS,
    Slot,
    cell_numbers,
    in_direction,
    number_of,
)

if TYPE_CHECKING:
    from wordlace.crossword.grid import Grid
    from wordlace.crossword.puzzle import Crossword

_CELL_SIZE = 32
_MARGIN = 32
_MIN_WIDTH = 720  # between the margins: a sheet of A4 or Letter, at 96 to the inch
_MIN_COLUMN_WIDTH = 180  # with its gap
_COLUMN_GAP = 12
_NUMBER_WIDTH = 28
_TEXT_SIZE = 11
_LINE_HEIGHT = 1.3
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class _Line(NamedTuple):
    text: str
    number: str = ""
    is_heading: bool = False


def draw_grid(grid: "Grid") -> str:
    """The numbered grid, with a thin margin."""
    rows = grid.rows
    shapes = list(_grid(rows, grid.slots, 0, 0))
    return _document("Grid", shapes, len(rows[0]) * _CELL_SIZE, len(rows) * _CELL_SIZE, margin=2)


def draw_page(crossword: "Crossword") -> str:
    """One self-contained page, as tall as its clues need."""
    rows, slots, clues = crossword.grid.rows, crossword.grid.slots, crossword.clues
    title, author = crossword.title, crossword.author
    copyright, notes = crossword.copyright, crossword.notes
    page = _Page(max(_MIN_WIDTH, len(rows[0]) * _CELL_SIZE))
    page.paragraph(title, 20, bold=True)
    page.paragraph(author, 13)
    page.paragraph(notes, _TEXT_SIZE)
    page.grid(rows, slots)
    if clues:
        page.clues(slots, clues)
    page.paragraph(copyright, 9)
    return _document(title or "Crossword", page.parts, page.width, math.ceil(page.top), _MARGIN)


class _Page:
    """Lays out SVG elements from the top down. `top` is where the next one goes."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.top = 0.0
        self.parts: list[str] = []

    def paragraph(self, text: str, size: int, bold: bool = False) -> None:
        for line in _wrap(text, self.width / size / (1.25 if bold else 1.08)) if text else ():
            if line:
                self.parts.append(_text(line, 0, self.top + size, size, bold=bold))
            self.top += size * _LINE_HEIGHT
        self.top += 6 if text else 0

    def grid(self, rows: Rows, slots: Sequence[Slot]) -> None:
        left, top = (self.width - len(rows[0]) * _CELL_SIZE) / 2, self.top + 6
        self.parts += _grid(rows, slots, left, top)
        self.top = top + len(rows) * _CELL_SIZE + 18

    def clues(self, slots: Sequence[Slot], clues: Mapping[str, str]) -> None:
        count = self.width // _MIN_COLUMN_WIDTH
        pitch = (self.width + _COLUMN_GAP) / count
        ems = (pitch - _COLUMN_GAP - _NUMBER_WIDTH) / _TEXT_SIZE
        columns = _balance(list(_clue_blocks(slots, clues, ems)), count)
        for index, column in enumerate(columns):
            x = index * pitch + _NUMBER_WIDTH
            for row, line in enumerate(column):
                y = self.top + _TEXT_SIZE * (1 + row * _LINE_HEIGHT)
                if line.number:
                    self.parts += [_text(line.number, x - 5, y, _TEXT_SIZE, True, anchor="end")]
                if line.text:
                    self.parts += [_text(line.text, x, y, _TEXT_SIZE, bold=line.is_heading)]
        self.top += max(map(len, columns)) * _TEXT_SIZE * _LINE_HEIGHT + 12


def _document(title: str, parts: list[str], width: int, height: int, margin: int) -> str:
    width, height = width + 2 * margin, height + 2 * margin
    head = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{-margin} {-margin} {width} {height}" '
        'font-family="Helvetica, Arial, sans-serif">',
        f"<title>{escape(title)}</title>",
        _rect(-margin, -margin, width, height, 'fill="#fff"'),
    ]
    return _NOT_IN_XML.sub("", "\n".join([*head, *parts, "</svg>", ""]))


def _grid(rows: Rows, slots: Sequence[Slot], left: float, top: float) -> Iterator[str]:
    numbers = cell_numbers(slots)
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            yield from _cell(cell, left + c * _CELL_SIZE, top + r * _CELL_SIZE, numbers.get((r, c)))


def _cell(cell: Cell, x: float, y: float, number: int | None) -> Iterator[str]:
    if cell.kind == "void":
        return
    fill = {"block": "#000", "outside": "#ddd"}.get(cell.kind, "none")
    yield _rect(x, y, _CELL_SIZE, _CELL_SIZE, f'fill="{fill}" stroke="#000"')
    half = _CELL_SIZE / 2
    if cell.circled:
        centre = f'cx="{x + half:g}" cy="{y + half:g}"'
        yield f'<circle {centre} r="{half - 1:g}" fill="none" stroke="#777"/>'
    if number and cell.circled:  # Blank out the circle behind the number.
        yield _rect(x + 1, y + 1, 2 + 5.5 * len(str(number)), 10, 'fill="#fff"')
    if number:
        yield _text(str(number), x + 2, y + 9, 8.5)
    if label := cell.letters or (cell.allowed and f"[{cell.allowed}]"):
        size = round(min(18 if cell.letters else 10, (_CELL_SIZE - 4) / _ems(label)), 1)
        yield _text(label, x + half, y + 21 + size / 3, size, anchor="middle")


def _clue_blocks(
    slots: Sequence[Slot], clues: Mapping[str, str], ems: float
) -> Iterator[list[_Line]]:
    """Each clue's lines, with any heading before it. A block is never split across columns."""
    for direction, heading in HEADINGS.items():
        before = [_Line(""), _Line(heading.upper(), is_heading=True)]
        for slot in in_direction(slots, direction):
            first, *rest = _wrap(clues.get(slot.name, ""), ems)
            yield [*before, _Line(first, str(number_of(slot))), *map(_Line, rest)]
            before = []


def _balance(blocks: list[list[_Line]], count: int) -> list[list[_Line]]:
    """Pack the blocks greedily into at most `count` columns of about equal height."""
    height = math.ceil(sum(map(len, blocks)) / count)
    columns: list[list[_Line]] = [[]]
    for block in blocks:
        if len(columns[-1]) >= height and len(columns) < count:
            columns.append([])
        starts_blank = not columns[-1] and block[0] == _Line("")
        columns[-1] += block[1:] if starts_blank else block
    return columns


def _rect(x: float, y: float, width: float, height: float, paint: str) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" {paint}/>'


def _text(text: str, x: float, y: float, size: float, bold: bool = False, anchor: str = "") -> str:
    style = (' font-weight="bold"' if bold else "") + (anchor and f' text-anchor="{anchor}"')
    return f'<text x="{x:g}" y="{y:g}" font-size="{size:g}"{style}>{escape(text)}</text>'


def _wrap(text: str, ems: float) -> Iterator[str]:
    for paragraph in text.split("\n"):
        line, used = "", 0.0
        for word in paragraph.split():
            # A word too long for any line, or a run of Chinese, breaks between characters.
            pieces = [f" {word}"] if _ems(word) <= ems else [f" {word[0]}", *word[1:]]
            for piece in pieces:
                if line and used + _ems(piece) > ems:
                    yield line.strip()
                    line, used = "", 0.0
                line, used = line + piece, used + _ems(piece)
        yield line.strip()


def _ems(text: str) -> float:
    """Roughly how wide `text` is in Helvetica, in units of the font's size."""
    return sum(map(_char_ems, text))


def _char_ems(char: str) -> float:
    if char in " fijlrtI.,:;!'\"()-":
        return 0.32
    if char in "mwMW@%\u2014" or unicodedata.east_asian_width(char) in "WF":
        return 1.0
    return 0.74 if char.isupper() else 0.57
