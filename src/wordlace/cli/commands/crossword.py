"""`wordlace crossword`. Each subcommand is a module of cli/crossword/."""

import click

from wordlace.cli.lazy import LazyGroup


@click.group(
    "crossword",
    cls=LazyGroup,
    package="wordlace.cli.crossword",
    names=(
        *("design", "fill", "suggest", "count", "check"),
        *("solve", "clues", "convert", "export", "words"),
    ),
)
def command() -> None:
    """Design, fill, check and solve crosswords, and convert their files."""
