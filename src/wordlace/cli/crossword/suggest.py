"""`wordlace crossword suggest`."""

import time
from typing import Any

import click

from wordlace.cli import options
from wordlace.cli.crossword import inputs
from wordlace.cli.crossword.showing import grid_fields
from wordlace.cli.output import emit, emit_json, note, plural
from wordlace.crossword.suggesting import suggest


@click.command("suggest", epilog=inputs.GRID_HELP)
@inputs.problem_options
@click.argument("slot")
@click.option(
    "--limit",
    type=click.IntRange(1),
    metavar="N",
    default=20,
    show_default=True,
    help="How many to show.",
)
@options.as_json
@options.timeout(default=5, on="the slot")
def command(slot: str, limit: int, as_json: bool, timeout: float, **given: Any) -> None:
    """List the best words for SLOT, such as 17A, and whether each leads to a full fill.

    \b
    Examples:
      wordlace crossword suggest grid.txt 1D --pin 1A=SPA
    """
    started = time.monotonic()
    problem, words, _ = inputs.read_problem(**given)
    found = suggest(
        problem, slot, words, limit=limit, timeout=inputs.seconds_left(timeout, started)
    )
    if as_json:
        emit_json(
            {
                "slot": found.slot,
                "candidates": [candidate._asdict() for candidate in found.candidates],
                "matches": found.matches,
                "forced": found.forced,
                **grid_fields(found.grid),
            }
        )
        return
    for word, score, verdict in found.candidates:
        emit(f"{word}\t{score}\t{verdict}")
    fitting = plural(found.matches, "word")
    note(f"{found.slot} ({problem.pattern(found.slot)}) can take {fitting}.")
    if found.forced != problem.pattern(found.slot) and found.forced.strip(".*"):
        note(f"Any fill has {found.forced} there.")
