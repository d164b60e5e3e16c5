"""Routes that give a Letter Boxed board: typed, from a file, fetched, of a day, or newly made."""

import datetime
from dataclasses import replace
from typing import Self

from fastapi import APIRouter
from pydantic import Base64Bytes, Field

from wordlace.boxed.drawing import lay_out
from wordlace.boxed.puzzle import Puzzle, words_for
from wordlace.boxed.puzzle_files import parse_puzzles
from wordlace.boxed.times import fetch_puzzle
from wordlace.errors import InputError
from wordlace.files.text import decode
from wordlace.game import making
from wordlace.game.difficulty import Difficulty, assess
from wordlace.web.guard import MAX_BODY_BYTES
from wordlace.web.lanes import QUICK
from wordlace.web.resources import Given, Resources
from wordlace.web.routes.shapes import Answer, Ask, OnBoard, Words

router = APIRouter(prefix="/boards", tags=["Boards"], dependencies=[QUICK])

Point = tuple[float, float]


class Letter(Answer):
    """A letter, and how to draw it. The board's centre is at 0, 0, and it fits within 220."""

    letter: str
    at: Point
    outward: Point
    followers: str
    """The letters that may come next in a word."""


class BoardAnswer(Answer):
    """A board. Only `accepted` could spoil it."""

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

    @classmethod
    def of(cls, puzzle: Puzzle, resources: Resources) -> Self:
        """Describe a puzzle."""
        board = puzzle.board
        assessment = assess(puzzle, words_for(puzzle, lambda: resources.words))
        edges, places = lay_out(board)
        return cls(
            board=str(board),
            sides=list(board.sides),
            code=puzzle.code,
            doubles=board.doubles,
            date=puzzle.date,
            accepted=list(puzzle.accepted),
            difficulty=assessment.difficulty,
            par=puzzle.par or assessment.par,
            letters=[
                Letter(
                    letter=letter, at=_xy(at), outward=_xy(out), followers=board._followers(letter)
                )
                for letter, (at, out) in places.items()
            ],
            edges=[(_xy(start), _xy(end)) for start, end in edges],
        )


class Typed(OnBoard):
    doubles: bool = False
    """Let a letter follow itself, even if a code does not."""


@router.post("/parse")
def parse_board(ask: Typed, resources: Given) -> BoardAnswer:
    """Read a typed board or a code."""
    puzzle = ask.puzzle(resources)
    board = replace(puzzle.board, doubles=ask.doubles or puzzle.board.doubles)
    return BoardAnswer.of(replace(puzzle, board=board), resources)


class Upload(Ask):
    content: Base64Bytes = Field(examples=["eyJib2FyZCI6ICJtcmYtc25hLW9wdS1nY2kifQ=="])
    """The file, in base64."""


@router.post("/read")
def read_board(ask: Upload, resources: Given) -> BoardAnswer:
    """Read a Times puzzle that was saved as JSON or as a web page."""
    # Parsing cannot be cancelled, so gzip may not bring more than a plain file could.
    puzzles = parse_puzzles(decode(ask.content, "the file", limit=MAX_BODY_BYTES), "the file")
    if len(puzzles) > 1:
        raise InputError(f"the file holds {len(puzzles)} puzzles. Give one.")
    return BoardAnswer.of(puzzles[0], resources)


class TimesDay(Ask):
    day: str = Field("today", max_length=20)
    """Or "yesterday", or a date."""


@router.post("/times")
def fetch_board(ask: TimesDay, resources: Given) -> BoardAnswer:
    """Fetch a day's puzzle from The New York Times. No other route uses the network."""
    return BoardAnswer.of(fetch_puzzle(ask.day), resources)


class Day(Ask):
    date: datetime.date | None = None
    """By default the server's today."""
    doubles: bool = False


@router.post("/daily")
def daily_board(ask: Day, resources: Given) -> BoardAnswer:
    """Get wordlace's own board of a date."""
    return BoardAnswer.of(making.daily(ask.date, doubles=ask.doubles), resources)


class Wish(Ask):
    chain: Words = Field([], examples=[["gear"]])
    """The whole reference, or its first word, or nothing for a random one."""
    shape: str = Field("4x3", max_length=60)
    doubles: bool = False
    difficulty: Difficulty | None = None
    unique: bool = False
    """Have exactly one two-word solution."""
    seed: int | None = None


class Made(BoardAnswer):
    """A new board, with the solution that it was made from."""

    reference: list[str]


@router.post("/make")
def make_board(ask: Wish, resources: Given) -> Made:
    """Make a board."""
    puzzle = making.make(
        *ask.chain, words=resources.words, timeout=10, **ask.model_dump(exclude={"chain"})
    )
    return Made(**dict(BoardAnswer.of(puzzle, resources)), reference=list(puzzle.reference or ()))


def _xy(point: complex) -> Point:
    return round(point.real, 2), round(point.imag, 2)
