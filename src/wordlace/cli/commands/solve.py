"""`wordlace solve`: prints a board's best solution."""

from typing import Any

import click

from wordlace.boxed.search.settings import METHODS
from wordlace.boxed.solving import solve
from wordlace.cli import options, solve_report
from wordlace.cli.boards import Job, answer_each
from wordlace.cli.output import Exit, emit, emit_json

_EXIT_STATUSES = {"solved": Exit.DONE, "unsolvable": Exit.NO_SOLUTION, "timeout": Exit.OUT_OF_TIME}


@click.command("solve", epilog=options.BOARD_HELP)
@click.option(
    "--minimize",
    type=click.Choice(["words", "letters"]),
    default="words",
    show_default=True,
    help="Minimize the number of words, or of characters.",
)
@options.constraints
@click.option("--svg", type=options.FILE, metavar="FILE", help="Also draw the solution to a file.")
@options.board
@options.timeout(default=60)
@click.option(
    "--method",
    type=click.Choice(METHODS),
    metavar="NAME",
    default="auto",
    help=f"Use a textbook method, which minimizes words only: {', '.join(METHODS[1:])}.",
)
@options.search_settings
@click.option("--width", type=int, metavar="N", help="The width of the beam.  [default: 64]")
@click.option("--certify", is_flag=True, help="Have CP-SAT confirm the optimum independently.")
@click.option("--trace", is_flag=True, help="Show each step of the search. Use with --method.")
def command(svg: str | None, trace: bool, **given: Any) -> int:
    """Find the best solution, and prove it best.

    The best solution has the fewest words. Ties go to the one whose rarest word is the most
    familiar, and then to the one with the fewest characters.

    \b
    Examples:
      wordlace solve mrf-sna-opu-gci
      wordlace solve today
      wordlace solve mrf sna opu gci --exclude forums
      wordlace solve mrf-sna-opu-gci --start scrap --minimize letters
      wordlace solve mrf-sna-opu-gci --svg answer.svg
      wordlace solve vyq-fig-ote-xlu --method astar --trace
    """
    if svg and given["batch"]:
        raise click.UsageError("--svg draws one board, so it cannot be used with --batch.")

    svg = "-" if svg == "/dev/stdout" else svg
    if svg == "-" and given["as_json"]:
        raise click.UsageError("--svg - and --json cannot both use standard output.")

    def answer(job: Job) -> int:
        tracer = solve_report.Tracer(given["minimize"]) if trace else None
        result = solve(job.puzzle, job.words, trace=tracer, **job.options)
        if svg == "-":
            emit(result.svg(), end="")
        elif job.as_json:
            fields = solve_report.result_fields(result) | {"reference": job.puzzle.reference}
            emit_json(job.fields() | fields)
        elif job.in_batch:
            emit(f"{job.board}\t{' '.join(result.solution or ())}\t{result.status}")
        else:
            solve_report.show(job, result, given["minimize"], given["certify"])
        if svg and svg != "-":
            from wordlace.files.writing import write_atomically

            write_atomically(svg, result.svg().encode())
        return _EXIT_STATUSES[result.status]

    return answer_each(answer, **given)
