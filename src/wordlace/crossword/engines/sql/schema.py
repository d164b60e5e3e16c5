"""The temporary tables and indexes that are made for one problem's queries."""

from collections.abc import Iterable, Mapping

from wordlace.crossword.engines.sql.conditions import on_its_own
from wordlace.crossword.engines.sql.plan import aliases
from wordlace.crossword.engines.task import Task
from wordlace.crossword.problem import OUTSIDE

# So many letters all but fix a word, and PostgreSQL indexes no more than 32 columns.
_INDEXED_COLUMNS = 8


class Schema:
    """Names each table when a query first needs it, and then gives the statements that make it.

    `shelves` names the table of the words of each length.
    """

    def __init__(self, task: Task, shelves: Mapping[int, str], indexes: bool = True) -> None:
        self.task = task
        self.alias = aliases(task)
        self._shelves = shelves
        self._indexes = indexes
        self._tables: dict[str, str] = {}
        self._indexed: set[str] = set()
        self._pending: list[str] = []

    def candidates(self, slot: str, by: Iterable[int] = ()) -> str:
        """The table of the words that a slot may have on its own, indexed by some places."""
        cells = self.task.slots[slot]
        conditions = " AND ".join(on_its_own(self.task, slot))
        source = self._shelves[len(cells)] + f" WHERE {conditions}" * bool(conditions)
        if OUTSIDE in cells:  # Words that differ only outside the region are one candidate.
            word = " || ".join("'*'" if c == OUTSIDE else f"c{n}" for n, c in enumerate(cells, 1))
            inside = _columns(n for n, cell in enumerate(cells, 1) if cell != OUTSIDE)
            query = f"SELECT {word} AS word, max(merit) AS merit, {inside} FROM {source}"
            query += f" GROUP BY {inside}"
        else:
            query = f"SELECT * FROM {source}"
        name = f"for_{self.alias[slot]}" if conditions or OUTSIDE in cells else f"any{len(cells)}"
        return self._indexed_by(self._table(name, query), list(by))

    def patterns(self, slot: str, places: Iterable[int]) -> str:
        """The table of the letters that a slot's words have at some places.

        Each row's `hope` is the merit of all those words together.
        """
        words, numbers = self.candidates(slot), list(places)
        columns = _columns(numbers)
        query = f"SELECT {columns}, ln(sum(exp(merit))) AS hope FROM {words} GROUP BY {columns}"
        return self._indexed_by(self._table(f"{words}_at_{_suffix(numbers)}", query), numbers)

    def take_statements(self) -> list[str]:
        """What must run before the queries that were written since the last call."""
        statements, self._pending = self._pending, []
        return statements

    def _table(self, name: str, query: str) -> str:
        if query not in self._tables:
            self._tables[query] = name
            self._pending.append(f"CREATE TEMP TABLE {name} AS {query}")
            if self._indexes:  # Or PostgreSQL would choose among them blindly.
                self._pending.append(f"ANALYZE {name}")
        return self._tables[query]

    def _indexed_by(self, table: str, numbers: list[int]) -> str:
        numbers = numbers[:_INDEXED_COLUMNS]
        name = f"{table}_by_{_suffix(numbers)}"
        if self._indexes and numbers and name not in self._indexed:
            self._indexed.add(name)
            self._pending.append(f"CREATE INDEX {name} ON {table} ({_columns(numbers)})")
        return table


def _columns(numbers: Iterable[int]) -> str:
    return ", ".join(f"c{number}" for number in numbers)


def _suffix(numbers: list[int]) -> str:
    """Places as a part of a name, which PostgreSQL would cut at 63 characters."""
    listed = "_".join(map(str, numbers))
    return listed if len(listed) <= 16 else f"x{sum(1 << number - 1 for number in numbers):x}"
