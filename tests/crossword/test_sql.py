"""The SQL engine and its exported script, on SQLite, DuckDB and a real PostgreSQL server."""

import json
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import closing

import psycopg
import pytest
from hypothesis import given, settings

import examples
import postgres
from fill_cases import expected, is_unfillable, letters_of, problem_and_words, puzzles
from programs import find, posix_only
from wordlace import DatabaseError, InputError, OutOfTimeError, WordList, _native, crossword
from wordlace.crossword import Problem, count_fills, export, fill, list_fills
from wordlace.crossword.engines.sql import database, join_query, length_buckets
from wordlace.crossword.engines.sql import engine as sql_engine
from wordlace.crossword.engines.sql.drivers import database_at
from wordlace.crossword.engines.sql.drivers.sqlite import SQLite

RING, RING_WORDS = "...\n.#.\n...", WordList(["cat", "cow", "ten", "win"])
ENDLESS = "\n".join(["......"] * 6)
ACROSTIC = {
    "slots": [4, 4, 5, 3],
    "crossings": ["W0[0] = W3[0]", "W1[0] = W3[1]", "W2[0] = W3[2]"],
}


@pytest.fixture(scope="module")
def postgresql():
    with postgres.server() as url:
        yield url


@pytest.fixture(params=["sqlite", "duckdb", pytest.param("postgresql", marks=pytest.mark.slow)])
def url(request):
    name = request.param
    return request.getfixturevalue(name) if name == "postgresql" else f"{name}://"


def fewer_examples(divisor):
    return settings(max_examples=settings().max_examples // divisor)


def check_against_brute_force(puzzle, url):
    problem, words = problem_and_words(puzzle)
    fills = list_fills(problem, words, engine="sql", database=url)
    found = [frozenset(letters_of(each, puzzle[0]).items()) for each in fills]
    assert Counter(found) == Counter(expected(puzzle))


@fewer_examples(2)
@given(puzzle=puzzles())
def test_beam_search_gives_every_fill(puzzle):
    check_against_brute_force(puzzle, None)


@pytest.mark.parametrize("widths", [(), (2,)])
@fewer_examples(12)
@given(puzzle=puzzles())
def test_every_database_gives_every_fill(puzzle, url, widths, monkeypatch):
    monkeypatch.setattr(sql_engine, "_BEAM_WIDTHS", widths)
    monkeypatch.setattr(join_query, "MAX_TABLES", 8 if widths else 64)
    check_against_brute_force(puzzle, url)


@fewer_examples(3)
@given(puzzle=puzzles())
def test_counts_match_native_and_cores_are_unsatisfiable(puzzle, monkeypatch):
    monkeypatch.setattr(sql_engine, "_BEAM_WIDTHS", (4,))
    problem, words = problem_and_words(puzzle)
    count = len(expected(puzzle))
    assert count_fills(problem, words, engine="sql") == count_fills(problem, words, threads=1)
    assert len(list(list_fills(problem, words, engine="sql", limit=6))) == min(count, 6)
    result = fill(problem, words, engine="sql")
    assert result.status == ("filled" if count else "unfillable")
    if not count:
        assert is_unfillable(problem, words, result.conflict)


@pytest.mark.parametrize("engine", ["native", "sql", "sat"])
def test_a_problem_without_a_grid_works_on_every_engine(cli, write, engine):
    words = write("cart\nacid\ntiger\ncat\ndog\n", "words.txt")
    result = cli(
        "crossword", "fill", write(ACROSTIC), "--words", words, "--engine", engine, "--json"
    )
    entries = json.loads(result.stdout)["entries"]
    assert entries == {"W0": "CART", "W1": "ACID", "W2": "TIGER", "W3": "CAT"}


@pytest.mark.slow
def test_a_grid_with_more_slots_than_one_join_allows(url):
    text = "\n".join(["#".join([row] * 6) for row in ["...", ".#.", "...", "###"] * 3])
    problem = Problem.of(text).with_rules(allow_repeats=True)
    assert len(problem.slots) > 64
    fills = list_fills(problem, RING_WORDS, engine="sql", database=url, timeout=60)
    with closing(fills):
        found = {tuple(next(fills).entries.values()) for _ in range(120)}
    assert len(found) == 120


@pytest.mark.parametrize(
    ("slots", "document", "max_shared"),
    [
        (11, {"crossings": ["=".join(f"W{n}[{at}]" for n in range(11)) for at in range(64)]}, None),
        (18, {}, 1),
    ],
)
def test_more_conditions_than_sqlite_allows_in_one_chain(slots, document, max_shared):
    problem = Problem.from_json({"slots": [64] * slots, **document})
    problem = problem.with_rules(allow_repeats=True, max_shared=max_shared)
    words = WordList(["A" * 64, "B" * 64])
    assert count_fills(problem, words, engine="sql") == count_fills(problem, words, threads=1)


def test_a_slot_with_no_word_ends_a_count_at_once():
    words = WordList(a + b + "ING" * 4 for a in "ABCD" for b in "ABCD")
    problem = Problem.from_json({"slots": [14] * (len(words) + 1) + [2]})
    assert count_fills(problem, words, engine="sql", timeout=5).status == "complete"


def test_a_search_path_cannot_put_the_users_tables_first(postgresql):
    with psycopg.connect(postgresql, autocommit=True) as mine:
        mine.execute("CREATE SCHEMA mine; CREATE TABLE mine.stage1 AS SELECT 7 AS n")
        url = f"{postgresql}?options=-csearch_path%3Dmine,pg_temp"
        assert fill(RING, RING_WORDS, engine="sql", database=url).status == "filled"
        assert mine.execute("SELECT * FROM mine.stage1").fetchall() == [(7,)]


def test_the_words_are_loaded_once_and_nothing_else_is_touched(url, tmp_path, monkeypatch):
    import duckdb

    connect, target = psycopg.connect, url
    if url.endswith("//"):
        connect = duckdb.connect if "duck" in url else sqlite3.connect
        target = str(tmp_path / "it's mine.db")
        url += f"/{target}"
    with closing(connect(target)) as mine:
        mine.execute("CREATE TABLE stage1 AS SELECT 7 AS n")
        mine.execute("CREATE TABLE any3 AS SELECT 8 AS n")
        mine.commit()
    assert count_fills(RING, RING_WORDS, engine="sql", database=url).count == 2
    monkeypatch.delattr(length_buckets.LengthBucket, "merits")
    assert count_fills(RING, RING_WORDS, engine="sql", database=url).count == 2
    with closing(connect(target)) as mine:
        assert mine.execute("SELECT * FROM stage1, any3").fetchall() == [(7, 8)]


def test_slot_names_and_letters_cannot_inject_sql():
    name = "x; DROP TABLE any3; --"
    problem = Problem(cells=("", "A'", "", "'", "%"), slots={name: (0, 1, 2), "p": (3, 4)})
    problem = problem.with_rules(max_shared=1)
    assert fill(problem, RING_WORDS, engine="sql").fill.entries[name] == "CAT"
    assert "DROP" not in "".join(export(problem, RING_WORDS, format="sql"))


def active_queries(url):
    query = "SELECT query FROM pg_stat_activity WHERE application_name = 'wordlace'"
    with psycopg.connect(url) as watcher:
        return [row[0] for row in watcher.execute(query + " AND state = 'active'")]


def test_a_time_limit_cancels_the_query(url, monkeypatch):
    monkeypatch.setattr(sql_engine, "_BEAM_WIDTHS", ())
    words = crossword.load_words().at_least(75)
    with pytest.raises(OutOfTimeError):
        list(list_fills(ENDLESS, words, engine="sql", database=url, timeout=0.7))
    assert "postgres" not in url or not active_queries(url)
    assert fill(RING, words, engine="sql", database=url, timeout=0).status == "timeout"


def test_a_statement_that_is_slow_to_cancel_is_still_ended(monkeypatch):
    monkeypatch.setattr(database, "_SECONDS_TO_CANCEL", 0)
    connection, closed = SQLite(":memory:", _native.Deadline(60)), threading.Event()
    connection.open()
    monkeypatch.setattr(connection, "_disconnect", closed.set)
    monkeypatch.setattr(connection, "_deadline", _native.Deadline(0.1))
    endless = "WITH RECURSIVE t (n) AS (SELECT 1 UNION ALL SELECT n FROM t) SELECT count(*) FROM t"
    with pytest.raises(OutOfTimeError):
        connection.execute(endless)
    assert closed.wait(10)
    SQLite._disconnect(connection)


def test_buffered_rows_are_read_without_waiting_on_an_event(monkeypatch):
    waits, wait = [], threading.Event.wait
    monkeypatch.setattr(threading.Event, "wait", lambda *given: waits.append(1) or wait(*given))
    words = WordList(a + b for a in "ABCDEFGHIJ" for b in "ABCDEFGHIJ")
    assert count_fills("..#..", words, engine="sql").count == 9900
    assert len(waits) < 1000


@posix_only
def test_ctrl_c_cancels_the_query_on_the_server(postgresql, write):
    command = ["crossword", "count", write(ENDLESS), "--min-score=75", "--engine=sql"]
    with subprocess.Popen(
        [sys.executable, "-m", "wordlace", *command, "--database", postgresql]
    ) as run:
        while run.poll() is None and not any(
            "_after_" in query for query in active_queries(postgresql)
        ):
            time.sleep(0.05)
        run.send_signal(signal.SIGINT)
        assert run.wait(30) == 130
    assert not active_queries(postgresql)


@pytest.mark.parametrize(
    "template",
    [
        "postgresql://player:hunter2@127.0.0.1:{port}/postgres",
        "postgresql://player@127.0.0.1:{port}/postgres?password=hunter2",
        "postgresql://player:hunter2@127.0.0.1:{closed}/postgres",
        "postgresql://player:a@hunter2@127.0.0.1:{port}/postgres",
        "postgresql://player:hunter2/b@127.0.0.1:{port}/postgres",
        "postgresql://player:hunter2%zz@127.0.0.1:{port}/postgres",
        "postgresql://player@127.0.0.1:{port}/postgres?password=a&hunter2",
        "postgresql://127.0.0.1:hunter2",
        "postgresql://player:hunter2@127.0..1:{port}/postgres",
        "sqlite:///absent/words.db?password=hunter2",
        "mysql://player:hunter2@127.0.0.1:{port}/postgres",
        "sqlite://player:hunter2@127.0.0.1/postgres",
        "host=127.0.0.1 password=hunter2",
    ],
)
def test_no_password_is_printed(cli, write, postgresql, template):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        port = psycopg.conninfo.conninfo_to_dict(postgresql)["port"]
        url = template.format(port=port, closed=closed.getsockname()[1])
        result = cli("crossword", "fill", write(RING), "--engine=sql", "--database", url, status=2)
    assert "Error" in result.stderr
    assert "hunter2" not in result.output


@pytest.mark.parametrize("scheme", ["sqlite", "duckdb"])
def test_a_file_that_is_not_a_database_is_left_alone(write, scheme, tmp_path):
    path = write("some notes\n" * 1000, "notes.db")
    with pytest.raises(DatabaseError):
        fill(RING, RING_WORDS, engine="sql", database=f"{scheme}:///{path}")
    assert (tmp_path / "notes.db").read_text() == "some notes\n" * 1000


@pytest.mark.parametrize("engine", ["sql", "sat"])
@pytest.mark.parametrize("option", ["--improve=1", "--prefer=cat", "--threads=2"])
def test_an_option_that_an_engine_cannot_honour_is_named(cli, write, engine, option):
    result = cli("crossword", "fill", write(RING), "--engine", engine, option, status=2)
    assert option.split("=")[0] in result.stderr


def test_duckdb_keeps_to_one_thread():
    with closing(database_at("duckdb://", _native.Deadline(60))) as duck:
        duck.open()
        assert list(duck.rows("SELECT current_setting('threads')")) == [(1,)]


def test_the_time_limit_holds_when_a_server_never_answers():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"postgresql://127.0.0.1:{silent.getsockname()[1]}/postgres"
        started = time.monotonic()
        assert fill(RING, RING_WORDS, engine="sql", database=url, timeout=0.1).status == "timeout"
    assert time.monotonic() - started < 2


def test_bad_options_and_oversized_problems_are_refused():
    with pytest.raises(InputError, match="--database"):
        fill(RING, RING_WORDS, database="sqlite://")
    with pytest.raises(InputError, match="up to 300 slots"):
        fill(Problem.from_json({"slots": [3] * 301}), RING_WORDS, engine="sql")
    crowded = Problem.from_json({"slots": [15] * 100}).with_rules(max_shared=4)
    with pytest.raises(InputError, match="--max-shared, and this needs 110,000"):
        fill(crowded, RING_WORDS, engine="sql")
    with pytest.raises(InputError, match="--limit"):
        export(RING, RING_WORDS, format="dimacs", limit=2)


@pytest.mark.parametrize("beam", [0, 10**6])
@pytest.mark.parametrize("shell", ["sqlite3", pytest.param("psql", marks=pytest.mark.slow)])
@fewer_examples(20)
@given(puzzle=puzzles())
def test_the_script_runs_unchanged(puzzle, shell, beam, request):
    problem, words = problem_and_words(puzzle)
    if shell == "psql":
        url = request.getfixturevalue("postgresql")
        command = [postgres.program("psql"), "-XqAt", "-vON_ERROR_STOP=1", url]
    else:
        command = [find("sqlite3", "sqlite3"), "-bail"]
    script = "".join(export(problem, words, format="sql", limit=10**6, beam=beam))
    printed = subprocess.run(command, input=script.encode(), capture_output=True, check=True)
    rows = [line.split("|") for line in printed.stdout.decode().split("\n")[:-1]]
    slots = [name for name in problem.slots if not problem.is_placed(name)]
    whole = [(at, name) for at, name in enumerate(slots) if "*" not in problem.pattern(name)]
    assert Counter(tuple(row[at] for at, _ in whole) for row in rows) == Counter(
        tuple(each.entries[name] for _, name in whole) for each in list_fills(problem, words)
    )


def test_export_writes_a_file_and_never_overwrites_its_input(cli, write, tmp_path):
    grid, words = write(RING), write("cat\ncow\nten\nwin\n", "words.txt")
    command = ["crossword", "export", grid, "--words", words, "--format=sql"]
    cli(*command, "-o", str(tmp_path / "ring.sql"))
    assert (tmp_path / "ring.sql").read_text() == cli(*command).stdout
    assert "--force" in cli(*command, "-o", words, status=2).stderr


def test_the_example_in_the_docs(cli, postgresql, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("...\n...\n...\n", "grid.txt")
    [line] = [line for line in examples.commands("docs/engines.md") if "postgresql://" in line]
    output = examples.run(cli, line.replace("postgresql://me@localhost/puzzles", postgresql))
    assert list(map(len, output.split())) == [3, 3, 3]
