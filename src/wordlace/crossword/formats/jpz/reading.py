"""Reads the grid, clues and credits from the XML of a .jpz."""

import html
import re
from collections.abc import Iterator
from itertools import product
from typing import Any
from xml.etree.ElementTree import Element

from wordlace.crossword.formats.drawn_grid import MARKS_LOST, DrawnGrid
from wordlace.crossword.formats.file_clues import FileClue, with_clues
from wordlace.crossword.formats.html_text import (
    OTHER_STYLES_LOST,
    STYLE_OF_TAG,
    html_as_plain_text,
    parse_html,
)
from wordlace.crossword.formats.jpz.document import parse_document
from wordlace.crossword.formats.plain_text import join_notes, one_line
from wordlace.crossword.formats.slot_index import SlotIndex
from wordlace.crossword.formats.source import Source
from wordlace.crossword.grid import MAX_SIDE, Cell, Position
from wordlace.crossword.puzzle import Crossword
from wordlace.errors import InputError, quoted

# The element that holds each of a crossword's credits.
CREDIT_TAGS = {
    "title": "title",
    "author": "creator",
    "date": "created",
    "editor": "editor",
    "copyright": "copyright",
    "publisher": "publisher",
}

_BARS = {"top-bar": "T", "right-bar": "R", "bottom-bar": "B", "left-bar": "L"}
_OTHER_KINDS = {
    "acrostic": "an acrostic",
    "coded": "a codeword",
    "sudoku": "a sudoku",
    "kakuro": "a kakuro",
    "word-search": "a word search",
}
_MAX_WORD_CELLS = 10 * MAX_SIDE**2

Words = dict[str | None, list[Position]]  # the cells of each word, by its id


def read(source: Source) -> Crossword:
    """Read the puzzle and its solution. What a player has entered is ignored."""
    root = parse_document(source)
    layout = root.find(".//crossword/grid")
    if layout is None:
        raise _not_a_crossword(root, source)
    drawn, words = _drawn_grid(layout, source), _words(root, source)
    slot_index = SlotIndex(drawn.grid(), drawn.labels, words.values(), source)
    clues = list(_clues(root, words, slot_index, source))

    def text(*paths: str) -> str:
        texts = (_inner_html(element, source) for path in paths for element in root.iterfind(path))
        return html_as_plain_text(next(filter(str.strip, texts), ""), source.warn)

    def metadata(tag: str) -> str:
        return text(f".//metadata/{tag}", f".//applet-settings/{tag}")

    credits: dict[str, Any] = {name: metadata(tag) for name, tag in CREDIT_TAGS.items()}
    crossword = Crossword(
        slot_index.grid,
        **credits,
        notes=join_notes([metadata("description"), text(".//instructions")]),
        show_enumerations=any(clue.enumeration for clue in clues),
    )
    return with_clues(crossword, clues, source)


def _not_a_crossword(root: Element, source: Source) -> InputError:
    for tag, kind in _OTHER_KINDS.items():
        if root.find(f".//{tag}/grid") is not None:
            return source.error(f"it is {kind}. Give a crossword with clues.")
    return source.error("it is XML with no crossword in it. Give a .jpz of a crossword.")


def _span(element: Element, name: str, source: Source) -> range:
    """A coordinate, or a range such as "3-7", counted from 0."""
    ends = re.fullmatch(r"(\d{1,3})(?:-(\d{1,3}))?", element.get(name, "").strip())
    if not ends:
        raise source.error(
            f"a <{element.tag}> has {name}={quoted(element.get(name, ''))}. Give a small number."
        )
    first, last = int(ends[1]) - 1, int(ends[2] or ends[1]) - 1
    step = 1 if first <= last else -1
    return range(first, last + step, step)


def _is_set(element: Element, name: str) -> bool:
    return element.get(name, "").strip().lower() in ("true", "1")


def _drawn_grid(layout: Element, source: Source) -> DrawnGrid:
    width, height = (_span(layout, name, source)[-1] + 1 for name in ("width", "height"))
    drawn = DrawnGrid(width, height, source)  # A shaped grid may omit its void cells.
    for element in layout.iterfind("cell"):
        rows, columns = _span(element, "y", source), _span(element, "x", source)
        if len(rows) > 1 or len(columns) > 1:
            raise source.unsupported("merged cells")
        if not (0 <= rows[0] < height and 0 <= columns[0] < width):
            raise source.error("a <cell> is outside the grid. Correct it, or the grid's size.")
        at = rows[0], columns[0]
        drawn[at] = _cell(element, at, drawn, source)
    return drawn


def _cell(element: Element, at: Position, drawn: DrawnGrid, source: Source) -> Cell:
    """The cell, after its label and marks have been recorded in `drawn`."""
    kind = element.get("type", "letter")
    if kind in ("block", "void"):
        return Cell("block" if kind == "block" else "void")
    if kind != "letter" and not element.get("solution"):  # With a solution, it is a given letter.
        raise source.unsupported("clues in its cells")
    if kind != "letter" or _is_set(element, "hint"):
        drawn.given.add(at)
    if label := element.get("number", "").strip():
        drawn.labels[at] = label
    drawn.add_bars(at, "".join(side for name, side in _BARS.items() if _is_set(element, name)))
    drawn.add_colour(at, element.get("background-color", ""))
    shape = element.get("background-shape", "")
    if len(element) or element.get("top-right-number") or shape not in ("", "circle"):
        source.warn(MARKS_LOST)
    return Cell(letters=source.letters(element.get("solution", "")), circled=shape == "circle")


def _words(root: Element, source: Source) -> Words:
    words = {}
    total = 0
    for word in root.iterfind(".//crossword/word"):
        cells: list[Position] = []
        for part in (part for part in (word, *word.iterfind("cells")) if part.get("x")):
            columns = _span(part, "x", source)
            cells += product(_span(part, "y", source), columns)
            if total + len(cells) > _MAX_WORD_CELLS:
                raise source.error("its words are far longer than its grid. Get a fresh copy.")
        total += len(cells)
        words[word.get("id")] = cells
    return words


def _clues(
    root: Element, words: Words, slot_index: SlotIndex, source: Source
) -> Iterator[FileClue]:
    slots = {word: slot_index.along(cells) for word, cells in words.items()}
    slot_index.warn_of_other_slots(name for names in slots.values() for name in names)
    for clue in root.iterfind(".//crossword/clues/clue"):
        names = slots.get(clue.get("word"), ())
        if clue.get("is-link", "0") not in ("0", "false") and len(names) > 1:
            continue  # This is only the "See 1" at a later slot of a linked clue.
        if names and (number := re.match(r"\d+", clue.get("number", ""))):
            slot_index.check_number(number[0], names)
        text = one_line(_inner_html(clue, source))  # The XML's own line ends are only layout.
        runs = parse_html(re.sub("(?<=<br/>) (?=<br/>)", "", text), source.warn)
        yield FileClue(names, runs, clue.get("format", ""))


def _inner_html(element: Element, source: Source) -> str:
    """The content of an element, with only those tags that a clue can hold."""
    parts = [html.escape(element.text or "")]
    for child in element:
        inner = _inner_html(child, source)
        if child.tag in STYLE_OF_TAG or child.tag in ("p", "div"):
            inner = f"<{child.tag}>{inner}</{child.tag}>"
        elif child.tag == "br":
            inner = f"<br/>{inner}"
        elif child.tag != "span" or child.get("style"):
            source.warn(OTHER_STYLES_LOST)
        parts += [inner, html.escape(child.tail or "")]
    return "".join(parts)
