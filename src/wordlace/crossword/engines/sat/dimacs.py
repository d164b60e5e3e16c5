"""Writes a task's whole formula in DIMACS CNF, with every word and no lazy clauses."""

import json
import math
from collections.abc import Iterator

from wordlace import _native
from wordlace.crossword.engines.sat.candidates import CLAUSE_SIZE, check_size, find_candidates
from wordlace.crossword.engines.sat.encoding import Clause, Encoding
from wordlace.crossword.engines.sat.repeats import constrained_pairs, runs_of
from wordlace.crossword.engines.task import Task
from wordlace.crossword.problem import OUTSIDE

_LEGEND = """\
c A crossword, written by wordlace. A model is a fill, and two fills differ in a letter variable.
c "slot NAME CELL..." gives the cells of a slot, with * for one outside the region.
c "letter VARIABLE CELL LETTER" says that the cell has the letter if the variable is true.
c Names and letters are JSON strings. Slots that were filled already are left out.
"""


def dimacs(task: Task) -> Iterator[str]:
    """The file's lines. If the task is too large, the call itself raises InputError."""
    candidates = find_candidates(task, 0, _native.Deadline(math.inf))
    size = candidates.size
    for one, _other in constrained_pairs(runs_of(task)):
        size += CLAUSE_SIZE * sum(len(candidates.letters[cell]) + 1 for cell in one.cells)
        check_size(size)
    return _lines(task, Encoding(candidates))


def _lines(task: Task, encoding: Encoding) -> Iterator[str]:
    # The header counts the clauses. Generating them twice avoids holding them in memory.
    count = sum(1 for _ in _clauses(task, encoding))
    yield from _LEGEND.splitlines(keepends=True)
    for name, cells in task.slots.items():
        numbers = " ".join("*" if cell == OUTSIDE else str(cell) for cell in cells)
        yield f"c slot {json.dumps(name)} {numbers}\n"
    for cell, letters in encoding.letters.items():
        for letter, variable in letters.items():
            yield f"c letter {variable} {cell} {json.dumps(letter)}\n"
    yield f"p cnf {encoding.variable_count} {count}\n"
    for clause in _clauses(task, Encoding(encoding.candidates)):
        yield " ".join(map(str, clause)) + " 0\n"


def _clauses(task: Task, encoding: Encoding) -> Iterator[Clause]:
    yield from ([selector] for selector in encoding.selectors.values())
    yield from encoding.cell_clauses()
    for pair in constrained_pairs(runs_of(task)):
        yield from encoding.disequality_clauses(*pair)
    for name, words in encoding.candidates.words.items():
        yield from encoding.slot_clauses(name, words)
