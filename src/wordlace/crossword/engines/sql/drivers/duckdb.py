"""DuckDB, which streams rows through a chain of hash joins, some thousands at a time."""

from collections.abc import Iterator

import duckdb

from wordlace.crossword.engines.sql.database import Database, Record
from wordlace.crossword.engines.sql.shelves import Shelf


class DuckDB(Database[duckdb.DuckDBPyConnection]):
    """Its address is the path of a file, or ":memory:"."""

    name = "DuckDB"
    errors = duckdb.Error
    uses_indexes = False

    def _connect(self) -> None:
        # Left to itself it would download an extension to read a file of another kind.
        self._connection = duckdb.connect(
            self._address, config={"autoinstall_known_extensions": False}
        )
        self._execute("SET threads = 1")  # As in the other databases, and as --threads 1 asks.
        self._execute("SET enable_progress_bar = false")
        self._execute("SET disabled_optimizers = 'join_order,build_side_probe_side'")

    def _store(self, shelf: Shelf) -> None:
        query = "SELECT 1 FROM duckdb_tables() WHERE table_name = ?"
        if self._connection.execute(query, [shelf.stored_name]).fetchall():
            return
        # One string of all the rows is read far faster than any number of parameters.
        text = " ".join(f"{word},{merit}" for word, merit in shelf.merits())
        letters = ", ".join(f"substr(word, {n}, 1) AS c{n}" for n in range(1, shelf.length + 1))
        self._connection.execute(
            f"CREATE TABLE {shelf.stored_name} AS SELECT split_part(line, ',', 1) AS word, "
            f"CAST(split_part(line, ',', 2) AS DOUBLE) AS merit, {letters} "
            "FROM unnest(string_split(?, ' ')) AS lines (line) WHERE line <> ''",
            [text],
        )

    def _execute(self, statement: str) -> None:
        self._connection.execute(statement)

    def _rows(self, query: str) -> Iterator[Record]:
        return iter(self._connection.execute(query).fetchone, None)

    def _cancel(self) -> None:
        self._connection.interrupt()
