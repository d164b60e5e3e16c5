"""Printing and exit statuses. Results go to standard output, and messages to standard error."""

import os
import sys
from collections.abc import Mapping
from typing import Final, TextIO


class Exit:
    """The exit statuses."""

    DONE: Final = 0
    NO_SOLUTION: Final = 1
    FOUND_ERRORS: Final = 1
    BAD_INPUT: Final = 2
    OUT_OF_TIME: Final = 3
    INTERRUPTED: Final = 130


def emit(text: str, end: str = "\n") -> None:
    sys.stdout.write(text + end)


def emit_json(fields: Mapping[str, object]) -> None:
    """Print a result as one line of JSON."""
    emit(to_json(fields))


def to_json(fields: Mapping[str, object]) -> str:
    import json  # Imported on use, to keep start-up fast.

    return json.dumps(fields)


def note(text: str) -> None:
    """Print a message to standard error, after any pending results. Escapes control characters."""
    sys.stdout.flush()
    try:
        sys.stderr.write(printable(text) + "\n")
    except OSError:  # A failed message must not change the exit status.
        silence(sys.stderr)


def printable(text: str) -> str:
    """The text with its control characters escaped, so that a terminal does not obey them."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def silence(stream: TextIO) -> None:
    """Send a broken stream to the null device, so that the flush at exit does not fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def in_terminal() -> bool:
    return sys.stdout.isatty()


def plural(count: int, noun: str) -> str:
    """Such as "1 word" or "1,024 words"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
