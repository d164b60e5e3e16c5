"""Writes pages of shapes as a PDF, through fpdf2. The glyphs that are used are embedded."""

import os
import tempfile
import unicodedata
from collections.abc import Iterable

from fpdf import FPDF
from fpdf.enums import StrokeCapStyle, StrokeJoinStyle

from wordlace.graphics.fonts import FONT_VARIABLE, STAND_IN, Font, Fonts, TextRun
from wordlace.graphics.paper import Paper
from wordlace.graphics.shapes import Box, Circle, Line, Point, Shape, Text, script_of
from wordlace.timing import check_cancelled

_ANCHOR_SHARES = {"left": 0, "middle": 0.5, "right": 1}
_CELL_BASELINE = 0.8  # how far fpdf2 puts a baseline below the top of a cell of the font's size
_MAX_CHARACTERS_NAMED, _MAX_CHARACTERS_SHOWN = 5, 200


def pdf_document(
    pages: Iterable[Iterable[Shape]], paper: Paper, fonts: Fonts, title: str, author: str = ""
) -> bytes:
    """The pages, whose shapes are measured in points from the paper's top left corner."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        painter = _Painter(paper, fonts, folder)
        painter.pdf.set_title(title)
        painter.pdf.set_author(author)
        painter.pdf.set_creator("wordlace")
        for shapes in pages:
            check_cancelled()
            painter.page(shapes)
        return bytes(painter.pdf.output())


def font_warnings(fonts: Fonts) -> list[str]:
    """A warning that names the characters that could not be printed, if there were any."""
    chars = list(fonts.missing)
    named = [
        f"{char} ({unicodedata.name(char, f'U+{ord(char):04X}')})"
        for char in chars[:_MAX_CHARACTERS_NAMED]
    ]
    listed = ", ".join([*named, *chars[_MAX_CHARACTERS_NAMED:_MAX_CHARACTERS_SHOWN]])
    if len(chars) > _MAX_CHARACTERS_SHOWN:
        listed += f" and {len(chars) - _MAX_CHARACTERS_SHOWN:,} more"
    remedy = f"Set {FONT_VARIABLE} to the path of a font that does"
    return [f"{STAND_IN} was printed, as no font has {listed}. {remedy}"] if chars else []


class _Painter:
    """Draws shapes. fpdf2 takes fonts only as files, so those in use are written to `folder`."""

    def __init__(self, paper: Paper, fonts: Fonts, folder: str) -> None:
        self.pdf = FPDF(unit="pt", format=paper)
        self.pdf.set_auto_page_break(False)
        # Otherwise "{nb}" in a text becomes the number of pages.
        self.pdf.alias_nb_pages(None)  # type: ignore[arg-type]
        self.pdf.c_margin = 0
        self._fonts, self._folder = fonts, folder
        self._families: dict[Font, str] = {}

    def page(self, shapes: Iterable[Shape]) -> None:
        self.pdf.add_page()
        for shape in shapes:
            match shape:
                case Box(corner, width, height):
                    self.pdf.rect(*_pair(corner), width, height, self._paint(*shape[3:]))
                case Circle(centre, radius):
                    self.pdf.circle(*_pair(centre), radius, self._paint(*shape[2:]))
                case Line():
                    self._line(shape)
                case Text():
                    self._text(shape)

    def _paint(self, fill: str, stroke: str, thickness: float) -> str:
        """Set the colours, and return fpdf2's name for what is to be painted."""
        if fill:
            self.pdf.set_fill_color(fill)
        if stroke:
            self.pdf.set_draw_color(stroke)
            self.pdf.set_line_width(thickness)
        return "D" * bool(stroke) + "F" * bool(fill)

    def _line(self, line: Line) -> None:
        with self.pdf.new_path(*_pair(line.start)) as path:
            style = path.style
            style.auto_close, style.fill_color = False, None
            style.stroke_color, style.stroke_width = line.stroke, line.thickness
            style.stroke_cap_style = StrokeCapStyle["ROUND" if line.is_rounded else "SQUARE"]
            style.stroke_join_style = StrokeJoinStyle.ROUND
            style.stroke_dash_pattern = line.dashes
            for step in line.steps:
                draw = path.line_to if len(step) == 1 else path.curve_to
                draw(*(value for point in step for value in _pair(point)))

    def _text(self, line: Text) -> None:
        runs = self._fonts.runs(line)
        widths = [run.width * line.size for run in runs]
        at = line.at - _ANCHOR_SHARES[line.anchor] * sum(widths)
        self.pdf.set_text_color(line.fill)
        for run, width in zip(runs, widths, strict=True):
            scale, shift = script_of(run.styles)
            self._run(run, at + shift * line.size * 1j, scale * line.size, width)
            at += width

    def _run(self, run: TextRun, at: Point, size: float, width: float) -> None:
        self.pdf.set_font(self._family(run.font), size=size)
        if run.text.isascii() and run.text.isalnum() and (run.text.isdigit() or len(run.text) == 1):
            self.pdf.text(*_pair(at), run.text)  # Most of a grid needs no shaping, which is slow.
            return
        self.pdf.set_text_shaping(direction="rtl" if run.right_to_left else "ltr")
        self.pdf.set_xy(at.real, at.imag - _CELL_BASELINE * size)
        self.pdf.cell(width, size, run.text)

    def _family(self, font: Font) -> str:
        if font not in self._families:
            family = self._families[font] = f"font{len(self._families)}"
            path = os.path.join(self._folder, f"{family}.ttf")
            with open(path, "wb") as file:
                file.write(font.data)
            self.pdf.add_font(family, fname=path)
        return self._families[font]


def _pair(point: Point) -> tuple[float, float]:
    return point.real, point.imag
