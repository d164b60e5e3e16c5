"""XWord Info's JSON, as in github.com/doshea/nyt_crosswords. It is read, and never written.

The cells are one flat list, with "." for a block. Each clue is HTML that starts with its number,
and the answers are listed in the same order as the clues.
"""

import re
from collections.abc import Iterator
from typing import Any, TypeVar

from wordlace.crossword.cell import Position
from wordlace.crossword.formats.answers import readings_in, spells, warn_of_misfits
from wordlace.crossword.formats.file_clues import FileClue, with_clues
from wordlace.crossword.formats.html_text import html_as_plain_text, parse_html
from wordlace.crossword.formats.json_text import parse_json
from wordlace.crossword.formats.source import DIAGRAMLESS, Source
from wordlace.crossword.grid import Cell, Grid
from wordlace.crossword.puzzle import Crossword
from wordlace.crossword.slots import HEADINGS, cell_numbers
from wordlace.errors import quoted

Fields = dict[str, Any]
T = TypeVar("T")

_CREDITS = ("title", "author", "copyright", "editor", "publisher")
_NUMBERED = re.compile(r"\s*(\d{1,9})\.(.*)", re.DOTALL)
_AMERICAN_DATE = re.compile(r"(\d\d?)/(\d\d?)/(\d{4})")


def read(source: Source) -> Crossword:
    """Read the crossword, and check its grid against its own numbers and answers."""
    fields = parse_json(source.text, source)
    if not isinstance(fields, dict):
        raise source.error("it is not one puzzle in XWord Info's JSON. Give a file for each.")
    grid = _grid(fields, source)
    _check_numbers(grid, _list(fields, "gridnums", int, source), source)
    clues = list(_clues(fields, source))
    grid = _with_answers(grid, [(clue.slots[0], text) for clue, text in clues if text], source)
    if fields.get("type") == "diagramless":
        source.warn(DIAGRAMLESS)
    source.warn_dropped(name for name in ["jnotes"] if fields.get(name))  # The site's commentary.
    texts: Fields = {name: _text(fields, name, source) for name in _CREDITS}
    date = _text(fields, "date", source)
    if parts := _AMERICAN_DATE.fullmatch(date):
        date = f"{parts[3]}-{parts[1]:0>2}-{parts[2]:0>2}"
    crossword = Crossword(grid, notes=_text(fields, "notepad", source), date=date, **texts)
    return with_clues(crossword, (clue for clue, _ in clues), source)


def _grid(fields: Fields, source: Source) -> Grid:
    match fields.get("size"):
        case {"cols": int(width), "rows": int(height)}:
            source.check_size(width, height)
        case _:
            raise source.error('its "size" needs the numbers "rows" and "cols". Add them.')
    marks, circles = _list(fields, "grid", str, source), _list(fields, "circles", int, source)
    if len(marks) != width * height or len(circles) not in (0, len(marks)):
        raise source.error(
            f'its "grid" or its "circles" are not {height} rows of {width}. Get a fresh copy.'
        )
    marked = {at for at, mark in enumerate(circles) if mark}
    shaded = marked if fields.get("shadecircles") in (True, "true") else set()
    circled = marked - shaded
    readings = {mark: readings_in(mark, source) for mark in dict.fromkeys(marks)}
    cells = [
        Cell("block") if mark == "." else Cell(letters=readings[mark][0], circled=at in circled)
        for at, mark in enumerate(marks)
    ]
    return Grid(
        [cells[at : at + width] for at in range(0, len(cells), width)],
        shaded=[divmod(at, width) for at in shaded],
        alternatives={
            divmod(at, width): others
            for at, mark in enumerate(marks)
            if (others := readings[mark][1:])
        },
        bars=[
            (*at, direction)
            for name, direction in (("rbars", "A"), ("bbars", "D"))
            for at in _positions(_list(fields, name, int, source))
        ],
    )


def _positions(numbers: list[int]) -> Iterator[Position]:
    """Bars are listed as a row, a column, a row, a column, and so on."""
    return zip(numbers[::2], numbers[1::2], strict=False)


def _check_numbers(grid: Grid, numbers: list[int], source: Source) -> None:
    """Clues are matched to slots by number, so any other numbering would misplace them."""
    given = {divmod(at, grid.width): number for at, number in enumerate(numbers) if number}
    if given and given != cell_numbers(grid.slots):
        raise source.unsupported("entries that run through blocks or round the grid's edge")


def _clues(fields: Fields, source: Source) -> Iterator[tuple[FileClue, str]]:
    """Each clue, and its answer if one is listed."""
    lists = [fields.get(name) or {} for name in ("clues", "answers")]
    if not all(isinstance(each, dict) for each in lists):
        raise source.error('its "clues" and "answers" need an "across" and a "down". Add them.')
    for direction, heading in HEADINGS.items():
        texts, answers = (_list(each, heading.lower(), str, source) for each in lists)
        if len(answers) != len(texts):
            answers = [""] * len(texts)
        for text, answer in zip(texts, answers, strict=True):
            if not (parts := _NUMBERED.fullmatch(text)):
                raise source.error(f"the clue {quoted(text)} has no number. Write it as 1. Clue.")
            name = f"{int(parts[1])}{direction}"
            yield FileClue((name,), parse_html(parts[2], source.warn)), answer


def _with_answers(grid: Grid, answers: list[tuple[str, str]], source: Source) -> Grid:
    """Warn of the answers that differ from the grid. A contest's blank grid takes their letters."""
    slots = {slot.name: slot.cells for slot in grid.slots}
    entries = [(answer, slots[name]) for name, answer in answers if name in slots]
    if not any(cell.letters for _, cell in grid.items()):
        grid = grid.with_cells(
            {
                at: grid[at]._replace(letters=source.letters(letter))
                for answer, cells in entries
                if len(answer) == len(cells)
                for at, letter in zip(cells, answer, strict=True)
            }
        )
    if any(cell == Cell(circled=cell.circled) for _, cell in grid.items()):
        source.warn("some cells are blank in its solution, and were read as empty")
    warn_of_misfits(
        [answer for answer, cells in entries if not spells(answer, grid, cells)], source
    )
    return grid


def _list(fields: Fields, name: str, kind: type[T], source: Source) -> list[T]:
    values = fields.get(name) or []
    if not isinstance(values, list) or not all(isinstance(value, kind) for value in values):
        what = "numbers" if kind is int else "strings"
        raise source.error(f'its "{name}" is not a list of {what}. Get a fresh copy.')
    return values


def _text(fields: Fields, name: str, source: Source) -> str:
    value = fields.get(name)
    if isinstance(value, list | dict):
        raise source.error(f'its "{name}" is not text. Get a fresh copy.')
    return html_as_plain_text(str(value or ""), source.warn)
