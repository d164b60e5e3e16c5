"""`wordlace compare`: prints tables of the search methods' results and of the reductions."""

from collections.abc import Iterable, Sequence
from typing import Any

import click

from wordlace.boxed.comparing import Comparison, compare
from wordlace.boxed.search.settings import METHODS
from wordlace.boxed.solving import SolveResult
from wordlace.cli import options
from wordlace.cli.boards import Job, answer_each
from wordlace.cli.output import Exit, emit_json, note
from wordlace.cli.progress import progress_bar
from wordlace.cli.solve_report import result_fields

_REDUCTION_LABELS = {
    "playable": "playable words",
    "collapse": "same ends and letters collapsed",
    "inert": "inert words dropped",
    "maximal": "maximal masks only",
    "reachable": "unreachable words dropped",
    "top-k": "top k for each pair of ends",
}


@click.command("compare", epilog=options.BOARD_HELP)
@click.option(
    "--method",
    "methods",
    type=click.Choice(METHODS),
    metavar="NAME",
    multiple=True,
    default=METHODS,
    help="Run only this method. Repeatable.",
)
@options.search_settings
@options.one_board
@options.timeout(default=10, on="a method")
def command(**given: Any) -> int:
    """Run every search method on a board, side by side.

    One table shows each method's number of words, whether that is proved optimal, the states
    expanded and the time. Another shows how many words remain after each reduction.

    \b
    Examples:
      wordlace compare gjh-nvy-eid-orp
      wordlace compare mrf-sna-opu-gci --method bfs --method astar --top-k 2
    """

    def answer(job: Job) -> int:
        with progress_bar() as progress:
            comparison = compare(job.puzzle, job.words, progress=progress, **job.options)
        results = comparison.results.values()
        if job.as_json:
            fields = {
                "methods": [result_fields(result) for result in results],
                "skipped": comparison.skipped,
                "reductions": comparison.reductions,
                "branching": comparison.branching,
            }
            emit_json(job.fields() | fields)
        else:
            _show(comparison)
        if not results:
            return Exit.BAD_INPUT
        is_unsolvable = any(result.status == "unsolvable" for result in results)
        return Exit.NO_SOLUTION if is_unsolvable else Exit.DONE

    return answer_each(answer, batch=None, **given)


def _show(comparison: Comparison) -> None:
    headings = ["Method", "Words", "Proved", "At least", "States", "Time"]
    _print_table(headings, map(_row, comparison.results.values()))
    sizes = {_REDUCTION_LABELS[key]: float(size) for key, size in comparison.reductions.items()}
    sizes["grouped by first letter, each"] = comparison.branching
    playable = comparison.reductions["playable"] or 1
    rows = [[name, f"{size:,.0f}", f"{size / playable:.0%}"] for name, size in sizes.items()]
    _print_table(["Reduction", "Words", "Left"], rows)
    for method, why in comparison.skipped.items():
        note(f"Skipped {method}: {why}")
    for reason in {result.reason for result in comparison.results.values() if result.reason}:
        note(f"{reason[0].upper()}{reason[1:]}.")


def _row(result: SolveResult) -> list[str]:
    is_proved = result.optimal or result.status == "unsolvable"
    return [
        result.method,
        str(len(result.solution)) if result.solution else "none",
        "yes" if is_proved else "out of time" if result.status == "timeout" else "no",
        str(result.lower_bound or ""),
        f"{result.expanded:,}",
        f"{result.seconds * 1000:,.1f} ms",
    ]


def _print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    columns = [Column(text, justify="right" if i else "left") for i, text in enumerate(headings)]
    table = Table(*columns, box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*row)
    Console().print(table)
