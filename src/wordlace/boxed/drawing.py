"""Draws a board as a regular polygon, with the path of each word of a chain."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Protocol

from wordlace.graphics.shapes import WHITE, Anchor, Box, Circle, Line, Point, Shape, Text, span
from wordlace.graphics.svg import svg_document

# The origin is at the board's centre.
Segment = tuple[Point, Point]
# Each letter's position, and the outward unit normal there.
Anchors = dict[str, tuple[Point, Point]]

SIZE = 440
_RADIUS = 150  # from the centre to the middle of a side of a square
_LINE_HEIGHT = 28
_INK = "#1f2430"
# From Okabe and Ito's palette for colour-blind readers, darkened where text needs it.
_COLOURS = ("#0072b2", "#c55400", "#008560", "#b0508a", "#8a6500", "#5b4fc4")
# Dash patterns distinguish the words' lines without colour.
_DASHES = ((), (11, 6), (2, 7))


class HasSides(Protocol):
    """All that a drawing needs from a board."""

    @property
    def sides(self) -> Sequence[str]: ...


def draw(board: HasSides, chain: Sequence[str] = ()) -> str:
    """Return a self-contained SVG, with a key to the chain's words below the board."""
    name = "-".join(board.sides)
    title = f"Letter Boxed board {name}" + (f": {' '.join(chain)}" if chain else "")
    height = SIZE + _LINE_HEIGHT * len(chain) + (12 if chain else 0)
    key = [shape for number, word in enumerate(chain) for shape in _caption(word, number)]
    background = Box(-SIZE / 2 * (1 + 1j), SIZE, height, "#fbf8f2")
    return svg_document(title, background, board_shapes(board, chain) + key)


def board_shapes(board: HasSides, chain: Sequence[str]) -> list[Shape]:
    """The board and the chain's paths. Each letter has the colour of the first word to use it."""
    sides, anchors = lay_out(board)
    shapes: list[Shape] = [Line(a, [[b]], 3, _INK, is_rounded=True) for a, b in sides]
    shapes += [_path(word, number, anchors) for number, word in enumerate(chain)]
    for letter, (point, outward) in anchors.items():
        owner = next((number for number, word in enumerate(chain) if letter in word), None)
        colour = _INK if owner is None else _colour(owner)
        if chain and chain[0][0] == letter:
            shapes.append(Circle(point, 12, WHITE, colour, 2))
        shapes.append(Circle(point, 6, WHITE if owner is None else colour, colour, 3))
        shapes.append(_text(letter, point + 30 * outward, 24, colour, "middle"))
    return shapes


def lay_out(board: HasSides) -> tuple[list[Segment], Anchors]:
    """Return the line segment of each side, and the anchor of each letter."""
    segments, anchors = _polygon(len(board.sides)), {}
    for letters, (a, b) in zip(board.sides, segments, strict=True):
        outward = (b - a) * 1j / abs(b - a)
        if (outward * (a + b).conjugate()).real < 0:
            outward = -outward
        for index, letter in enumerate(letters):
            anchors[letter] = a + (b - a) * (index + 0.5) / len(letters), outward
    return segments, anchors


def _polygon(count: int) -> list[Segment]:
    """The sides, clockwise from the top. Each runs in reading order, as on the Times' board."""
    if count == 2:
        return _polygon(4)[::2]
    radius = {3: 1.3 * _RADIUS, 4: math.sqrt(2) * _RADIUS}.get(count, 1.12 * _RADIUS)
    shift = -0.23j * radius if count == 3 else 0
    angles = ((2 * corner - 1) * math.pi / count for corner in range(count + 1))
    corners = [shift + radius * complex(math.sin(angle), -math.cos(angle)) for angle in angles]
    gap = 0.1 if count > 6 else 0  # With obtuse corners, only a gap shows where a side ends.
    ends = [(a + gap * (b - a), b + gap * (a - b)) for a, b in pairwise(corners)]
    return [(a, b) if _reads_forward(b - a) else (b, a) for a, b in ends]


def _reads_forward(step: Point) -> bool:
    return (step.real if abs(step.real) > abs(step.imag) else step.imag) > 0


def _path(word: str, number: int, anchors: Anchors) -> Line:
    steps = []
    for before, letter in pairwise(word):
        point, outward = anchors[letter]
        # A doubled letter is a small loop.
        turns = (-1 + 0.8j, -1 - 0.8j) if letter == before else ()
        steps.append([*(point + 40 * outward * turn for turn in turns), point])
    return _line(anchors[word[0]][0], steps, number)


def _caption(word: str, number: int) -> list[Shape]:
    left = complex(-_RADIUS, SIZE / 2 + _LINE_HEIGHT * number + 8)
    size = min(18, 400 // len(word))
    return [
        _line(left, [[left + 44]], number),
        _text(word, left + 56, size, _colour(number), "left"),
    ]


def _text(text: str, centre: Point, size: int, colour: str, anchor: Anchor) -> Text:
    return Text(centre + 0.36j * size, [span(text, "bold")], size, anchor, colour)


def _line(start: Point, steps: list[list[Point]], number: int) -> Line:
    return Line(start, steps, 3, _colour(number), _DASHES[number % len(_DASHES)], is_rounded=True)


def _colour(number: int) -> str:
    return _COLOURS[number % len(_COLOURS)]
