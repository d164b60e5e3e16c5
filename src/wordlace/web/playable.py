"""`Playable`: all that the page's Solve view needs to show a crossword, with no further request."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from wordlace.crossword.clue_list import ListedClue, clue_list
from wordlace.crossword.grid import Bar, Grid, Position
from wordlace.crossword.markup import Style
from wordlace.crossword.puzzle import TEXT_FIELDS, Crossword
from wordlace.crossword.slots import cell_numbers


class _Model(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class PlayableCell(_Model):
    kind: Literal["open", "block", "void"]
    number: int | None
    answers: list[str]
    """What is right in it, the main answer first. It is empty if the solution is not known."""
    given: bool
    circled: bool
    shaded: bool
    bars: str
    """The directions, `A` and `D`, in which a bar follows it."""


class PlayableSlot(_Model):
    name: str
    cells: list[int]
    """Indices into the puzzle's cells."""


class TextRun(_Model):
    """A stretch of text that has the same styles throughout."""

    text: str
    styles: list[Style]


class PlayableClue(_Model):
    slots: list[str]
    """Its own slot, and then any that its answer runs on into."""
    label: str
    """Its number or numbers, as printed."""
    runs: list[TextRun]
    """Its text, with the enumeration if that is shown."""
    continues: str
    """For a cross-reference such as "See 1", the slot that has the clue."""


class Playable(_Model):
    """A crossword, numbered and with its clues as they are printed."""

    width: int
    right_to_left: bool
    cells: list[PlayableCell]
    """In reading order."""
    slots: list[PlayableSlot]
    clues: list[PlayableClue]
    """One for each slot, in the same order."""
    title: str
    author: str
    copyright: str
    notes: str
    editor: str
    publisher: str
    date: str


def playable_of(crossword: Crossword) -> Playable:
    grid = crossword.grid
    numbers = cell_numbers(grid.slots)
    return Playable(
        width=grid.width,
        right_to_left=grid.right_to_left,
        cells=[_cell(grid, at, numbers.get(at)) for at, _ in grid.items()],
        slots=[
            PlayableSlot(name=name, cells=[row * grid.width + column for row, column in cells])
            for name, cells in grid.slots
        ],
        clues=[_clue(line, crossword.show_enumerations) for line in clue_list(crossword)],
        **{name: getattr(crossword, name) for name in TEXT_FIELDS},
    )


def _cell(grid: Grid, at: Position, number: int | None) -> PlayableCell:
    cell = grid[at]
    bars = Bar(*at, "A"), Bar(*at, "D")
    return PlayableCell(
        kind="open" if cell.kind == "outside" else cell.kind,
        number=number,
        answers=[cell.letters, *grid.alternatives.get(at, ())] if cell.letters else [],
        given=at in grid.given,
        circled=cell.circled,
        shaded=at in grid.shaded,
        bars="".join(bar.direction for bar in bars if bar in grid.bars),
    )


def _clue(line: ListedClue, show_enumeration: bool) -> PlayableClue:
    runs = line.printed(show_enumeration)
    return PlayableClue(
        slots=[slot.name for slot in line.slots],
        label=line.label,
        runs=[TextRun(text=text, styles=sorted(styles)) for text, styles in runs],
        continues=line.continues,
    )
