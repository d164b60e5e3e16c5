"""Compares the solver's grid with a puzzle's own solution."""

from typing import NamedTuple

from wordlace.crossword.grid import Grid
from wordlace.errors import InputError


class Comparison(NamedTuple):
    """How much of a grid is right. Any of a cell's alternative answers is.

    A rebus cell is right only with all its letters.
    """

    letters: int
    right_letters: int
    entries: int
    wrong: tuple[str, ...]
    """The slots that have a wrong letter."""


def require_solution(solution: Grid) -> None:
    if not all(solution[at].letters for slot in solution.slots for at in slot.cells):
        raise InputError("the file has no whole solution to check against, or it is locked.")


def compare(found: Grid, solution: Grid) -> Comparison:
    slots = solution.slots
    right = {
        at: found[at].letters in (solution[at].letters, *solution.alternatives.get(at, ()))
        for slot in slots
        for at in slot.cells
    }
    wrong = tuple(slot.name for slot in slots if not all(map(right.get, slot.cells)))
    return Comparison(len(right), sum(right.values()), len(slots), wrong)
