"""`wordlace publish`: writes puzzles that play in a browser with no server."""

import datetime
import os
from typing import TYPE_CHECKING, Any

import click

from wordlace.cli import options
from wordlace.cli.boards import find_puzzle, with_rule_options
from wordlace.cli.output import emit, emit_json, note
from wordlace.cli.progress import progress_bar
from wordlace.cli.word_choice import WordChoice
from wordlace.errors import quoted
from wordlace.files.reading import STANDARD_INPUT

if TYPE_CHECKING:
    from wordlace.boxed.puzzle import Puzzle
    from wordlace.crossword.puzzle import Crossword


def _parse_days(
    _ctx: click.Context, _param: click.Parameter, text: str | None
) -> tuple[datetime.date, datetime.date] | None:
    if text is None:
        return None
    first, dots, last = text.partition("..")
    try:
        return _parse_day(first), _parse_day(last if dots else first)
    except ValueError:
        raise click.BadParameter(
            f"{quoted(text)} is not a range of days. Give one such as 2027-01-01..2027-12-31."
        ) from None


def _parse_day(text: str) -> datetime.date:
    is_today = text.strip().lower() == "today"
    return datetime.date.today() if is_today else datetime.date.fromisoformat(text.strip())


@click.command("publish")
@click.argument("out", type=click.Path(readable=False))
@click.argument("puzzles", metavar="[BOARD|PUZZLE]...", nargs=-1, type=options.FILE)
@click.option(
    "--daily",
    metavar="FROM..TO",
    callback=_parse_days,
    help="Add the daily boards of these days, classic and doubles. Each is hidden until its date.",
)
@click.option("--title", default="", metavar="TEXT", help="The name of the page or the site.")
@options.rules
@options.word_list
@options.as_json
def command(
    out: str,
    puzzles: tuple[str, ...],
    daily: tuple[datetime.date, datetime.date] | None,
    title: str,
    doubles: bool,
    min_length: int,
    as_json: bool,
    **word_options: Any,
) -> None:
    """Write puzzles that anyone can play in a browser, with nothing to install.

    If OUT ends in .html, it becomes one file with one puzzle, to mail or to open from disk.
    Otherwise it is a folder for any static host, which keeps what was published there before.

    Each BOARD is one argument: sides with dashes, a code from make, or a file of boards. A PUZZLE
    is a crossword file in any format.

    \b
    Examples:
      wordlace publish board.html mrf-sna-opu-gci
      wordlace publish gift.html puzzle.puz
      wordlace publish site --daily 2027-01-01..2027-01-03 --title "Our daily"
    """
    from wordlace.boxed.puzzle import Puzzle
    from wordlace.web.publishing.publisher import publish

    if not puzzles and not daily:
        raise click.UsageError("Give OUT and then what to publish, as in: a.html abc-def-ghi-jkl")
    choice = WordChoice(**word_options)
    found = [
        with_rule_options(each, doubles, min_length) if isinstance(each, Puzzle) else each
        for text in puzzles
        for each in _find(text, choice.keep_accents, doubles)
    ]
    has_boards = daily or any(isinstance(each, Puzzle) for each in found)
    words = choice.words if has_boards else None
    with progress_bar() as progress:
        result = publish(out, found, words, daily=daily, title=title, progress=progress)
    for warning in result.warnings:
        note(f"Warning: {warning}")
    if as_json:
        emit_json(vars(result))
        return
    emit("\n".join([result.page, *(os.path.join(out, link) for link in result.links)]))
    if result.page == out:
        note("Send that file, or open it in a browser.")
    else:
        note("Open the first in a browser to try it. To share it, put the folder on a static host.")


def _find(text: str, keep_accents: bool | str, doubles: bool) -> "list[Puzzle | Crossword]":
    """The puzzles that an argument names. No typed board has a dot, so that makes it a path."""
    from wordlace.web.publishing.inputs import read_publishable

    if not (text == STANDARD_INPUT or "." in text or os.path.isfile(text)):
        return [find_puzzle(text, keep_accents, doubles)]
    puzzles, warnings = read_publishable(text, keep_accents)
    for warning in warnings:
        note(f"Warning: {warning}")
    return puzzles
