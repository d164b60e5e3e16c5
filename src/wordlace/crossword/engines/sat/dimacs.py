"""The whole formula of a task in DIMACS CNF, for any solver."""

import json
import math
from collections.abc import Iterator

from wordlace import _native
from wordlace.crossword.engines.sat.candidates import (
    CLAUSE_SIZE,
    Candidates,
    check_size,
    find_candidates,
)
from wordlace.crossword.engines.sat.encoding import Clause, Encoding
from wordlace.crossword.engines.sat.repeats import rivals, runs_of
from wordlace.crossword.engines.task import Task
from wordlace.crossword.problem import OUTSIDE

_KEY = """\
c A crossword, written by wordlace. A model is a fill, and two fills differ in a letter variable.
c "slot NAME CELL..." gives the cells of a slot, with * for one outside the region.
c "letter VARIABLE CELL LETTER" says that the cell has the letter if the variable is true.
c Names and letters are JSON strings. Slots that were filled already are left out.
"""


def dimacs(task: Task) -> Iterator[str]:
    """The lines of the file. A task that is too large is refused before there is any."""
    candidates = find_candidates(task, 0, _native.Deadline(math.inf))
    size = candidates.size
    for one, _other in rivals(runs_of(task)):
        size += CLAUSE_SIZE * sum(len(candidates.letters[cell]) + 1 for cell in one.cells)
        check_size(size)
    return _lines(task, candidates)


def _lines(task: Task, candidates: Candidates) -> Iterator[str]:
    # The header counts the clauses. Making them twice saves holding them all.
    counted = Encoding(candidates)
    count = sum(1 for _ in _clauses(task, candidates, counted))
    yield from _comments(task, counted)
    yield f"p cnf {counted.variables} {count}\n"
    for clause in _clauses(task, candidates, Encoding(candidates)):
        yield " ".join(map(str, clause)) + " 0\n"


def _comments(task: Task, encoding: Encoding) -> Iterator[str]:
    yield from _KEY.splitlines(keepends=True)
    for name, cells in task.slots.items():
        places = " ".join("*" if cell == OUTSIDE else str(cell) for cell in cells)
        yield f"c slot {json.dumps(name)} {places}\n"
    for cell, letters in encoding.letters.items():
        for letter, variable in letters.items():
            yield f"c letter {variable} {cell} {json.dumps(letter)}\n"


def _clauses(task: Task, candidates: Candidates, encoding: Encoding) -> Iterator[Clause]:
    yield from ([switch] for switch in encoding.switches.values())
    yield from encoding.cells()
    for pair in rivals(runs_of(task)):
        yield from encoding.differ(*pair)
    for name, words in candidates.words.items():
        yield from encoding.slot(name, words)
