"""Times the engines on the same grids, in one run. docs/benchmarks.md has the method."""

import argparse
import sqlite3
import statistics
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from crossword_speed import EARLY_WEEK, loaded, timed_fill
from wordlace import WordList, crossword

# The seconds that an engine took to fill a grid within a limit, or None.
Engine = Callable[[Path, WordList, float], float | None]


def time_engine(path: Path, words: WordList, limit: float, **engine: str | None) -> float | None:
    """Time one of wordlace's engines. Loading the database or the solver is timed too."""
    answer = timed_fill(path, words, limit, fast=True, **engine)
    return answer["seconds"] if answer["status"] == "filled" else None


def self_join(path: Path, words: WordList, limit: float) -> float | None:
    """Time the baseline: one table, joined to itself for each slot in SQLite's own order."""
    problem = crossword.Problem.of(crossword.read_crossword(path))
    conditions: list[str] = []
    letter_of: dict[int, str] = {}
    for slot, cells in enumerate(problem.slots.values()):
        conditions += [f"length(w{slot}.word) = {len(cells)}"]
        conditions += [f"w{slot}.word <> w{other}.word" for other in range(slot)]
        for position, cell in enumerate(cells, 1):
            letter = f"substr(w{slot}.word, {position}, 1)"
            if letter_of.setdefault(cell, letter) != letter:
                conditions += [f"{letter} = {letter_of[cell]}"]
    tables = ", ".join(f"words AS w{slot}" for slot in range(len(problem.slots)))
    start = time.perf_counter()
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE words (word TEXT PRIMARY KEY)")
        database.executemany("INSERT INTO words VALUES (?)", ([word] for word in words))
        database.execute("CREATE INDEX by_length ON words (length(word))")
        database.set_progress_handler(lambda: time.perf_counter() - start > limit, 100_000)
        try:
            query = f"SELECT * FROM {tables} WHERE {' AND '.join(conditions)} LIMIT 1"
            found = database.execute(query).fetchall()
        except sqlite3.OperationalError:  # Out of time, or past one of SQLite's limits.
            return None
    return time.perf_counter() - start if found else None


def summary(engine: Engine, paths: list[Path], words: WordList, limit: float) -> str:
    """How many grids the engine filled, with the median and longest time."""
    times = [time for path in paths if (time := engine(path, words, limit)) is not None]
    spread = f", {statistics.median(times):.2g} s, {max(times):.2g} s" if times else ""
    return f"{len(times)} of {len(paths)}{spread}"


def main() -> None:
    """Print a row for each engine."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("grids", type=Path, help="the folder with literature/ and daily/")
    parser.add_argument("words", type=Path)
    parser.add_argument("--postgresql", metavar="URL", help="a server to time too")
    arguments = parser.parse_args()
    words = loaded(arguments.words)
    slots = {
        path: len(crossword.read_crossword(path).grid.slots)
        for path in sorted(arguments.grids.glob("literature/*.txt"))
    }
    small = [path for path, count in slots.items() if count <= 30 and time_engine(path, words, 10)]
    square = [path for path in small if path.read_text().split() == ["....."] * 5][:1]
    daily = sorted(path for day in EARLY_WEEK for path in arguments.grids.glob(f"daily/{day}_*"))
    engines: dict[str, Engine] = {
        "native": time_engine,
        "SQLite": partial(time_engine, engine="sql"),
        "SAT": partial(time_engine, engine="sat"),
        "DuckDB": partial(time_engine, engine="sql", database="duckdb://"),
        "self-join": self_join,
    }
    if arguments.postgresql:
        engines["PostgreSQL"] = partial(time_engine, engine="sql", database=arguments.postgresql)
    print("engine | open 5 by 5 | up to 30 slots, 10 s | Monday to Thursday, 60 s")
    for name, engine in engines.items():
        sets = ((square, 10), (small, 10), (daily, 60))
        cells = [summary(engine, paths, words, limit) for paths, limit in sets]
        print(name, *cells, sep=" | ", flush=True)


if __name__ == "__main__":
    main()
