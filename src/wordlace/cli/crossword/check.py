"""`wordlace crossword check`: prints an editor's findings on a puzzle, and its statistics."""

import dataclasses
import string
from collections import Counter
from collections.abc import Iterator

import click

from wordlace.cli import options
from wordlace.cli.crossword.saving import warn
from wordlace.cli.output import Exit, emit, emit_json, plural, printable
from wordlace.cli.word_choice import WordChoice
from wordlace.crossword.checking.checker import check
from wordlace.crossword.checking.results import LEVELS, STYLES, CheckResult, Statistics, Style
from wordlace.crossword.formats.files import read
from wordlace.crossword.wordlists import load_words
from wordlace.words.scores import MAX_SCORE, RARE_BELOW

_MAX_BAR_WIDTH = 50


@click.command("check")
@click.argument("puzzle", type=options.FILE)
@click.option(
    "--style",
    type=click.Choice(STYLES, case_sensitive=False),
    help="Whose rules to apply.  [default: the style that the grid resembles]",
)
@options.word_files
@options.number(
    "--min-score", f"Warn of entries that score less.  [default: {RARE_BELOW}]", 1, MAX_SCORE
)
@options.keep_accents("Treat É and E as different letters.")
@options.no_personal
@options.as_json
def command(
    puzzle: str,
    style: Style | None,
    paths: tuple[str, ...],
    min_score: int | None,
    keep_accents: bool | str,
    no_personal: bool,
    as_json: bool,
) -> int:
    """Check a puzzle's grid, entries and clues, as an editor would.

    PUZZLE is a crossword file in any format, and need not be finished. An error breaks a rule of
    the style, a warning needs your judgement, and a note informs. The exit status is 1 if there is
    an error.

    \b
    Examples:
      wordlace crossword check grid.txt
      wordlace crossword check corner.txt --style american --min-score 50 --json
    """
    crossword, _, warnings = read(puzzle, keep_accents=keep_accents)
    warn(warnings)
    # Offensive entries have a finding of their own, so need not be missing from the list too.
    words = WordChoice(paths, min_score or 0, keep_accents, True, no_personal, load_words).words
    result = check(crossword, words, style=style)
    if as_json:
        emit_json(dataclasses.asdict(result))
    else:
        for line in _report(result):
            emit(printable(line))
    return Exit.FOUND_ERRORS if result.errors else Exit.DONE


def _report(result: CheckResult) -> Iterator[str]:
    yield from _statistics(result.statistics)
    yield ""
    for finding in result.findings:
        yield f"{finding.level:<8} {finding.message}"
    levels = Counter(finding.level for finding in result.findings)
    counts = ", ".join(plural(levels[level], level) for level in LEVELS)
    yield f"{counts}, by the rules of the {result.style} style."


def _statistics(figures: Statistics) -> Iterator[str]:
    share = figures.blocks / (figures.height * figures.width)
    yield f"Size     {figures.width}x{figures.height}, symmetry: {figures.symmetry}"
    yield f"Words    {figures.words:,}, mean length {figures.mean_length:.2f}"
    yield f"Blocks   {figures.blocks:,} ({share:.1%}), of which {figures.cheaters:,} add no word"
    if figures.mean_score is not None:
        yield f"Score    {figures.mean_score:.1f} on average"
    unused = [letter for letter in string.ascii_uppercase if letter not in figures.letters]
    if not figures.empty_cells and len(unused) < len(string.ascii_uppercase):
        yield f"Unused   {' '.join(unused) or 'none: a pangram'}"
    scale = min(1, _MAX_BAR_WIDTH / max(figures.lengths.values(), default=1))
    yield "Length   Words"
    for length, count in figures.lengths.items():
        yield f"{length:>6}   {count:>5} {'#' * max(1, round(count * scale))}"
