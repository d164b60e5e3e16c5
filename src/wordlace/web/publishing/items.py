"""Turns a board or a crossword into its catalogue entry and its packed data."""

from dataclasses import replace
from typing import Any, NamedTuple

from wordlace.boxed.problem import AnyBoard, as_puzzle
from wordlace.boxed.puzzle import Puzzle
from wordlace.game.making import daily
from wordlace.web.publishing.boards import board_data
from wordlace.web.publishing.catalogue import Entry
from wordlace.web.publishing.packing import digest, pack
from wordlace.words.wordlist import WordList


class Item(NamedTuple):
    """A puzzle that is ready to be written."""

    entry: Entry
    packed: str
    warnings: tuple[str, ...] = ()


def board_item(given: AnyBoard, words: WordList) -> Item:
    """Prepare a board. Of a Times puzzle, only the sides and the rules are kept."""
    puzzle = as_puzzle(given, words)
    if not (puzzle.accepted or puzzle.date):
        return prepared_board(puzzle, words)
    if puzzle.date and not puzzle.accepted:
        that_day = daily(puzzle.date, doubles=puzzle.board.doubles)
        if puzzle == that_day:
            return prepared_board(puzzle, words)
        if puzzle.board.sides == that_day.board.sides:  # Other rules make it an ordinary board.
            return prepared_board(replace(puzzle, date=None), words)
    warning = (
        f"{puzzle.board}: the Times' own words and answer are not published, so it is played with "
        "your word list."
    )
    return prepared_board(Puzzle(puzzle.board), words)._replace(warnings=(warning,))


def prepared_board(puzzle: Puzzle, words: WordList) -> Item:
    """Prepare a puzzle that has no words of its own, and a date only if it is a daily board."""
    data: dict[str, Any] = board_data(puzzle, words)
    shown, doubles = data["board"], puzzle.board.doubles
    daily_id = f"{puzzle.date}{'-doubles' * doubles}"
    entry = Entry(
        kind="board",
        id=daily_id if puzzle.date else digest(puzzle.code.encode()),
        name=str(puzzle.board),
        about=f"{shown['difficulty'].capitalize()} · par {shown['par']}{' · doubles' * doubles}",
        code=puzzle.code,
        doubles=doubles,
        date=puzzle.date,
    )
    return Item(entry, pack(data))
