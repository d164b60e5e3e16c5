"""Sends a crossword's statements to a database, and reads the fills from its rows."""

from collections.abc import Generator
from contextlib import closing, suppress
from typing import Any

from wordlace import _native
from wordlace.crossword.engines.base import Engine
from wordlace.crossword.engines.sql.database import Database
from wordlace.crossword.engines.sql.drivers import database_at
from wordlace.crossword.engines.sql.joined import joined
from wordlace.crossword.engines.sql.plan import Step, check_size, plan
from wordlace.crossword.engines.sql.schema import Schema
from wordlace.crossword.engines.sql.shelves import shelves_for
from wordlace.crossword.engines.sql.staged import staged
from wordlace.crossword.engines.task import Letters, Task
from wordlace.crossword.problem import OUTSIDE
from wordlace.errors import OutOfTimeError

# The entries of a fill, in the order of the task's slots.
Entries = tuple[str, ...]

# Each attempt costs as much as all before it. The last keeps some tens of megabytes of rows.
_WIDTHS = tuple(50 * 2**attempt for attempt in range(11))


class SqlSearch(Engine):
    """Ever wider beams find the first fills soon, and then one exhaustive join finds the rest."""

    def __init__(self, task: Task, url: str | None) -> None:
        self._task = check_size(task)
        self._url = url
        self._database: Database[Any] | None = None
        self._conflict = set(task.slots)

    def fills(self, deadline: _native.Deadline, seed: int, limit: int | None) -> Generator[Letters]:
        """Every fill once."""
        database = self._prepare(deadline)
        if not self._task.slots:
            yield {}
            return
        seen: set[Entries] = set()
        for attempt, width in enumerate(_WIDTHS):
            found, is_all = self._beam(database, self._plan(seed * len(_WIDTHS) + attempt), width)
            yield from (self._letters(entries) for entries in found if entries not in seen)
            seen.update(found)
            if is_all:
                return
            if seen and not len(seen) < (limit or 0) <= _WIDTHS[-1]:
                break
        most = None if limit is None else limit + len(seen)
        with closing(self._every(database, seed, most)) as rest:
            yield from (self._letters(entries) for entries in rest if entries not in seen)

    def count(self, deadline: _native.Deadline) -> tuple[bool, int]:
        """The rows are counted as they come, so that there is a number when time runs out."""
        found = 0
        with suppress(OutOfTimeError):
            database = self._prepare(deadline)
            if not self._task.slots:
                return True, 1
            if not all(self._sizes.values()):  # The join might reach that slot only after ages.
                return True, 0
            with closing(self._every(database, 0, None)) as rows:
                for _ in rows:
                    found += 1
            return True, found
        return False, found

    def conflict(self, deadline: _native.Deadline) -> set[str]:
        """The slots that had been joined or checked when no row was left."""
        return self._conflict

    def close(self) -> None:
        """Disconnect."""
        if self._database:
            self._database.close()

    def _prepare(self, deadline: _native.Deadline) -> Database[Any]:
        self._database = database = database_at(self._url, deadline)
        database.open()
        shelves = shelves_for(self._task)
        for shelf in shelves.values():
            database.store(shelf)
        names = {length: shelf.stored_name for length, shelf in shelves.items()}
        self._schema = Schema(self._task, names, database.uses_indexes)
        tables = {slot: self._schema.candidates(slot) for slot in self._task.slots}
        database.execute(*self._schema.take_statements())
        sizes = {table: database.count(table) for table in set(tables.values())}
        self._sizes = {slot: sizes[table] for slot, table in tables.items()}
        return database

    def _plan(self, seed: int) -> list[Step]:
        return plan(self._task, self._sizes, seed)

    def _beam(
        self, database: Database[Any], steps: list[Step], width: int
    ) -> tuple[list[Entries], bool]:
        """Some fills, and whether they are all that there are."""
        if hopeless := [slot for slot, size in self._sizes.items() if not size]:
            self._conflict = {hopeless[0]}
            return [], True
        is_all, last = True, None
        involved: set[str] = set()
        for stage in staged(self._schema, steps, width):
            database.execute(*self._schema.take_statements(), stage.statement)
            if last:
                database.execute(f"DROP TABLE {last}")
            last, rows = stage.table, database.count(stage.table)
            is_all = is_all and rows < width
            involved.update([stage.step.slot], stage.step.ahead)
            if not rows:
                self._conflict = involved if is_all else self._conflict
                break
        columns = ", ".join(self._schema.alias.values())
        query = f"SELECT {columns} FROM {last} ORDER BY promise DESC, {columns}"
        found = list(map(tuple, database.rows(query))) if rows else []
        database.execute(f"DROP TABLE {last}")
        return found, is_all

    def _every(self, database: Database[Any], seed: int, limit: int | None) -> Generator[Entries]:
        query = joined(self._schema, self._plan(seed), database.barrier)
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
