"""Routes that parse, read, fetch or generate a Letter Boxed board."""

import datetime
from dataclasses import replace
from typing import Self

from fastapi import APIRouter
from pydantic import Base64Bytes, Field

from wordlace.boxed.problem import normalize_words
from wordlace.boxed.puzzle import Puzzle, words_for
from wordlace.boxed.puzzle_files import parse_puzzles
from wordlace.boxed.times import fetch_puzzle
from wordlace.errors import InputError
from wordlace.files.text import decode
from wordlace.game import making
from wordlace.game.difficulty import Difficulty, assess
from wordlace.game.shape import parse_shape
from wordlace.web.concurrency import DOWNLOAD, QUICK
from wordlace.web.geometry import geometry_of
from wordlace.web.guard import MAX_BODY_BYTES
from wordlace.web.resources import Resources, ResourcesDep
from wordlace.web.routes.schemas import BoardRequest, RequestModel, ResponseModel, Words

router = APIRouter(prefix="/boards", tags=["Boards"])

Point = tuple[float, float]


class Letter(ResponseModel):
    """A letter, and how to draw it. Coordinates are within 220 of the board's centre, at 0, 0."""

    letter: str
    at: Point
    outward: Point
    followers: str
    """The letters that may come next in a word."""


class BoardResponse(ResponseModel):
    """A board. No field but `accepted` reveals a solution."""

    board: str
    sides: list[str]
    code: str
    """What to send as `board` in further requests."""
    doubles: bool
    date: datetime.date | None
    accepted: list[str]
    difficulty: Difficulty | None
    """Null if the board has no solution."""
    par: int | None
    letters: list[Letter]
    edges: list[tuple[Point, Point]]
    remark: str | None
    """How the sides were read, if their shape is unusual and so may be a typo."""

    @classmethod
    def of(cls, puzzle: Puzzle, resources: Resources) -> Self:
        board = puzzle.board
        assessment = assess(puzzle, words_for(puzzle, lambda: resources.words))
        return cls(
            board=str(board),
            sides=list(board.sides),
            code=puzzle.code,
            doubles=board.doubles,
            date=puzzle.date,
            accepted=list(puzzle.accepted),
            difficulty=assessment.difficulty,
            par=puzzle.par or assessment.par,
            **geometry_of(board),
            remark=board._shape_remark(),
        )


class ParseRequest(BoardRequest):
    doubles: bool = False
    """Let a letter follow itself, even if a code does not."""


@router.post("/parse", dependencies=[QUICK])
def parse_board(body: ParseRequest, resources: ResourcesDep) -> BoardResponse:
    """Read a typed board or a code."""
    puzzle = body.puzzle(resources)
    board = replace(puzzle.board, doubles=body.doubles or puzzle.board.doubles)
    return BoardResponse.of(replace(puzzle, board=board), resources)


class ReadBoardRequest(RequestModel):
    content: Base64Bytes = Field(examples=["eyJib2FyZCI6ICJtcmYtc25hLW9wdS1nY2kifQ=="])
    """The file, in base64."""


@router.post("/read", dependencies=[QUICK])
def read_board(body: ReadBoardRequest, resources: ResourcesDep) -> BoardResponse:
    """Read a Times puzzle that was saved as JSON or as a web page."""
    # Parsing cannot be cancelled, so a gzipped file may not unpack to more than a body's limit.
    puzzles = parse_puzzles(decode(body.content, "the file", limit=MAX_BODY_BYTES), "the file")
    if len(puzzles) > 1:
        raise InputError(f"the file holds {len(puzzles)} puzzles. Give one.")
    return BoardResponse.of(puzzles[0], resources)


class TimesRequest(RequestModel):
    day: str = Field("today", max_length=20)
    """One of "today", "yesterday" or a date."""


@router.post("/times", dependencies=[DOWNLOAD])
def fetch_board(body: TimesRequest, resources: ResourcesDep) -> BoardResponse:
    """Fetch a day's puzzle from The New York Times."""
    return BoardResponse.of(fetch_puzzle(body.day), resources)


class DailyRequest(RequestModel):
    date: datetime.date | None = None
    """By default the server's today."""
    doubles: bool = False


@router.post("/daily", dependencies=[QUICK])
def daily_board(body: DailyRequest, resources: ResourcesDep) -> BoardResponse:
    """Get wordlace's own board of a date."""
    return BoardResponse.of(making.daily(body.date, doubles=body.doubles), resources)


class MakeRequest(RequestModel):
    chain: Words = Field([], examples=[["gear"]])
    """The reference solution, or only its first word. If empty, the words are random."""
    shape: str = Field("4x3", max_length=60)
    doubles: bool = False
    difficulty: Difficulty | None = None
    unique: bool = False
    """Require exactly one two-word solution."""
    seed: int | None = None
    used_companions: Words = Field([])
    """Second words that a first word has had. They recur, in this order, only if no other fits."""


class MakeResponse(BoardResponse):
    """A new board, with the solution that it was made from."""

    reference: list[str]
    unlisted: list[str]
    """Its words that are not in the word list. The board's code makes them playable."""


@router.post("/make", dependencies=[QUICK])
def make_board(body: MakeRequest, resources: ResourcesDep) -> MakeResponse:
    """Make a board."""
    words = resources.words
    spec = making.BoardSpec(
        words=words,
        shape=parse_shape(body.shape),
        used_companions=normalize_words(body.used_companions, words),
        **body.model_dump(include={"doubles", "difficulty", "unique"}),
    )
    puzzle = next(spec.boards(body.chain, body.seed, timeout=10))
    reference = list(puzzle.reference or ())
    return MakeResponse(
        **dict(BoardResponse.of(puzzle, resources)),
        reference=reference,
        unlisted=[word for word in dict.fromkeys(reference) if word not in words],
    )
