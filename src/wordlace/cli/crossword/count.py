"""`wordlace crossword count`."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from typing import Any

import click

from wordlace.cli import options
from wordlace.cli.crossword import posing
from wordlace.cli.output import Exit, emit, emit_json, note
from wordlace.crossword.counting import count_fills
from wordlace.crossword.engines.backend import EngineName


@click.command("count", epilog=posing.GRID_HELP)
@click.option("--threads", type=int, metavar="N", help="[default: one for each core]")
@posing.problem_options
@posing.engine
@options.as_json
@options.timeout(on="the grid")
def command(
    threads: int | None,
    engine: EngineName,
    database: str | None,
    as_json: bool,
    timeout: float,
    **given: Any,
) -> int:
    """Count a grid's fills exactly. That suits a corner or a small grid, not a whole empty one.

    \b
    Examples:
      wordlace crossword count grid.txt --pin 1A=SPA --min-score 60
    """
    problem, words, _ = posing.pose(**given)
    with _progress_bar() as progress:
        result = count_fills(
            problem,
            words,
            threads=threads,
            engine=engine,
            database=database,
            timeout=timeout,
            progress=progress,
        )
    if as_json:
        emit_json({"status": result.status, "count": result.count})
    else:
        emit(str(result.count))
    if result.status == "timeout":
        note("Out of time: there are at least that many. Raise --timeout.")
    return Exit.DONE if result.status == "complete" else Exit.OUT_OF_TIME


@contextlib.contextmanager
def _progress_bar() -> Iterator[Callable[[float, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return

    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Counting", total=1)
        yield lambda done, count: bar.update(task, completed=done, description=f"{count:,} so far")
