"""Lays out the manuscript that newspapers take submissions in.

Its first page has the constructor's details and the filled, numbered grid. Then come the clues,
double-spaced on the left, with their answers in a column on the right. Down follows on from Across.
"""

from itertools import zip_longest

from wordlace.crossword.drawing.sheet import Page, Sheet
from wordlace.crossword.drawing.wording import Item, answer_items, clue_items
from wordlace.graphics.shapes import moved
from wordlace.graphics.typesetting import Block, Row, stack

MARGIN = 60

_SIZE = 11
_ANSWER_SHARE, _GAP = 0.3, 18


def manuscript_pages(sheet: Sheet, contact: str) -> list[Page]:
    """The grid's page, with `contact` under the credits, and then the clues' pages."""
    crossword = sheet.crossword
    before, head = sheet.opening(crossword.title, contact)
    blocks, direction = [], ""
    for clue, answer in zip(clue_items(crossword), answer_items(crossword), strict=True):
        heading = [] if direction == clue.name[-1] else sheet.setter.heading(clue.name[-1], _SIZE)
        direction = clue.name[-1]
        heading[1:] = [row._replace(height=2.4 * _SIZE) for row in heading[1:]]
        blocks.append(heading + _rows(sheet, clue, answer))
    return before + sheet.grid_pages(head) + [stack(rows) for rows in sheet.columns(blocks)]


def _rows(sheet: Sheet, clue: Item, answer: Item) -> Block:
    left = (1 - _ANSWER_SHARE) * sheet.width
    clue_rows = sheet.setter.item(clue, _SIZE, left - _GAP)
    answer_rows = sheet.setter.lines(answer.spans, _SIZE, sheet.width - left)
    return [
        Row(2 * _SIZE, [*first.shapes, *moved(second.shapes, left)])
        for first, second in zip_longest(clue_rows, answer_rows, fillvalue=Row(0))
    ]
