"""Crossword Compiler's XML (crossword.info/xml/rectangular-puzzle.xsd), zipped or plain.

Cells and words carry their own coordinates, from 1. Programs disagree on the namespaces and on the
root element, so both are ignored.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from html.entities import name2codepoint
from itertools import product
from xml.etree.ElementTree import Element, ParseError, SubElement, indent, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from wordlace.crossword.formats.plain_text import (
    STYLES_LOST,
    join_notes,
    one_line,
    with_enumeration,
)
from wordlace.crossword.formats.slot_index import RENUMBERED, SlotIndex
from wordlace.crossword.formats.source import MARKS_LOST, MAX_BYTES, Clue, Source
from wordlace.crossword.formats.zips import SAFE_METHODS, ZIP_ERRORS
from wordlace.crossword.grid import MAX_SIDE, Cell, Grid, Position, Slot
from wordlace.crossword.puzzle import Crossword
from wordlace.crossword.slots import HEADINGS, cell_numbers, in_direction, number_of
from wordlace.errors import InputError, quoted
from wordlace.files.text import decode

_NAMESPACE = "http://crossword.info/xml/"
_BARS = ("top-bar", "right-bar", "bottom-bar", "left-bar")
_DROPPED = ("editor", "publisher", "created")
# The largest grid needs a tenth of these. Each element costs far more memory than its text.
_MAX_TAGS = 500_000
# A real file nests fewer than ten levels. Nested clues would take quadratic time to read.
_MAX_DEPTH = 32
_MAX_WORD_CELLS = 10 * MAX_SIDE**2
_BREAK = "\u2028"  # Stands for a <br/> while the line ends of the XML's layout are removed.


def read(source: Source) -> Crossword:
    """Read the puzzle and its solution. What a player has entered is ignored."""
    root = _parse(source)
    layout = root.find(".//crossword/grid")
    if layout is None:
        raise source.error("it is XML with no crossword in it. Give a .jpz of a crossword.")
    grid = _grid(layout, source)
    clues = source.clues(grid, _clues(root, grid, source))
    source.warn_dropped(
        name for name in _DROPPED if _text(root.find(f".//metadata/{name}"), source)
    )
    title, author, copyright, description = (
        _text(root.find(f".//metadata/{name}"), source)
        for name in ("title", "creator", "copyright", "description")
    )
    notes = description, _text(root.find(".//instructions"), source)
    return Crossword(grid, clues, title, author, copyright, join_notes(notes))


def write(crossword: Crossword, warnings: list[str]) -> bytes:
    """Write a zip with no timestamp, so that the same crossword gives the same bytes."""
    root = Element("crossword-compiler-applet", xmlns=_NAMESPACE + "crossword-compiler")
    puzzle = SubElement(root, "rectangular-puzzle", xmlns=_NAMESPACE + "rectangular-puzzle")
    metadata = SubElement(puzzle, "metadata")
    SubElement(metadata, "title").text = crossword.title
    SubElement(metadata, "creator").text = crossword.author
    SubElement(metadata, "copyright").text = crossword.copyright
    SubElement(metadata, "description").text = crossword.notes
    body = SubElement(puzzle, "crossword")
    body.append(_grid_element(crossword.grid))
    ids = {slot.name: str(count) for count, slot in enumerate(crossword.grid.slots, start=1)}
    body.extend([_word_element(slot, ids[slot.name]) for slot in crossword.grid.slots])
    body.extend([_clues_element(crossword, direction, ids) for direction in HEADINGS])
    indent(root)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        xml = tostring(root, encoding="utf-8", xml_declaration=True)
        archive.writestr(zipfile.ZipInfo("crossword.xml"), xml, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _parse(source: Source) -> Element:
    is_zip = source.data.startswith(b"PK")
    text = decode(_unzip(source), source.name, source.warnings) if is_zip else source.text
    source.check_length(len(text))
    if re.match(r"(?i)\s*<(?:!doctype\s+)?html\b", text):
        raise source.error("it is a web page. Download the puzzle's own file, and give that.")
    if text.count("<") > _MAX_TAGS:
        raise source.error("it has too many elements for a crossword. Check the path.")
    # HTML's entities, such as &nbsp;, are common in these files, though XML has none.
    text = re.sub(r"&(\w{1,9});", _numeric_entity, text.lstrip())
    try:
        root: Element = fromstring(text, forbid_dtd=True)
    except DefusedXmlException as error:
        raise source.error("it has a DOCTYPE, which no .jpz needs. Remove that.") from error
    except ParseError as error:
        raise source.error(f"it is not valid XML ({error}). Get a fresh copy.") from error
    _check_depth(root, source)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def _check_depth(root: Element, source: Source) -> None:
    level = [root]
    for _ in range(_MAX_DEPTH):
        level = [child for parent in level for child in parent]
    if level:
        raise source.error(f"its XML is more than {_MAX_DEPTH} elements deep. Get a fresh copy.")


def _numeric_entity(entity: re.Match[str]) -> str:
    return f"&#{name2codepoint[entity[1]]};" if entity[1] in name2codepoint else entity[0]


def _unzip(source: Source) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
            members = [
                member
                for member in archive.infolist()
                if not (member.filename.endswith("/") or member.filename.startswith("__MACOSX"))
            ]
            if len(members) > 1:
                members = [m for m in members if m.filename.lower().endswith((".xml", ".jpz"))]
            if len(members) != 1 or members[0].compress_type not in SAFE_METHODS:
                raise source.error("it is a zip, but not a .jpz. Unpack it, and give one puzzle.")
            with archive.open(members[0]) as member:
                data = member.read(MAX_BYTES + 1)
    except InputError:
        raise
    except ZIP_ERRORS as error:
        raise source.error("it is a damaged or locked zip. Get a fresh copy.") from error
    source.check_length(len(data))
    return data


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


def _grid(layout: Element, source: Source) -> Grid:
    width, height = (_span(layout, name, source)[-1] + 1 for name in ("width", "height"))
    source.check_size(width, height)
    cells = [Cell("void")] * (width * height)  # A shaped grid may omit its void cells.
    for element in layout.iterfind("cell"):
        rows, columns = _span(element, "y", source), _span(element, "x", source)
        if len(rows) > 1 or len(columns) > 1:
            raise source.unsupported("merged cells")
        if not (0 <= rows[0] < height and 0 <= columns[0] < width):
            raise source.error("a <cell> is outside the grid. Correct it, or the grid's size.")
        cells[rows[0] * width + columns[0]] = _cell(element, source)
    return source.grid(cells, width)


def _cell(element: Element, source: Source) -> Cell:
    kind = element.get("type", "letter")
    if kind in ("block", "void"):
        return Cell("block" if kind == "block" else "void")
    if kind != "letter" and not element.get("solution"):  # With a solution, it is a hint.
        raise source.unsupported("clues in its cells")
    if any(element.get(bar) in ("true", "1") for bar in _BARS):
        raise source.unsupported("bars")
    if element.get("background-color", "#FFFFFF").upper() != "#FFFFFF" or len(element):
        source.warn(MARKS_LOST)
    letters = source.letters(element.get("solution", ""))
    return Cell(letters=letters, circled=element.get("background-shape") == "circle")


def _slot_names(root: Element, grid: Grid, source: Source) -> dict[str | None, str]:
    """The slot of each word, by its id."""
    slot_index = SlotIndex(grid, source)
    names = {}
    total = 0
    for word in root.iterfind(".//crossword/word"):
        cells: list[Position] = []
        for part in (part for part in (word, *word.iterfind("cells")) if part.get("x")):
            columns = _span(part, "x", source)
            cells += product(_span(part, "y", source), columns)
            if total + len(cells) > _MAX_WORD_CELLS:
                raise source.error("its words are far longer than its grid. Get a fresh copy.")
        total += len(cells)
        names[word.get("id")] = slot_index.along(cells)
    return names


def _clues(root: Element, grid: Grid, source: Source) -> Iterator[Clue]:
    names = _slot_names(root, grid, source)
    for clue in root.iterfind(".//crossword/clues/clue"):
        name = names.get(clue.get("word"), "")
        number = re.match(r"\d+", clue.get("number", ""))
        if name and number and number[0] != name[:-1]:
            source.warn(RENUMBERED)
        yield name, with_enumeration(one_line(_text(clue, source)), clue.get("format", ""))


def _text(element: Element | None, source: Source) -> str:
    if element is None:
        return ""
    for part in element.iter():
        if part.tag == "br":
            part.text = _BREAK
        elif part is not element and part.tag != "span":
            source.warn(STYLES_LOST)
    return "".join(element.itertext()).strip()


def _grid_element(grid: Grid) -> Element:
    layout = Element("grid", width=str(grid.width), height=str(grid.height))
    SubElement(layout, "grid-look", {"numbering-scheme": "normal"})
    numbers = cell_numbers(grid.slots)
    for (row, column), cell in grid.items():
        attributes = {
            "x": str(column + 1),
            "y": str(row + 1),
            "type": cell.kind if cell.is_wall else "",
            "solution": cell.letters,
            "number": str(numbers.get((row, column), "")),
            "background-shape": "circle" if cell.circled else "",
        }
        SubElement(layout, "cell", {name: value for name, value in attributes.items() if value})
    return layout


def _word_element(slot: Slot, word_id: str) -> Element:
    y, x = (
        str(first + 1) if first == last else f"{first + 1}-{last + 1}"
        for first, last in zip(slot.cells[0], slot.cells[-1], strict=True)
    )
    return Element("word", id=word_id, x=x, y=y)


def _clues_element(crossword: Crossword, direction: str, ids: dict[str, str]) -> Element:
    clues = Element("clues", ordering="normal")
    SubElement(clues, "title").text = HEADINGS[direction]
    for slot in in_direction(crossword.grid.slots, direction):
        clue = SubElement(clues, "clue", word=ids[slot.name], number=str(number_of(slot)))
        clue.text, *lines = crossword.clues.get(slot.name, "").split("\n")
        for line in lines:
            SubElement(clue, "br").tail = line
    return clues
