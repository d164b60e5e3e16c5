"""Compares the solver's grid with a puzzle's own solution."""

from typing import NamedTuple

from wordlace.crossword.grid import Grid, Position
from wordlace.errors import InputError

# The solver reads a cell with a number as its name.
_NUMBERS = "ZERO ONE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN ELEVEN TWELVE"
_NUMBER_NAMES = {str(number): name for number, name in enumerate(_NUMBERS.split())}


class Comparison(NamedTuple):
    """How much of a grid is right. Any of a cell's alternative answers is.

    A rebus cell is right only with all its letters, and a number may be spelled out.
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
    right = {at: is_right(found, solution, at) for slot in slots for at in slot.cells}
    wrong = tuple(slot.name for slot in slots if not all(map(right.get, slot.cells)))
    return Comparison(len(right), sum(right.values()), len(slots), wrong)


def is_right(found: Grid, solution: Grid, at: Position) -> bool:
    """Whether a cell is right. A file may give a two-way rebus as either reading, or as both."""
    accepted = set(_readings(solution, at))
    accepted |= {_NUMBER_NAMES[text] for text in accepted & _NUMBER_NAMES.keys()}
    readings = _readings(found, at)
    if len(readings) > 1 and at not in found.given:
        if max(map(len, accepted)) == 1:
            return False
        if at in solution.alternatives:
            return accepted.issuperset(readings)
    return not accepted.isdisjoint({*readings, "".join(readings), "".join(readings[::-1])})


def _readings(grid: Grid, at: Position) -> tuple[str, ...]:
    return grid[at].letters, *grid.alternatives.get(at, ())
