"""The `wordlace` command: its subcommands, and the mapping from exceptions to exit statuses."""

import errno
import io
import sys
from typing import Any

import click

from wordlace import __version__
from wordlace.cli.lazy import LazyGroup
from wordlace.cli.output import Exit, note, silence
from wordlace.errors import NoBoardError, OutOfTimeError, WordlaceError

_COMMANDS = (
    "solve",
    "list",
    "count",
    "compare",
    "play",
    "hint",
    "rate",
    "make",
    "survey",
    "crossword",
    "serve",
    "publish",
    "words",
    "completion",
)


class _App(LazyGroup):
    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):  # A pipe on Windows would be cp1252.
            sys.stdout.reconfigure(encoding="utf-8", errors="replace")
        try:
            try:
                status = super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except KeyboardInterrupt:
            status = Exit.INTERRUPTED
        except NoBoardError as error:
            note(f"No board: {error}")
            status = Exit.NO_SOLUTION if error.proved else Exit.OUT_OF_TIME
        except WordlaceError as error:
            note(f"Error: {error}")
            status = Exit.OUT_OF_TIME if isinstance(error, OutOfTimeError) else Exit.BAD_INPUT
        except MemoryError:
            note("Error: out of memory. Try a smaller board or word list.")
            status = Exit.BAD_INPUT
        except OSError as error:  # The library wraps its OSErrors, so this is from printing.
            silence(sys.stdout)
            if _is_closed_pipe(error):
                status = Exit.DONE
            else:
                note(f"Error: cannot write the output: {error.strerror}.")
                status = Exit.BAD_INPUT
        ctx.exit(status or Exit.DONE)


def _is_closed_pipe(error: OSError) -> bool:
    """Whether the reader, such as head, has stopped reading. Windows reports that as EINVAL."""
    on_windows = sys.platform == "win32"
    return isinstance(error, BrokenPipeError) or (on_windows and error.errno == errno.EINVAL)


@click.group(
    cls=_App,
    package="wordlace.cli.commands",
    names=_COMMANDS,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="wordlace")
def app() -> None:
    """Solve, count, make and play Letter Boxed boards, and fill crosswords.

    \b
    Examples:
      wordlace solve mrf-sna-opu-gci      the best solution
      wordlace count today                how many there are, with no spoilers
      wordlace list mrf sna opu gci       every solution in one or two words
      wordlace hint mrf-sna-opu-gci       a small hint
      wordlace play                       the daily board
      wordlace make gear reproduction     a board of your own
      wordlace publish gift.html daily    a file that friends can play
      wordlace crossword fill grid.txt    a crossword, filled
      wordlace words 'c?r'                the words that fit a pattern

    For all this in a browser, run: wordlace serve

    Exit status: 0 done, 1 proved to have no solution, 2 bad input, 3 out of time,
    130 interrupted.
    """
