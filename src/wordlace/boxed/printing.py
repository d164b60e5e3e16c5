"""Saves boards as an SVG drawing, or as a PDF with a page to solve each on."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from wordlace.boxed.board import Board
from wordlace.boxed.drawing import SIZE, board_shapes, draw
from wordlace.errors import InputError
from wordlace.files.writing import write_atomically
from wordlace.graphics.paper import Paper, paper_named
from wordlace.graphics.shapes import Line, Measure, Shape, moved, span
from wordlace.graphics.typesetting import Row, height_of, paragraph, stack

MAX_PAGES = 500

_MARGIN = 54
_RULE_SPACING = 30
_GREY = "#999"


class Handout(NamedTuple):
    """A board, the chain to show on it if any, a line such as its par, and its code."""

    board: Board
    chain: Sequence[str] = ()
    subtitle: str = ""
    code: str = ""


def check_file(path: str, count: int, paper: str | None) -> None:
    """Raise InputError unless `count` boards can be saved under this name."""
    extension = os.path.splitext(path)[1].lower()
    if extension not in (".svg", ".pdf"):
        raise InputError(f"cannot tell a format from the name {path}. End it with .svg or .pdf.")
    if extension == ".svg" and (count > 1 or paper):
        raise InputError("an SVG file has one board, and no paper. End the name with .pdf.")
    if count > MAX_PAGES:
        raise InputError(f"a PDF holds up to {MAX_PAGES} boards. Ask for fewer.")


def save_boards(handouts: Sequence[Handout], path: str, paper: str | None = None) -> list[str]:
    """Write the file that the path's extension names, and return any warnings."""
    check_file(path, len(handouts), paper)
    if path.lower().endswith(".svg"):
        write_atomically(path, draw(handouts[0].board, handouts[0].chain).encode())
        return []

    from wordlace.graphics.fonts import Fonts
    from wordlace.graphics.pdf import font_warnings, pdf_document

    size, fonts = paper_named(paper), Fonts()
    pages = (_page(handout, size, fonts.measure) for handout in handouts)
    write_atomically(path, pdf_document(pages, size, fonts, "Letter Boxed"))
    return font_warnings(fonts)


def _page(handout: Handout, paper: Paper, measure: Measure) -> list[Shape]:
    """The title, the rules and the board, and then the solution or lines to write one on."""
    board, chain, subtitle, code = handout
    width, height = paper.width - 2 * _MARGIN, paper.height - 2 * _MARGIN
    rows = [
        *paragraph([span("Letter Boxed", "bold")], 24, width, measure),
        *paragraph([span(subtitle)], 11, width, measure),
        Row(18, [Line(6j, [[width + 6j]], 0.75)]),
        *paragraph([span(_rules(board))], 11, width, measure),
        Row(SIZE, moved(board_shapes(board, chain), complex(width, SIZE) / 2)),
    ]
    footer = paragraph(
        [span(f"To play it: wordlace play {code}" if code else "")], 8, width, measure
    )
    if chain:
        rows += paragraph([span(" \u2013 ".join(chain), "bold")], 16, width, measure)
    while not chain and height_of(rows + footer) + _RULE_SPACING + 8 <= height:
        start, end = (complex(x, _RULE_SPACING - 4) for x in (0, width))
        rows.append(Row(_RULE_SPACING, [Line(start, [[end]], 0.5, _GREY)]))
    shapes = stack(rows) + stack(footer, (height - height_of(footer)) * 1j)
    return moved(shapes, _MARGIN * (1 + 1j))


def _rules(board: Board) -> str:
    doubles = ", though a letter may follow itself" if board.doubles else ""
    return (
        f"Use every letter, in as few words as you can. A word has at least {board.min_length} "
        f"letters, and may use a letter again. Each letter is on another side than the one before"
        f"{doubles}. Each word starts with the last letter of the word before."
    )
