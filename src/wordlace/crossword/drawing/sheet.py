"""What every printed layout shares: the margins, the footer, and the pages that hold a grid."""

import math
from itertools import product, repeat
from typing import TYPE_CHECKING

from wordlace.crossword.drawing.grids import Window, grid_shapes
from wordlace.crossword.drawing.wording import Typesetter
from wordlace.graphics.paper import Paper
from wordlace.graphics.shapes import Measure, Shape, Text, mirrored, moved, span
from wordlace.graphics.typesetting import Block, flow, height_of, stack

if TYPE_CHECKING:
    from wordlace.crossword.puzzle import Crossword

Page = list[Shape]

MAX_CELL = 54  # Three quarters of an inch: a mini's cells get no larger.
_MIN_CELL = 14  # With smaller cells the numbers are illegible, so the grid is cut into parts.
_CREDITS_SIZE, _NOTES_SIZE, _FOOTER_SIZE = 10.5, 9.5, 7.5
_MAX_FOOTER_HEIGHT = 30
_PAGE_NUMBER_WIDTH = 40


class Sheet:
    """The room for a crossword on each page: `width` by `height`, from the origin."""

    def __init__(
        self, crossword: "Crossword", paper: Paper, margin: float, measure: Measure
    ) -> None:
        self.crossword, self.setter = crossword, Typesetter(crossword, measure)
        self.width, self._margin = paper.width - 2 * margin, margin
        notice = self.setter.paragraph(
            crossword.copyright, _FOOTER_SIZE, self.width - _PAGE_NUMBER_WIDTH
        )
        # A copyright notice that is too long for the foot of a page follows the notes.
        fits = height_of(notice) <= _MAX_FOOTER_HEIGHT
        self._footer, self._after_notes = (notice, []) if fits else ([], notice)
        self.height = paper.height - 2 * margin - max(height_of(self._footer), _FOOTER_SIZE)

    def opening(self, title: str, contact: str = "") -> tuple[list[Page], Block]:
        """The title, credits and notes: as rows above the grid or, if long, as pages before it."""
        rows = [
            *self.setter.header(title, _CREDITS_SIZE, self.width, contact),
            *self.setter.paragraph(self.crossword.notes, _NOTES_SIZE, self.width, "italic"),
            *self._after_notes,
        ]
        rows[-1:] = [row._replace(height=max(row.height, _NOTES_SIZE)) for row in rows[-1:]]
        if height_of(rows) <= 0.45 * self.height:
            return [], rows
        return [stack(column) for column in self.columns([rows])], []

    def columns(self, blocks: list[Block]) -> list[Block]:
        """The blocks, in as many columns of a page's height as they need."""
        return flow(blocks, repeat(self.height), self.height / 2) or []

    def grid(self, side: float, left: float, top: float, window: Window | None = None) -> Page:
        """The grid, in the middle of the room between `left` and the right margin."""
        grid = self.crossword.grid
        spare = self.width - left - side * (len(window[1]) if window else grid.width)
        shapes = grid_shapes(grid, side, self.setter.measure, window)
        return moved(shapes, complex(left + spare / 2, top))

    def largest_cell(self, width: float, height: float) -> float:
        """The side of a cell, if the grid is to fit this room."""
        grid = self.crossword.grid
        return min(MAX_CELL, width / grid.width, height / grid.height)

    def grid_pages(self, head: Block) -> list[Page]:
        """The grid alone below `head`, as large as it can be. A huge one is cut into parts."""
        top = height_of(head)
        if (side := self.largest_cell(self.width, self.height - top)) >= _MIN_CELL:
            return [stack(head) + self.grid(side, 0, top)]
        grid, room = self.crossword.grid, self.height - top - 2 * _NOTES_SIZE
        bands, strips = _parts(grid.height, room), _parts(grid.width, self.width)
        side = min(MAX_CELL, room / len(bands[0]), self.width / len(strips[0]))
        pages = []
        for rows, columns in product(bands, strips):
            caption = (
                f"Rows {rows.start + 1} to {rows.stop}, "
                f"columns {columns.start + 1} to {columns.stop}"
            )
            above = [*head, *self.setter.paragraph(caption, _NOTES_SIZE, self.width, "bold")]
            pages.append(stack(above) + self.grid(side, 0, height_of(above), (rows, columns)))
        return pages

    def finish(self, pages: list[Page]) -> list[Page]:
        """Add the footers, mirror a right-to-left puzzle, and move each page inside the margins."""
        finished = []
        top = self.height + _FOOTER_SIZE
        for number, page in enumerate(pages, start=1):
            shapes = page + stack(self._footer, top * 1j)
            if len(pages) > 1:
                at = complex(self.width, top + 0.9 * _FOOTER_SIZE)
                shapes.append(Text(at, [span(f"{number} / {len(pages)}")], _FOOTER_SIZE, "right"))
            if self.crossword.grid.right_to_left:
                shapes = mirrored(shapes, self.width)
            finished.append(moved(shapes, self._margin * (1 + 1j)))
        return finished


def _parts(count: int, room: float) -> list[range]:
    """Cut `count` rows or columns into the fewest runs that each fit `room`."""
    length = math.ceil(count / math.ceil(count / (room // _MIN_CELL)))
    return [range(start, min(start + length, count)) for start in range(0, count, length)]
