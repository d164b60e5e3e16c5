"""`wordlace crossword export`: writes a fill problem as an SQL script or a DIMACS formula."""

import sys
from typing import Any

import click

from wordlace.cli.crossword import inputs, saving
from wordlace.crossword.exporting import DEFAULT_BEAM, SLOTS_IN_ONE_QUERY, ExportFormat, export
from wordlace.crossword.wordlists import registered_paths
from wordlace.files.writing import stream_atomically


@click.command("export", epilog=inputs.GRID_HELP)
@click.option(
    "--format",
    type=click.Choice(["sql", "dimacs"], case_sensitive=False),
    required=True,
    help="A script for sqlite3 or psql, or a formula for any SAT solver.",
)
@click.option("--limit", type=int, metavar="N", help="For sql: print up to N fills.  [default: 1]")
@click.option(
    "--beam",
    type=int,
    metavar="N",
    help="For sql: keep N partial fills after each slot, or with 0 write one exhaustive query.  "
    f"[default: 0 up to {SLOTS_IN_ONE_QUERY} slots, then {DEFAULT_BEAM}]",
)
@saving.output_file
@saving.force
@inputs.problem_options
def command(
    format: ExportFormat,
    limit: int | None,
    beam: int | None,
    output: str | None,
    force: bool,
    **given: Any,
) -> None:
    """Write a grid and its words for a database or a SAT solver to fill.

    \b
    Examples:
      wordlace crossword export grid.txt --format sql --limit 5 -o fill.sql
      wordlace crossword export grid.txt --format dimacs -o fill.cnf
    """
    sources = (given["grid"], *(given["paths"] or registered_paths()))
    saving.check_target(sources, output, format, force)
    problem, words, _ = inputs.read_problem(**given)
    text = export(problem, words, format=format, limit=limit, beam=beam)
    if output in (None, "-"):
        sys.stdout.writelines(text)
    else:
        stream_atomically(str(output), map(str.encode, text))
