"""Routes that solve a Letter Boxed board, and count and list its solutions."""

from contextlib import suppress
from typing import Literal

from fastapi import APIRouter
from pydantic import Field

from wordlace.boxed import counting, listing, solving
from wordlace.boxed.problem import MAX_WORDS, Objective
from wordlace.errors import OutOfTimeError
from wordlace.web.concurrency import QUICK, large_count_lock
from wordlace.web.resources import ResourcesDep
from wordlace.web.routes.schemas import BoardRequest, ResponseModel, Words
from wordlace.words.scores import is_rare

router = APIRouter(tags=["Solutions"], dependencies=[QUICK])

_TIMEOUT = 10


class CountRequest(BoardRequest):
    exclude: Words = Field([])
    """Words to avoid, such as one that the game refused."""


class SearchRequest(CountRequest):
    start: Words = Field([])
    """The words to begin with."""
    include: Words = Field([])
    """Words to use somewhere."""


class SolveRequest(SearchRequest):
    minimize: Objective = "words"


class SolveResponse(ResponseModel):
    status: Literal["solved", "unsolvable", "timeout"]
    solution: list[str] | None
    optimal: bool
    characters: int | None
    rare: list[str]
    reason: str | None


@router.post("/solve")
def solve(body: SolveRequest, resources: ResourcesDep) -> SolveResponse:
    """Find the best solution."""
    options = body.model_dump(exclude={"board", "accepted"})
    return SolveResponse.model_validate(
        solving.solve(*body.puzzle_and_words(resources), timeout=_TIMEOUT, **options)
    )


class CountResponse(ResponseModel):
    status: Literal["complete", "timeout"]
    counts: dict[int, str]
    """By number of words, in decimal. They are strings because JavaScript would round them."""
    playable: int


@router.post("/count")
def count(body: CountRequest, resources: ResourcesDep) -> CountResponse:
    """Count the solutions of each length."""
    puzzle, words = body.puzzle_and_words(resources)
    with large_count_lock(puzzle.board):
        result = counting.count_solutions(puzzle, words, exclude=body.exclude, timeout=_TIMEOUT)
    counts = {length: str(number) for length, number in result.counts.items()}
    return CountResponse(status=result.status, counts=counts, playable=result.playable)


class ListRequest(SearchRequest):
    max_words: int = Field(2, ge=1, le=MAX_WORDS)
    limit: int = Field(100, ge=1, le=5000)
    bridges: bool = False
    """Allow words that add no letter."""
    padding: bool = True
    """Allow chains that would still be solutions with a word removed."""
    min_score: int = Field(0, ge=0, le=100)
    """Use no word that scores less. 40 leaves out the rare words."""


class ListResponse(ResponseModel):
    status: Literal["complete", "timeout"]
    solutions: list[list[str]]
    """The best first."""
    rare: list[str]
    """The rare words in those solutions."""


@router.post("/list")
def list_solutions(body: ListRequest, resources: ResourcesDep) -> ListResponse:
    """List the best solutions."""
    puzzle, words = body.puzzle_and_words(resources)
    options = body.model_dump(exclude={"board", "accepted", "min_score"})
    chains = listing.list_solutions(
        puzzle, words.at_least(body.min_score), timeout=_TIMEOUT, **options
    )
    listed = ListResponse(status="timeout", solutions=[], rare=[])
    with suppress(OutOfTimeError):
        listed.solutions.extend(map(list, chains))
        listed.status = "complete"
    used = set().union(*listed.solutions)
    listed.rare = sorted(word for word in used if is_rare(words.score(word)))
    return listed
