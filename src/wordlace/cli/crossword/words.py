"""`wordlace crossword words`: sets or shows the default word lists for crosswords."""

import click

from wordlace.cli import options
from wordlace.cli.output import emit
from wordlace.crossword.wordlists import load_words, register_words, registered_paths


@click.command("words")
@click.argument("files", nargs=-1, type=options.FILE, metavar="[FILE]...")
@click.option("--reset", is_flag=True, help="Go back to the bundled list.")
def command(files: tuple[str, ...], reset: bool) -> None:
    """Make your own word lists the default for crosswords, or show what the default is.

    \b
    Examples:
      wordlace crossword words my-list.txt
      wordlace crossword words --reset
    """
    if files and reset:
        raise click.UsageError("Give either files or --reset, not both.")
    if files or reset:
        register_words(*files)
    origin = ", ".join(registered_paths()) or "the bundled list"
    emit(f"{len(load_words()):,} entries, from {origin}")
