"""Draws a board as a regular polygon in SVG, with the path of each word of a chain."""

import math
from collections.abc import Sequence
from html import escape
from itertools import pairwise
from typing import Protocol

# Points are complex numbers, with the origin at the board's centre and y pointing down.
Point = complex
Segment = tuple[Point, Point]
# Each letter's position, and the outward unit normal there.
Anchors = dict[str, tuple[Point, Point]]

_SIZE = 440
_RADIUS = 150  # from the centre to the middle of a side of a square
_LINE_HEIGHT = 28
_INK = "#1f2430"
# From Okabe and Ito's palette for colour-blind readers, darkened where text needs it.
_COLOURS = ("#0072b2", "#c55400", "#008560", "#b0508a", "#8a6500", "#5b4fc4")
# Dash patterns distinguish the words' lines without colour.
_DASHES = ("none", "11 6", "2 7")


class HasSides(Protocol):
    """All that a drawing needs from a board."""

    @property
    def sides(self) -> Sequence[str]: ...


def draw(board: HasSides, chain: Sequence[str] = ()) -> str:
    """Return a self-contained SVG. Each letter has the colour of the first word that uses it."""
    sides, anchors = lay_out(board)
    name = "-".join(board.sides)
    height = _SIZE + _LINE_HEIGHT * len(chain) + (12 if chain else 0)
    title = escape(f"Letter Boxed board {name}" + (f": {' '.join(chain)}" if chain else ""))
    corner = -_SIZE // 2
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_SIZE}" height="{height}" role="img" '
        f'viewBox="{corner} {corner} {_SIZE} {height}" font-family="Helvetica, Arial, sans-serif" '
        'font-weight="bold" stroke-linecap="round" stroke-linejoin="round">',
        f"<title>{title}</title>",
        f'<rect x="{corner}" y="{corner}" width="{_SIZE}" height="{height}" fill="#fbf8f2"/>',
        *(f'<path d="M{_xy(a)} L{_xy(b)}" stroke="{_INK}" stroke-width="3"/>' for a, b in sides),
    ]
    for number, word in enumerate(chain):
        parts += [_path(word, number, anchors), _caption(word, number)]
    for letter, (point, outward) in anchors.items():
        owner = next((number for number, word in enumerate(chain) if letter in word), None)
        is_start = bool(chain) and chain[0][0] == letter
        parts.append(_letter(letter, point, outward, owner, is_start))
    return "\n".join([*parts, "</svg>", ""])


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


def _path(word: str, number: int, anchors: Anchors) -> str:
    steps = [f"M{_xy(anchors[word[0]][0])}"]
    for before, letter in pairwise(word):
        point, outward = anchors[letter]
        if letter == before:  # A doubled letter is a small loop.
            left, right = (point + 40 * outward * turn for turn in (-1 + 0.8j, -1 - 0.8j))
            steps.append(f"C{_xy(left)} {_xy(right)} {_xy(point)}")
        else:
            steps.append(f"L{_xy(point)}")
    return f'<path d="{" ".join(steps)}" {_stroke(number)}/>'


def _caption(word: str, number: int) -> str:
    left = complex(-_RADIUS, _SIZE / 2 + _LINE_HEIGHT * number + 8)
    size = min(18, 400 // len(word))
    return f'<path d="M{_xy(left)} h44" {_stroke(number)}/>' + _text(
        word, left + 56, size, _colour(number), "start"
    )


def _letter(letter: str, point: Point, outward: Point, owner: int | None, is_start: bool) -> str:
    colour = _INK if owner is None else _colour(owner)
    circle = f'<circle cx="{point.real:.1f}" cy="{point.imag:.1f}" stroke="{colour}"'
    ring = f'{circle} r="12" fill="#fff" stroke-width="2"/>' if is_start else ""
    dot = f'{circle} r="6" fill="{"#fff" if owner is None else colour}" stroke-width="3"/>'
    return ring + dot + _text(letter, point + 30 * outward, 24, colour, "middle")


def _text(text: str, centre: Point, size: int, colour: str, align: str) -> str:
    return (
        f'<text x="{centre.real:.1f}" y="{centre.imag + 0.36 * size:.1f}" font-size="{size}" '
        f'fill="{colour}" text-anchor="{align}">{escape(text)}</text>'
    )


def _stroke(number: int) -> str:
    dashes = _DASHES[number % len(_DASHES)]
    return f'fill="none" stroke="{_colour(number)}" stroke-width="3" stroke-dasharray="{dashes}"'


def _colour(number: int) -> str:
    return _COLOURS[number % len(_COLOURS)]


def _xy(point: Point) -> str:
    return f"{point.real:.1f},{point.imag:.1f}"
