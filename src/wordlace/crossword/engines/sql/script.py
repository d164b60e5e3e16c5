"""A crossword as a script that SQLite and PostgreSQL both run as it is."""

from collections.abc import Iterator
from itertools import islice
from textwrap import wrap

from wordlace.crossword.engines.sql.joined import POSTGRESQL_SETTINGS, joined
from wordlace.crossword.engines.sql.plan import SELECTIVITY, Step, plan
from wordlace.crossword.engines.sql.schema import Schema
from wordlace.crossword.engines.sql.shelves import Shelf, literal, shelves_for
from wordlace.crossword.engines.sql.staged import staged
from wordlace.crossword.engines.task import Task
from wordlace.crossword.problem import OUTSIDE

_WORDS_A_LINE, _LINES_A_STATEMENT = 4, 100
# Both SQLite and PostgreSQL read this, and plan a subquery that ends in it apart.
_BARRIER = f"LIMIT {2**62} OFFSET 0"


def script(task: Task, limit: int, width: int) -> Iterator[str]:
    """The script in pieces. It is one exhaustive query, or with a `width` a beam in stages."""
    shelves = shelves_for(task)
    schema = Schema(task, {length: f"words{length}" for length in shelves})
    sizes = {slot: _size(task, slot, shelves) for slot in task.slots}
    steps = plan(task, sizes, seed=0)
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
    for length, shelf in shelves.items():
        yield "\n" + _comment(
            f"The words of {length} letters. Those of more merit are tried first."
        )
        yield from _load(shelf, f"words{length}")
    if not steps:
        query = "SELECT 'There is nothing to fill.'"
    elif not width:
        query = joined(schema, steps, _BARRIER)
        yield "\n" + _comment("Each slot's words, and the letters that they have at some places.")
        yield from _statements(schema.take_statements())
        yield "\n" + _comment("A join for each slot, and then one to check each slot it crosses.")
    else:
        yield from _stages(schema, steps, width)
        query = f"SELECT {', '.join(schema.alias.values())}\nFROM stage{len(steps)}"
        query += "\nORDER BY promise DESC"
    yield f"{query}\nLIMIT {limit};\n\nROLLBACK;\n"


def _stages(schema: Schema, steps: list[Step], width: int) -> Iterator[str]:
    yield "\n" + _comment(
        f"Each stage adds one slot, and keeps the {width} partial fills that leave most words to "
        "the slots to come. So an empty result proves nothing: try more rows a stage."
    )
    for stage in staged(schema, steps, width):
        yield f"\n-- {schema.alias[stage.step.slot]}\n"
        yield from _statements([*schema.take_statements(), stage.statement])
    yield "\n"


def _size(task: Task, slot: str, shelves: dict[int, Shelf]) -> float:
    """With no database to ask, a guess at how many words fit."""
    cells = task.slots[slot]
    given = sum(cell != OUTSIDE and len(task.allowed[cell]) == 1 for cell in cells)
    return len(shelves[len(cells)].scores) / float(SELECTIVITY) ** given


def _load(shelf: Shelf, name: str) -> Iterator[str]:
    yield f"CREATE TEMP TABLE {shelf.definition(name)};\n"
    letters = ", ".join(f"substr(column1, {n}, 1)" for n in range(1, shelf.length + 1))
    values = (f"({literal(word)}, {merit})" for word, merit in shelf.merits())
    lines = iter(lambda: ", ".join(islice(values, _WORDS_A_LINE)), "")
    while rows := ",\n  ".join(islice(lines, _LINES_A_STATEMENT)):
        yield f"INSERT INTO {name} SELECT column1, column2, {letters}\n"
        yield f"FROM (VALUES\n  {rows}\n) AS batch;\n"


def _statements(statements: list[str]) -> Iterator[str]:
    return (f"{statement};\n" for statement in statements)


def _comment(text: str) -> str:
    return "".join(f"-- {line}\n" for line in wrap(text, 96))
