"""Routes that solve a crossword from its clues."""

from fastapi import APIRouter

from wordlace.crossword.pins import pins_of
from wordlace.errors import InputError
from wordlace.web.concurrency import LONG, QUICK, CancellableLock
from wordlace.web.resources import ResourcesDep
from wordlace.web.routes.crossword.schemas import CrosswordModel, Rows, rows_of
from wordlace.web.routes.schemas import ResponseModel

router = APIRouter()

# The first solve may build the library's index, which takes a minute and much memory.
_SOLVER_LOCK = CancellableLock()


class LibraryResponse(ResponseModel):
    """The clue library that the server was started with."""

    total: int
    """How many clues it has, which is 0 if there is none."""


@router.get("/library", dependencies=[QUICK])
def clue_library(resources: ResourcesDep) -> LibraryResponse:
    """See whether there is a clue library."""
    return LibraryResponse(total=len(resources.library))


class ClueSolveResponse(ResponseModel):
    """The likeliest letters."""

    grid: Rows
    confidence: list[list[float]]
    """For each cell, the estimated probability that it is right. A block or a pin has 1."""


@router.post("/solve", dependencies=[LONG])
def solve_from_clues(body: CrosswordModel, resources: ResourcesDep) -> ClueSolveResponse:
    """Solve from the clues, keeping the letters in the grid. It needs a clue library."""
    crossword = body.as_crossword()
    if not resources.library:
        raise InputError("there is no clue library. Make one with: wordlace crossword clues import")
    with _SOLVER_LOCK:
        solution = resources.library.solve(crossword, pins=pins_of(crossword.grid))
    return ClueSolveResponse(
        grid=rows_of(solution.grid), confidence=[list(row) for row in solution.confidence]
    )
