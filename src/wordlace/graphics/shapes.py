"""The shapes of a drawing. Points are complex numbers, with y pointing down."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

Point = complex
Span = tuple[str, frozenset[str]]  # text, and any of "bold", "italic", "raised" and "lowered"
Measure = Callable[[Span], float]  # a span's width, in units of the font's size
Anchor = Literal["left", "middle", "right"]

BLACK, WHITE = "#000", "#fff"
# Raised and lowered text: its size, and how far its baseline moves down, as shares of the font's.
SCRIPT_SCALE, SCRIPT_SHIFTS = 0.7, {"raised": -0.35, "lowered": 0.18}


class Box(NamedTuple):
    """A rectangle. A colour of "" is not painted, here and in the other shapes."""

    corner: Point
    width: float
    height: float
    fill: str = ""
    stroke: str = ""
    thickness: float = 1


class Circle(NamedTuple):
    centre: Point
    radius: float
    fill: str = ""
    stroke: str = ""
    thickness: float = 1


class Line(NamedTuple):
    """A path from `start`. A step is the next point, or the three of a cubic Bézier curve."""

    start: Point
    steps: Sequence[Sequence[Point]]
    thickness: float
    stroke: str = BLACK
    dashes: tuple[float, ...] = ()
    is_rounded: bool = False


class Text(NamedTuple):
    """One line, in reading order. `at` is on its baseline, at the side that `anchor` names."""

    at: Point
    spans: Sequence[Span]
    size: float
    anchor: Anchor = "left"
    fill: str = BLACK
    right_to_left: bool = False
    """The base direction of its paragraph."""


Shape = Box | Circle | Line | Text


def span(text: str, *styles: str) -> Span:
    return text, frozenset(styles)


def script_of(styles: frozenset[str]) -> tuple[float, float]:
    """The scale of text in these styles, and the shift of its baseline."""
    shifts = [shift for style, shift in SCRIPT_SHIFTS.items() if style in styles]
    return (SCRIPT_SCALE, shifts[0]) if shifts else (1, 0)


def moved(shapes: Iterable[Shape], offset: Point) -> list[Shape]:
    return [_with_points(shape, lambda point: point + offset) for shape in shapes]


def mirrored(shapes: Iterable[Shape], width: float) -> list[Shape]:
    """The layout for readers from the right. Text changes its place, and still reads forwards."""
    opposite: dict[Anchor, Anchor] = {"left": "right", "middle": "middle", "right": "left"}
    flipped = []
    for each in shapes:
        shape = _with_points(each, lambda point: width - point.conjugate())
        if isinstance(shape, Box):
            shape = shape._replace(corner=shape.corner - shape.width)
        elif isinstance(shape, Text):
            shape = shape._replace(anchor=opposite[shape.anchor])
        flipped.append(shape)
    return flipped


def _with_points(shape: Shape, change: Callable[[Point], Point]) -> Shape:
    match shape:
        case Box():
            return shape._replace(corner=change(shape.corner))
        case Circle():
            return shape._replace(centre=change(shape.centre))
        case Line():
            steps = [tuple(map(change, step)) for step in shape.steps]
            return shape._replace(start=change(shape.start), steps=steps)
        case Text():
            return shape._replace(at=change(shape.at))
