"""`wordlace make`: makes boards, and prints them as lines, JSON or a drawing."""

import datetime
from collections.abc import Iterable
from itertools import islice
from typing import Any

import click
from click.core import ParameterSource

from wordlace.boxed.puzzle import Puzzle
from wordlace.cli import options
from wordlace.cli.output import emit, emit_json, in_terminal, note
from wordlace.cli.word_choice import WordChoice
from wordlace.game import making
from wordlace.game.difficulty import DIFFICULTIES, assess
from wordlace.game.shape import parse_shape
from wordlace.words.wordlist import WordList

_DAILY_OPTIONS = ("daily", "doubles", "as_json", "reveal", "output", "paper")


@click.command("make")
@click.argument("chain", nargs=-1, callback=options.split_words, metavar="[WORD]...")
@click.option(
    "--difficulty", type=click.Choice(DIFFICULTIES), help="Only a board of this difficulty."
)
@click.option("--unique", is_flag=True, help="Only a board with exactly one two-word solution.")
@click.option("--one-word", is_flag=True, help="A board that one word solves.")
@options.shape
@options.number("--count", "Make this many.", high=1_000_000, default=1)
@click.option("--seed", type=int, metavar="N", help="Make the same boards every time.")
@click.option(
    "--daily",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="[DATE]",
    is_flag=False,
    flag_value=datetime.date.today().isoformat(),
    help="The daily board, of today or of a date such as 2026-03-01.",
)
@click.option(
    "--percentile",
    type=click.FloatRange(0, 100),
    metavar="P",
    help=f"Try companions from this length percentile.  [default: {making.DEFAULT_PERCENTILE}]",
)
@options.number("--attempts", f"How many companions to try.  [default: {making.DEFAULT_ATTEMPTS}]")
@click.option(
    "--reveal", is_flag=True, help="Show the reference of a random, daily or drawn board."
)
@click.option(
    "--output",
    "-o",
    type=options.FILE,
    metavar="FILE",
    help="Also draw the board in this .svg file, or each board on a page of this .pdf.",
)
@options.paper
@options.rules
@options.word_list
@options.as_json
@options.timeout(default=60)
def command(
    chain: list[str],
    shape: str,
    doubles: bool,
    count: int,
    seed: int | None,
    daily: datetime.datetime | None,
    reveal: bool,
    output: str | None,
    paper: str | None,
    as_json: bool,
    timeout: float,
    **given: Any,
) -> None:
    """Make a board: for your chain, for one word and a companion word, or at random.

    It prints the board, and a code that also carries its rules and its hidden reference. Any
    command takes that code as its BOARD. Daily boards rise from easy on Monday to hard on Saturday.

    \b
    Examples:
      wordlace make gear reproduction
      wordlace make puzzle --doubles
      wordlace make --difficulty hard --unique
      wordlace make --shape 5x3 --count 10 --seed 1 --json
      wordlace make --daily
      wordlace make --seed 1 -o board.pdf
    """
    words = WordChoice.pop_from(given).words
    if output is not None:
        from wordlace.boxed.printing import check_file

        check_file(output, count, paper)
    elif paper:
        raise click.UsageError("--paper is for a PDF. Give --output.")
    if daily:
        _refuse_other_options(click.get_current_context())
        puzzles: Iterable[Puzzle] = [making.daily(daily, doubles=doubles)]
    else:
        spec = making.BoardSpec(words=words, shape=parse_shape(shape), doubles=doubles, **given)
        puzzles = islice(spec.boards(chain, seed, timeout), count)
    puzzle, to_draw = None, []
    try:
        for puzzle in puzzles:
            _show(puzzle, words, as_json, reveal or bool(chain), in_terminal() and count == 1)
            to_draw += [puzzle] if output else []
    finally:  # Out of time, the boards so far are still drawn.
        if output and to_draw:
            _draw(to_draw, words, output, paper, reveal)
    reference = (puzzle.reference or ()) if puzzle and not daily else ()
    if unlisted := [word for word in reference if word not in words]:
        note(f"Not in the word list, but accepted with this board's code: {', '.join(unlisted)}.")


def _draw(
    puzzles: list[Puzzle], words: WordList, path: str, paper: str | None, reveal: bool
) -> None:
    from wordlace.boxed.printing import Handout, save_boards

    handouts = []
    for puzzle in puzzles:
        rating = assess(puzzle, words)
        subtitle = (
            f"{rating.difficulty.capitalize()}, par {rating.par}" if rating.difficulty else ""
        )
        chain = (puzzle.reference or ()) if reveal else ()
        handouts.append(Handout(puzzle.board, chain, subtitle, puzzle.code))
    for warning in save_boards(handouts, path, paper):
        note(f"Warning: {warning}.")


def _refuse_other_options(ctx: click.Context) -> None:
    for param in ctx.command.params:
        is_given = ctx.get_parameter_source(param.name or "") == ParameterSource.COMMANDLINE
        if is_given and param.name not in _DAILY_OPTIONS and ctx.params.get(param.name or "") != []:
            hint = param.get_error_hint(ctx)
            raise click.UsageError(f"The daily board is the same for everyone, so takes no {hint}.")


def _show(puzzle: Puzzle, words: WordList, as_json: bool, reveal: bool, draw: bool) -> None:
    board, reference = puzzle.board, puzzle.reference or ()
    if as_json:
        assessment = assess(puzzle, words)
        fields = {"board": str(board), "sides": board.sides, "doubles": board.doubles}
        hidden = {"reference": reference, "code": puzzle.code}
        emit_json(fields | hidden | {"difficulty": assessment.difficulty, "par": assessment.par})
    elif draw:
        from wordlace.cli.picture import show_board

        show_board(board, reference if reveal else ())
        assessment = assess(puzzle, words)
        emit(f"  Board       {board}{' with doubles' * board.doubles}")
        if assessment.difficulty:
            emit(f"  Difficulty  {assessment.difficulty}, par {assessment.par}")
        emit(f"  Reference   {' '.join(reference) if reveal else 'hidden'}")
        emit(f"  Play it     wordlace play {puzzle.code}\n")
    else:
        emit("\t".join([str(board), puzzle.code, *[" ".join(reference)] * reveal]))
