"""Writes a beam search in SQL: one statement per slot, which keeps the best partial fills.

A row is a partial fill. Its `priority` is the merit (log weight) of its entries, plus a `heuristic`
for each frontier slot, which is one that they cross and that is not yet joined: the log of the
total weight of its remaining words. A slot with no word left has no row to join, so the same joins
do forward checking.
"""

from collections.abc import Iterator
from textwrap import indent
from typing import NamedTuple

from wordlace.crossword.engines.sql.conditions import join_conditions, repeat_conditions
from wordlace.crossword.engines.sql.join_order import Bindings, Position, Step
from wordlace.crossword.engines.sql.join_query import select
from wordlace.crossword.engines.sql.schema import Schema

# A diverse beam is chosen from a shortlist that is this many times the width.
_SHORTLIST_FACTOR = 4


class Stage(NamedTuple):
    """A table of partial fills. If it has fewer rows than the width, none was pruned."""

    step: Step
    table: str
    statement: str


def beam_stages(schema: Schema, steps: list[Step], width: int) -> Iterator[Stage]:
    """The stages in order. The last has a column for each slot, and a complete fill in each row."""
    done: list[str] = []
    frontier: dict[str, Bindings] = {}
    for number, step in enumerate(steps, 1):
        query = _extend(schema, step, done, frontier)
        done.append(step.slot)
        frontier |= step.forward_checks
        frontier.pop(step.slot, None)
        kept = _prune(schema, query, done, frontier, width)
        yield Stage(step, f"stage{number}", f"CREATE TEMP TABLE stage{number} AS\n{kept}")


def _extend(schema: Schema, step: Step, done: list[str], frontier: dict[str, Bindings]) -> str:
    """A query for every way to add one slot's word to a row of the previous stage."""
    alias, current = schema.alias, schema.alias[step.slot]

    def letter_at(position: Position) -> str:
        if position.slot == step.slot:
            return f"{current}.c{position.number}"
        return f"substr(old.{alias[position.slot]}, {position.number}, 1)"

    entries = {slot: f"old.{alias[slot]}" for slot in done}
    changed = [step.slot, *step.forward_checks]
    priority = f"old.priority + {current}.merit" if done else f"{current}.merit"
    priority += "".join(f" + {alias[slot]}.heuristic" for slot in step.forward_checks)
    priority += "".join(f" - old.{alias[slot]}_heuristic" for slot in changed if slot in frontier)
    columns = [*entries.values(), f"{current}.word AS {current}"]
    columns += [f"old.{alias[slot]}_heuristic" for slot in frontier if slot not in changed]
    tables = [f"stage{len(done)} AS old"] * bool(done)
    tables += [f"{schema.candidates(step.slot, step.bindings)} AS {current}"]
    conditions = list(join_conditions(current, step.bindings, letter_at))
    conditions += repeat_conditions(schema.task, step.slot, f"{current}.word", entries)
    for slot, bindings in step.forward_checks.items():
        columns += [f"{alias[slot]}.heuristic AS {alias[slot]}_heuristic"]
        tables += [f"{schema.patterns(slot, bindings)} AS {alias[slot]}"]
        conditions += join_conditions(alias[slot], bindings, letter_at)
    return select([*columns, f"{priority} AS priority"], tables, conditions)


def _prune(
    schema: Schema, query: str, done: list[str], frontier: dict[str, Bindings], width: int
) -> str:
    """Keep `width` rows. Rows with equal frontier letters fail together, so duplicates go last."""
    alias, current = schema.alias, schema.alias[done[-1]]
    best = f"{query}\nORDER BY priority DESC, {current} LIMIT "
    sources = {position: None for bindings in frontier.values() for position in bindings.values()}
    if not sources or len(done) == 1:
        return f"{best}{width}"
    letters = ", ".join(f"substr({alias[slot]}, {number}, 1)" for slot, number in sources)
    rank = f"row_number() OVER (PARTITION BY {letters} ORDER BY priority DESC)"
    return (
        f"SELECT * FROM (\n{indent(best, '  ')}{width * _SHORTLIST_FACTOR}\n) AS shortlist\n"
        f"ORDER BY {rank}, priority DESC\nLIMIT {width}"
    )
