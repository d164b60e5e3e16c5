"""Routes for playing Letter Boxed. Each request carries the whole game so far."""

import datetime
from dataclasses import replace

from fastapi import APIRouter
from pydantic import Field

from wordlace.errors import InputError
from wordlace.game import hints, rating, reviewing
from wordlace.game.daily_dates import date_of_daily
from wordlace.game.state import Game
from wordlace.web.concurrency import QUICK, large_count_lock
from wordlace.web.resources import Resources, ResourcesDep
from wordlace.web.routes.schemas import BoardRequest, ResponseModel, Word, Words
from wordlace.words.scores import is_rare

router = APIRouter(prefix="/game", tags=["The game"], dependencies=[QUICK])


class GameRequest(BoardRequest):
    """A request about a game in progress."""

    played: Words = Field([], examples=[["forums"]])
    free_chain: bool = False
    """Let a word start with any letter."""

    def game(self, resources: Resources) -> Game:
        """The game. Played words stay valid even if the word list has since lost them."""
        puzzle, words = self.puzzle_and_words(resources)
        return Game.start(
            puzzle, words, played=self.played, free_chain=self.free_chain, allow_unlisted=True
        )


class PlayRequest(GameRequest):
    word: Word | None = Field(None, examples=["scraping"])
    """The word to play, if any."""


class PlayResponse(ResponseModel):
    chain: list[str]
    missing: str
    next_letter: str | None
    characters: int
    is_solved: bool
    unlisted: list[str]
    """The played words that are not in the word list."""
    refusal: str | None = None
    """Why the word was not played."""


@router.post("/play")
def play(body: PlayRequest, resources: ResourcesDep) -> PlayResponse:
    """Play a word. One that is refused leaves the game as it was."""
    game = body.game(resources)
    try:
        return PlayResponse.model_validate(game if body.word is None else game.play(body.word))
    except InputError as error:
        return PlayResponse.model_validate(game).model_copy(update={"refusal": str(error)})


class CheckRequest(GameRequest):
    draft: Word = Field(examples=["SCI"])


class CheckResponse(ResponseModel):
    fault: str | None
    """The board's rule that the draft breaks, if any. The word list is not consulted."""


@router.post("/check")
def check_draft(body: CheckRequest, resources: ResourcesDep) -> CheckResponse:
    """Check a word that is still being typed."""
    return CheckResponse(fault=body.game(resources)._prefix_fault(body.draft))


class FinishRequest(GameRequest):
    familiar: bool = False
    """Follow the shortest finish in familiar words, if there is one."""
    exclude: Words = Field([], examples=[[]])
    """Words that the finish must avoid."""


class HintRequest(FinishRequest):
    level: int = Field(1, ge=1, le=100)


class HintResponse(ResponseModel):
    level: int
    text: str
    is_last: bool
    words_left: int | None
    outline: str | None
    prefix: str | None
    word: str | None
    needs_rare_word: bool
    """Whether the finish that this hint follows has a word that few people know."""
    familiar_words_left: int | None
    """If it has, the length of the shortest familiar finish, if one was found."""
    note: str | None
    """Those two facts as sentences to show with `text`."""
    unlisted: list[str]
    """The played words that are not in the word list."""


@router.post("/hint")
def hint(body: HintRequest, resources: ResourcesDep) -> HintResponse:
    """Get the hint of one level. It reveals nothing from later levels."""
    game = body.game(resources)
    found = hints.hint(game, body.level, familiar=body.familiar, exclude=body.exclude, timeout=10)
    return HintResponse.model_validate(found)


class FinishResponse(ResponseModel):
    finish: list[str]
    """The words to play next. It is empty if the game is solved, or cannot be finished."""
    rare: list[str]


@router.post("/finish")
def finish(body: FinishRequest, resources: ResourcesDep) -> FinishResponse:
    """Get all the words that the hints lead to."""
    game = body.game(resources)
    rest = hints.finish(game, familiar=body.familiar, exclude=body.exclude, timeout=10)
    rare = [word for word in rest if is_rare(game.words.score(word))]
    return FinishResponse(finish=list(rest), rare=rare)


class SolvedGameRequest(GameRequest):
    played: Words = Field(examples=[["forums", "scraping"]])


class RateRequest(SolvedGameRequest):
    hints: int = Field(0, ge=0, le=10**6)
    date: datetime.date | None = None
    """The date of a daily board or a Times puzzle, which names it in `share_text`."""


class RateResponse(ResponseModel):
    title: str | None
    message: str
    characters: int
    delta: int | None
    share_text: str


@router.post("/rate")
def rate(body: RateRequest, resources: ResourcesDep) -> RateResponse:
    """Rate a solved game, and get a spoiler-free text to share."""
    game = body.game(resources)
    dated = replace(game, puzzle=replace(game.puzzle, date=body.date))
    return RateResponse(**vars(rating.rate(game)), share_text=dated.share_text(body.hints))


class ReviewResponse(ResponseModel):
    length: int
    bridges: bool
    solutions: str | None
    """How many solutions have that length, in decimal."""
    shortest: list[str] | None
    most_familiar: list[str] | None
    reference: list[str] | None


@router.post("/review")
def review(body: SolvedGameRequest, resources: ResourcesDep) -> ReviewResponse:
    """Get the number of solutions, and the shortest and most familiar ones."""
    game = body.game(resources)
    with large_count_lock(game.board):
        found = reviewing.review(game, timeout=4)
    count = None if found.solutions is None else str(found.solutions)
    return ReviewResponse.model_validate(vars(found) | {"solutions": count})


class DayRequest(BoardRequest):
    today: datetime.date | None = Field(
        None, ge=datetime.date(1900, 1, 1), le=datetime.date(9000, 1, 1)
    )
    """The player's date. By default it is the server's."""


class DayResponse(ResponseModel):
    date: datetime.date | None
    """Null if it is not a daily board. One from before 2027 is known only within a day of it."""


@router.post("/day")
def find_day(body: DayRequest, resources: ResourcesDep) -> DayResponse:
    """Find the day on which a board is the daily board."""
    today = body.today or datetime.date.today()
    return DayResponse(date=date_of_daily(body.puzzle(resources).board, today))
