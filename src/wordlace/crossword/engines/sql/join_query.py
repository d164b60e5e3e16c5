"""Writes one exhaustive query for all fills: backtracking with forward checking, as joins.

Each slot is a join, which a database runs as one level of nested loops. After each, a semijoin with
a table of letter patterns checks that every slot it crosses still has a word.
"""

from collections.abc import Iterator
from textwrap import indent

from wordlace.crossword.engines.sql.conditions import join_conditions, repeat_conditions
from wordlace.crossword.engines.sql.join_order import MAX_TABLES, Position, Step
from wordlace.crossword.engines.sql.schema import Schema

# These make PostgreSQL join as SQLite does: in the order written, by nested loops over indexes.
POSTGRESQL_SETTINGS = (
    "join_collapse_limit = 1",
    "from_collapse_limit = 1",
    "enable_hashjoin = off",
    "enable_mergejoin = off",
    "enable_bitmapscan = off",
    "enable_material = off",
    "enable_seqscan = off",
    "jit = off",
)


def join_query(schema: Schema, steps: list[Step], fence: str) -> str:
    """A query with a column for each slot, in the task's order. `fence` ends each subquery."""
    # Past the limit on tables, it is a chain of subqueries, each streaming its rows into the next.
    parts: list[str] = []
    done: list[str] = []
    for group in _groups(steps):
        parts.append(_subquery(schema, group, done, f"part{len(parts)}"))
        done += [step.slot for step in group]
    *inner, last = parts
    named = [f"part{n} AS (\n{indent(part, '  ')}\n  {fence}\n)" for n, part in enumerate(inner, 1)]
    return f"WITH {', '.join(named)}\n{last}" if named else last


def _groups(steps: list[Step]) -> Iterator[list[Step]]:
    group: list[Step] = []
    for step in steps:
        if group and sum(1 + len(each.forward_checks) for each in [*group, step]) >= MAX_TABLES:
            yield group
            group = []
        group.append(step)
    yield group


def _subquery(schema: Schema, steps: list[Step], done: list[str], previous: str) -> str:
    alias = schema.alias
    entries = {slot: f"{previous}.{alias[slot]}" for slot in done}

    def letter_at(position: Position) -> str:
        if position.slot in done:
            return f"substr({entries[position.slot]}, {position.number}, 1)"
        return f"{alias[position.slot]}.c{position.number}"

    tables = [previous] if done else []
    conditions: list[str] = []
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        current = alias[step.slot]
        tables.append(f"{schema.candidates(step.slot, step.bindings)} AS {current}")
        conditions += join_conditions(current, step.bindings, letter_at)
        conditions += repeat_conditions(schema.task, step.slot, f"{current}.word", entries)
        entries[step.slot] = f"{current}.word"
        for slot, bindings in step.forward_checks.items():
            if following is None or slot != following.slot:  # The next join checks it.
                check = f"{alias[slot]}_after_{current}"
                tables.append(f"{schema.patterns(slot, bindings)} AS {check}")
                conditions += join_conditions(check, bindings, letter_at)
    columns = [f"{entries[slot]} AS {alias[slot]}" for slot in alias if slot in entries]
    return select(columns, tables, conditions)


def select(columns: list[str], tables: list[str], conditions: list[str]) -> str:
    """A formatted SELECT. SQLite keeps the order of the tables in a CROSS JOIN."""
    where = "\n  AND ".join(conditions)
    joins = "\n  CROSS JOIN ".join(tables)
    return f"SELECT {', '.join(columns)}\nFROM {joins}" + f"\nWHERE {where}" * bool(where)
