"""One query for every fill: a join for each slot, which a database runs as backtracking.

After each slot, a join with a table of patterns checks that each slot it crosses still has a word.
"""

from collections.abc import Iterator
from textwrap import indent

from wordlace.crossword.engines.sql.conditions import crossings, unlike
from wordlace.crossword.engines.sql.plan import MAX_TABLES, Place, Step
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


def joined(schema: Schema, steps: list[Step], barrier: str) -> str:
    """A query with a column for each slot, in the task's order. `barrier` keeps its parts apart."""
    # Past the limit on tables it is a chain of parts, each streaming its rows into the next.
    parts: list[str] = []
    done: list[str] = []
    for group in _groups(steps):
        parts.append(_part(schema, group, done, f"part{len(parts)}"))
        done += [step.slot for step in group]
    *inner, last = parts
    named = [
        f"part{n} AS (\n{indent(part, '  ')}\n  {barrier}\n)" for n, part in enumerate(inner, 1)
    ]
    return f"WITH {', '.join(named)}\n{last}" if named else last


def _groups(steps: list[Step]) -> Iterator[list[Step]]:
    group: list[Step] = []
    for step in steps:
        if group and sum(1 + len(each.ahead) for each in [*group, step]) >= MAX_TABLES:
            yield group
            group = []
        group.append(step)
    yield group


def _part(schema: Schema, steps: list[Step], done: list[str], before: str) -> str:
    alias = schema.alias
    entries = {slot: f"{before}.{alias[slot]}" for slot in done}

    def letter_at(place: Place) -> str:
        if place.slot in done:
            return f"substr({entries[place.slot]}, {place.number}, 1)"
        return f"{alias[place.slot]}.c{place.number}"

    tables = [before] if done else []
    conditions: list[str] = []
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        own = alias[step.slot]
        tables.append(f"{schema.candidates(step.slot, step.known)} AS {own}")
        conditions += crossings(own, step.known, letter_at)
        conditions += unlike(schema.task, step.slot, f"{own}.word", entries)
        entries[step.slot] = f"{own}.word"
        for slot, known in step.ahead.items():
            if following is None or slot != following.slot:  # Its own join is that check.
                check = f"{alias[slot]}_after_{own}"
                tables.append(f"{schema.patterns(slot, known)} AS {check}")
                conditions += crossings(check, known, letter_at)
    columns = [f"{entries[slot]} AS {alias[slot]}" for slot in alias if slot in entries]
    return select(columns, tables, conditions)


def select(columns: list[str], tables: list[str], conditions: list[str]) -> str:
    """A query, laid out to be read. SQLite keeps the order of the tables in a CROSS JOIN."""
    where = "\n  AND ".join(conditions)
    joins = "\n  CROSS JOIN ".join(tables)
    return f"SELECT {', '.join(columns)}\nFROM {joins}" + f"\nWHERE {where}" * bool(where)
