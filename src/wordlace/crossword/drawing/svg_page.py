"""Draws a bare grid, or one page with credits and clues that is as tall as they need, as SVG."""

import math
from typing import TYPE_CHECKING

from wordlace.crossword.drawing.grids import grid_shapes
from wordlace.crossword.drawing.wording import Typesetter, by_direction, clue_items
from wordlace.graphics.shapes import WHITE, Box, Shape, mirrored, moved
from wordlace.graphics.svg import estimate_width, svg_document
from wordlace.graphics.typesetting import Frame, Row, flow_evenly, height_of, place, stack

if TYPE_CHECKING:
    from wordlace.crossword.grid import Grid
    from wordlace.crossword.puzzle import Crossword

_CELL_SIZE = 32
_MARGIN = 32
_MIN_WIDTH = 720  # between the margins: a sheet of A4 or Letter, at 96 to the inch
_MIN_COLUMN_WIDTH = 180  # with its gap
_COLUMN_GAP = 12
_TEXT_SIZE = 11


def draw_grid(grid: "Grid") -> str:
    """The numbered grid, with a thin margin."""
    shapes = grid_shapes(grid, _CELL_SIZE, estimate_width)
    return _document("Grid", grid, shapes, grid.width * _CELL_SIZE, grid.height * _CELL_SIZE, 2)


def draw_page(crossword: "Crossword") -> str:
    """One self-contained page."""
    grid, setter = crossword.grid, Typesetter(crossword, estimate_width)
    width = max(_MIN_WIDTH, grid.width * _CELL_SIZE)
    corner = complex((width - grid.width * _CELL_SIZE) / 2, 6)
    squares = moved(grid_shapes(grid, _CELL_SIZE, estimate_width), corner)
    rows = [
        *setter.header(crossword.title, 12, width),
        *setter.paragraph(crossword.notes, _TEXT_SIZE, width, "italic"),
        Row(grid.height * _CELL_SIZE + 24, squares),
        *([_clues(setter, width)] if crossword.clues and grid.slots else []),
        *setter.paragraph(crossword.copyright, 9, width),
    ]
    title = crossword.title or "Crossword"
    return _document(title, grid, stack(rows), width, math.ceil(height_of(rows)), _MARGIN)


def _clues(setter: Typesetter, width: int) -> Row:
    """The clues in columns of about equal height."""
    items = clue_items(setter.crossword)
    count = min(width // _MIN_COLUMN_WIDTH, max(2, len(items) // 12))
    pitch = (width + _COLUMN_GAP) / count
    blocks = setter.blocks(items, _TEXT_SIZE, pitch - _COLUMN_GAP)
    frames = [Frame(index * pitch, 2 * sum(map(height_of, blocks))) for index in range(count)]
    columns = by_direction(items, blocks) if count == 2 else flow_evenly(blocks, frames)
    assert columns, "any one frame has room for all"
    return Row(max(map(height_of, columns)) + 14, place(columns, frames))


def _document(
    title: str, grid: "Grid", shapes: list[Shape], width: int, height: int, margin: int
) -> str:
    sheet = Box(-margin * (1 + 1j), width + 2 * margin, height + 2 * margin, WHITE)
    return svg_document(title, sheet, mirrored(shapes, width) if grid.right_to_left else shapes)
