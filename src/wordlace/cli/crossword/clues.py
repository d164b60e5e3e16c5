"""`wordlace crossword clues`: imports clues into a library, and ranks the answers to one."""

import click

from wordlace.cli import options
from wordlace.cli.output import Exit, emit, emit_json, note, plural
from wordlace.cli.progress import progress_bar
from wordlace.crossword.clues.library import MAX_GUESSES, ClueLibrary

_MAX_WARNINGS_SHOWN = 20
_SMALL_LIBRARY = 100_000

library_option = click.option(
    "--library",
    type=click.Path(readable=False),
    metavar="FILE",
    help="Use this clue library, not your own.",
)


@click.group("clues")
def command() -> None:
    """Keep a library of past clues, and look clues up in it."""


@command.command("import")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=options.FILE)
@library_option
@options.as_json
def import_clues(paths: tuple[str, ...], library: str | None, as_json: bool) -> int:
    """Add the clues of puzzle files, of TSV or CSV tables, and of folders and zips of them.

    \b
    Examples:
      wordlace crossword clues import clues.tsv
    """
    with progress_bar() as progress:
        result = ClueLibrary(library, progress=progress).add(*paths)
    if as_json:
        emit_json(vars(result))
    else:
        shown = result.warnings[:_MAX_WARNINGS_SHOWN]
        for warning in shown:
            note(f"{'Warning' if result.files else 'Error'}: {warning}")
        if more := len(result.warnings) - len(shown):
            note(f"And {more:,} more, which --json lists.")
        if 0 < result.total < _SMALL_LIBRARY:
            note("A library this small solves few puzzles, with rough confidences. Add more clues.")
        emit(
            f"Added {plural(result.added, 'clue')} from {plural(result.files, 'file')}. "
            f"The library has {result.total:,}."
        )
    return Exit.DONE if result.files else Exit.BAD_INPUT


@command.command("search")
@click.argument("clue")
@click.argument("pattern")
@options.number(
    "--limit", "Print this many answers.", high=MAX_GUESSES, default=10, show_default=True
)
@library_option
@options.as_json
def search(clue: str, pattern: str, limit: int, library: str | None, as_json: bool) -> None:
    """Rank the answers to one clue. PATTERN is a length, or has ? or . for each unknown letter.

    \b
    Examples:
      wordlace crossword clues search "Zola title" 'N???'
      wordlace crossword clues search "Garlic unit" 5 --limit 3
    """
    with progress_bar() as progress:
        guesses = ClueLibrary(library, progress=progress).search(clue, pattern, limit=limit)
    if as_json:
        emit_json({"answers": [guess._asdict() for guess in guesses]})
    else:
        for answer, confidence in guesses:
            emit(f"{answer}\t{percent(confidence)}")


def percent(confidence: float) -> str:
    """Format a confidence as a percentage, never rounding it up to 100%."""
    return f"{confidence if confidence == 1 else min(confidence, 0.999):.1%}"
