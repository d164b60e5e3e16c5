"""Writes a crossword command's result, and protects the input from being overwritten."""

import contextlib
import os
import stat
import sys
from collections.abc import Iterable

import click

from wordlace.cli.options import FILE, combine
from wordlace.cli.output import in_terminal, note
from wordlace.crossword.formats.files import FORMATS, format_of, render_crossword, write_crossword
from wordlace.crossword.puzzle import Crossword
from wordlace.errors import InputError, StorageError

_STDIO = "-"
_BINARY_FORMATS = ("puz", "jpz")

force = click.option("--force", is_flag=True, help="Allow the result to replace the input.")
output_file = click.option("--output", "-o", type=FILE, metavar="FILE", help="Write to this file.")
_format = click.option(
    "--format",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="The format to write.  [default: by the extension, or text for standard output]",
)
format_options = combine(_format, force)
# These are the arguments of `save`.
output_options = combine(output_file, format_options)


def check_target(source_path: str, output: str | None, format: str | None, force: bool) -> None:
    """Raise now what `save` would raise later, so that a long search is not wasted."""
    if output is None or output == _STDIO:
        if format in _BINARY_FORMATS and in_terminal():
            raise InputError(f"a .{format} file is not text. Give a file to write it to.")
        return
    if os.path.isdir(output):
        raise StorageError(f"cannot write {output}: it is a folder. Give the name of a file.")
    if not os.path.isdir(os.path.dirname(os.path.realpath(output))):
        raise StorageError(f"cannot write {output}: its folder does not exist. Check the path.")
    if not force and _is_same_file(source_path, output):
        raise InputError(f"{output} is the input. Give another name, or --force to replace it.")
    if format is None:
        format_of(output)


def check_json(as_json: bool, output: str | None, format: str | None) -> None:
    """Refuse to send both JSON and a crossword to standard output."""
    if as_json and (output == _STDIO or (format and not output)):
        raise click.UsageError("--json and a file cannot both have standard output. Give --output.")


def save(
    crossword: Crossword, source_path: str, output: str | None, format: str | None, force: bool
) -> None:
    """Write to `output`, or to standard output for "-" or None, and warn of what was lost."""
    check_target(source_path, output, format, force)
    if output is None or output == _STDIO:
        data, warnings = render_crossword(crossword, format or "text")
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
    else:
        warnings = write_crossword(crossword, output, format=format)
    warn(warnings)


def warn(warnings: Iterable[str]) -> None:
    """Print the warnings of reading or writing a crossword."""
    for warning in warnings:
        note(f"Warning: {warning}.")


def _is_same_file(source_path: str, output: str) -> bool:
    with contextlib.suppress(OSError):
        # Standard input may be redirected from the very file.
        source = os.fstat(sys.stdin.fileno()) if source_path == _STDIO else os.stat(source_path)
        return stat.S_ISREG(source.st_mode) and os.path.samestat(source, os.stat(output))
    return False
