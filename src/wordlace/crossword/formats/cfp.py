"""CrossFire's .cfp: XML with the grid as lines of text, and each clue by its number and direction.

A block is "." and an unfilled cell is "-". The format has no specification, so this follows the
program's own files and jscrossword's reader, which takes clues for HTML.
"""

import re
from collections.abc import Iterator
from itertools import chain
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from wordlace.crossword.formats.file_clues import FileClue, with_clues
from wordlace.crossword.formats.html_text import format_html, parse_html
from wordlace.crossword.formats.jpz.document import parse_document
from wordlace.crossword.formats.plain_text import plain_clues
from wordlace.crossword.formats.source import Source
from wordlace.crossword.grid import Cell, Grid
from wordlace.crossword.markup import Run
from wordlace.crossword.puzzle import Crossword
from wordlace.crossword.slots import HEADINGS, number_of
from wordlace.errors import InputError, quoted

_CREDITS = ("title", "author", "copyright")
_DIRECTIONS = {heading.upper(): direction for direction, heading in HEADINGS.items()}
_UNFILLED = "-_?"
_REBUS_KEYS = "@#$%+*!1234567890"


def read(source: Source) -> Crossword:
    """Read the crossword, which may be only partly filled."""
    root = parse_document(source)
    title, author, copyright, notes = (
        root.findtext(name.upper(), "") for name in (*_CREDITS, "notes")
    )
    crossword = Crossword(_grid(root, source), {}, title, author, copyright, notes)
    return with_clues(crossword, _clues(root, source), source)


def write(crossword: Crossword, warnings: list[str]) -> bytes:
    """Write the elements in the order that CrossFire does."""
    root = Element("CROSSFIRE")
    SubElement(root, "VERSION").text = "1"
    for name in _CREDITS:
        SubElement(root, name.upper()).text = getattr(crossword, name)
    _add_grid(root, crossword.grid)
    words = SubElement(root, "WORDS")
    clues = plain_clues(crossword)
    for count, slot in enumerate(crossword.grid.slots):
        direction, number = HEADINGS[slot.name[-1]].upper(), str(number_of(slot))
        word = SubElement(words, "WORD", dir=direction, id=str(count), isTheme="false", num=number)
        word.text = _escaped_if_html(clues.get(slot.name, ""))
    SubElement(root, "NOTES").text = crossword.notes
    indent(root, "")
    declaration = '<?xml version="1.0" encoding="utf-8" standalone="no"?>'
    return f"{declaration}\n{tostring(root, 'unicode', short_empty_elements=False)}\n".encode()


def _grid(root: Element, source: Source) -> Grid:
    layout = root.find("GRID")
    if layout is None or not (rows := (layout.text or "").split()):
        raise source.error("it has no <GRID>. Save it from CrossFire again.")
    width = len(rows[0])
    source.check_size(width, len(rows))
    if any(len(row) != width for row in rows) or layout.get("width", str(width)) != str(width):
        raise source.error("the rows of its <GRID> are not all of its width. Correct them.")
    marks = "".join(rows)
    rebuses = {each.get("input"): each.get("letters", "") for each in root.iter("REBUS")}
    circled = _circles(root.findtext("CIRCLES", ""), len(marks), source)

    def cell(at: int, mark: str) -> Cell:
        letters = rebuses.get(mark, "" if mark in _UNFILLED else mark)
        return Cell(letters=source.letters(letters), circled=at in circled)

    cells = [Cell("block") if mark == "." else cell(at, mark) for at, mark in enumerate(marks)]
    return source.grid(cells, width)


def _circles(text: str, cells: int, source: Source) -> set[int]:
    numbers = text.replace(",", " ").split()
    for number in numbers:
        if not re.fullmatch(r"\d{1,9}", number) or int(number) >= cells:
            raise source.error(f"<CIRCLES> has {quoted(number)}. Give numbers below {cells}.")
    return set(map(int, numbers))


def _clues(root: Element, source: Source) -> Iterator[FileClue]:
    for word in root.iterfind("WORDS/WORD"):
        name = word.get("num", "").strip() + _DIRECTIONS.get(word.get("dir", "").upper(), "")
        yield FileClue((name,), parse_html("".join(word.itertext()), source.warn))


def _add_grid(root: Element, grid: Grid) -> None:
    cells = [cell for _, cell in grid.items()]
    rebuses = dict.fromkeys(cell.letters for cell in cells if not _is_plain(cell.letters))
    spare = chain(_REBUS_KEYS, map(chr, range(0x2600, 0x2700)))
    keys = dict(zip(rebuses, spare, strict=False))
    if len(keys) < len(rebuses):
        raise InputError(f".cfp holds at most {len(keys)} different rebuses. Write ipuz instead.")
    rows = (
        "".join(
            "." if cell.is_wall else keys.get(cell.letters, cell.letters or "-") for cell in row
        )
        for row in grid.rows
    )
    SubElement(root, "GRID", width=str(grid.width)).text = "\n".join(["", *rows, ""])
    if circled := [str(at) for at, cell in enumerate(cells) if cell.circled]:
        SubElement(root, "CIRCLES").text = ",".join(circled)
    if keys:
        table = SubElement(root, "REBUSES")
        for letters, key in keys.items():
            SubElement(table, "REBUS", display=letters[0], input=key, letters=letters)


def _is_plain(letters: str) -> bool:
    """Whether a cell needs no key. Java and JavaScript count a letter past U+FFFF as two."""
    return not letters or (len(letters) == 1 and letters.isalpha() and letters <= "\uffff")


def _escaped_if_html(text: str) -> str:
    """CrossFire shows a clue as it is, so it is escaped only if it would be taken for HTML."""
    runs = [Run(text)]
    return text if not text or parse_html(text, lambda _: None) == runs else format_html(runs)
