"""`wordlace crossword count`."""

import contextlib
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import click

from wordlace import cluster
from wordlace.cli import options
from wordlace.cli.crossword import inputs
from wordlace.cli.output import Exit, emit, emit_json, note
from wordlace.cli.progress import progress_bar
from wordlace.crossword.counting import FillCountResult, count_fills
from wordlace.crossword.engines.selection import EngineName, check_engine


@click.command("count", epilog=inputs.GRID_HELP)
@click.option("--threads", type=int, metavar="N", help="[default: one for each core]")
@options.cluster
@click.option(
    "--checkpoint",
    type=options.FILE,
    metavar="FILE",
    help="Save the count here as it goes, and resume from here.",
)
@inputs.problem_options
@inputs.engine
@options.as_json
@options.timeout(on="the grid")
def command(
    threads: int | None,
    address: str | None,
    checkpoint: str | None,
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
      wordlace crossword count grid.txt --pin 1A=SPA --checkpoint count.json
    """
    if address is not None:
        check_engine(engine, database, cluster=True)
        if threads is not None:
            raise click.UsageError("--threads cannot go with --cluster: workers have their own.")
    started = time.monotonic()
    problem, words, _ = inputs.read_problem(**given)
    with contextlib.ExitStack() as stack:
        count: Callable[..., FillCountResult]
        if address is None:
            count = partial(count_fills, threads=threads, engine=engine, database=database)
        else:
            count = stack.enter_context(cluster.Cluster(address)).count_fills
        progress = stack.enter_context(progress_bar())
        result = count(
            problem,
            words,
            checkpoint=checkpoint,
            timeout=inputs.seconds_left(timeout, started),
            progress=progress,
        )
    if as_json:
        emit_json({"status": result.status, "count": result.count})
    else:
        emit(str(result.count))
    if result.status == "timeout":
        advice = "Run it again to go on" if checkpoint else "Raise --timeout"
        note(f"Out of time: there are at least that many. {advice}.")
    return Exit.DONE if result.status == "complete" else Exit.OUT_OF_TIME
