"""Routes that look up past clues, and that solve a crossword from its clues."""

from fastapi import APIRouter
from pydantic import Field

from wordlace.crossword.clues.definitions import define
from wordlace.crossword.clues.library import NoLibraryError
from wordlace.crossword.pins import pins_of
from wordlace.errors import InputError
from wordlace.web.concurrency import LONG, QUICK, CancellableLock
from wordlace.web.resources import ResourcesDep
from wordlace.web.routes.crossword.schemas import CrosswordModel, Rows, rows_of
from wordlace.web.routes.schemas import RequestModel, ResponseModel, Word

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


class CluesRequest(RequestModel):
    answer: Word = Field(examples=["lace"])
    limit: int = Field(30, ge=1, le=1000)
    """The most clues, and the most definitions, to give."""


class PastClue(ResponseModel):
    clue: str
    uses: int
    dates: list[str]
    """Those that are known, the latest first."""


class Definition(ResponseModel):
    word: str
    part_of_speech: str
    text: str


class CluesResponse(ResponseModel):
    clues: list[PastClue]
    """The most used first."""
    definitions: list[Definition]
    has_library: bool


@router.post("/clues", dependencies=[QUICK])
def past_clues(body: CluesRequest, resources: ResourcesDep) -> CluesResponse:
    """Look up an answer's past clues, if there is a clue library, and its definitions."""
    try:
        clues, has_library = resources.library.clues_for(body.answer), True
    except NoLibraryError:
        clues, has_library = [], False
    found = {"clues": clues[: body.limit], "definitions": define(body.answer)[: body.limit]}
    return CluesResponse.model_validate(found | {"has_library": has_library})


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
