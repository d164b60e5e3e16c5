"""States the rules on repeated words and shared runs as disequalities between runs of cells."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

from wordlace.crossword.engines.task import Letters, Task
from wordlace.crossword.problem import OUTSIDE


class Run(NamedTuple):
    """Consecutive cells, whose letters must differ from those of every other slot's runs."""

    slot: str
    cells: tuple[int, ...]


def runs_of(task: Task) -> list[Run]:
    """Each run of `max_shared` + 1 cells. A shorter slot is one run, unless repeats are allowed."""
    runs = []
    for name, cells in task.slots.items():
        if OUTSIDE in cells:
            continue
        if task.max_shared is not None and len(cells) > task.max_shared:
            length = task.max_shared + 1
            runs += [Run(name, cells[at : at + length]) for at in range(len(cells) - length + 1)]
        elif not task.allow_repeats:
            runs.append(Run(name, cells))
    return runs


def constrained_pairs(runs: list[Run]) -> Iterator[tuple[Run, Run]]:
    """Every pair of runs that must differ."""
    for length in sorted({len(run.cells) for run in runs}):
        pairs = combinations([run for run in runs if len(run.cells) == length], 2)
        yield from ((one, other) for one, other in pairs if one.slot != other.slot)


def violated_pairs(runs: list[Run], letters: Letters) -> list[tuple[Run, Run]]:
    """Some pairs that must differ but are equal, or none if the letters obey the rules."""
    by_text = defaultdict(list)
    for run in runs:
        by_text["".join([letters[cell] for cell in run.cells])].append(run)
    pairs = (pair for group in by_text.values() for pair in pairwise(group))
    return [(one, other) for one, other in pairs if one.slot != other.slot]
