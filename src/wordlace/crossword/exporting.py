"""Exports a crossword as an SQL script or a DIMACS formula, for another program to fill."""

from collections.abc import Iterator
from typing import Literal

from wordlace.crossword.engines.task import Task
from wordlace.crossword.filling import chosen_words
from wordlace.crossword.problem import AnyProblem, Problem
from wordlace.errors import InputError, quoted
from wordlace.words.wordlist import WordList

ExportFormat = Literal["sql", "dimacs"]

# An exhaustive query fills an open 5 by 5 quickly, but seldom anything much larger.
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
    """Export `problem` and `words` (by default the crossword list) in `format` "sql" or "dimacs".

    Returns the text as a lazy iterator of chunks. An SQL script prints up to `limit` fills, by
    default 1. It is a beam search that keeps `beam` partial fills after each slot, or one
    exhaustive query if `beam` is 0, which is the default for up to 10 slots.

    Raises InputError for a bad argument, for `limit` or `beam` with "dimacs", and for a problem
    that is too large for the format.
    """
    if format not in ("sql", "dimacs"):
        raise InputError(f"there is no format {quoted(format)} to export. Choose sql or dimacs.")
    task = Task.of(Problem.of(problem), chosen_words(words))
    if not task.allow_related:
        raise InputError("an export cannot honour --no-related. Fill with the native engine.")
    for option, value in (("limit", limit), ("beam", beam)):
        if value is not None and format == "dimacs":
            raise InputError(f"a formula has every fill, so dimacs cannot honour --{option}.")
        if value is not None and not (isinstance(value, int) and 0 <= value <= _MAX_ROWS):
            raise InputError(f"--{option} takes a whole number from 0 to {_MAX_ROWS:,}.")
    if format == "dimacs":
        from wordlace.crossword.engines.sat.dimacs import dimacs

        return dimacs(task)

    from wordlace.crossword.engines.sql.schema import check_size
    from wordlace.crossword.engines.sql.script import script

    limit = 1 if limit is None else limit
    if beam is None:
        beam = 0 if len(task.slots) <= SLOTS_IN_ONE_QUERY else max(DEFAULT_BEAM, limit)
    return script(check_size(task), limit, beam)
