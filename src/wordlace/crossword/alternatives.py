"""Finds another fill when a search repeats an earlier one, by sampling from an enumeration.

A new seed is not enough: a small problem has one best fill, and every seed leads to it.
"""

from contextlib import suppress

from wordlace.crossword.filling import Fill, list_fills
from wordlace.crossword.grid import Grid
from wordlace.crossword.problem import Problem
from wordlace.errors import OutOfTimeError
from wordlace.words.wordlist import WordList

_MAX_FILLS, _MAX_SECONDS = 50, 5


def fill_unlike(earlier: Grid, found: Fill, problem: Problem, words: WordList, seed: int) -> Fill:
    """`found`, unless it has the letters of `earlier` and the problem has another fill."""
    if found.grid is None or _letters(found.grid) != _letters(earlier):
        return found
    others: list[Fill] = []
    with suppress(OutOfTimeError):  # The fills that were listed in time are kept.
        fills = list_fills(problem, words, limit=_MAX_FILLS, seed=seed, timeout=_MAX_SECONDS)
        others.extend(each for each in fills if each.grid != found.grid)
    others = [each for each in others if not each.related] or others
    return others[seed % len(others)] if others else found


def _letters(grid: Grid) -> list[str]:
    return [cell.letters for _, cell in grid.items()]
