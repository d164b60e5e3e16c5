"""`wordlace play`: the interactive game loop for a terminal."""

import contextlib
import sys
from dataclasses import replace
from typing import Any

import click

from wordlace.cli import options, picture
from wordlace.cli.boards import start_game
from wordlace.cli.game_report import show_review
from wordlace.cli.output import emit, in_terminal, plural
from wordlace.errors import InputError, OutOfTimeError, quoted
from wordlace.game.difficulty import assess
from wordlace.game.hints import hint
from wordlace.game.rating import rate
from wordlace.game.reviewing import review
from wordlace.game.state import Game

_KEYS = "? hint   /familiar hints   - undo   /restart   /quit"
_HINT_TIMEOUT = 30


@click.command("play", epilog=options.BOARD_HELP)
@click.argument("board", nargs=-1, type=options.FILE)
@options.game
def command(board: tuple[str, ...], **game_options: Any) -> None:
    """Play in the terminal: the daily board, unless you give one.

    Type a word and press Enter. ? gives a hint, and a stronger one each time. - takes a word back.
    /familiar switches the hints between the shortest finish and the shortest in familiar words.

    \b
    Examples:
      wordlace play
      wordlace play --doubles
      wordlace play today
      wordlace play mrf-sna-opu-gci --free-chain
    """
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401  (It gives input() the usual keys for editing.)

    session = _Session(start_game(board=" ".join(board) or "daily", played=[], **game_options))
    with contextlib.suppress(EOFError):
        session.run()


class _Session:
    """A game and its interface state: the hints taken and the current message."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.par = game.puzzle.par or assess(game.puzzle, game.words).par
        self.hints_taken = 0
        self.hint_level = 0
        self.familiar_hints = False
        self.message = "Use every letter. Each letter must be on a different side from the last."

    def run(self) -> None:
        while not self.game.is_solved:
            self._draw()
            prompt = f"Word with {self.game.next_letter} first" if self.game.next_letter else "Word"
            line = input(f"{prompt}: ").strip().lower().replace(":", "/")
            if line in ("/quit", "/q", "/exit"):
                return
            try:
                self._handle_input(line)
            except (InputError, OutOfTimeError) as error:
                self.message = str(error)
        self._show_result()

    def _handle_input(self, line: str) -> None:
        if line in ("?", "/hint"):
            self._give_hint()
        elif line == "/familiar":
            self.familiar_hints, self.hint_level = not self.familiar_hints, 0
            self._give_hint()
        elif line in ("-", "/undo"):
            self._move_to(self.game.undo())
        elif line == "/restart":
            self._move_to(replace(self.game, chain=()))
        elif line == "/help":
            self.message = f"Type a word in full, or one of: {_KEYS}"
        elif line.startswith("/"):
            self.message = f"There is no {quoted(line)}. You can type: {_KEYS}"
        else:
            for word in line.replace(",", " ").split():
                self._move_to(self.game.play(word))

    def _give_hint(self) -> None:
        level = self.hint_level + 1
        result = hint(self.game, level, familiar=self.familiar_hints, timeout=_HINT_TIMEOUT)
        self.hints_taken += result.level > self.hint_level
        self.hint_level, self.message = result.level, f"Hint: {result.text}"
        if result.note:
            advice = " For its hints, type /familiar." if result.familiar_words_left else ""
            self.message += f"\n{result.note}{advice}"

    def _move_to(self, game: Game) -> None:
        self.game, self.hint_level, self.message = game, 0, ""

    def _draw(self) -> None:
        game = self.game
        if in_terminal():
            click.clear()
        facts = [str(game.puzzle.date or game.board), *[f"par {self.par}"] * bool(self.par)]
        emit(" · ".join(["wordlace", *facts, *game._modes]))
        picture.show_board(game.board, game.chain)
        if game.chain:
            picture.show_chain(game.chain, rare=())
        if not game.is_solved:
            emit(f"  {plural(game.characters, 'character')}. Left to use: {' '.join(game.missing)}")
            emit(f"  {_KEYS}\n\n{self.message}")

    def _show_result(self) -> None:
        game = self.game
        self._draw()
        emit(
            f"{plural(len(game.chain), 'word')}, {game.characters} characters. {rate(game).message}"
        )
        emit(f"\n{game.share_text(self.hints_taken)}\n")
        if input("See what else there was to find? [Y/n] ").strip().lower() in ("", "y", "yes"):
            show_review(review(game))
