"""Fresh values for WORDLACE_HOME that share the compiled bundled lists, which are slow to make.

They share by hard links, since Windows allows symbolic links only to some users.
"""

import contextlib
import os

# Only the bundled lists compile to so much. The tests' own would push them out of the cache.
LEAST_SHARED_BYTES = 2**20


@contextlib.contextmanager
def fresh_home(folder, shared):
    """Give `folder` the tables in `shared`, and afterwards add those that it compiled."""
    tables = folder / "cache" / "words"
    tables.mkdir(parents=True)
    for table in shared.iterdir():
        os.link(table, tables / table.name)
    yield folder
    if any(folder.glob("*.txt")):  # The tables have personal words.
        return
    for table in tables.glob("*.table"):
        if table.stat().st_size >= LEAST_SHARED_BYTES:
            with contextlib.suppress(FileExistsError):
                os.link(table, shared / table.name)
