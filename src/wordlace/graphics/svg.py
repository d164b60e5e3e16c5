"""Writes shapes as a self-contained SVG document."""

import re
import unicodedata
from collections.abc import Iterable
from html import escape

from wordlace.graphics.shapes import Box, Circle, Line, Point, Shape, Span, Text, script_of

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FONT_STYLES = {"bold": ' font-weight="bold"', "italic": ' font-style="italic"'}


def svg_document(title: str, background: Box, shapes: Iterable[Shape]) -> str:
    """The part of the plane that `background` covers, with the shapes on it."""
    corner, width, height = background[:3]
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" role="img" '
        f'viewBox="{corner.real:g} {corner.imag:g} {width:g} {height:g}" '
        'font-family="Helvetica, Arial, sans-serif">'
    )
    visible = (each for each in shapes if not isinstance(each, Text) or each.spans)
    elements = map(_element, [background, *visible])
    lines = [head, f"<title>{escape(title)}</title>", *elements, "</svg>", ""]
    return _NOT_IN_XML.sub("", "\n".join(lines))


def estimate_width(span: Span) -> float:
    """Roughly how wide a span is in Helvetica. The reader's font is unknown, so it errs wide."""
    text, styles = span
    return sum(map(_char_ems, text)) * script_of(styles)[0] * (1.15 if "bold" in styles else 1)


def _char_ems(char: str) -> float:
    if char in " fijlrtI.,:;!'\"()-":
        return 0.34
    if char in "mwMW@%\u2014" or unicodedata.east_asian_width(char) in "WF":
        return 1.0
    return 0.74 if char.isupper() else 0.59


def _element(shape: Shape) -> str:
    match shape:
        case Box(corner, width, height):
            size = f'width="{_number(width)}" height="{_number(height)}"'
            return f"<rect {_place(corner)} {size} {_paint(*shape[3:])}/>"
        case Circle(centre, radius):
            return f'<circle {_place(centre, "c")} r="{_number(radius)}" {_paint(*shape[2:])}/>'
        case Line():
            return _path(shape)
        case Text():
            return _text(shape)


def _path(line: Line) -> str:
    steps = [("L" if len(step) == 1 else "C") + " ".join(map(_pair, step)) for step in line.steps]
    style = _paint("", line.stroke, line.thickness)
    style += ' stroke-linecap="round" stroke-linejoin="round"' * line.is_rounded
    style += ' stroke-linecap="square"' * (not line.is_rounded)
    if line.dashes:
        style += f' stroke-dasharray="{" ".join(map(_number, line.dashes))}"'
    return f'<path d="M{_pair(line.start)} {" ".join(steps)}" {style}/>'


def _text(text: Text) -> str:
    style = f'font-size="{_number(text.size)}" fill="{text.fill}"'
    if text.right_to_left:
        style += ' direction="rtl" unicode-bidi="embed"'
    if text.anchor != ("right" if text.right_to_left else "left"):
        style += f' text-anchor="{"middle" if text.anchor == "middle" else "end"}"'
    if len(text.spans) == 1 and text.spans[0][1] <= _FONT_STYLES.keys():
        [(words, styles)] = text.spans
        return f"<text {_place(text.at)} {style}{_font(styles)}>{escape(words)}</text>"
    parts, baseline = [], 0.0
    for words, styles in text.spans:
        # Firefox lacks baseline-shift, so each span moves the baseline from where the last left it.
        scale, shift = script_of(styles)
        change = _font(styles) + f' font-size="{_number(scale * text.size)}"' * (scale != 1)
        change += f' dy="{_number((shift - baseline) * text.size)}"' * (shift != baseline)
        parts.append(f"<tspan{change}>{escape(words)}</tspan>" if change else escape(words))
        baseline = shift
    return f"<text {_place(text.at)} {style}>{''.join(parts)}</text>"


def _font(styles: frozenset[str]) -> str:
    return "".join(attribute for style, attribute in _FONT_STYLES.items() if style in styles)


def _paint(fill: str, stroke: str, thickness: float) -> str:
    outline = f' stroke="{stroke}" stroke-width="{_number(thickness)}"' if stroke else ""
    return f'fill="{fill or "none"}"{outline}'


def _place(point: Point, prefix: str = "") -> str:
    return f'{prefix}x="{_number(point.real)}" {prefix}y="{_number(point.imag)}"'


def _pair(point: Point) -> str:
    return f"{_number(point.real)},{_number(point.imag)}"


def _number(value: float) -> str:
    return f"{round(value, 2):g}"
