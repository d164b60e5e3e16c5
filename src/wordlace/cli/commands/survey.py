"""`wordlace survey`: prints statistics for many boards, and a histogram of their solutions."""

import bisect
import dataclasses
import math
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from typing import Any

import click

from wordlace import cluster
from wordlace.boxed.board import Board
from wordlace.boxed.problem import AnyBoard
from wordlace.boxed.puzzle_files import parse_line, read_lines
from wordlace.cli import options
from wordlace.cli.boards import with_rule_options
from wordlace.cli.output import Exit, emit, emit_json, note, plural
from wordlace.cli.progress import progress_bar
from wordlace.cli.word_choice import WordChoice
from wordlace.errors import InputError
from wordlace.files.reading import display_name
from wordlace.game.surveying import SurveyRow, check_size, random_boards, survey
from wordlace.processors import cores
from wordlace.progress import Progress

_COLUMNS = [field.name for field in dataclasses.fields(SurveyRow)]
# The lower edge of each histogram bin, in two-word solutions.
_BIN_EDGES = (0, 1, 2, 5, 10, 30, 100, 300, 1000)
_BAR_WIDTH = 40
_MAX_RANDOM_BOARDS = 10**9


@click.command("survey")
@click.argument("file", required=False, type=options.FILE)
@click.option(
    "--random",
    "count",
    type=click.IntRange(1, _MAX_RANDOM_BOARDS),
    metavar="N",
    help="Survey N random boards.",
)
@options.shape
@click.option("--seed", type=int, metavar="N", help="Draw the same random boards every time.")
@options.number("--workers", "[default: one for each core]", high=256)
@options.cluster
@options.rules
@options.word_list
@click.option("--json", "as_json", is_flag=True, help="Print JSON Lines, not CSV.")
def command(
    file: str | None,
    count: int | None,
    shape: str,
    seed: int | None,
    workers: int | None,
    address: str | None,
    doubles: bool,
    min_length: int,
    as_json: bool,
    **word_options: Any,
) -> int:
    """Count the solutions and rate the difficulty of many boards.

    FILE has a board, a code or a puzzle object on each line. A row for each board goes to standard
    output, and a histogram of the two-word solutions to standard error.

    \b
    Examples:
      wordlace survey --random 100 --seed 1
      wordlace survey boards.txt --doubles --json
    """
    if (file is None) == (count is None):
        raise click.UsageError("Give either a FILE of boards or --random N.")
    if file and (seed is not None or shape != "4x3"):
        raise click.UsageError("--shape and --seed are for --random boards.")
    if address is not None and workers:
        raise click.UsageError("--workers cannot go with --cluster, which has its own.")
    choice = WordChoice(**word_options)
    boards: Iterable[AnyBoard]
    if file is None:
        drawn = islice(random_boards(choice.words, shape, seed), count)
        boards = (Board(sides, doubles, min_length) for sides in drawn)
    else:
        boards = _read_boards(file, doubles, min_length, choice)
        count = len(boards)
    assert count is not None
    words, own = choice.words, not choice.paths
    if address is None:
        # If this process is killed, multiprocessing frees the pool's semaphores. It need not warn.
        os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
        with closing(survey(boards, words, workers=workers or cores(), prefer_own=own)) as rows:
            return _print_rows(rows, count, as_json)
    with (
        cluster.Cluster(address) as client,
        closing(client.survey(boards, words, prefer_own=own)) as rows,
    ):
        return _print_rows(rows, count, as_json)


def _print_rows(rows: Iterator[SurveyRow], total: int, as_json: bool) -> int:
    summary = _Summary()
    with progress_bar() as progress:
        for number, row in enumerate(rows, start=1):
            fields = {name: getattr(row, name) for name in _COLUMNS} | {"board": str(row.board)}
            if not as_json and number == 1:
                emit(",".join(_COLUMNS))
            if as_json:
                emit_json(fields)
            else:  # Every field is letters and dashes, or a number, so none needs quoting.
                emit(",".join("" if value is None else str(value) for value in fields.values()))
            summary.add(row)
            if progress:
                progress(Progress(text=f"{number:,} of {total:,} boards", share=number / total))
    summary.show()
    return Exit.DONE


def _read_boards(file: str, doubles: bool, min_length: int, choice: WordChoice) -> list[AnyBoard]:
    """Parse the whole file first, so that a bad line is reported before the survey starts."""
    puzzles: list[AnyBoard] = []
    for number, line in read_lines(file, note):
        try:
            puzzle = with_rule_options(parse_line(line, choice.keep_accents), doubles, min_length)
            check_size(puzzle.board)
        except InputError as error:
            raise InputError(f"{display_name(file)}, line {number}: {error}") from None
        puzzles.append(puzzle)
    return puzzles


class _Summary:
    def __init__(self) -> None:
        self.bins: Counter[int] = Counter()
        self.solvable = self.in_two = self.in_two_familiar = 0

    def add(self, row: SurveyRow) -> None:
        self.bins[bisect.bisect_right(_BIN_EDGES, row.two_words) - 1] += 1
        self.solvable += row.fewest_words is not None
        self.in_two += row.two_words > 0
        self.in_two_familiar += row.familiar_two_words > 0

    def show(self) -> None:
        total, tallest = self.bins.total(), max(self.bins.values())
        note("")
        note("Two-word solutions   Boards")
        for index, label in enumerate(map(_bin_label, _BIN_EDGES, [*_BIN_EDGES[1:], None])):
            bar = "█" * math.ceil(_BAR_WIDTH * self.bins[index] / tallest)
            note(f"{label:>18}  {self.bins[index]:>7,}  {bar}".rstrip())
        note("")
        note(
            f"Of {plural(total, 'board')}, {self.solvable / total:.1%} can be solved, "
            f"{self.in_two / total:.1%} in two words, and "
            f"{self.in_two_familiar / total:.1%} in two familiar words."
        )


def _bin_label(low: int, stop: int | None) -> str:
    if stop is None:
        return f"{low:,} or more"
    return str(low) if stop == low + 1 else f"{low} to {stop - 1}"
