"""Defines one problem's temporary tables and indexes: slots' candidates, and their projections."""

import re
from collections.abc import Iterable, Mapping

from wordlace.crossword.engines.sql.conditions import unary_conditions
from wordlace.crossword.engines.task import Task
from wordlace.crossword.problem import OUTSIDE
from wordlace.errors import InputError

# A row has a column for each slot, and must fit in one PostgreSQL page.
MAX_SLOTS = 300
# Under max_shared, each run of a slot is compared with the other entries. DuckDB takes most of a
# gigabyte to plan this many, and a Sunday grid has up to about 90,000.
MAX_COMPARISONS = 100_000
# This many letters nearly determine a word, and PostgreSQL indexes no more than 32 columns.
_INDEXED_COLUMNS = 8


class Schema:
    """Names each table when a query first needs it, and queues the statements that create it."""

    def __init__(self, task: Task, word_tables: Mapping[int, str], indexes: bool = True) -> None:
        self.task = task
        self.alias = _aliases(task)
        self._word_tables = word_tables
        self._indexes = indexes
        self._tables: dict[str, str] = {}
        self._indexed: set[str] = set()
        self._pending: list[str] = []

    def candidates(self, slot: str, by: Iterable[int] = ()) -> str:
        """The table of words that meet a slot's unary conditions, indexed `by` some positions."""
        cells = self.task.slots[slot]
        conditions = " AND ".join(unary_conditions(self.task, slot))
        source = self._word_tables[len(cells)] + f" WHERE {conditions}" * bool(conditions)
        if OUTSIDE in cells:  # Words that differ only outside the region are one candidate.
            word = " || ".join("'*'" if c == OUTSIDE else f"c{n}" for n, c in enumerate(cells, 1))
            inside = _columns(n for n, cell in enumerate(cells, 1) if cell != OUTSIDE)
            query = f"SELECT {word} AS word, max(merit) AS merit, {inside} FROM {source}"
            query += f" GROUP BY {inside}"
        else:
            query = f"SELECT * FROM {source}"
        name = f"for_{self.alias[slot]}" if conditions or OUTSIDE in cells else f"any{len(cells)}"
        return self._indexed_by(self._table(name, query), list(by))

    def patterns(self, slot: str, positions: Iterable[int]) -> str:
        """The table of a slot's candidates projected onto some positions.

        A row's `heuristic` is the log of the total weight of the words that match it.
        """
        words, numbers = self.candidates(slot), list(positions)
        columns = _columns(numbers)
        heuristic = "ln(sum(exp(merit))) AS heuristic"
        query = f"SELECT {columns}, {heuristic} FROM {words} GROUP BY {columns}"
        return self._indexed_by(self._table(f"{words}_at_{_suffix(numbers)}", query), numbers)

    def take_statements(self) -> list[str]:
        """The statements that must run before the queries written since the last call."""
        statements, self._pending = self._pending, []
        return statements

    def _table(self, name: str, query: str) -> str:
        if query not in self._tables:
            self._tables[query] = name
            self._pending.append(f"CREATE TEMP TABLE {name} AS {query}")
            if self._indexes:  # PostgreSQL needs statistics to choose an index.
                self._pending.append(f"ANALYZE {name}")
        return self._tables[query]

    def _indexed_by(self, table: str, numbers: list[int]) -> str:
        numbers = numbers[:_INDEXED_COLUMNS]
        name = f"{table}_by_{_suffix(numbers)}"
        if self._indexes and numbers and name not in self._indexed:
            self._indexed.add(name)
            self._pending.append(f"CREATE INDEX {name} ON {table} ({_columns(numbers)})")
        return table


def check_size(task: Task) -> Task:
    """Return the task, if a database can hold its rows and plan its queries."""
    if len(task.slots) > MAX_SLOTS:
        raise InputError(
            f"SQL takes up to {MAX_SLOTS} slots to fill, and this has {len(task.slots):,}. "
            "Fill a part with --only, or use the native engine."
        )
    lengths = [len(cells) for cells in task.slots.values() if OUTSIDE not in cells]
    runs = [n - task.max_shared for n in lengths if task.max_shared and n > task.max_shared]
    if (comparisons := sum(runs) * len(runs)) > MAX_COMPARISONS:
        raise InputError(
            f"SQL takes up to {MAX_COMPARISONS:,} comparisons for --max-shared, and this needs "
            f"{comparisons:,}. Raise --max-shared, fill a part with --only, or use the native "
            "engine."
        )
    return task


def _aliases(task: Task) -> dict[str, str]:
    """An SQL name for each slot, such as a17 for 17A. Any other name is untrusted: use w0, w1."""
    found = {name: re.fullmatch(r"([0-9]{1,5})([AD])", name) for name in task.slots}
    return {
        name: match[2].lower() + match[1] if match else f"w{number}"
        for number, (name, match) in enumerate(found.items())
    }


def _columns(numbers: Iterable[int]) -> str:
    return ", ".join(f"c{number}" for number in numbers)


def _suffix(numbers: list[int]) -> str:
    """Positions as a short part of a name, since PostgreSQL cuts names at 63 characters."""
    listed = "_".join(map(str, numbers))
    return listed if len(listed) <= 16 else f"x{sum(1 << number - 1 for number in numbers):x}"
