"""The order in which slots are joined, and what each join knows and can check ahead."""

import math
import random
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from wordlace.crossword.engines.task import Task
from wordlace.crossword.problem import OUTSIDE
from wordlace.errors import InputError

# A row has a column for each slot, and must fit in a page of PostgreSQL.
MAX_SLOTS = 300
# Under max_shared, each run of a slot is compared with the other entries. DuckDB takes most of a
# gigabyte to plan this many, and a Sunday grid has up to about 90,000.
MAX_COMPARISONS = 100_000
# SQLite joins no more.
MAX_TABLES = 64
# Two letters of English words agree about one time in this many.
SELECTIVITY = 14
# Enough to break ties, so that each seed has its own order.
_NOISE = 0.3


class Place(NamedTuple):
    """A letter of a slot's entry, counted from 1 as in SQL."""

    slot: str
    number: int


# For a slot, where the letter of each of its known places comes from.
Known = dict[int, Place]


@dataclass(frozen=True)
class Step:
    """The join of one slot."""

    slot: str
    known: Known
    ahead: dict[str, Known]
    """The later slots that it crosses, each with what is known of it after this step."""


def check_size(task: Task) -> Task:
    """Return the task, if a database can hold its rows and plan its queries."""
    if len(task.slots) > MAX_SLOTS:
        raise InputError(
            f"SQL takes up to {MAX_SLOTS} slots to fill, and this has {len(task.slots):,}. "
            "Fill a part with --only, or use the native engine."
        )
    if (comparisons := _comparisons(task)) > MAX_COMPARISONS:
        raise InputError(
            f"SQL takes up to {MAX_COMPARISONS:,} comparisons for --max-shared, and this needs "
            f"{comparisons:,}. Raise --max-shared, fill a part with --only, or use the native "
            "engine."
        )
    return task


def _comparisons(task: Task) -> int:
    """The runs that are too long to share, times the slots that have any."""
    if task.max_shared is None:
        return 0
    lengths = [len(cells) for cells in task.slots.values() if OUTSIDE not in cells]
    runs = [length - task.max_shared for length in lengths if length > task.max_shared]
    return sum(runs) * len(runs)


def aliases(task: Task) -> dict[str, str]:
    """A name in SQL for each slot, as a17 for 17A. Other names are users' text, and stay out."""
    found = {name: re.fullmatch(r"([0-9]{1,5})([AD])", name) for name in task.slots}
    return {
        name: match[2].lower() + match[1] if match else f"w{number}"
        for number, (name, match) in enumerate(found.items())
    }


def plan(task: Task, sizes: Mapping[str, float], seed: int) -> list[Step]:
    """Join next the slot that should have the fewest words left, of those that touch the rest."""
    chance = random.Random(seed)
    waiting = {name: math.log(sizes[name] + 0.01) + chance.random() * _NOISE for name in task.slots}
    uses: dict[int, list[Place]] = {}
    for name, cells in task.slots.items():
        for number, cell in enumerate(cells, 1):
            if cell != OUTSIDE and len(task.allowed[cell]) != 1:
                uses.setdefault(cell, []).append(Place(name, number))
    known: dict[str, Known] = {name: {} for name in task.slots}
    steps = []
    while waiting:
        touching = [name for name in waiting if known[name]]
        if touching:
            slot = min(touching, key=waiting.__getitem__)
        else:  # Long slots are the hardest to fit in later.
            slot = min(waiting, key=lambda name: waiting[name] - len(task.slots[name]))
        del waiting[slot]
        crossed = {}
        for number, cell in enumerate(task.slots[slot], 1):
            for other in uses.pop(cell, ()):
                if other.slot != slot:
                    known[other.slot][other.number] = Place(slot, number)
                    waiting[other.slot] -= math.log(SELECTIVITY)
                    crossed[other.slot] = dict(sorted(known[other.slot].items()))
        ahead = dict(list(crossed.items())[: MAX_TABLES - 2])
        steps.append(Step(slot, dict(sorted(known[slot].items())), ahead))
    return steps
