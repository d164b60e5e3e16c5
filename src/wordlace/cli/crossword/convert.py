"""`wordlace crossword convert`: reads a crossword in one format, and writes it in another."""

from typing import Any

import click

from wordlace.cli.crossword.saving import Target, format_options, warn
from wordlace.cli.options import FILE
from wordlace.crossword.formats.files import read


@click.command("convert")
@click.argument("source", type=FILE)
@click.argument("target", type=FILE)
@format_options
@click.option("--blank", is_flag=True, help="Leave out the letters, for a puzzle to print.")
def command(source: str, target: str, blank: bool, **given: Any) -> None:
    """Convert a crossword to another format.

    SOURCE is a text grid, .puz, Across Lite text, ipuz, .xd, .jpz, .cfp or XWord Info JSON. TARGET
    is any of these but the last, PDF or SVG. Either may be gzipped, or be - for a pipe. You get a
    warning about whatever the target cannot hold.

    \b
    Examples:
      wordlace crossword convert monday.puz monday.ipuz
      wordlace crossword convert monday.puz monday.pdf --paper a4
      wordlace crossword convert monday.puz monday.svg --blank
      wordlace crossword convert monday.puz - --format xd
    """
    destination = Target(output=target, **given)
    destination.check(source)
    # Nothing is looked up in a word list, so there is no reason to fold accents.
    crossword, _, warnings = read(source, keep_accents=True)
    warn(warnings)
    destination.save(crossword.without_letters() if blank else crossword)
