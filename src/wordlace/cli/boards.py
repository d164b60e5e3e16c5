"""Resolves a command's BOARD argument or --batch file into jobs, or into a game."""

import dataclasses
import os
import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from wordlace.boxed import codes
from wordlace.boxed.board import Board
from wordlace.boxed.puzzle import Puzzle
from wordlace.cli.output import Exit, emit, emit_json, note
from wordlace.cli.word_choice import WordChoice
from wordlace.errors import InputError
from wordlace.files.reading import STANDARD_INPUT, display_name
from wordlace.words.wordlist import WordList

if TYPE_CHECKING:
    from wordlace.game.state import Game

_PUZZLE_SUFFIXES = (".json", ".jsonl", ".html", ".htm", ".gz", ".txt")
# A batch exits with the first of these statuses that any of its lines had.
_EXIT_PRIORITY = (Exit.BAD_INPUT, Exit.OUT_OF_TIME, Exit.NO_SOLUTION)


class Job(NamedTuple):
    """One puzzle to process, with its word list and the output format."""

    puzzle: Puzzle
    words: WordList
    as_json: bool
    in_batch: bool
    options: dict[str, Any]
    """The remaining options, which are keyword arguments of the library's function."""

    @property
    def board(self) -> Board:
        return self.puzzle.board

    @property
    def reference_name(self) -> str:
        """The term for the puzzle's reference solution in messages."""
        return "official answer" if self.puzzle.accepted else "reference"

    def fields(self) -> dict[str, object]:
        """The fields that every JSON result starts with."""
        fields: dict[str, object] = {"board": str(self.board), "sides": self.board.sides}
        if self.puzzle.date:
            fields["date"] = self.puzzle.date.isoformat()
        return fields


def answer_each(
    answer: Callable[[Job], int],
    *,
    board: tuple[str, ...],
    batch: str | None,
    doubles: bool,
    min_length: int,
    as_json: bool,
    **given: Any,
) -> int:
    """Call `answer` on the board, or on each of the batch, and return the exit status."""
    if not board and batch is None:
        raise click.UsageError("Give a BOARD, such as abc-def-ghi-jkl.")
    if board and batch is not None:
        raise click.UsageError("Give either a BOARD or --batch, not both.")
    choice = WordChoice.pop_from(given)
    given_length = _if_given(min_length)

    def job_for(puzzle: Puzzle) -> Job:
        puzzle = _with_rules(puzzle, doubles, given_length)
        return Job(puzzle, choice.for_puzzle(puzzle), as_json, batch is not None, given)

    if batch is None:
        return answer(job_for(find_puzzle(" ".join(board), choice.keep_accents, doubles)))
    return _answer_batch(batch, lambda puzzle: answer(job_for(puzzle)), choice, as_json)


def start_game(
    *,
    board: str,
    played: Sequence[str],
    reference: Sequence[str] = (),
    allow_unlisted: bool = False,
    free_chain: bool,
    doubles: bool,
    min_length: int,
    **word_options: Any,
) -> "Game":
    """Start the game that a command's arguments describe."""
    from wordlace.game.state import Game

    choice = WordChoice(**word_options)
    puzzle = find_puzzle(board, choice.keep_accents, doubles)
    puzzle = with_rule_options(puzzle, doubles, min_length)
    return Game.start(
        puzzle,
        choice.for_puzzle(puzzle),
        played=played,
        reference=reference,
        free_chain=free_chain,
        allow_unlisted=allow_unlisted,
    )


def with_rule_options(puzzle: Puzzle, doubles: bool, min_length: int) -> Puzzle:
    """Apply --doubles and --min-length to a puzzle. Its own rules stay unless they are given."""
    return _with_rules(puzzle, doubles, _if_given(min_length))


def _if_given(min_length: int) -> int | None:
    source = click.get_current_context().get_parameter_source("min_length")
    return None if source == click.core.ParameterSource.DEFAULT else min_length


def _with_rules(puzzle: Puzzle, doubles: bool, min_length: int | None) -> Puzzle:
    own = puzzle.board
    rules = (doubles or own.doubles, min_length or own.min_length)
    if rules == (own.doubles, own.min_length):
        return puzzle
    return dataclasses.replace(puzzle, board=Board(own.sides, *rules))


def is_day(text: str) -> bool:
    """Whether `text` is "today", "yesterday" or a date, and so names a puzzle to fetch."""
    if text.lower() in ("today", "yesterday"):
        return True
    return text[:1].isdigit() and re.fullmatch(r"\d+([-/.]\d+){2}", text) is not None


def find_puzzle(text: str, keep_accents: bool | str, doubles: bool) -> Puzzle:
    """The puzzle that a BOARD argument names."""
    if codes.is_code(text) and not os.path.exists(text):
        return Puzzle.from_code(text)
    if text.lower() == "daily":
        from wordlace.game.making import daily

        return daily(doubles=doubles)
    if is_day(text):
        from wordlace.boxed.times import fetch_puzzle

        return fetch_puzzle(text)
    is_file = text == STANDARD_INPUT or text.lower().endswith(_PUZZLE_SUFFIXES)
    if not is_file:
        try:
            # A valid board takes precedence over a file of the same name, unless it is a path.
            puzzle = Puzzle(Board.parse(text, keep_accents=keep_accents))
            if not (os.path.dirname(text) and os.path.exists(text)):
                if remark := puzzle.board._shape_remark():
                    note(remark)
                return puzzle
        except InputError:
            if not os.path.exists(text):
                raise

    from wordlace.boxed.puzzle_files import read_puzzle

    return read_puzzle(text)


def _answer_batch(
    path: str, answer: Callable[[Puzzle], int], choice: WordChoice, as_json: bool
) -> int:
    from wordlace.boxed.puzzle_files import parse_line, read_lines

    lines = read_lines(path, note)
    _ = choice.words  # Load now, so that a bad word list is one error and not one per line.
    statuses = set()
    for number, line in lines:
        try:
            statuses.add(answer(parse_line(line, choice.keep_accents)))
        except InputError as error:
            # Print a row anyway, so that the output lines up with the input.
            if as_json:
                emit_json({"status": "error", "line": number, "error": str(error)})
            else:
                emit("\t\terror")
            note(f"Error: {display_name(path)}, line {number}: {error}")
            statuses.add(Exit.BAD_INPUT)
    return next((status for status in _EXIT_PRIORITY if status in statuses), Exit.DONE)
