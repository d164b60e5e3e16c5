"""The options that several commands share."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

from wordlace.boxed.search.settings import BOUNDS
from wordlace.timing import check_timeout
from wordlace.words.scores import MAX_SCORE
from wordlace.words.spelling import MAX_WORD_LENGTH, check_accents

Command = TypeVar("Command", bound=Callable[..., Any])
Decorator = Callable[[Command], Command]

# This type only enables shell completion. The code that reads the file reports a bad path.
FILE = click.Path(readable=False, allow_dash=True)


def combine(*decorators: Decorator[Any]) -> Decorator[Any]:
    """Combine several option decorators into one."""

    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def split_words(_ctx: click.Context, _param: click.Parameter, given: Sequence[str]) -> list[str]:
    """A click callback that splits its arguments into words, at commas and spaces."""
    return " ".join(given).replace(",", " ").split()


def words_option(name: str, description: str, metavar: str = "WORDS") -> Decorator[Any]:
    """A repeatable option that takes comma-separated words."""
    return click.option(
        name, metavar=metavar, multiple=True, callback=split_words, help=description
    )


def number(
    name: str, description: str, low: int = 1, high: int | None = None, **settings: Any
) -> Decorator[Any]:
    """An option that takes a whole number from `low` to `high`."""
    return click.option(
        name, type=click.IntRange(low, high), metavar="N", help=description, **settings
    )


def timeout(default: float | None = None, on: str = "a board") -> Decorator[Any]:
    """`--timeout`, in seconds."""
    return click.option(
        "--timeout",
        type=float,
        callback=lambda _ctx, _param, seconds: check_timeout(seconds),
        metavar="SECONDS",
        default=default,
        show_default=True,
        help=f"Stop after this long on {on}, with what was found so far.",
    )


def keep_accents(description: str) -> Decorator[Any]:
    """`--keep-accents` and `--keep-accents-on`, which together give the argument `keep_accents`."""

    def remember(ctx: click.Context, _param: click.Parameter, letters: Sequence[str]) -> None:
        ctx.meta["accented letters"] = check_accents("".join(letters))

    def choose(ctx: click.Context, _param: click.Parameter, keeps_all: bool) -> bool | str:
        letters = ctx.meta.get("accented letters", False)
        if keeps_all and letters:
            raise click.UsageError("Give either --keep-accents or --keep-accents-on, not both.")
        return keeps_all or letters

    return combine(
        click.option("--keep-accents", is_flag=True, callback=choose, help=description),
        click.option(
            "--keep-accents-on",
            metavar="LETTERS",
            multiple=True,
            is_eager=True,
            expose_value=False,
            callback=remember,
            help="The same for these letters only, such as Ñ for Spanish.",
        ),
    )


cluster = click.option(
    "--cluster",
    "address",
    metavar="ADDRESS",
    help="Run on the Dask scheduler at tcp://HOST:PORT, or give local to start one here.",
)
paper = click.option(
    "--paper",
    type=click.Choice(["letter", "a4"], case_sensitive=False),
    help="For a PDF: the size of its pages.  [default: letter]",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
bridges = click.option("--bridges", is_flag=True, help="Allow words that add no new letter.")
exclude = words_option("--exclude", "Avoid these words, such as one that the game refused.")
constraints = combine(
    words_option("--start", "Begin with these words, in order: FIRST,SECOND."),
    words_option("--include", "Use these words somewhere in the chain."),
    exclude,
)

word_files = click.option(
    "--words",
    "paths",
    type=FILE,
    metavar="FILE",
    multiple=True,
    help="Use this word list, not the bundled one. Repeatable; later files win.",
)
no_personal = click.option(
    "--no-personal", is_flag=True, help="Ignore your added, banned and learned words."
)
# These are the arguments of WordChoice.
word_list = combine(
    word_files,
    number(
        "--min-score",
        "Leave out words that score less. 40 leaves out the rare ones.",
        0,
        MAX_SCORE,
        default=0,
    ),
    keep_accents("Treat É and E as different letters."),
    click.option(
        "--allow-offensive", is_flag=True, help="Keep the bundled list's offensive words."
    ),
    no_personal,
)

rules = combine(
    click.option("--doubles", is_flag=True, help="Let a letter follow itself, as in PUZZLE."),
    number(
        "--min-length",
        "The fewest letters in a word.",
        high=MAX_WORD_LENGTH,
        default=3,
        show_default=True,
    ),
)
shape = click.option(
    "--shape", metavar="SHAPE", default="4x3", help="The sides: 5x3 (five of three) or 3,3,4."
)

# These are the arguments of boards.start_game.
game = combine(
    click.option("--free-chain", is_flag=True, help="Let a word start with any letter."),
    rules,
    word_list,
)

# These are the arguments of boards.answer_each.
one_board = combine(click.argument("board", nargs=-1, type=FILE), rules, word_list, as_json)
board = combine(
    click.option(
        "--batch",
        type=FILE,
        metavar="FILE",
        help="Take a board or a puzzle object from each line, and print a line for each.",
    ),
    one_board,
)

search_settings = combine(
    click.option(
        "--bound",
        "bounds",
        type=click.Choice(BOUNDS),
        metavar="NAME",
        multiple=True,
        callback=lambda _ctx, _param, names: names or None,
        help=f"A lower bound for --method: {', '.join(BOUNDS)}. Repeatable; the largest "
        "is used.  [default: all but lp]",
    ),
    click.option(
        "--top-k",
        type=int,
        metavar="K",
        help="Keep only K words per first and last letter for --method. May miss the optimum.",
    ),
    click.option("--seed", type=int, metavar="N", help="Seed for random methods.  [default: 0]"),
)

BOARD_HELP = (
    "BOARD is the sides (abc-def-ghi-jkl, or with spaces, commas or slashes), twelve bare letters, "
    "a code from make, daily, a Times puzzle saved as JSON or as a web page, or one to fetch from "
    "the Times: today, yesterday or a date such as 2025-07-31."
)
