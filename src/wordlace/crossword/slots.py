"""Finds the slots in rows of cells, and gives them the standard crossword numbering.

A slot is a maximal run of two or more cells between walls or bars. The cells that start a slot
are numbered in reading order.
"""

from collections.abc import Iterable, Iterator, Sequence, Set
from typing import NamedTuple

from wordlace.crossword.cell import Bar, Position, Rows

HEADINGS = {"A": "Across", "D": "Down"}


class Slot(NamedTuple):
    """The run of cells that holds one entry.

    Its `name` is its number and direction, such as "17A", and `cells` are their positions.
    """

    name: str
    cells: tuple[Position, ...]


def find_slots(rows: Rows, bars: Set[Bar]) -> tuple[Slot, ...]:
    """The across slots and then the down ones, each in order of number."""
    across = [[(r, c) for c in range(len(row))] for r, row in enumerate(rows)]
    down = zip(*across, strict=True)
    ends = {way: {bar.cells[0] for bar in bars if bar.direction == way} for way in HEADINGS}
    runs = {"A": sorted(_runs(rows, across, ends["A"])), "D": sorted(_runs(rows, down, ends["D"]))}
    starts = sorted({run[0] for run in runs["A"] + runs["D"]})
    number = {start: count for count, start in enumerate(starts, start=1)}
    return tuple(
        Slot(f"{number[run[0]]}{direction}", run) for direction in runs for run in runs[direction]
    )


def number_of(slot: Slot) -> int:
    """The slot's number, such as 17 for 17A."""
    return int(slot.name[:-1])


def cell_numbers(slots: Iterable[Slot]) -> dict[Position, int]:
    return {slot.cells[0]: number_of(slot) for slot in slots}


def in_direction(slots: Iterable[Slot], direction: str) -> list[Slot]:
    """The slots of one direction, "A" or "D"."""
    return [slot for slot in slots if slot.name.endswith(direction)]


def _runs(
    rows: Rows, lines: Iterable[Sequence[Position]], ends: Set[Position]
) -> Iterator[tuple[Position, ...]]:
    """The runs of two or more cells along the lines. `ends` are the cells before bars."""
    for line in lines:
        run: list[Position] = []
        for at in line:
            if not (is_wall := rows[at[0]][at[1]].is_wall):
                run.append(at)
            if is_wall or at in ends or at == line[-1]:
                if len(run) > 1:
                    yield tuple(run)
                run = []
