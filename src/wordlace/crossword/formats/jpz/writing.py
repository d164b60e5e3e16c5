"""Writes a .jpz as Crossword Compiler does."""

import io
import zipfile
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from wordlace.crossword.clue_list import ListedClue, clue_list
from wordlace.crossword.formats.drawn_grid import SHADE
from wordlace.crossword.formats.file_clues import shown_enumeration
from wordlace.crossword.formats.html_text import TAGS
from wordlace.crossword.formats.jpz.reading import CREDIT_TAGS
from wordlace.crossword.formats.mirroring import as_drawn
from wordlace.crossword.grid import Bar, Grid, Slot
from wordlace.crossword.markup import Run
from wordlace.crossword.puzzle import Crossword
from wordlace.crossword.slots import HEADINGS, cell_numbers, number_of

_NAMESPACE = "http://crossword.info/xml/"
_ALWAYS_WRITTEN = ("title", "creator", "copyright", "description")


def write(crossword: Crossword, warnings: list[str]) -> bytes:
    """Write a zip with no timestamp, so that the same crossword gives the same bytes."""
    root = Element("crossword-compiler-applet", xmlns=_NAMESPACE + "crossword-compiler")
    puzzle = SubElement(root, "rectangular-puzzle", xmlns=_NAMESPACE + "rectangular-puzzle")
    metadata = SubElement(puzzle, "metadata")
    for name, tag in {**CREDIT_TAGS, "notes": "description"}.items():
        if (text := getattr(crossword, name)) or tag in _ALWAYS_WRITTEN:
            SubElement(metadata, tag).text = text
    body = SubElement(puzzle, "crossword")
    grid, slots = as_drawn(crossword.grid, warnings)
    body.append(_grid_element(grid, slots))
    clues = clue_list(crossword)
    ids = _add_words(body, clues, slots)
    lists = {direction: SubElement(body, "clues", ordering="normal") for direction in HEADINGS}
    for direction, heading in HEADINGS.items():
        SubElement(lists[direction], "title").text = heading
    elements = [
        SubElement(lists[clue.name[-1]], "clue", _clue_attributes(clue, ids, crossword))
        for clue in clues
    ]
    indent(root)  # This comes before the clues' text, which it would put spaces into.
    for element, clue in zip(elements, clues, strict=True):
        _add_runs(element, clue.runs)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        xml = tostring(root, encoding="utf-8", xml_declaration=True)
        archive.writestr(zipfile.ZipInfo("crossword.xml"), xml, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _grid_element(grid: Grid, slots: Sequence[Slot]) -> Element:
    layout = Element("grid", width=str(grid.width), height=str(grid.height))
    SubElement(layout, "grid-look", {"numbering-scheme": "normal"})
    numbers = cell_numbers(slots)
    for at, cell in grid.items():
        row, column = at
        attributes = {
            "x": str(column + 1),
            "y": str(row + 1),
            "type": cell.kind if cell.is_wall else "",
            "solution": cell.letters,
            "number": str(numbers.get(at, "")),
            "background-shape": "circle" if cell.circled else "",
            "background-color": f"#{SHADE}" if at in grid.shaded else "",
            "left-bar": "true" if Bar(row, column - 1, "A") in grid.bars else "",
            "top-bar": "true" if Bar(row - 1, column, "D") in grid.bars else "",
            "hint": "true" if at in grid.given else "",
            "solve-state": cell.letters if at in grid.given else "",
        }
        SubElement(layout, "cell", _stated(attributes))
    return layout


def _add_words(body: Element, clues: Sequence[ListedClue], slots: Sequence[Slot]) -> dict[str, str]:
    """Add a word for each clue but the cross-references, and return their ids by slot name."""
    spans = {slot.name: _span(slot) for slot in slots}
    ids: dict[str, str] = {}
    for clue in (clue for clue in clues if not clue.continues):
        ids[clue.name] = str(len(ids) + 1)
        word = SubElement(body, "word", {"id": ids[clue.name], **spans[clue.name]})
        word.extend([Element("cells", spans[slot.name]) for slot in clue.slots[1:]])
    return ids


def _span(slot: Slot) -> dict[str, str]:
    y, x = (
        str(first + 1) if first == last else f"{first + 1}-{last + 1}"
        for first, last in zip(slot.cells[0], slot.cells[-1], strict=True)
    )
    return {"x": x, "y": y}


def _clue_attributes(clue: ListedClue, ids: dict[str, str], crossword: Crossword) -> dict[str, str]:
    return _stated(
        {
            "word": ids[clue.continues or clue.name],
            "number": ",".join(str(number_of(slot)) for slot in clue.slots),
            "format": shown_enumeration(clue, crossword),
            "is-link": "1" if clue.continues else "",
        }
    )


def _add_runs(clue: Element, runs: Sequence[Run]) -> None:
    """Plain text is bare if it stands alone, and in a <span> if it is beside styled text."""
    has_styles = any(run.styles for run in runs)
    for text, styles in runs:
        element = clue
        tags = [tag for style, tag in TAGS.items() if style in styles]
        for tag in tags or (["span"] if has_styles else []):
            element = SubElement(element, tag)
        element.text, *lines = text.split("\n")
        for line in lines:
            SubElement(element, "br").tail = line


def _stated(attributes: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in attributes.items() if value}
