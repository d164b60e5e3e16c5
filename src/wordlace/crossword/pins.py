"""Pins: places an answer in a crossword, and turns a grid's letters into the clue solver's pins."""

import re
from dataclasses import replace
from string import ascii_uppercase

from wordlace.crossword.enumerations import enumeration_of
from wordlace.crossword.grid import Grid
from wordlace.crossword.problem import Problem, parse_entry, slot_named
from wordlace.crossword.puzzle import AnyCrossword, Crossword, as_crossword
from wordlace.errors import InputError


def pin_answer(crossword: AnyCrossword, slot: str, answer: str) -> Crossword:
    """A copy of `crossword` with `answer` in `slot`. Its spaces and hyphens give the enumeration.

    The answer of a linked clue runs on through its slots. Naming several, as in "1A,3A", links
    them. Raises InputError if there is no such slot, or if the answer does not fit.

    >>> pin_answer("........", "1A", "hot water").enumerations
    {'1A': '3,5'}
    """
    crossword, word = as_crossword(crossword), parse_entry(answer)
    problem = Problem.of(crossword)
    first, *rest = (slot_named(name, problem.slots) for name in re.split("[,/+]", slot))
    if rest:
        crossword = replace(crossword, links={**crossword.links, first: tuple(rest)})
    chain = [first, *crossword.links.get(first, ())]
    is_whole = len(chain) == 1 or bool(rest) or len(word) != len(problem.slots[first])
    names = chain if is_whole else [first]
    changed = [name for name in names if rest or not problem.is_placed(name)]
    stale = crossword._clues_over(changed)
    lengths = {name: text for name, text in crossword.enumerations.items() if name not in stale}
    # One word needs no enumeration, unless it is linked: each slot would then count as a word.
    enumeration = enumeration_of(answer)
    if is_whole and (not enumeration.isdigit() or (changed and len(chain) > 1)):
        lengths[first] = enumeration
    grid = _pin_across(problem, names, word)._draw({}) or crossword.grid
    return replace(crossword, grid=grid, enumerations=lengths)


def _pin_across(problem: Problem, names: list[str], word: str) -> Problem:
    """Share the word out among the slots, in order."""
    room = sum(len(problem.slots[name]) for name in names)
    if len(word) != room:
        have = "has" if len(names) == 1 else "have"
        raise InputError(f"{word} has {len(word)} letters, and {' + '.join(names)} {have} {room}.")
    for name in names:
        length = len(problem.slots[name])
        problem, word = problem.pin(name, word[:length]), word[length:]
    return problem


def pins_of(grid: Grid) -> dict[str, str]:
    """Each slot's pattern, such as "C?T". Only single letters from A to Z can be pinned."""
    allowed = set(ascii_uppercase)
    pins = {at: cell.letters for at, cell in grid.items() if cell.letters in allowed}
    return {name: "".join(pins.get(at, "?") for at in cells) for name, cells in grid.slots}
