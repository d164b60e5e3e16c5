"""Routes that give grids to start from, and that number and look over a grid."""

from fastapi import APIRouter

from wordlace.crossword.flaws import flaws_of, spelled
from wordlace.crossword.grid import Grid, Position
from wordlace.crossword.patterns import PATTERNS
from wordlace.web.lanes import QUICK
from wordlace.web.resources import Given
from wordlace.web.routes.crossword.shapes import OnGrid, grid_of
from wordlace.web.routes.shapes import Answer
from wordlace.words.wordlist import WordList

router = APIRouter(dependencies=[QUICK])


class Patterns(Answer):
    """Empty grids."""

    patterns: dict[str, list[str]]
    """The rows of each, by its name, with `#` for a block."""


@router.get("/patterns")
def starter_patterns() -> Patterns:
    """Get some patterns of blocks to start from."""
    return Patterns(patterns=PATTERNS)


class Slot(Answer):
    """A slot."""

    name: str
    """Its number and direction, such as `17A`."""
    cells: list[Position]
    """Rows and columns, from 0."""
    score: int | None
    """Null unless it is full, and the word list has its entry."""


class Remark(Answer):
    """Something that an editor of American-style crosswords would query."""

    text: str
    cells: list[Position]


class Layout(Answer):
    """The across slots and then the down ones."""

    slots: list[Slot]
    flaws: list[Remark]


@router.post("/slots")
def number_grid(ask: OnGrid, resources: Given) -> Layout:
    """Number a grid, score its entries, and find its flaws."""
    grid = grid_of(ask.grid)
    return Layout(
        slots=slots_of(grid, resources.crossword_words),
        flaws=[Remark.model_validate(flaw) for flaw in flaws_of(grid)],
    )


def slots_of(grid: Grid, words: WordList) -> list[Slot]:
    """Describe a grid's slots."""
    return [
        Slot(name=slot.name, cells=list(slot.cells), score=words.score(spelled(grid, slot)))
        for slot in grid.slots
    ]
