"""States a crossword for another program to fill."""

from collections.abc import Iterator
from typing import Literal

from wordlace.crossword.engines.task import Task
from wordlace.crossword.filling import chosen_words
from wordlace.crossword.problem import AnyProblem, Problem
from wordlace.errors import InputError, quoted
from wordlace.words.wordlist import WordList

ExportFormat = Literal["sql", "dimacs"]

# An exhaustive query soon finds a fill of an open 5 by 5, and seldom one of anything much larger.
SLOTS_IN_ONE_QUERY = 10
DEFAULT_BEAM = 500
_MAX_ROWS = 10**12


def export(
    problem: AnyProblem,
    words: WordList | None = None,
    *,
    format: ExportFormat,
    limit: int | None = None,
    beam: int | None = None,
) -> Iterator[str]:
    """The text of an SQL script or a DIMACS formula, in pieces. It includes the words.

    The script prints `limit` fills, or one. It keeps `beam` partial fills after each slot, or with
    0 is one exhaustive query. By default that depends on the size of the problem.
    """
    if format not in ("sql", "dimacs"):
        raise InputError(f"there is no format {quoted(format)} to export. Choose sql or dimacs.")
    task = Task.of(Problem.of(problem), chosen_words(words))
    for option, value in (("limit", limit), ("beam", beam)):
        if value is not None and format == "dimacs":
            raise InputError(f"a formula has every fill, so dimacs cannot honour --{option}.")
        if value is not None and not (isinstance(value, int) and 0 <= value <= _MAX_ROWS):
            raise InputError(f"--{option} takes a whole number from 0 to {_MAX_ROWS:,}.")
    if format == "dimacs":
        from wordlace.crossword.engines.sat.dimacs import dimacs

        return dimacs(task)

    from wordlace.crossword.engines.sql.plan import check_size
    from wordlace.crossword.engines.sql.script import script

    limit = 1 if limit is None else limit
    if beam is None:
        beam = 0 if len(task.slots) <= SLOTS_IN_ONE_QUERY else max(DEFAULT_BEAM, limit)
    return script(check_size(task), limit, beam)
