"""`wordlace rate`: rates a solution, or a board's difficulty."""

import dataclasses
from typing import Any

import click

from wordlace.cli import options
from wordlace.cli.boards import start_game
from wordlace.cli.game_report import show_review
from wordlace.cli.output import Exit, emit, emit_json, in_terminal, note, plural
from wordlace.game.difficulty import assess
from wordlace.game.rating import rate
from wordlace.game.reviewing import review
from wordlace.game.state import Game


@click.command("rate", epilog=options.BOARD_HELP)
@click.argument("board", type=options.FILE)
@click.argument("played", nargs=-1, callback=options.split_words, metavar="[WORD]...")
@options.words_option(
    "--reference",
    "The solution to compare with. A code or a Times puzzle brings its own.",
    metavar="WORD,WORD",
)
@click.option("--review", "reviewed", is_flag=True, help="Also show the best other solutions.")
@options.game
@options.as_json
def command(reference: list[str], reviewed: bool, as_json: bool, **game_options: Any) -> int:
    """Check your solution and rate it. Without words, rate the board's difficulty.

    \b
    Examples:
      wordlace rate eou-rdc-apt-gin gear reproduction
      wordlace rate mrf-sna-opu-gci oafs scrumping --reference forums,scraping --review
      wordlace rate mrf-sna-opu-gci
    """
    game = start_game(reference=reference, **game_options)
    if not game.chain:
        if reference or reviewed or game.free_chain:
            raise click.UsageError("Give the words of your solution.")
        return _rate_board(game, as_json)
    rating = rate(game)
    if as_json:
        extra = {"review": dataclasses.asdict(review(game))} if reviewed else {}
        emit_json(dataclasses.asdict(rating) | extra)
        return Exit.DONE
    emit(f"{plural(len(game.chain), 'word')}, {game.characters} characters. {rating.message}")
    if reviewed:
        show_review(review(game))
    elif in_terminal():
        note("Add --review to see what else there was to find.")
    return Exit.DONE


def _rate_board(game: Game, as_json: bool) -> int:
    assessment = assess(game.puzzle, game.words)
    if as_json:
        emit_json({name: getattr(assessment, name) for name in ("difficulty", "par", "effort")})
    elif assessment.difficulty:
        emit(f"{assessment.difficulty.capitalize()}, par {assessment.par}.")
    else:
        note("This board has no solution.")
    return Exit.DONE if assessment.difficulty else Exit.NO_SOLUTION
