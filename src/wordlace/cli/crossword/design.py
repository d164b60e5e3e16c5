"""`wordlace crossword design`."""

import os
import re
from dataclasses import replace
from typing import Any

import click

from wordlace.cli import options
from wordlace.cli.crossword.fill_report import describe_scores, note_bundled_list, note_related
from wordlace.cli.crossword.saving import Target, output_options, warn
from wordlace.cli.crossword.showing import grid_fields, grid_text
from wordlace.cli.output import Exit, emit, emit_json, note, plural
from wordlace.cli.progress import progress_bar
from wordlace.cli.word_choice import WordChoice
from wordlace.crossword.designing.designer import DEFAULT_TIMEOUT, MAX_COUNT, Design, design
from wordlace.crossword.designing.entry_table import EntryTable, read_entries
from wordlace.crossword.designing.request import STYLES
from wordlace.crossword.designing.symmetry import SYMMETRIES
from wordlace.crossword.formats.files import read
from wordlace.crossword.wordlists import load_words, registered_paths
from wordlace.progress import Progress
from wordlace.words.spelling import respelling_warnings
from wordlace.words.wordlist import WordList

_STATUSES = {"filled": Exit.DONE, "impossible": Exit.NO_SOLUTION, "timeout": Exit.OUT_OF_TIME}


def _parse_size(
    _ctx: click.Context, _param: click.Parameter, text: str | None
) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (sides := re.fullmatch(r" *([0-9]{1,9})(?: *[xX\u00d7] *([0-9]{1,9}))? *", text)):
        raise click.BadParameter("Give a side, as 15, or the width and the height, as 16x15.")
    return int(sides[2] or sides[1]), int(sides[1])


@click.command("design")
@click.argument("entries", metavar="[ENTRY]...", nargs=-1)
@click.option(
    "--from",
    "table",
    type=options.FILE,
    metavar="FILE",
    help="Take more entries, with or without clues, from a list or a table.",
)
@click.option(
    "--style",
    type=click.Choice(STYLES, case_sensitive=False),
    default="american",
    show_default=True,
    help="A fully checked grid, a lattice, or your words alone.",
)
@click.option(
    "--size",
    metavar="N|WxH",
    callback=_parse_size,
    help="5 gives a mini. For freeform, the largest allowed.  [default: 15, or any for freeform]",
)
@click.option(
    "--grid", type=options.FILE, metavar="FILE", help="Complete or mend this partly drawn grid."
)
@click.option(
    "--symmetry",
    type=click.Choice(SYMMETRIES, case_sensitive=False),
    help="A half turn, left to right, top to bottom, or none.  [default: the grid's, or turn]",
)
@options.number("--max-words", "The most entries.  [default: 78 at 15x15, or 72 with no theme]")
@options.number("--max-blocks", "The most blocks.  [default: 42 at 15x15]", 0)
@options.number("--count", "Give N different designs, the best first.", 1, MAX_COUNT, default=1)
@click.option("--seed", type=int, metavar="N", default=0, help="Another seed gives other designs.")
@click.option("--threads", type=int, metavar="N", help="Use N threads.  [default: one a core]")
@options.word_list
@output_options
@options.as_json
@click.option(
    "--timeout",
    type=float,
    metavar="SECONDS",
    default=DEFAULT_TIMEOUT,
    show_default=True,
    help="Search for this long.",
)
def command(
    entries: tuple[str, ...], table: str | None, grid: str | None, as_json: bool, **given: Any
) -> int:
    """Place theme entries, lay the blocks, and fill the grid.

    Put an ENTRY of several words in quotes. With none, the grid is themeless.

    \b
    Examples:
      wordlace crossword design "snow leopard" "frost giants" --timeout 2 -o winter.ipuz
      wordlace crossword design --grid corner.txt
      wordlace crossword design --style freeform otter beaver trout heron -o river.pdf
    """
    target, choice = Target.pop_from(given), replace(WordChoice.pop_from(given), load=load_words)
    targets = _numbered(target, given["count"])
    sources = [path for path in (table, grid, *(choice.paths or registered_paths())) if path]
    for each in targets:
        each.check(*sources, as_json=as_json)
    clues = _entries_with_clues(entries, table, choice.keep_accents)
    start, _, warnings = read(grid, keep_accents=choice.keep_accents) if grid else (None, "", ())
    warn(warnings)
    uses_list = given["style"] != "freeform"
    words = choice.words if uses_list else WordList([], keep_accents=choice.keep_accents)
    with progress_bar() as report:

        def show(latest: Design | None) -> None:
            if report:
                state = f"Latest: {_shape(latest)}" if latest else "No design yet"
                report(Progress(text=f"Designing for {given['timeout']:g} s. {state}"))

        show(None)
        result = design(clues, words, grid=start, found=show, **given)
    for number, (found, each) in enumerate(zip(result.designs, targets, strict=False)):
        if each.is_wanted:
            each.save(found.crossword)
        elif not as_json:
            emit("\n" * (number > 0) + grid_text(found.crossword.grid))
        if not as_json:
            _describe(found, each.output if len(targets) > 1 else None)
    if as_json:
        designs = [_fields(found) for found in result.designs]
        best = designs[0] if designs else _fields(None)
        emit_json({"status": result.status, **best, "designs": designs, "reason": result.reason})
    elif result.status == "impossible":
        note(f"Impossible: {result.reason}.")
    elif result.status == "timeout":
        note(
            "Out of time, with no design and no proof that there is none. Raise --timeout, "
            "--max-words or --max-blocks, use a larger word list, or leave out an entry."
        )
    elif len(result.designs) < len(targets):
        note(f"It found only {plural(len(result.designs), 'different design')}.")
    if uses_list and not as_json and result.status != "impossible":
        note_bundled_list(choice.paths, choice.no_personal)
    return _STATUSES[result.status]


def _numbered(target: Target, count: int) -> list[Target]:
    """A target for each design. Several files are named as puzzle-1.puz, puzzle-2.puz and so on."""
    if count == 1 or not target.is_wanted:
        return [target] * count
    if target.output in (None, "-"):
        raise click.UsageError("Several designs need a file each. Give --output a name.")
    stem, extension = os.path.splitext(target.output)
    if extension.lower() == ".gz":
        stem, inner = os.path.splitext(stem)
        extension = inner + extension
    return [replace(target, output=f"{stem}-{n}{extension}") for n in range(1, count + 1)]


def _entries_with_clues(
    typed: tuple[str, ...], table: str | None, keep_accents: bool | str
) -> dict[str, str]:
    listed = read_entries(table, keep_accents=keep_accents) if table else EntryTable({}, [])
    clues, warnings = listed.after(typed, keep_accents=keep_accents)
    warn(warnings)
    warn(respelling_warnings(" ".join(clues), keep_accents))
    return clues


def _shape(found: Design) -> str:
    grid = found.crossword.grid
    blocks = sum(cell.kind == "block" for _, cell in grid.items())
    size = plural(blocks, "block") if blocks else f"{grid.width}x{grid.height}"
    return f"{plural(len(grid.slots), 'word')}, {size}"


def _describe(found: Design, path: str | None) -> None:
    scores = f": {describe_scores(found.fill)}" if found.fill.scores else ""
    note(f"{path}: " * bool(path) + f"{_shape(found)}{scores}.")
    note_related(found.fill)
    if found.unplaced:
        note(f"No place was found for: {', '.join(found.unplaced)}.")


def _fields(found: Design | None) -> dict[str, object]:
    return {
        **grid_fields(found.crossword.grid if found else None),
        "entries": found and found.fill.entries,
        "theme": found and found.theme,
        "unplaced": found and found.unplaced,
        "mean_score": found and found.fill.mean_score,
        "lowest_score": found and found.fill.lowest_score,
        "related": found and found.fill.related,
    }
