"""`wordlace hint`: prints one hint for a board and the words played so far."""

import dataclasses
from typing import Any

import click

from wordlace.cli import options
from wordlace.cli.boards import start_game
from wordlace.cli.output import Exit, emit, emit_json, in_terminal, note
from wordlace.game.hints import hint


@click.command("hint", epilog=options.BOARD_HELP)
@click.argument("board", type=options.FILE)
@click.argument("played", nargs=-1, callback=options.split_words, metavar="[WORD]...")
@options.number(
    "--level",
    "1: how many more words. 2: their first and last letters and lengths. "
    "3 and up: more of the next word.",
    default=1,
)
@click.option("--reveal", is_flag=True, help="Show the next word.")
@options.game
@options.as_json
@options.timeout(default=60)
def command(level: int, reveal: bool, as_json: bool, timeout: float, **game_options: Any) -> int:
    """Get a hint for the next move, given the words that you have played.

    Only the level that you ask for is shown.

    \b
    Examples:
      wordlace hint mrf-sna-opu-gci
      wordlace hint mrf-sna-opu-gci --level 2
      wordlace hint mrf-sna-opu-gci scrap --level 4
    """
    if reveal and level != 1:
        raise click.UsageError("Give either --level or --reveal, not both.")
    result = hint(start_game(**game_options), None if reveal else level, timeout=timeout)
    if as_json:
        emit_json(dataclasses.asdict(result) | {"is_last": result.is_last})
    else:
        emit(result.text)
        if in_terminal() and not result.is_last:
            note(f"For more, ask for --level {result.level + 1}.")
    return Exit.NO_SOLUTION if result.words_left is None else Exit.DONE
