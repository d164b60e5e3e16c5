"""A beam search in SQL: one statement for each slot, which keeps the most promising rows.

A row is a partial fill. Its `promise` is the merit of its entries, plus the hope of each slot that
they cross and that is still to come: the logarithm of the weight of the words left to it. A slot
with no word left has no row to join, so the same joins are the look-ahead.
"""

from collections.abc import Iterator
from textwrap import indent
from typing import NamedTuple

from wordlace.crossword.engines.sql.conditions import crossings, unlike
from wordlace.crossword.engines.sql.joined import select
from wordlace.crossword.engines.sql.plan import Known, Place, Step
from wordlace.crossword.engines.sql.schema import Schema

# The rows are chosen for variety from this many times as many.
_SHORTLIST = 4


class Stage(NamedTuple):
    """A table of partial fills. With fewer rows than the width, none was dropped for room."""

    step: Step
    table: str
    statement: str


def staged(schema: Schema, steps: list[Step], width: int) -> Iterator[Stage]:
    """The stages in order. The last has a column for each slot, and whole fills for rows."""
    done: list[str] = []
    waiting: dict[str, Known] = {}
    for number, step in enumerate(steps, 1):
        query = _extend(schema, step, done, waiting)
        done.append(step.slot)
        waiting = {
            slot: known for slot, known in (waiting | step.ahead).items() if slot != step.slot
        }
        kept = _most_promising(schema, query, done, waiting, width)
        yield Stage(step, f"stage{number}", f"CREATE TEMP TABLE stage{number} AS\n{kept}")


def _extend(schema: Schema, step: Step, done: list[str], waiting: dict[str, Known]) -> str:
    """Every way to add one slot's word to a row of the stage before."""
    alias, own = schema.alias, schema.alias[step.slot]

    def letter_at(place: Place) -> str:
        if place.slot == step.slot:
            return f"{own}.c{place.number}"
        return f"substr(old.{alias[place.slot]}, {place.number}, 1)"

    entries = {slot: f"old.{alias[slot]}" for slot in done}
    changed = [step.slot, *step.ahead]
    promise = " + ".join(
        ["old.promise"] * bool(done) + [f"{own}.merit"] + [f"{alias[s]}.hope" for s in step.ahead]
    ) + "".join(f" - old.{alias[slot]}_hope" for slot in changed if slot in waiting)
    columns = [*entries.values(), f"{own}.word AS {own}"]
    columns += [f"old.{alias[slot]}_hope" for slot in waiting if slot not in changed]
    tables = [f"stage{len(done)} AS old"] * bool(done)
    tables += [f"{schema.candidates(step.slot, step.known)} AS {own}"]
    conditions = list(crossings(own, step.known, letter_at))
    conditions += unlike(schema.task, step.slot, f"{own}.word", entries)
    for slot, known in step.ahead.items():
        columns += [f"{alias[slot]}.hope AS {alias[slot]}_hope"]
        tables += [f"{schema.patterns(slot, known)} AS {alias[slot]}"]
        conditions += crossings(alias[slot], known, letter_at)
    return select([*columns, f"{promise} AS promise"], tables, conditions)


def _most_promising(
    schema: Schema, query: str, done: list[str], waiting: dict[str, Known], width: int
) -> str:
    """Rows that leave the same letters to the slots to come would fail together, so they wait."""
    alias, own = schema.alias, schema.alias[done[-1]]
    best = f"{query}\nORDER BY promise DESC, {own} LIMIT "
    edge = {place: None for known in waiting.values() for place in known.values()}
    if not edge or len(done) == 1:
        return f"{best}{width}"
    letters = ", ".join(f"substr({alias[place.slot]}, {place.number}, 1)" for place in edge)
    return (
        f"SELECT * FROM (\n{indent(best, '  ')}{width * _SHORTLIST}\n) AS shortlist\n"
        f"ORDER BY row_number() OVER (PARTITION BY {letters} ORDER BY promise DESC), promise DESC\n"
        f"LIMIT {width}"
    )
