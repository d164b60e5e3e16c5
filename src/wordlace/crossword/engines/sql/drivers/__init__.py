"""Parses a database URL and chooses its driver. Each driver has one module in this package."""

import os
import re

from wordlace import _native
from wordlace.crossword.engines.sql.database import Database
from wordlace.errors import InputError
from wordlace.extras import require


def database_at(url: str | None, deadline: _native.Deadline) -> Database:
    """The database that a URL names, not yet open. No message repeats the URL's password."""
    scheme, _, rest = ("sqlite" if url is None else url.strip()).partition("://")
    scheme = scheme.lower()
    if scheme in ("postgresql", "postgres"):
        require("postgresql", "a PostgreSQL database")
        from wordlace.crossword.engines.sql.drivers.postgresql import PostgreSQL

        return PostgreSQL(f"postgresql://{rest}", deadline)
    if scheme not in ("sqlite", "duckdb") or rest[:1] not in ("", "/") or not rest.isprintable():
        raise InputError(
            "a database is given as sqlite:///FILE, duckdb:///FILE or postgresql://USER@HOST/NAME. "
            "Without a file, sqlite:// and duckdb:// work in memory."
        )
    if re.search(r"\?\w+=", rest):  # Options would become part of the file's name.
        raise InputError(f"a {scheme} URL takes no options. Leave out the ? and what follows.")
    # An absolute path, so that the driver cannot mistake a prefix for a remote service.
    path = None if rest[1:] in ("", ":memory:") else os.path.abspath(os.path.expanduser(rest[1:]))
    if path and not os.path.isdir(os.path.dirname(path)):
        raise InputError(
            f"the folder of {path} does not exist. A full path takes four slashes: {scheme}:////."
        )
    if scheme == "duckdb":
        require("duckdb", "a DuckDB database")
        from wordlace.crossword.engines.sql.drivers.duckdb import DuckDB

        return DuckDB(path or ":memory:", deadline)

    from wordlace.crossword.engines.sql.drivers.sqlite import SQLite

    return SQLite(path or ":memory:", deadline)
