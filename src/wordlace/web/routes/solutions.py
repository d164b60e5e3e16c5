"""Routes that solve a Letter Boxed board, and count and list its solutions."""

from contextlib import suppress
from typing import Any, Literal

from fastapi import APIRouter
from pydantic import Field

from wordlace.boxed import counting, listing, solving
from wordlace.boxed.problem import MAX_WORDS, Objective, normalize_words
from wordlace.boxed.puzzle import Puzzle
from wordlace.errors import OutOfTimeError
from wordlace.web.concurrency import QUICK, large_count_lock
from wordlace.web.resources import ResourcesDep
from wordlace.web.routes.schemas import BoardRequest, ResponseModel, Words
from wordlace.words.scores import is_rare
from wordlace.words.wordlist import WordList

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


class SearchResponse(ResponseModel):
    reference: list[str] | None
    """The solution that the board's code carries."""
    reference_is_official: bool
    """Whether that is the Times' official answer, as it is if `accepted` was sent."""
    unlisted: list[str]
    """The words of `start` and `include` that are not in the word list. They are still used."""


def _search_fields(body: SearchRequest, puzzle: Puzzle, words: WordList) -> dict[str, Any]:
    """The fields of a SearchResponse."""
    given = dict.fromkeys(normalize_words(body.start + body.include, words))
    reference = list(puzzle.reference or ())
    return {
        "reference": reference or None,
        "reference_is_official": bool(reference and puzzle.accepted),
        "unlisted": [word for word in given if word not in words and word not in reference],
    }


class SolveRequest(SearchRequest):
    minimize: Objective = "words"


class SolveResponse(SearchResponse):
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
    puzzle, words = body.puzzle_and_words(resources)
    result = solving.solve(puzzle, words, timeout=_TIMEOUT, **options)
    fields = vars(result) | {"characters": result.characters}
    return SolveResponse.model_validate(fields | _search_fields(body, puzzle, words))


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


class ListResponse(SearchResponse):
    status: Literal["complete", "timeout"]
    """Whether the search ended in time. See `truncated` for whether `limit` cut the list."""
    truncated: bool
    """Whether more solutions were found than `limit`."""
    solutions: list[list[str]]
    """The best first."""
    rare: list[str]
    """The rare words in those solutions."""


@router.post("/list")
def list_solutions(body: ListRequest, resources: ResourcesDep) -> ListResponse:
    """List the best solutions."""
    puzzle, words = body.puzzle_and_words(resources)
    options = body.model_dump(exclude={"board", "accepted", "min_score"})
    options["limit"] += 1  # One more shows whether the list is cut.
    chains = listing.list_solutions(
        puzzle, words.at_least(body.min_score), timeout=_TIMEOUT, **options
    )
    listed = ListResponse(
        status="timeout",
        truncated=False,
        solutions=[],
        rare=[],
        **_search_fields(body, puzzle, words),
    )
    with suppress(OutOfTimeError):
        listed.solutions.extend(map(list, chains))
        listed.status = "complete"
    listed.truncated = len(listed.solutions) > body.limit
    del listed.solutions[body.limit :]
    used = set().union(*listed.solutions)
    listed.rare = sorted(word for word in used if is_rare(words.score(word)))
    return listed
