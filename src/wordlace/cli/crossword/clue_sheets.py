"""`wordlace crossword clues sheet` and `apply`: a puzzle's clues to a spreadsheet, and back."""

import os
import sys
from typing import Any

import click

from wordlace.cli.crossword import saving
from wordlace.cli.options import FILE
from wordlace.cli.output import note, plural
from wordlace.crossword.formats.files import read
from wordlace.errors import InputError


@click.command("sheet")
@click.argument("puzzle", type=FILE)
@saving.output_file
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
def sheet(puzzle: str, output: str | None, force: bool) -> None:
    """Write a puzzle's slots, answers and clues as a .csv or .tsv table, to edit in a spreadsheet.

    \b
    Examples:
      wordlace crossword clues sheet puzzle.puz -o sheet.csv
    """
    from wordlace.crossword.clues.sheet.writing import render_sheet, write_clue_sheet

    crossword, _, warnings = read(puzzle, keep_accents=True)
    saving.warn(warnings)
    if output is None or output == "-":
        sys.stdout.buffer.write(render_sheet(crossword))
    elif os.path.isfile(output) and not force:
        raise InputError(
            f"{output} exists, and may have your clues in it. "
            "Give another name, or --force to replace it."
        )
    else:
        write_clue_sheet(crossword, output)


@click.command("apply")
@click.argument("puzzle", type=FILE)
@click.argument("table", metavar="SHEET", type=FILE)
@click.option(
    "--output", "-o", type=FILE, metavar="FILE", required=True, help="Write to this file."
)
@saving.format_options
def apply(puzzle: str, table: str, **given: Any) -> None:
    """Put the clues of a table into a puzzle.

    SHEET has the columns Slot, Answer and Clue, as from `clues sheet`. If the grid has changed, a
    clue follows its answer, and a row whose answer is gone is reported and skipped.

    \b
    Examples:
      wordlace crossword clues apply puzzle.puz clues.tsv -o clued.ipuz
    """
    from wordlace.crossword.clues.sheet.applying import apply_clue_sheet

    target = saving.Target(**given)
    target.check(puzzle, table)
    crossword, _, warnings = read(puzzle, keep_accents=True)
    saving.warn(warnings)
    result = apply_clue_sheet(crossword, table)
    saving.warn(result.warnings)
    target.save(result.crossword)
    note(f"Changed {plural(len(result.changed), 'clue')}.")
