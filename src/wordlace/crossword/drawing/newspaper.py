"""Lays out a grid with its clues, or its answers, as a newspaper does: on one page if they fit.

The first of these that fits is taken, each with the largest type that it allows:

1. The grid above two columns, Across and Down. This suits a mini, a cryptic or a classroom puzzle.
2. The grid at the top right, with columns running beside it and below it.
3. The grid on a page of its own, and the list after it.
"""

import functools
from collections.abc import Sequence
from itertools import product

from wordlace.crossword.drawing.sheet import Page, Sheet
from wordlace.crossword.drawing.wording import Item, by_direction
from wordlace.graphics.typesetting import Block, Frame, flow_evenly, height_of, place, stack

MARGIN = 40

_GAP = 14
_SIZES = (11, 10.5, 10, 9.5, 9, 8.5, 8)
_ROOMY_SIZES = (13, 12, 11, 10)
_OVERFLOW_SIZE = 9
# A cell of 26 points is roomy to write in, and one of 21 will do. Printed letters need less.
_ROOMY_CELL, _GOOD_CELL, _MIN_CELL_TO_WRITE_IN, _MIN_CELL_TO_READ = 26, 23, 21, 15
# The number of columns, and how many of them the grid spans.
_SPANS = ((4, 3), (3, 2), (4, 4), (5, 3), (5, 4), (6, 4))
# In units of the type's size. Narrower columns leave clues with a word or two on each line.
_MIN_CLUE_WIDTH, _MIN_ANSWER_WIDTH = 11, 7
_COLUMNS_WITHOUT_GRID = 4
_MAX_SHARE_FOR_GRID = 0.75


def newspaper_pages(sheet: Sheet, title: str, items: Sequence[Item], is_solved: bool) -> list[Page]:
    """The pages of a puzzle with its clues, or of a solution with its answers."""
    before, head = sheet.opening(title)
    if not items:
        return before + sheet.grid_pages(head)
    layout = _Layout(sheet, items, height_of(head))
    least = _MIN_CELL_TO_READ if is_solved else _MIN_CELL_TO_WRITE_IN
    ems = _MIN_ANSWER_WIDTH if is_solved else _MIN_CLUE_WIDTH
    if page := layout.stacked() or layout.wrapped(_GOOD_CELL, ems) or layout.wrapped(least, ems):
        return [*before, stack(head) + page]
    return before + sheet.grid_pages(head) + layout.list_pages()


class _Layout:
    """Tries ways to fit the grid and the items on a sheet, below `top`."""

    def __init__(self, sheet: Sheet, items: Sequence[Item], top: float) -> None:
        self._sheet, self._items, self._top = sheet, items, top
        self._room = sheet.height - top
        self._blocks = functools.cache(self._set_blocks)

    def stacked(self) -> Page | None:
        """The grid above a column for each direction."""
        sheet = self._sheet
        if sheet.largest_cell(sheet.width, self._room) < _ROOMY_CELL:
            return None
        for size in _ROOMY_SIZES:
            columns = by_direction(self._items, self._blocks(size, 2))
            spare = self._room - max(map(height_of, columns)) - 1.5 * _GAP
            if (side := sheet.largest_cell(sheet.width, spare)) >= _ROOMY_CELL:
                below = self._top + side * sheet.crossword.grid.height + 1.5 * _GAP
                return sheet.grid(side, 0, self._top) + place(columns, self._frames([below] * 2))
        return None

    def wrapped(self, least_cell: float, least_ems: float) -> Page | None:
        """The grid at top right with columns round it, unless cells or columns are too small."""
        sheet = self._sheet
        for size, (count, spanned) in product(_SIZES, _SPANS):
            left = (count - spanned) * self._pitch(count)
            side = sheet.largest_cell(sheet.width - left, _MAX_SHARE_FOR_GRID * self._room)
            if side >= least_cell and self._pitch(count) - _GAP >= least_ems * size:
                below = self._top + side * sheet.crossword.grid.height + _GAP
                frames = self._frames([self._top] * (count - spanned) + [below] * spanned)
                if columns := flow_evenly(self._blocks(size, count), frames):
                    return sheet.grid(side, left, self._top) + place(columns, frames)
        return None

    def list_pages(self) -> list[Page]:
        """The items without the grid: on one page if they fit, and otherwise on several."""
        count = _COLUMNS_WITHOUT_GRID
        frames = self._frames([0] * count)
        if len(self._items) * min(_SIZES) <= count * self._sheet.height:
            for size in _SIZES:
                if columns := flow_evenly(self._blocks(size, count), frames):
                    return [place(columns, frames)]
        columns = self._sheet.columns(self._blocks(_OVERFLOW_SIZE, count))
        return [place(columns[at : at + count], frames) for at in range(0, len(columns), count)]

    def _pitch(self, count: int) -> float:
        return (self._sheet.width + _GAP) / count

    def _frames(self, tops: Sequence[float]) -> list[Frame]:
        """Columns side by side, from these tops to the foot of the page."""
        pitch, bottom = self._pitch(len(tops)), self._sheet.height
        return [Frame(complex(at * pitch, top), bottom - top) for at, top in enumerate(tops)]

    def _set_blocks(self, size: float, count: int) -> list[Block]:
        return self._sheet.setter.blocks(self._items, size, self._pitch(count) - _GAP)
