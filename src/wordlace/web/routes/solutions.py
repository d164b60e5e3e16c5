"""Routes that solve, count and list."""

from contextlib import suppress
from typing import Literal

from fastapi import APIRouter
from pydantic import Field

from wordlace.boxed import counting, listing, solving
from wordlace.boxed.problem import MAX_WORDS, Objective
from wordlace.errors import OutOfTimeError
from wordlace.web.lanes import QUICK, room_to_count
from wordlace.web.resources import Given
from wordlace.web.routes.shapes import Answer, OnBoard, Words
from wordlace.words.scores import RARE_BELOW

router = APIRouter(tags=["Solutions"], dependencies=[QUICK])

_SECONDS = 10


class Counting(OnBoard):
    exclude: Words = Field([])
    """Words to avoid, such as one that the game refused."""


class Wishing(Counting):
    start: Words = Field([])
    """The words to begin with."""
    include: Words = Field([])
    """Words to use somewhere."""


class Solving(Wishing):
    minimize: Objective = "words"


class Solved(Answer):
    status: Literal["solved", "unsolvable", "timeout"]
    solution: list[str] | None
    optimal: bool
    characters: int | None
    rare: list[str]
    reason: str | None


@router.post("/solve")
def solve(ask: Solving, resources: Given) -> Solved:
    """Find the best solution."""
    wishes = ask.model_dump(exclude={"board", "accepted"})
    return Solved.model_validate(solving.solve(*ask.posed(resources), timeout=_SECONDS, **wishes))


class Counted(Answer):
    status: Literal["complete", "timeout"]
    counts: dict[int, str]
    """By number of words, in decimal. They are strings because JavaScript would round them."""
    playable: int


@router.post("/count")
def count(ask: Counting, resources: Given) -> Counted:
    """Count the solutions of each length."""
    puzzle, words = ask.posed(resources)
    with room_to_count(puzzle.board):
        result = counting.count_solutions(puzzle, words, exclude=ask.exclude, timeout=_SECONDS)
    counts = {length: str(number) for length, number in result.counts.items()}
    return Counted(status=result.status, counts=counts, playable=result.playable)


class Listing(Wishing):
    max_words: int = Field(2, ge=1, le=MAX_WORDS)
    limit: int = Field(100, ge=1, le=5000)
    bridges: bool = False
    """Allow words that add no letter."""
    padding: bool = True
    """Allow chains with a word that can go."""
    min_score: int = Field(0, ge=0, le=100)
    """40 leaves out the rare words."""


class Listed(Answer):
    status: Literal["complete", "timeout"]
    solutions: list[list[str]]
    """The best first."""
    rare: list[str]
    """Their words that few people know."""


@router.post("/list")
def list_solutions(ask: Listing, resources: Given) -> Listed:
    """List the best solutions."""
    puzzle, words = ask.posed(resources)
    wishes = ask.model_dump(exclude={"board", "accepted", "min_score"})
    chains = listing.list_solutions(
        puzzle, words.at_least(ask.min_score), timeout=_SECONDS, **wishes
    )
    listed = Listed(status="timeout", solutions=[], rare=[])
    with suppress(OutOfTimeError):
        listed.solutions.extend(map(list, chains))
        listed.status = "complete"
    scores = {word: words.score(word) for word in sorted(set().union(*listed.solutions))}
    listed.rare = [
        word for word, score in scores.items() if score is not None and score < RARE_BELOW
    ]
    return listed
