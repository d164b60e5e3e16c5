"""Writes a crossword command's result, and protects the input from being overwritten."""

import contextlib
import os
import stat
import sys
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any, Self

import click

from wordlace.cli.options import FILE, combine, paper
from wordlace.cli.output import in_terminal, note
from wordlace.crossword.formats.files import FORMATS, format_of, render_crossword, write_crossword
from wordlace.crossword.formats.print_options import LAYOUTS, Layout, PrintOptions
from wordlace.crossword.puzzle import Crossword
from wordlace.errors import InputError, StorageError
from wordlace.graphics.paper import PaperName

_STDIO = "-"
_BINARY_FORMATS = ("puz", "jpz", "pdf")

force = click.option("--force", is_flag=True, help="Allow the result to replace the input.")
output_file = click.option("--output", "-o", type=FILE, metavar="FILE", help="Write to this file.")
_format = click.option(
    "--format",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="The format to write.  [default: by the extension, or text for standard output]",
)
_enumerations = click.option(
    "--enumerations/--no-enumerations",
    default=None,
    help="Show the lengths of an answer's words after its clue, as (3,5).  "
    "[default: as the input does]",
)
_layout = click.option(
    "--layout",
    type=click.Choice(LAYOUTS, case_sensitive=False),
    help="For a PDF: the puzzle to solve, its solution, or a manuscript to submit.  "
    "[default: puzzle, or solution for a fill with no clues]",
)
_contact = click.option(
    "--contact",
    metavar="LINE",
    multiple=True,
    callback=lambda _ctx, _param, lines: "\n".join(lines),
    help="For a manuscript: your address or email, to go under your name. Repeatable.",
)
_credits = combine(
    click.option("--title", metavar="TEXT", help="Give the puzzle this title."),
    click.option("--author", metavar="NAME", help="Give it this author."),
)
format_options = combine(_format, _credits, _enumerations, _layout, paper, _contact, force)
# These are the fields of a `Target`.
output_options = combine(output_file, format_options)


@dataclass(frozen=True, kw_only=True)
class Target:
    """Where and how a command is to write its crossword."""

    output: str | None
    format: str | None
    title: str | None
    author: str | None
    enumerations: bool | None
    layout: Layout | None
    paper: PaperName | None
    contact: str
    force: bool

    @classmethod
    def pop_from(cls, given: dict[str, Any]) -> Self:
        """Take its options out of a command's arguments."""
        return cls(**{field.name: given.pop(field.name) for field in fields(cls)})

    @property
    def is_wanted(self) -> bool:
        """Whether a file was asked for, in place of the command's usual output."""
        return bool(self.output or self.format)

    def check(self, *source_paths: str, as_json: bool = False) -> None:
        """Raise now what would stop `save`, so that a long search is not wasted."""
        if as_json and (self.output == _STDIO or (self.format and not self.output)):
            raise click.UsageError(
                "--json and a file cannot both have standard output. Give --output."
            )
        if self._changes() and not self.is_wanted:
            raise click.UsageError(
                "A title, an author and enumerations go in a file. Give --output or --format."
            )
        check_target(source_paths, self.output, self.format, self.force)
        PrintOptions(self.layout, self.paper, self.contact).check(self._format())

    def save(self, crossword: Crossword) -> None:
        """Write to `output`, or to standard output for "-" or None, and warn of what was lost."""
        crossword = replace(crossword, **self._changes())
        choices = PrintOptions(self.layout, self.paper, self.contact)._asdict()
        if self.output is None or self.output == _STDIO:
            data, warnings = render_crossword(crossword, self._format(), **choices)
            sys.stdout.flush()
            sys.stdout.buffer.write(data)
        else:
            warnings = write_crossword(crossword, self.output, format=self.format, **choices)
        warn(warnings)

    def _changes(self) -> dict[str, Any]:
        asked = {"title": self.title, "author": self.author, "show_enumerations": self.enumerations}
        return {name: value for name, value in asked.items() if value is not None}

    def _format(self) -> str:
        is_file = self.output is not None and self.output != _STDIO
        return self.format or (format_of(str(self.output)) if is_file else "text")


def check_target(
    source_paths: Iterable[str], output: str | None, format: str | None, force: bool
) -> None:
    """Refuse an output that cannot be written, or that would replace the input unasked."""
    if output is None or output == _STDIO:
        if format in _BINARY_FORMATS and in_terminal():
            raise InputError(f"a .{format} file is not text. Give a file to write it to.")
        return
    if os.path.isdir(output):
        raise StorageError(f"cannot write {output}: it is a folder. Give the name of a file.")
    if not os.path.isdir(os.path.dirname(os.path.realpath(output))):
        raise StorageError(f"cannot write {output}: its folder does not exist. Check the path.")
    if not force and any(_is_same_file(path, output) for path in source_paths):
        raise InputError(f"{output} is the input. Give another name, or --force to replace it.")
    if format is None:
        format_of(output)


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
