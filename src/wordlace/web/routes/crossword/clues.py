"""Routes that look up past clues, and that solve a crossword from its clues."""

from dataclasses import replace
from functools import cache

from fastapi import APIRouter
from pydantic import Field

from wordlace.crossword.clues.definitions import define
from wordlace.crossword.clues.language.loading import (
    DEFAULT_MODEL,
    download_size,
    load_language_model,
)
from wordlace.crossword.clues.library import NoLibraryError, check_solvable_with_model
from wordlace.crossword.pins import pins_of
from wordlace.errors import InputError
from wordlace.extras import is_installed, require
from wordlace.web.concurrency import LONG, QUICK, CancellableLock
from wordlace.web.resources import ResourcesDep
from wordlace.web.routes.crossword.schemas import CrosswordModel, Rows, rows_of
from wordlace.web.routes.schemas import RequestModel, ResponseModel, Word

router = APIRouter()

# The first solve may build the library's index, which takes a minute and much memory.
_SOLVER_LOCK = CancellableLock()
# A model is loaded once, and its download holds up no solve that needs none.
_MODEL_LOCK = CancellableLock()
_language_model = cache(load_language_model)


class LibraryResponse(ResponseModel):
    """The clue library that the server was started with."""

    total: int
    """How many clues it has, which is 0 if there is none."""


@router.get("/library", dependencies=[QUICK])
def clue_library(resources: ResourcesDep) -> LibraryResponse:
    """See whether there is a clue library."""
    return LibraryResponse(total=len(resources.library))


class LanguageModelResponse(ResponseModel):
    """The language model that a solve may use."""

    name: str
    installed: bool
    """Whether the server has the extra that runs it."""


@router.get("/model", dependencies=[QUICK])
def language_model() -> LanguageModelResponse:
    """See whether a solve can use a language model."""
    return LanguageModelResponse(name=DEFAULT_MODEL, installed=is_installed("model"))


class DownloadResponse(ResponseModel):
    size: int
    """In bytes. It is 0 once the model has been downloaded."""


@router.get("/model/size", dependencies=[LONG])
def language_model_size() -> DownloadResponse:
    """Ask Hugging Face how much the first solve with the language model would download."""
    require("model", "a language model")
    return DownloadResponse(size=download_size())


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


class ClueSolveRequest(CrosswordModel):
    use_model: bool = False
    """Whether to rescore with the language model, which is downloaded the first time."""


class ClueSolveResponse(ResponseModel):
    """The likeliest letters."""

    grid: Rows
    confidence: list[list[float]]
    """For each cell, the estimated probability that it is right. A block or a pin has 1."""
    may_have_trick: bool
    """Whether the grid as a whole looks wrong, as it does if the puzzle bends the usual rules."""


@router.post("/solve", dependencies=[LONG])
def solve_from_clues(body: ClueSolveRequest, resources: ResourcesDep) -> ClueSolveResponse:
    """Solve from the clues, keeping the letters in the grid. It needs a library or the model."""
    crossword = body.as_crossword()
    grid = crossword.grid
    rebuses = {at for at, cell in grid.items() if len(cell.letters) > 1}
    crossword = replace(crossword, grid=replace(grid, given=grid.given | rebuses))
    if not resources.library and not body.use_model:
        raise InputError("there is no clue library. Make one with: wordlace crossword clues import")
    pins, model = pins_of(grid), None
    if body.use_model:
        check_solvable_with_model(resources.library, crossword, pins)
        with _MODEL_LOCK:
            model = _language_model()
    with _SOLVER_LOCK:
        solution = resources.library.solve(crossword, pins=pins, model=model)
    return ClueSolveResponse(
        grid=rows_of(solution.grid),
        confidence=[list(row) for row in solution.confidence],
        may_have_trick=solution.may_have_trick,
    )
