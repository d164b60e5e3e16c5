"""Breaks styled text into lines, greedily, and flows lines into columns."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from wordlace.graphics.shapes import Measure, Point, Shape, Span, Text, moved, span

LINE_HEIGHT = 1.22

_PIECE = re.compile(r"\n|[ \t]+|[^ \t\n]+")


class Row(NamedTuple):
    """One line's shapes, with its top left at the origin. A row with none is a gap."""

    height: float
    shapes: Sequence[Shape] = ()


Block = list[Row]  # rows that stay in one column, if any column can hold them


class Frame(NamedTuple):
    """The room for one column."""

    corner: Point
    height: float


def wrap(spans: Iterable[Span], ems: float, measure: Measure) -> list[list[Span]]:
    """Lines of at most `ems`, of which there is at least one. A line feed starts a new line."""
    lines: list[list[Span]] = [[]]
    used = 0.0
    for gap, word in _words(spans):
        if gap[0] == "\n":
            lines.append([])
        # A word too long for any line, or a run of Chinese, breaks between characters.
        fits = sum(map(measure, word)) <= ems
        for at, piece in enumerate([word] if fits else _characters(word)):
            width = sum(map(measure, piece))
            space = [gap] if lines[-1] and not at else []
            if lines[-1] and (used := used + sum(map(measure, space)) + width) <= ems:
                lines[-1] += [*space, *piece]
            else:
                lines[-1:] = [lines[-1], [*piece]] if lines[-1] else [[*piece]]
                used = width
    return [_merged(line) for line in lines]


def paragraph(
    spans: Sequence[Span], size: float, width: float, measure: Measure, right_to_left: bool = False
) -> Block:
    """The text as rows at the left of `width`. `right_to_left` is the direction of its page."""
    direction = reads_from_right("".join(text for text, _ in spans), right_to_left)
    return [
        Row(size * LINE_HEIGHT, [Text(size * 0.9j, line, size, right_to_left=direction)])
        for line in wrap(spans, width / size, measure)
    ]


def reads_from_right(text: str, page_does: bool) -> bool:
    """A paragraph's base direction: that of its page, unless all its letters run the other way."""
    kinds = {unicodedata.bidirectional(char) for char in set(text)}
    has_right, has_left = bool(kinds & {"R", "AL"}), "L" in kinds
    return page_does if has_right == has_left else has_right


def height_of(rows: Iterable[Row]) -> float:
    return sum(row.height for row in rows)


def stack(rows: Iterable[Row], corner: Point = 0) -> list[Shape]:
    """The rows' shapes, from `corner` downwards."""
    shapes = []
    for row in rows:
        shapes += moved(row.shapes, corner)
        corner += row.height * 1j
    return shapes


def flow(blocks: Iterable[Block], heights: Iterable[float], tallest: float) -> list[Block] | None:
    """Fill columns of these heights in turn, or give None if they run out.

    A block is split only if it is higher than `tallest`. No column starts with a gap.
    """
    rooms = iter(heights)
    columns: list[Block] = []
    room = -1.0
    for block in blocks:
        for rows in [block] if height_of(block) <= tallest else ([row] for row in block):
            while height_of(rows := _trimmed(rows, columns)) > room:
                if (next_room := next(rooms, None)) is None:
                    return None
                columns.append([])
                room = next_room
            columns[-1] += rows
            room -= height_of(rows)
    return columns


def flow_evenly(blocks: Sequence[Block], frames: Sequence[Frame]) -> list[Block] | None:
    """Flow into the frames so that the columns end about level, by bisection on where they end."""
    tallest = max(frame.height for frame in frames) / 2

    def ending_by(bottom: float) -> list[Block] | None:
        return flow(blocks, [min(h, bottom - corner.imag) for corner, h in frames], tallest)

    low, high = 0.0, max(corner.imag + height for corner, height in frames)
    best = ending_by(high)
    while best is not None and high - low > 1:
        if columns := ending_by(middle := (low + high) / 2):
            best, high = columns, middle
        else:
            low = middle
    return best


def place(columns: Iterable[Block], frames: Iterable[Frame]) -> list[Shape]:
    """The shapes of each column, in its frame."""
    pairs = zip(columns, frames, strict=False)
    return [shape for column, frame in pairs for shape in stack(column, frame.corner)]


def _trimmed(rows: Block, columns: list[Block]) -> Block:
    is_at_top = not columns or not columns[-1]
    return rows[1:] if is_at_top and rows and not rows[0].shapes else rows


def _words(spans: Iterable[Span]) -> Iterator[tuple[Span, list[Span]]]:
    """Each word, which may change style midway, with the space or line feed before it."""
    gap, word = span(" "), list[Span]()
    for text, styles in spans:
        for piece in _PIECE.findall(text):
            if piece.strip(" \t\n"):
                word.append((piece, styles))
            elif word or piece == "\n":
                if word or gap[0] == "\n":
                    yield gap, word
                gap, word = ("\n" if piece == "\n" else " ", styles), []
    if word:
        yield gap, word


def _characters(word: list[Span]) -> list[list[Span]]:
    """The word's characters, each with its combining marks."""
    pieces: list[list[Span]] = []
    for text, styles in word:
        for char in text:
            if not (pieces and unicodedata.category(char).startswith("M")):
                pieces.append([])
            pieces[-1].append((char, styles))
    return pieces


def _merged(spans: list[Span]) -> list[Span]:
    groups = groupby(spans, lambda each: each[1])
    return [("".join(text for text, _ in group), styles) for styles, group in groups]
