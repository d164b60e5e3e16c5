"""`wordlace crossword clues`: the library of past clues, and a puzzle's clues in a spreadsheet."""

import click

from wordlace.cli import options
from wordlace.cli.crossword.clue_sheets import apply, sheet
from wordlace.cli.output import Exit, emit, emit_json, note, plural, printable
from wordlace.cli.progress import progress_bar
from wordlace.crossword.clues.library import MAX_GUESSES, ClueLibrary, NoLibraryError
from wordlace.crossword.clues.results import PastClue
from wordlace.words.spelling import parse_phrase

_DEFAULT_LIMIT = 20
_MAX_WARNINGS_SHOWN = 20
_SMALL_LIBRARY = 100_000

library_option = click.option(
    "--library",
    type=click.Path(readable=False),
    metavar="FILE",
    help="Use this clue library, not your own.",
)


@click.group("clues", commands=[sheet, apply])
def command() -> None:
    """Look up past clues and definitions, and edit a puzzle's clues in a spreadsheet."""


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


@command.command("for")
@click.argument("words", metavar="ANSWER", nargs=-1, required=True)
@options.number(
    "--limit", "Print this many clues, and this many definitions.  [default: 20; all for --json]"
)
@library_option
@options.as_json
def clues_for(
    words: tuple[str, ...], limit: int | None, library: str | None, as_json: bool
) -> None:
    """List an answer's past clues, with their uses and dates, and its definitions from WordNet.

    Past clues belong to their publishers. They show what has been done, so write your own.

    \b
    Examples:
      wordlace crossword clues for OREO
      wordlace crossword clues for "hot water" --limit 5
    """
    from wordlace.crossword.clues.definitions import define

    answer, past = parse_phrase(" ".join(words)), []
    try:
        if not (past := ClueLibrary(library).clues_for(answer)):
            note(f"The library has no clue for {answer}.")
    except NoLibraryError as error:
        if library is not None:
            raise
        note(f"No past clues: {error}")
    definitions = define(answer)
    if as_json:
        emit_json(
            {
                "answer": answer,
                "uses": sum(each.uses for each in past),
                "clues": [each._asdict() for each in past[:limit]],
                "definitions": [each._asdict() for each in definitions[:limit]],
            }
        )
        return
    limit = limit or _DEFAULT_LIMIT
    if past:
        uses = plural(sum(each.uses for each in past), "use")
        emit(f"{answer} has {plural(len(past), 'past clue')}, with {uses}:")
        _emit_first(limit, [f"{each.uses:>4}  {_span(each):<10}  {each.clue}" for each in past])
    if definitions:
        emit("Definitions from WordNet:")
        _emit_first(limit, [f"  {word} ({part}): {text}" for word, part, text in definitions])
    else:
        note(f"WordNet has no definition of {answer}.")


def _span(clue: PastClue) -> str:
    """The date of a clue's only use, or the years of its first and last."""
    if len(clue.dates) < 2:
        return "".join(clue.dates)
    return "-".join(sorted({clue.dates[-1][:4], clue.dates[0][:4]}))


def _emit_first(limit: int, lines: list[str]) -> None:
    for line in lines[:limit]:
        emit(printable(line))
    if len(lines) > limit:
        note(f"And {len(lines) - limit:,} more. See --limit.")


def percent(confidence: float) -> str:
    """Format a confidence as a percentage, never rounding it up to 100%."""
    return f"{confidence if confidence == 1 else min(confidence, 0.999):.1%}"
