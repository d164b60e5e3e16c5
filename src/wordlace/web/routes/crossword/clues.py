"""Routes that solve a crossword from its clues."""

from fastapi import APIRouter

from wordlace.crossword.grid import Cell
from wordlace.errors import InputError
from wordlace.web.lanes import LONG, QUICK, OneAtATime
from wordlace.web.resources import Given
from wordlace.web.routes.crossword.shapes import Document, Rows, rows_of
from wordlace.web.routes.shapes import Answer

router = APIRouter()

# The first solve may build the library's index, which takes a minute and much memory.
_SOLVING = OneAtATime()


class Library(Answer):
    """The clue library that the server was started with."""

    total: int
    """How many clues it has, which is 0 if there is none."""


@router.get("/library", dependencies=[QUICK])
def clue_library(resources: Given) -> Library:
    """See whether there is a clue library."""
    return Library(total=len(resources.library))


class ClueSolution(Answer):
    """The likeliest letters."""

    grid: Rows
    confidence: list[list[float]]
    """For each cell, the estimated chance that it is right. A block or a pin has 1."""


@router.post("/solve", dependencies=[LONG])
def solve_from_clues(ask: Document, resources: Given) -> ClueSolution:
    """Solve from the clues, keeping the letters in the grid. It needs a clue library."""
    crossword = ask.as_crossword()
    if not resources.library:
        raise InputError("there is no clue library. Make one with: wordlace crossword clues import")
    grid = crossword.grid
    pins = {name: "".join(_pin(grid[at]) for at in cells) for name, cells in grid.slots}
    with _SOLVING:
        solution = resources.library.solve(crossword, pins=pins)
    return ClueSolution(
        grid=rows_of(solution.grid), confidence=[list(row) for row in solution.confidence]
    )


def _pin(cell: Cell) -> str:
    """The solver puts one letter from A to Z in each cell, so nothing else can be a pin."""
    return cell.letters if len(cell.letters) == 1 and "A" <= cell.letters <= "Z" else "?"
