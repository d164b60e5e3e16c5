"""Reduces a crossword to what the solver may see: its blocks, its clues and the user's pins."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from wordlace.crossword.grid import Cell, Grid, Position
from wordlace.crossword.problem import slot_named
from wordlace.crossword.puzzle import Crossword
from wordlace.errors import InputError, quoted
from wordlace.words.spelling import MAX_WORD_LENGTH, normalize

# A 25 by 25 grid has about 200 slots. Each takes a megabyte or two of memory.
MAX_SLOTS = 400


class ClueProblem(NamedTuple):
    """A grid with no letters, and an index for each cell that is in a slot."""

    grid: Grid
    cells: dict[Position, int]
    slots: list[tuple[list[int], str]]
    """Each slot's cell indices and clue."""
    pinned: list[str]
    """Each cell's pinned letter, or an empty string."""


def build_problem(crossword: Crossword, pins: Mapping[str, str]) -> ClueProblem:
    """Erase the solution, including any sign of a rebus, and check and apply the pins."""
    open_cells = (each for each in crossword.grid.items() if not each[1].is_wall)
    grid = crossword.grid.with_cells({at: Cell(circled=cell.circled) for at, cell in open_cells})
    if not any(crossword.clues.get(slot.name, "").strip() for slot in grid.slots):
        raise InputError("the crossword has no clues. To fill a bare grid, use crossword fill.")
    if len(grid.slots) > MAX_SLOTS or max(len(slot.cells) for slot in grid.slots) > MAX_WORD_LENGTH:
        raise InputError(f"solving takes up to {MAX_SLOTS} entries, of {MAX_WORD_LENGTH} letters.")
    positions = sorted({at for slot in grid.slots for at in slot.cells})
    cells = {at: index for index, at in enumerate(positions)}
    slots = {slot.name: [cells[at] for at in slot.cells] for slot in grid.slots}
    pinned = [""] * len(cells)
    for slot, text in pins.items():
        name, letters = slot_named(slot, slots), parse_pattern(text)
        if len(letters) != len(slots[name]):
            raise InputError(
                f"{quoted(text)} has {len(letters)} letters, and {name} has {len(slots[name])}. "
                "Write ? for one that you do not know."
            )
        for cell, letter in zip(slots[name], letters, strict=True):
            if letter and pinned[cell] not in ("", letter):
                raise InputError(f"{name} has {letter} where another pin has {pinned[cell]}.")
            pinned[cell] = letter or pinned[cell]
    clued = [(indices, crossword.clues.get(name, "")) for name, indices in slots.items()]
    return ClueProblem(grid, cells, clued, pinned)


def parse_pattern(pattern: str | int) -> list[str]:
    """The letter at each position, or "" if it is unknown. A number gives only the length.

    >>> parse_pattern("n?.a"), parse_pattern("2")
    (['N', '', '', 'A'], ['', ''])
    """
    text = re.sub(r"[\s'\u2019-]", "", normalize(str(pattern)))
    text = "?" * int(text) if re.fullmatch("[0-9]{1,2}", text) else text
    if not re.fullmatch(f"[A-Z?._]{{1,{MAX_WORD_LENGTH}}}", text):
        raise InputError(
            f"{quoted(pattern)} is not a pattern. Give a length up to {MAX_WORD_LENGTH}, "
            "or letters from A to Z with ? for each unknown one, as in N???."
        )
    return [letter if letter.isalpha() else "" for letter in text]
