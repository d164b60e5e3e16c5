"""Chooses a font for each character of a PDF, and measures text as HarfBuzz shapes it.

The fonts come from the package pymupdf-fonts, under the SIL Open Font License. FiraGO has Latin,
Greek, Cyrillic, Hebrew, Arabic, Devanagari, Georgian and Thai. The Noto fonts add rarer letters and
symbols. Last comes any font that WORDLACE_FONT names.
"""

import functools
import os
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import pymupdf_fonts
import uharfbuzz
from fpdf.bidi import BidiParagraph
from fpdf.enums import TextDirection

from wordlace.errors import InputError
from wordlace.files.reading import read_bytes
from wordlace.graphics.shapes import Span, Text, script_of

FONT_VARIABLE = "WORDLACE_FONT"
STAND_IN = "□"

# Each family as regular, bold, italic and bold italic.
_FAMILIES = (("figo", "figbo", "figit", "figbi"), ("notos", "notosbo", "notosit", "notosbi"))
_SYMBOL_FONTS = ("math", "symbol2", "symbol1", "music")
_MAX_FONT_BYTES = 200 * 2**20


class Font:
    """One face. Raises InputError if `data` is not a font."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name, self.data = name, data
        self._face = uharfbuzz.Face(data)
        self._font = uharfbuzz.Font(self._face)
        if not self._face.glyph_count:
            raise InputError(f"{name} is not a font. Set {FONT_VARIABLE} to a .ttf or .otf file.")

    def has(self, char: str) -> bool:
        return bool(self._font.get_nominal_glyph(ord(char)))

    def width(self, text: str, right_to_left: bool) -> float:
        """The width of the shaped text, in units of the font's size."""
        buffer = uharfbuzz.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        buffer.direction = "rtl" if right_to_left else "ltr"
        uharfbuzz.shape(self._font, buffer)
        return float(sum(glyph.x_advance for glyph in buffer.glyph_positions) / self._face.upem)


class TextRun(NamedTuple):
    """Text in one style, font, script and direction, which can be shaped as a whole."""

    text: str
    styles: frozenset[str]
    font: Font
    right_to_left: bool

    @property
    def width(self) -> float:
        """Its width, in units of the line's font size."""
        return self.font.width(self.text, self.right_to_left) * script_of(self.styles)[0]


class Fonts:
    """The fonts of one document. `missing` gathers the characters that none of them has."""

    def __init__(self) -> None:
        self.missing: dict[str, None] = {}
        path = os.path.expanduser(os.environ.get(FONT_VARIABLE, ""))
        self._own = [Font(path, read_bytes(path, _MAX_FONT_BYTES))] if path else []
        self.measure = functools.cache(self._measure)
        self._choose = functools.cache(self._font_and_char)

    def runs(self, line: Text) -> list[TextRun]:
        """The line's runs from left to right, by Unicode's bidirectional algorithm."""
        chars = [(char, styles) for text, styles in line.spans for char in text]
        whole = "".join(char for char, _ in chars)
        chosen = [self._choose(char, styles) for char, styles in chars]
        scripts = list(_scripts(whole))

        def kind(place: tuple[int, int]) -> tuple[frozenset[str], Font, int, str]:
            at, level = place
            return chars[at][1], chosen[at][0], level, scripts[at]

        return [
            TextRun("".join(chosen[at][1] for at, _ in sorted(group)), styles, font, level % 2 == 1)
            for (styles, font, level, _), group in groupby(_visual_order(whole, line), kind)
        ]

    def _measure(self, span: Span) -> float:
        return sum(run.width for run in self.runs(Text(0, [span], 1)))

    def _font_and_char(self, char: str, styles: frozenset[str]) -> tuple[Font, str]:
        """The first font that has the character, or else a stand-in for it."""
        face = ("bold" in styles) + 2 * ("italic" in styles)
        names = [*(family[face] for family in _FAMILIES), *_SYMBOL_FONTS]
        if unicodedata.category(char) == "Cf" or "\ufe00" <= char <= "\ufe0f":  # These only steer.
            return _packaged(names[0]), char
        for fonts in (map(_packaged, names), self._own):
            if font := next((font for font in fonts if font.has(char)), None):
                return font, char
        self.missing[char] = None
        return self._choose(STAND_IN, styles)


@functools.cache
def _packaged(name: str) -> Font:
    return Font(name, pymupdf_fonts.myfont(name))


def _visual_order(text: str, line: Text) -> list[tuple[int, int]]:
    """Each character's index and embedding level, from left to right. Odd levels run leftwards."""
    if text.isascii() and not line.right_to_left:
        return [(at, 0) for at in range(len(text))]
    base = TextDirection.RTL if line.right_to_left else TextDirection.LTR
    chars = BidiParagraph(text, base, preserve_bn_chars=True).get_reordered_characters()
    return [(char.character_index, char.embedding_level) for char in chars]


def _scripts(text: str) -> Iterator[str]:
    """Each character's script. Anything but a letter goes with the letter before it."""
    script = "LATIN"
    for char in text:
        if char.isalpha():
            script = unicodedata.name(char, "").partition(" ")[0]
        yield script
