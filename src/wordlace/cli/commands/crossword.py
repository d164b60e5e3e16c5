"""`wordlace crossword`. Each subcommand is a module of cli/crossword/."""

import click

from wordlace.cli.lazy import LazyGroup


@click.group(
    "crossword",
    cls=LazyGroup,
    package="wordlace.cli.crossword",
    names=("fill", "suggest", "count", "check", "solve", "clues", "convert", "export", "words"),
)
def command() -> None:
    """Fill crossword grids, solve puzzles from their clues, and convert their files."""
