"""`wordlace hint`: prints one hint for a board and the words played so far."""

import dataclasses
from typing import Any

import click

from wordlace.cli import options
from wordlace.cli.boards import start_game
from wordlace.cli.output import Exit, emit, emit_json, in_terminal, note
from wordlace.game.hints import Hint, hint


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
@click.option(
    "--familiar",
    is_flag=True,
    help="Follow the shortest finish in familiar words, if there is one.",
)
@options.exclude
@options.game
@options.as_json
@options.timeout(default=60)
def command(
    level: int,
    reveal: bool,
    familiar: bool,
    exclude: list[str],
    as_json: bool,
    timeout: float,
    **game_options: Any,
) -> int:
    """Get a hint for the next move, given the words that you have played.

    Only the level that you ask for is shown. If the shortest finish needs a rare word, the hint
    says so. A word that you played must fit the board, but need not be in the word list.

    \b
    Examples:
      wordlace hint mrf-sna-opu-gci
      wordlace hint mrf-sna-opu-gci --level 2
      wordlace hint mrf-sna-opu-gci scrap --level 4
      wordlace hint mrf-sna-opu-gci --exclude forums
      wordlace hint knu-qer-yvi-gal quake --familiar --level 2
    """
    if reveal and level != 1:
        raise click.UsageError("Give either --level or --reveal, not both.")
    game = start_game(allow_unlisted=True, **game_options)
    result = hint(
        game, None if reveal else level, familiar=familiar, exclude=exclude, timeout=timeout
    )
    if as_json:
        emit_json(dataclasses.asdict(result) | {"is_last": result.is_last})
    else:
        _show(result)
    return Exit.NO_SOLUTION if result.words_left is None else Exit.DONE


def _show(result: Hint) -> None:
    emit(result.text)
    if result.note:
        advice = " For its hints, add --familiar." if result.familiar_words_left else ""
        note(result.note + advice)
    if result.unlisted:
        note(f"Taken as played, but not in the word list: {', '.join(result.unlisted)}.")
    if in_terminal() and not result.is_last:
        note(f"For more, ask for --level {result.level + 1}.")
