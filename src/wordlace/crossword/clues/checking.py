"""Compares a solve with a puzzle's own solution."""

from typing import NamedTuple

from wordlace.crossword.grid import Grid
from wordlace.errors import InputError


class Check(NamedTuple):
    """A rebus cell is right only with all its letters, and so never is."""

    letters: int
    right_letters: int
    entries: int
    wrong: tuple[str, ...]
    """The slots that have a wrong letter."""


def require_solution(key: Grid) -> None:
    """Refuse a grid that has no solution to check against."""
    if not all(key[at].letters for slot in key.slots for at in slot.cells):
        raise InputError("the file has no whole solution to check against, or it is locked.")


def check(found: Grid, key: Grid) -> Check:
    """How much of `found` is as in `key`."""
    right = {at: found[at].letters == key[at].letters for slot in key.slots for at in slot.cells}
    wrong = tuple(slot.name for slot in key.slots if not all(map(right.get, slot.cells)))
    return Check(len(right), sum(right.values()), len(key.slots), wrong)
