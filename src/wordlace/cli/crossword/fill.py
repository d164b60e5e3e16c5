"""`wordlace crossword fill`."""

import time
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import click

from wordlace import cluster
from wordlace.cli import options
from wordlace.cli.crossword import inputs, saving
from wordlace.cli.crossword.fill_report import describe_scores, note_bundled_list, note_related
from wordlace.cli.crossword.showing import grid_fields, grid_text
from wordlace.cli.output import Exit, emit, emit_json, note, plural
from wordlace.crossword.engines.selection import EngineName, check_engine
from wordlace.crossword.filling import Fill, FillResult, apply_fill, fill, list_fills
from wordlace.crossword.problem import parse_entry
from wordlace.crossword.wordlists import registered_paths
from wordlace.words.spelling import normalize

_STATUSES = {"filled": Exit.DONE, "unfillable": Exit.NO_SOLUTION, "timeout": Exit.OUT_OF_TIME}
_DEFAULT_TIMEOUT = 60


@click.command("fill", epilog=inputs.GRID_HELP)
@click.option("--fast", is_flag=True, help="Give the first fill found, however poor.")
@click.option(
    "--improve",
    type=float,
    metavar="SECONDS",
    default=0,
    help="Spend this much longer on a better fill.",
)
@inputs.entries_option(
    "--prefer", "Place these words where they fit, giving earlier ones priority."
)
@click.option("--all", "every", is_flag=True, help="Print every fill, as it is found.")
@click.option("--limit", type=click.IntRange(1, 2**62), metavar="N", help="Print up to N fills.")
@click.option("--seed", type=int, metavar="N", default=0, help="Another seed gives another fill.")
@click.option("--threads", type=int, metavar="N", default=1, help="Search from N seeds at once.")
@options.cluster
@inputs.problem_options
@inputs.engine
@saving.output_options
@options.as_json
@click.option(
    "--timeout",
    type=float,
    metavar="SECONDS",
    help=f"Give up after this long.  [default: {_DEFAULT_TIMEOUT} for one fill]",
)
def command(
    fast: bool,
    improve: float,
    prefer: list[str],
    every: bool,
    limit: int | None,
    seed: int,
    threads: int,
    address: str | None,
    engine: EngineName,
    database: str | None,
    as_json: bool,
    timeout: float | None,
    **given: Any,
) -> int:
    """Fill a grid with familiar, lively and unrelated entries, or show where it cannot be filled.

    \b
    Examples:
      wordlace crossword fill grid.txt
      wordlace crossword fill grid.txt --pin 1A=SPA --improve 1 -o filled.puz
      wordlace crossword fill grid.txt --limit 3 --min-score 50
    """
    started, target = time.monotonic(), saving.Target.pop_from(given)
    if every or limit:
        asked = {"--improve": improve, "--prefer": prefer, "--threads": threads != 1}
        files = {"--output": target.output, "--format": target.format}
        for option, is_given in (asked | files).items():
            if is_given:
                raise click.UsageError(
                    f"{option} is for one fill, and cannot go with --all or --limit."
                )
        target.check()
        check_engine(engine, database, cluster=address is not None)
        problem, words, _ = inputs.read_problem(**given)
        timeout = inputs.seconds_left(timeout, started)
        if address is not None:
            with cluster.Cluster(address) as workers:
                shared = workers.list_fills(problem, words, limit=limit, seed=seed, timeout=timeout)
                with closing(shared):
                    return _print_all(shared, as_json)
        fills = list_fills(
            problem,
            words,
            limit=limit,
            seed=seed,
            engine=engine,
            database=database,
            timeout=timeout,
        )
        return _print_all(fills, as_json)
    if address is not None:
        raise click.UsageError("--cluster is for --all or --limit. For one fill, try --threads.")
    target.check(given["grid"], *(given["paths"] or registered_paths()), as_json=as_json)
    problem, words, crossword = inputs.read_problem(**given)
    if crossword is None and target.is_wanted:
        raise click.UsageError("A problem in JSON has no grid to save. Use --json.")
    seconds = _DEFAULT_TIMEOUT if timeout is None else timeout
    result = fill(
        problem,
        words,
        prefer=prefer,
        fast=fast,
        improve=improve,
        seed=seed,
        threads=threads,
        engine=engine,
        database=database,
        timeout=inputs.seconds_left(seconds, started),
    )
    found = result.fill
    refilled, dropped = apply_fill(crossword, found) if crossword and found else (None, [])
    if refilled and target.is_wanted:
        if dropped:
            clues = plural(len(dropped), "clue")
            note(f"Warning: left out {clues} of slots that were not yet filled.")
        target.save(refilled)
    elif found and not as_json:
        emit(_as_text(found))
    if as_json:
        emit_json(
            {
                "status": result.status,
                **_fields(found),
                "enumerations": refilled and refilled.enumerations,
                "links": refilled and refilled.links,
                "related": found and found.related,
                "conflict": result.conflict,
                "reason": result.reason,
                "cut_short": result.cut_short,
            }
        )
    else:
        note(_summary(result))
        if result.cut_short:
            note("Time ran out while it was improving this fill. Raise --timeout for a better one.")
        if found and not fast and engine == "native":
            note_related(found, " See --no-related.")
        if found:
            note_bundled_list(given["paths"], given["no_personal"])
    if found and (left := _left_out(prefer, found, words.keep_accents)):
        note(f"No place was found for: {', '.join(left)}.")
    return _STATUSES[result.status]


def _left_out(prefer: list[str], found: Fill, keep_accents: bool | str) -> list[str]:
    used = set(found.entries.values())
    return [word for word in prefer if normalize(parse_entry(word), keep_accents) not in used]


def _print_all(fills: Iterator[Fill], as_json: bool) -> int:
    count = 0
    for count, found in enumerate(fills, 1):
        if as_json:
            emit_json({"status": "filled", **_fields(found)})
        else:
            emit("\n" * (count > 1) + _as_text(found))
    note(
        f"{plural(count, 'fill')}."
        if count
        else "Unfillable. Run it without --all or --limit to see which slots conflict."
    )
    if as_json and not count:
        emit_json({"status": "unfillable", **_fields(None)})
    return Exit.DONE if count else Exit.NO_SOLUTION


def _as_text(found: Fill) -> str:
    return grid_text(found.grid) if found.grid else "\n".join(map("\t".join, found.entries.items()))


def _fields(found: Fill | None) -> dict[str, object]:
    return {
        **grid_fields(found.grid if found else None),
        "entries": found and found.entries,
        "mean_score": found and found.mean_score,
        "lowest_score": found and found.lowest_score,
    }


def _summary(result: FillResult) -> str:
    if result.fill is None:
        return (
            f"Unfillable: {result.reason}."
            if result.reason
            else "Out of time, with no fill and no proof. Raise --timeout."
        )
    if not result.fill.scores:
        return "There was nothing to fill."
    return f"Filled {plural(len(result.fill.scores), 'slot')}: {describe_scores(result.fill)}."
