"""The geometry of a grid, for SVG and PDF alike. All its measures are shares of a cell's side.

It is laid out from the left. A right-to-left page is mirrored as a whole.
"""

from collections.abc import Iterator
from itertools import product
from typing import TYPE_CHECKING

from wordlace.crossword.cell import Position
from wordlace.crossword.slots import cell_numbers
from wordlace.graphics.shapes import (
    BLACK,
    WHITE,
    Box,
    Circle,
    Line,
    Measure,
    Point,
    Shape,
    Text,
    span,
)

if TYPE_CHECKING:
    from wordlace.crossword.grid import Grid

Window = tuple[range, range]  # some rows, and some columns

_FILLS = {"block": BLACK, "void": BLACK, "outside": "#ddd"}
_SHADE, _RING = "#ccc", "#555"
_RULE, _BORDER, _BAR = 0.025, 0.055, 0.11
_NUMBER_SIZE, _LETTER_SIZE, _SET_SIZE = 0.27, 0.55, 0.3
_TEXT_WIDTH = 0.86
_LONGEST_ONE_LINE_REBUS = 5


def grid_shapes(
    grid: "Grid", side: float, measure: Measure, window: Window | None = None
) -> list[Shape]:
    """The numbered grid, or the part in `window`, with its top left corner at the origin."""
    rows, columns = window or (range(grid.height), range(grid.width))
    corners = {
        (r, c): complex(c - columns.start, r - rows.start) * side
        for r, c in product(rows, columns)
        if _is_drawn(grid, r, c)
    }
    numbers = cell_numbers(grid.slots)
    squares: list[Shape] = []
    marks: list[Shape] = []
    lines: list[Shape] = []
    for at, corner in corners.items():
        fill = _SHADE if at in grid.shaded else _FILLS.get(grid[at].kind, "")
        squares.append(Box(corner, side, side, fill, BLACK, _RULE * side))
        if grid[at].circled:
            centre = corner + (0.5 + 0.5j) * side
            marks.append(Circle(centre, 0.475 * side, "", _RING, _RULE * side))
        if at in numbers:
            backing = (fill or WHITE) if grid[at].circled else ""
            marks += _number(numbers[at], corner, side, backing, measure)
        marks += _letters(grid, at, corner, side, measure)
        lines += _heavy_edges(grid, at, corner, side)
    return [*squares, *marks, *lines]


def _number(
    number: int, corner: Point, side: float, backing: str, measure: Measure
) -> Iterator[Shape]:
    label, size = span(str(number)), _NUMBER_SIZE * side
    if backing:  # Blank out the circle behind the number.
        width = measure(label) * size + 0.08 * side
        yield Box(corner + (0.03 + 0.03j) * side, width, 0.3 * side, backing)
    yield Text(corner + (0.08 + 0.29j) * side, [label], size)


def _letters(
    grid: "Grid", at: Position, corner: Point, side: float, measure: Measure
) -> Iterator[Text]:
    """A cell's answers, or else its letter set. A given letter is bold."""
    letters, allowed = grid[at].letters, grid[at].allowed
    if not (letters or allowed):
        return
    lines = ["/".join([letters, *grid.alternatives.get(at, ())]) if letters else f"[{allowed}]"]
    if lines[0].isalpha() and len(letters) > _LONGEST_ONE_LINE_REBUS:
        half = (len(letters) + 1) // 2
        lines = [letters[:half], letters[half:]]
    spans = [span(line, *["bold"] * (at in grid.given)) for line in lines]
    largest = (_LETTER_SIZE if letters else _SET_SIZE) / len(lines)
    size = min(largest, _TEXT_WIDTH / max(0.1, *map(measure, spans)))
    for index, each in enumerate(spans):
        baseline = 0.63 + size * (0.36 + index - (len(lines) - 1) / 2)
        yield Text(corner + complex(0.5, baseline) * side, [each], size * side, "middle")


def _heavy_edges(grid: "Grid", at: Position, corner: Point, side: float) -> Iterator[Line]:
    """The cell's bars, and its part of the grid's outline."""
    r, c = at
    edges: list[tuple[Position, tuple[int, int, str], Point, Point]] = [
        ((r - 1, c), (r - 1, c, "D"), 0, 1),
        ((r + 1, c), (r, c, "D"), 1j, 1 + 1j),
        ((r, c - 1), (r, c - 1, "A"), 0, 1j),
        ((r, c + 1), (r, c, "A"), 1, 1 + 1j),
    ]
    for (row, column), bar, start, end in edges:
        if bar in grid.bars:
            # A bar is thicker than the outline, and must not stick out through it.
            step, inset = end - start, (_BAR - _BORDER) / 2
            down, across = int(step.imag), int(step.real)
            start += step * inset * (not _is_drawn(grid, r - down, c - across))
            end -= step * inset * (not _is_drawn(grid, r + down, c + across))
            yield Line(corner + start * side, [[corner + end * side]], _BAR * side)
        elif not _is_drawn(grid, row, column):
            yield Line(corner + start * side, [[corner + end * side]], _BORDER * side)


def _is_drawn(grid: "Grid", row: int, column: int) -> bool:
    """Whether a square is drawn here. An enclosed void would look open, so it is drawn black."""

    def is_square(r: int, c: int) -> bool:
        return 0 <= r < grid.height and 0 <= c < grid.width and grid[r, c].kind != "void"

    around = ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1))
    return is_square(row, column) or all(is_square(r, c) for r, c in around)
