"""Draws a board and a chain in a terminal. A letter has the colour of the first word to use it."""

import os
from collections.abc import Collection, Sequence
from itertools import zip_longest

import click

from wordlace.boxed.board import Board

_COLOURS = ("cyan", "yellow", "magenta", "green", "blue", "red")
RARE_MARK = "*"


def show_board(board: Board, chain: Sequence[str] = ()) -> None:
    """Print a square for four sides, and otherwise the sides in a row."""
    sides = [[_styled_letter(letter, chain) for letter in side] for side in board.sides]
    lines = _square(*sides) if len(sides) == 4 else ["  " + "  │  ".join(map(" ".join, sides))]
    _echo("\n".join(["", *lines, ""]))


def show_chain(chain: Sequence[str], rare: Collection[str]) -> None:
    """Print the words, bright where they use a letter first and dim where they repeat one."""
    seen: set[str] = set()
    shown = []
    for number, word in enumerate(chain):
        letters = []
        for letter in word:
            is_new = letter not in seen
            letters.append(_highlight(letter, number) if is_new else click.style(letter, dim=True))
            seen.add(letter)
        shown.append("".join(letters) + (RARE_MARK if word in rare else ""))
    _echo("  " + " ".join(shown) + "\n")


def _square(top: list[str], right: list[str], bottom: list[str], left: list[str]) -> list[str]:
    width = max(len(top), len(bottom))
    gap = " " * (4 * width - 1)

    def edge(side: list[str], corners: str) -> str:
        dots = "─".join(["─o─"] * len(side) + ["───"] * (width - len(side)))
        return f"    {corners[0]}{dots}{corners[1]}"

    rows = [
        f"  {west or ' '} {'o' if west else '│'}{gap}{'o ' + east if east else '│'}"
        for west, east in zip_longest(left, right, fillvalue="")
    ]
    across = ["      " + "   ".join(side) for side in (top, bottom)]
    return [across[0], edge(top, "┌┐"), *rows, edge(bottom, "└┘"), across[1]]


def _styled_letter(letter: str, chain: Sequence[str]) -> str:
    return next((_highlight(letter, i) for i, word in enumerate(chain) if letter in word), letter)


def _highlight(letter: str, word_number: int) -> str:
    return click.style(letter, fg=_COLOURS[word_number % len(_COLOURS)], bold=True)


def _echo(text: str) -> None:
    is_plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    click.echo(text, color=False if is_plain else None)
