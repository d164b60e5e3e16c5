"""The GRID argument and options that crossword commands share, and the problem they give."""

import time
from typing import Any, NamedTuple

import click

from wordlace.cli import options
from wordlace.cli.crossword.saving import warn
from wordlace.cli.output import note
from wordlace.cli.word_choice import WordChoice
from wordlace.crossword.engines.selection import ENGINES
from wordlace.crossword.formats.problem_files import read_problem_file
from wordlace.crossword.pins import pin_answer
from wordlace.crossword.problem import Problem
from wordlace.crossword.puzzle import Crossword
from wordlace.crossword.wordlists import load_words
from wordlace.files.reading import display_name
from wordlace.words.spelling import normalize, respelling_warnings
from wordlace.words.wordlist import WordList

# However long reading takes, a search gets this much of its time limit.
_MIN_SEARCH_SECONDS = 0.25

GRID_HELP = (
    "GRID is a crossword file in any format, or a problem in JSON. In a text grid . is open, # a "
    "block, a letter is placed, [AEIOU] is one of these and * is outside the region to fill. "
    "After a cell, | is a bar beside it and = a bar below it."
)


def entries_option(name: str, description: str) -> options.Decorator[Any]:
    """An option for a list of entries. Only commas separate them, since one may be a phrase."""

    def split(_ctx: click.Context, _param: click.Parameter, given: tuple[str, ...]) -> list[str]:
        return [entry for entry in ",".join(given).split(",") if entry.strip()]

    return click.option(name, metavar="WORDS", multiple=True, callback=split, help=description)


# These are the arguments of `read_problem`.
problem_options = options.combine(
    click.argument("grid", type=options.FILE),
    click.option(
        "--pin",
        "pins",
        metavar="SLOT=WORD",
        multiple=True,
        help="Place an answer, as 17A=OREO. Spaces give its enumeration, and several slots link "
        "them, as '1A,9A=HOT WATER'. Repeatable.",
    ),
    options.words_option(
        "--only",
        "Fill just these slots, such as 1A,1D, and keep their crossings fillable.",
        "SLOTS",
    ),
    entries_option("--exclude", "Use none of these words."),
    click.option("--allow-repeats", is_flag=True, help="Let an entry appear twice."),
    click.option(
        "--no-related", is_flag=True, help="Forbid related entries, such as ATE with EATS."
    ),
    options.number("--max-shared", "Let no two entries share a run of more than N letters."),
    click.option("--keep-letters", is_flag=True, help="Keep the letters of a finished puzzle."),
    options.word_list,
)
engine = options.combine(
    click.option(
        "--engine",
        type=click.Choice(ENGINES),
        default="native",
        help="Search with the built-in engine, a database or a SAT solver.",
    ),
    click.option(
        "--database",
        metavar="URL",
        help="For the sql engine: sqlite:///FILE, duckdb:///FILE or postgresql://HOST/NAME.  "
        "[default: SQLite in memory]",
    ),
)


class ProblemInput(NamedTuple):
    """A problem, its word list, and its crossword, which is None for a problem in JSON."""

    problem: Problem
    words: WordList
    crossword: Crossword | None


def read_problem(
    grid: str,
    pins: tuple[str, ...],
    only: list[str],
    exclude: list[str],
    allow_repeats: bool,
    no_related: bool,
    max_shared: int | None,
    keep_letters: bool,
    **word_options: Any,
) -> ProblemInput:
    """Read the file, and apply the options."""
    choice = WordChoice(load=load_words, **word_options)
    source, warnings, was_erased = read_problem_file(
        grid, keep_accents=choice.keep_accents, keep_letters=keep_letters
    )
    warn(warnings)
    if was_erased:
        note(
            f"{display_name(grid)} is finished, so its letters and clues are dropped. "
            "See --keep-letters."
        )
    for pin in pins:
        slot, equals, entry = pin.partition("=")
        if not equals:
            raise click.UsageError("--pin takes a slot and an entry, as 17A=OREO.")
        answer = normalize(entry, choice.keep_accents)
        if isinstance(source, Problem):
            source = source.pin(slot, answer)
        else:
            source = pin_answer(source, slot, answer)
        warn([f"--pin {slot}: {each}" for each in respelling_warnings(entry, choice.keep_accents)])
    problem = Problem.of(source)
    if set(range(len(problem.cells))).difference(*problem.slots.values()):
        note("Warning: an open cell with no neighbour is in no slot, and is left as it is.")
    problem = Problem.of(problem, only=only).with_rules(
        exclude=exclude,
        allow_repeats=allow_repeats,
        max_shared=max_shared,
        allow_related=not no_related,
    )
    return ProblemInput(problem, choice.words, source if isinstance(source, Crossword) else None)


def seconds_left(timeout: float | None, started: float) -> float | None:
    """What reading has left of a command's time limit, since `started` on the monotonic clock."""
    if timeout is None or timeout <= _MIN_SEARCH_SECONDS:
        return timeout
    return round(max(timeout - (time.monotonic() - started), _MIN_SEARCH_SECONDS), 2)
