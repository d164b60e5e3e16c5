"""The Engine interface over a database: iterative-widening beam search, then an exhaustive join.

Beams of doubling width find the first fills quickly, and a beam that prunes no row is exact.
One join of all the slots gives counts, and any fills that the beams missed.
"""

from collections.abc import Generator
from contextlib import closing, suppress

from wordlace import _native
from wordlace.crossword.engines.base import Engine
from wordlace.crossword.engines.sql.beam_search import beam_stages
from wordlace.crossword.engines.sql.database import Database
from wordlace.crossword.engines.sql.drivers import database_at
from wordlace.crossword.engines.sql.join_order import plan_joins
from wordlace.crossword.engines.sql.join_query import join_query
from wordlace.crossword.engines.sql.length_buckets import length_buckets
from wordlace.crossword.engines.sql.schema import Schema, check_size
from wordlace.crossword.engines.task import Letters, Task
from wordlace.crossword.problem import OUTSIDE
from wordlace.errors import OutOfTimeError

# The entries of a fill, in the order of the task's slots.
Entries = tuple[str, ...]

# Each attempt costs as much as all before it. The last keeps some tens of megabytes of rows.
_BEAM_WIDTHS = tuple(50 * 2**attempt for attempt in range(11))


class SqlEngine(Engine):
    """Fills one task in the database at `url`, by default SQLite in memory."""

    def __init__(self, task: Task, url: str | None) -> None:
        self._task = check_size(task)
        self._url = url
        self._database: Database | None = None
        self._core = set(task.slots)

    def fills(self, deadline: _native.Deadline, seed: int, limit: int | None) -> Generator[Letters]:
        database = self._prepare(deadline)
        if not self._task.slots:
            yield {}
            return
        seen: set[Entries] = set()
        for attempt, width in enumerate(_BEAM_WIDTHS):
            found, is_exact = self._beam(database, seed * len(_BEAM_WIDTHS) + attempt, width)
            yield from (self._letters(entries) for entries in found if entries not in seen)
            seen.update(found)
            if is_exact:
                return
            if seen and not len(seen) < (limit or 0) <= _BEAM_WIDTHS[-1]:
                break  # No wider beam could hold all the fills that are wanted.
        max_rows = None if limit is None else limit + len(seen)
        with closing(self._join(database, seed, max_rows)) as rest:
            yield from (self._letters(entries) for entries in rest if entries not in seen)

    def count(self, deadline: _native.Deadline) -> tuple[bool, int]:
        """Count the rows as they arrive, so that there is a partial count if time runs out."""
        found = 0
        with suppress(OutOfTimeError):
            database = self._prepare(deadline)
            if not self._task.slots:
                return True, 1
            if not all(self._sizes.values()):  # The join might take very long to reach that slot.
                return True, 0
            with closing(self._join(database, 0, None)) as rows:
                for _ in rows:
                    found += 1
            return True, found
        return False, found

    def conflict(self, deadline: _native.Deadline) -> set[str]:
        """The slots that had been joined or checked when no row was left."""
        return self._core

    def close(self) -> None:
        if self._database:
            self._database.close()

    def _prepare(self, deadline: _native.Deadline) -> Database:
        """Connect, load the words, and create and count each slot's candidates."""
        self._database = database = database_at(self._url, deadline)
        database.open()
        buckets = length_buckets(self._task)
        for bucket in buckets.values():
            database.store(bucket)
        names = {length: bucket.stored_name for length, bucket in buckets.items()}
        self._schema = Schema(self._task, names, database.uses_indexes)
        tables = {slot: self._schema.candidates(slot) for slot in self._task.slots}
        database.execute(*self._schema.take_statements())
        sizes = {table: database.count(table) for table in set(tables.values())}
        self._sizes = {slot: sizes[table] for slot, table in tables.items()}
        return database

    def _beam(self, database: Database, seed: int, width: int) -> tuple[list[Entries], bool]:
        """The fills that one beam search finds, and whether it pruned nothing."""
        if empty_slots := [slot for slot, size in self._sizes.items() if not size]:
            self._core = {empty_slots[0]}
            return [], True
        is_exact, last = True, None
        involved: set[str] = set()
        for stage in beam_stages(self._schema, plan_joins(self._task, self._sizes, seed), width):
            database.execute(*self._schema.take_statements(), stage.statement)
            if last:
                database.execute(f"DROP TABLE {last}")
            last, rows = stage.table, database.count(stage.table)
            is_exact = is_exact and rows < width
            involved.update([stage.step.slot], stage.step.forward_checks)
            if not rows:
                self._core = involved if is_exact else self._core
                break
        columns = ", ".join(self._schema.alias.values())
        query = f"SELECT {columns} FROM {last} ORDER BY priority DESC, {columns}"
        found = list(map(tuple, database.rows(query))) if rows else []
        database.execute(f"DROP TABLE {last}")
        return found, is_exact

    def _join(self, database: Database, seed: int, limit: int | None) -> Generator[Entries]:
        query = join_query(self._schema, plan_joins(self._task, self._sizes, seed), database.fence)
        database.execute(*self._schema.take_statements())
        with closing(database.rows(query if limit is None else f"{query}\nLIMIT {limit}")) as rows:
            yield from map(tuple, rows)

    def _letters(self, entries: Entries) -> Letters:
        return {
            cell: letter
            for cells, entry in zip(self._task.slots.values(), entries, strict=True)
            for cell, letter in zip(cells, entry, strict=True)
            if cell != OUTSIDE
        }
