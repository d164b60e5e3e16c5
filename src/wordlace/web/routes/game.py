"""Routes for playing. Each is sent the whole game so far."""

import datetime
from dataclasses import replace

from fastapi import APIRouter
from pydantic import Field

from wordlace.errors import InputError
from wordlace.game import hints, rating, reviewing
from wordlace.game.state import Game
from wordlace.web.lanes import QUICK, room_to_count
from wordlace.web.resources import Given, Resources
from wordlace.web.routes.shapes import Answer, OnBoard, Word, Words

router = APIRouter(prefix="/game", tags=["The game"], dependencies=[QUICK])


class InGame(OnBoard):
    """A request about a game in progress."""

    played: Words = Field([], examples=[["forums"]])
    free_chain: bool = False
    """Let a word start with any letter."""

    def game(self, resources: Resources) -> Game:
        """The game. Its words stand even if the list has changed since they were played."""
        return Game.start(*self.posed(resources), free_chain=self.free_chain)._resume(self.played)


class Move(InGame):
    word: Word | None = Field(None, examples=["scraping"])
    """The word to play, if any."""


class State(Answer):
    chain: list[str]
    missing: str
    next_letter: str | None
    characters: int
    is_solved: bool
    refusal: str | None = None
    """Why the word was not played."""


@router.post("/play")
def play(ask: Move, resources: Given) -> State:
    """Play a word. One that is refused leaves the game as it was."""
    game = ask.game(resources)
    try:
        return State.model_validate(game if ask.word is None else game.play(ask.word))
    except InputError as error:
        return State.model_validate(game).model_copy(update={"refusal": str(error)})


class Draft(InGame):
    draft: Word = Field(examples=["SCI"])


class Checked(Answer):
    fault: str | None
    """Why no word can begin so, by the board's rules. No word list is asked."""


@router.post("/check")
def check_draft(ask: Draft, resources: Given) -> Checked:
    """Check a word that is still being typed."""
    return Checked(fault=ask.game(resources)._fault_so_far(ask.draft))


class Stuck(InGame):
    level: int = Field(1, ge=1, le=100)


class Hint(Answer):
    level: int
    text: str
    is_last: bool
    words_left: int | None
    outline: str | None
    prefix: str | None
    word: str | None


@router.post("/hint")
def hint(ask: Stuck, resources: Given) -> Hint:
    """Get one level's hint, and nothing of a later level."""
    return Hint.model_validate(hints.hint(ask.game(resources), ask.level, timeout=10))


class Finished(InGame):
    played: Words = Field(examples=[["forums", "scraping"]])


class Sharing(Finished):
    hints: int = Field(0, ge=0, le=10**6)
    date: datetime.date | None = None
    """Of a daily board or a Times puzzle, to name it by."""


class Rating(Answer):
    title: str | None
    message: str
    characters: int
    delta: int | None
    share_text: str


@router.post("/rate")
def rate(ask: Sharing, resources: Given) -> Rating:
    """Rate a solved game, and get a text to share that spoils nothing."""
    game = ask.game(resources)
    dated = replace(game, puzzle=replace(game.puzzle, date=ask.date))
    return Rating(**vars(rating.rate(game)), share_text=dated.share_text(ask.hints))


class Review(Answer):
    length: int
    bridges: bool
    solutions: str | None
    """How many have that length, in decimal."""
    shortest: list[str] | None
    most_familiar: list[str] | None
    reference: list[str] | None


@router.post("/review")
def review(ask: Finished, resources: Given) -> Review:
    """See what else there was to find."""
    game = ask.game(resources)
    with room_to_count(game.board):
        found = reviewing.review(game, timeout=4)
    count = None if found.solutions is None else str(found.solutions)
    return Review.model_validate(vars(found) | {"solutions": count})
