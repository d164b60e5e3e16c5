"""Writes a crossword, its words and its search as a script for both SQLite and PostgreSQL."""

from collections.abc import Iterator
from itertools import islice
from textwrap import wrap

from wordlace.crossword.engines.sql.beam_search import beam_stages
from wordlace.crossword.engines.sql.conditions import literal
from wordlace.crossword.engines.sql.join_order import SELECTIVITY, Step, plan_joins
from wordlace.crossword.engines.sql.join_query import POSTGRESQL_SETTINGS, join_query
from wordlace.crossword.engines.sql.length_buckets import LengthBucket, length_buckets
from wordlace.crossword.engines.sql.schema import Schema
from wordlace.crossword.engines.task import Task
from wordlace.crossword.problem import OUTSIDE

_WORDS_PER_LINE, _LINES_PER_STATEMENT = 4, 100
# An optimization fence that both SQLite and PostgreSQL accept.
_FENCE = f"LIMIT {2**62} OFFSET 0"


def script(task: Task, limit: int, width: int) -> Iterator[str]:
    """The script in chunks: a beam search of `width` rows, or if that is 0 an exhaustive query."""
    buckets = length_buckets(task)
    schema = Schema(task, {length: f"words{length}" for length in buckets})
    sizes = {slot: _estimate_size(task, slot, buckets) for slot in task.slots}
    steps = plan_joins(task, sizes, seed=0)
    yield _comment(
        f"Fills a crossword of {len(steps)} slots, and prints up to {limit} fills: a row for each, "
        "with a column for each slot. a1 is 1 Across, d2 is 2 Down, and w0 is the first open slot "
        "of a problem without a grid. It leaves nothing in the database."
    )
    yield "--\n--   sqlite3 -header < FILE    or    psql --quiet --file FILE\n\nBEGIN;\n\n"
    yield _comment(
        "Make PostgreSQL join in the order written. Only it nests comments, so SQLite skips these."
    )
    yield from (f"/* /* */ -- */ SET LOCAL {setting};\n" for setting in POSTGRESQL_SETTINGS)
    for length, bucket in buckets.items():
        yield "\n" + _comment(f"The words of {length} letters. A higher merit is tried first.")
        yield from _load(bucket, f"words{length}")
    if not steps:
        query = "SELECT 'There is nothing to fill.'"
    elif not width:
        query = join_query(schema, steps, _FENCE)
        yield "\n" + _comment("Each slot's words, and their letters at some positions.")
        yield from _statements(schema.take_statements())
        yield "\n" + _comment("A join for each slot, and then one to check each slot it crosses.")
    else:
        yield from _stages(schema, steps, width)
        query = f"SELECT {', '.join(schema.alias.values())}\nFROM stage{len(steps)}"
        query += "\nORDER BY priority DESC"
    yield f"{query}\nLIMIT {limit};\n\nROLLBACK;\n"


def _stages(schema: Schema, steps: list[Step], width: int) -> Iterator[str]:
    yield "\n" + _comment(
        f"Each stage adds one slot, and keeps the {width} partial fills that leave most words to "
        "the remaining slots. An empty result proves nothing: try a wider --beam."
    )
    for stage in beam_stages(schema, steps, width):
        yield f"\n-- {schema.alias[stage.step.slot]}\n"
        yield from _statements([*schema.take_statements(), stage.statement])
    yield "\n"


def _estimate_size(task: Task, slot: str, buckets: dict[int, LengthBucket]) -> float:
    """Estimate how many words fit a slot, since there is no database to ask."""
    cells = task.slots[slot]
    given = sum(cell != OUTSIDE and len(task.allowed[cell]) == 1 for cell in cells)
    return len(buckets[len(cells)].scores) / float(SELECTIVITY) ** given


def _load(bucket: LengthBucket, name: str) -> Iterator[str]:
    yield f"CREATE TEMP TABLE {bucket.definition(name)};\n"
    letters = ", ".join(f"substr(column1, {n}, 1)" for n in range(1, bucket.length + 1))
    values = (f"({literal(word)}, {merit})" for word, merit in bucket.merits())
    lines = iter(lambda: ", ".join(islice(values, _WORDS_PER_LINE)), "")
    while rows := ",\n  ".join(islice(lines, _LINES_PER_STATEMENT)):
        yield f"INSERT INTO {name} SELECT column1, column2, {letters}\n"
        yield f"FROM (VALUES\n  {rows}\n) AS batch;\n"


def _statements(statements: list[str]) -> Iterator[str]:
    return (f"{statement};\n" for statement in statements)


def _comment(text: str) -> str:
    return "".join(f"-- {line}\n" for line in wrap(text, 96))
