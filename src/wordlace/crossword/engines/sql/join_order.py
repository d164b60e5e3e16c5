"""Orders the slots' joins greedily by estimated cardinality (minimum remaining values).

The next slot is the one expected to have the fewest words left, among those that cross a slot
already joined. Each step also lists the slots that it can forward check.
"""

import math
import random
from collections.abc import Mapping
from typing import NamedTuple

from wordlace.crossword.engines.task import Task
from wordlace.crossword.problem import OUTSIDE

# SQLite's limit on the tables in one join.
MAX_TABLES = 64
# Fixing one letter divides the number of matching English words by about this.
SELECTIVITY = 14
# Enough to break ties, so that each seed has its own order.
_NOISE = 0.3


class Position(NamedTuple):
    """A position in a slot's entry, counted from 1 as in SQL."""

    slot: str
    number: int


# For each of a slot's bound positions, the position in an earlier slot that supplies its letter.
Bindings = dict[int, Position]


class Step(NamedTuple):
    """The join of one slot."""

    slot: str
    bindings: Bindings
    forward_checks: dict[str, Bindings]
    """The later slots that it crosses, each with its bindings after this step."""


def plan_joins(task: Task, sizes: Mapping[str, float], seed: int) -> list[Step]:
    """The joins in order. `sizes` has each slot's number of candidate words."""
    rng = random.Random(seed)
    log_rows = {name: math.log(sizes[name] + 0.01) + rng.random() * _NOISE for name in task.slots}
    uses: dict[int, list[Position]] = {}
    for name, cells in task.slots.items():
        for number, cell in enumerate(cells, 1):
            if cell != OUTSIDE and len(task.allowed[cell]) != 1:
                uses.setdefault(cell, []).append(Position(name, number))
    bindings: dict[str, Bindings] = {name: {} for name in task.slots}
    steps = []
    while log_rows:
        connected = [name for name in log_rows if bindings[name]]
        if connected:
            slot = min(connected, key=log_rows.__getitem__)
        else:  # Long slots are the hardest to fit in later.
            slot = min(log_rows, key=lambda name: log_rows[name] - len(task.slots[name]))
        del log_rows[slot]
        crossed = {}
        for number, cell in enumerate(task.slots[slot], 1):
            for other in uses.pop(cell, ()):
                if other.slot != slot:
                    bindings[other.slot][other.number] = Position(slot, number)
                    log_rows[other.slot] -= math.log(SELECTIVITY)
                    crossed[other.slot] = dict(sorted(bindings[other.slot].items()))
        forward_checks = dict(list(crossed.items())[: MAX_TABLES - 2])
        steps.append(Step(slot, dict(sorted(bindings[slot].items())), forward_checks))
    return steps
