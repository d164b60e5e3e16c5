"""Sets the words of a page: the title, the credits and the lists of clues."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from wordlace.crossword.clue_list import clue_list
from wordlace.crossword.slots import HEADINGS
from wordlace.graphics.shapes import Line, Measure, Span, Text, moved, span
from wordlace.graphics.typesetting import Block, Row, paragraph

if TYPE_CHECKING:
    from wordlace.crossword.puzzle import Crossword

# English headings would run against the page in these scripts.
_HEADINGS_BY_SCRIPT = {
    "HEBREW": {"A": "מאוזן", "D": "מאונך", "solution": "פתרון"},
    "ARABIC": {"A": "أفقي", "D": "عمودي", "solution": "الحل"},
}
_ENGLISH_HEADINGS = {way: text.upper() for way, text in HEADINGS.items()} | {"solution": "Solution"}
_SMALLEST_SCALE = 0.65


class Item(NamedTuple):
    """One line of a list: a slot's name, its label, such as "1, 3 Down", and its text."""

    name: str
    label: str
    spans: Sequence[Span]


def clue_items(crossword: "Crossword") -> list[Item]:
    """The clues as they are printed."""
    shown = crossword.show_enumerations
    return [Item(line.name, line.label, line.printed(shown)) for line in clue_list(crossword)]


def answer_items(crossword: "Crossword") -> list[Item]:
    """The answer to each clue, parted into words by its enumeration, with _ for an empty cell."""
    items = []
    for line in clue_list(crossword):
        cells = (crossword.grid[at] for slot in line.slots for at in slot.cells)
        answer = "".join(cell.letters or "_" for cell in cells)
        items.append(Item(line.name, line.label, [span(_in_words(answer, line.enumeration))]))
    return items


def solution_title(crossword: "Crossword") -> str:
    return ": ".join(filter(None, [crossword.title, _headings_of(crossword)["solution"]]))


def by_direction(items: Sequence[Item], blocks: Sequence[Block]) -> list[Block]:
    """The items' blocks as one column for each direction, without the gap above its heading."""
    columns: dict[str, Block] = {}
    for item, block in zip(items, blocks, strict=True):
        columns.setdefault(item.name[-1], []).extend(block)
    return [column[1:] for column in columns.values()]


class Typesetter:
    """Sets a crossword's words from the left, in fonts whose widths `measure` gives."""

    def __init__(self, crossword: "Crossword", measure: Measure) -> None:
        self.crossword, self.measure = crossword, measure
        self._right_to_left = crossword.grid.right_to_left
        self._headings = _headings_of(crossword)
        self._digits = max((len(slot.name) - 1 for slot in crossword.grid.slots), default=1)

    def paragraph(self, text: str, size: float, width: float, *styles: str) -> Block:
        """The text with a small gap below it, or nothing if it is empty."""
        return [*self.lines([span(text, *styles)], size, width), Row(size / 4)] if text else []

    def lines(self, spans: Sequence[Span], size: float, width: float) -> Block:
        """A row for each line of the text. It shrinks somewhat if that keeps a long word whole."""
        words = ((word, styles) for text, styles in spans for word in text.split())
        widest = max(map(self.measure, words), default=0) * size
        if _SMALLEST_SCALE * widest < width < widest:
            size *= 0.99 * width / widest
        return paragraph(spans, size, width, self.measure, self._right_to_left)

    def header(self, title: str, size: float, width: float, contact: str = "") -> Block:
        """The title, the credits and any contact details above a rule."""
        puzzle = self.crossword
        editor = puzzle.editor and f"Edited by {puzzle.editor}"
        credits = filter(None, [puzzle.author, editor, puzzle.publisher, puzzle.date])
        rows = self.paragraph(title, 1.9 * size, width, "bold")
        rows += self.paragraph(" · ".join(credits), size, width)
        rows += self.paragraph(contact, size, width)
        rule = Row(1.4 * size, [Line(0.3j * size, [[width + 0.3j * size]], size / 14)])
        return [*rows, rule] if rows else []

    def blocks(self, items: Sequence[Item], size: float, width: float) -> list[Block]:
        """A block for each item. The first of each direction has the heading."""
        blocks, direction = [], ""
        for item in items:
            before = [Row(0.25 * size)]
            if direction != item.name[-1]:
                direction = item.name[-1]
                before = self.heading(direction, size)
            blocks.append([*before, *self.item(item, size, width)])
        return blocks

    def heading(self, direction: str, size: float) -> Block:
        """ACROSS or DOWN, with a gap above it."""
        title = Text(size * 1j, [span(self._headings[direction], "bold")], 1.1 * size)
        return [Row(size), Row(1.65 * size, [title])]

    def item(self, item: Item, size: float, width: float) -> Block:
        """The number hangs in the margin, and a linked clue's further numbers lead its text."""
        number, _, more = item.label.partition(" ")
        edge = self.measure(span("0" * self._digits, "bold")) * size
        indent = edge + 0.65 * size
        spans = [span(f"{more} ", "bold"), *item.spans] if more else item.spans
        lines = self.lines(spans, size, width - indent)
        first, *rest = (Row(height, moved(shapes, indent)) for height, shapes in lines)
        edge += self.measure(span(",", "bold")) * size if more else 0
        label = Text(edge + 0.9j * size, [span(number, "bold")], size, "right")
        label = label._replace(right_to_left=self._right_to_left)
        return [Row(first.height, [label, *first.shapes]), *rest]


def _in_words(answer: str, enumeration: str) -> str:
    """HOTWATER as HOT WATER. It stays whole unless the enumeration accounts for every letter."""
    parts = re.findall(r"(\d{1,3})(-?)", enumeration)
    if sum(int(length) for length, _ in parts) != len(answer):
        return answer
    words = ""
    for length, hyphen in parts:
        words, answer = words + answer[: int(length)] + (hyphen or " "), answer[int(length) :]
    return words.strip()


def _headings_of(crossword: "Crossword") -> Mapping[str, str]:
    """The headings in the script of the clues or, if there are none, of the grid."""
    if crossword.grid.right_to_left:
        text = "".join(crossword.clues.values()) or str(crossword.grid)
        scripts = {unicodedata.name(char, "").partition(" ")[0] for char in set(text)}
        for script, headings in _HEADINGS_BY_SCRIPT.items():
            if script in scripts:
                return headings
    return _ENGLISH_HEADINGS
