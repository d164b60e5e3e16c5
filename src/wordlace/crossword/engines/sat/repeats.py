"""The rules on repeats and shared runs, which are one rule: two runs of cells must differ."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

from wordlace.crossword.engines.task import Letters, Task
from wordlace.crossword.problem import OUTSIDE


class Run(NamedTuple):
    """Cells in a row, whose letters no run of another slot may have."""

    slot: str
    cells: tuple[int, ...]


def runs_of(task: Task) -> list[Run]:
    """Each run too long to share. A slot with none is a run itself, unless it may repeat."""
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


def rivals(runs: list[Run]) -> Iterator[tuple[Run, Run]]:
    """Every pair that must differ."""
    for length in sorted({len(run.cells) for run in runs}):
        pairs = combinations([run for run in runs if len(run.cells) == length], 2)
        yield from ((one, other) for one, other in pairs if one.slot != other.slot)


def clashes(runs: list[Run], letters: Letters) -> list[tuple[Run, Run]]:
    """Some pairs that must differ and do not. There are none only if the letters obey the rules."""
    alike = defaultdict(list)
    for run in runs:
        alike["".join([letters[cell] for cell in run.cells])].append(run)
    pairs = (pair for group in alike.values() for pair in pairwise(group))
    return [(one, other) for one, other in pairs if one.slot != other.slot]
