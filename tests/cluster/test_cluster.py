"""Counts, listings and surveys on a real Dask cluster, also when its processes die."""

import gc
import json
import socket
import subprocess
import sys
from collections import Counter
from itertools import islice
from unittest.mock import Mock

import pytest
from hypothesis import given, settings

import examples
import wordlace
from fill_cases import expected, letters_of, problem_and_words, puzzles
from wordlace import ClusterError, InputError, OutOfTimeError, WordList
from wordlace.cluster import Cluster, connection, dispatcher, fills, local
from wordlace.cluster.job import JobRunner
from wordlace.crossword import Problem, count_fills, list_fills
from wordlace.crossword.engines.native import subproblems
from wordlace.game.surveying import random_boards

SQUARE, ENDLESS = "h...\n....\n....\n....", ".......\n" * 7

SELF_KILLING_CLIENT = """
import os, sys, wordlace
from wordlace.cluster import Cluster, dispatcher
from wordlace.crossword.engines.native import checkpoint

checkpoint._SECONDS_BETWEEN_SAVES, dispatcher._SLICE_SECONDS = 0, 0.001
address, grid, file = sys.argv[1:]
die = lambda progress: progress.count and os._exit(9)
words = wordlace.load_words().at_least(65)
Cluster(address).count_fills(grid, words, checkpoint=file, progress=die)
"""


@pytest.fixture
def words():
    return wordlace.load_words().at_least(65)


def test_a_barred_grid_keeps_its_bars(cluster):
    grid, words = "...|.\n.=...\n....", WordList(["cat", "oboe", "herd", "co", "abe", "tor", "bed"])
    assert cluster.count_fills(grid, words).count == 1
    assert [str(each.grid) for each in cluster.list_fills(grid, words)] == ["CAT|B\nO=BOE\nHERD"]


def workers_hold_no_job(servers):
    names = (JobRunner.__name__, subproblems.SubproblemSolver.__name__)

    def count_live_objects():
        gc.collect()
        return sum(type(each).__name__ in names for each in gc.get_objects())

    return not any(servers.client.run(count_live_objects).values())


@settings(max_examples=5)
@given(puzzle=puzzles().filter(lambda puzzle: 3 <= len(expected(puzzle)) <= 12))
def test_counts_and_fills_agree_with_brute_force_when_every_time_slice_splits(
    cluster, puzzle, monkeypatch
):
    monkeypatch.setattr(dispatcher, "_SLICE_SECONDS", 0)
    monkeypatch.setattr(subproblems, "_SUBPROBLEMS_PER_THREAD", 0)
    result = cluster.count_fills(*problem_and_words(puzzle))
    assert (result.status, result.count) == ("complete", len(expected(puzzle)))
    found = [letters_of(each, puzzle[0]) for each in cluster.list_fills(*problem_and_words(puzzle))]
    assert Counter(frozenset(each.items()) for each in found) == Counter(expected(puzzle))


def test_a_cell_in_three_slots(cluster):
    problem = Problem.from_json({"slots": [2] * 3, "crossings": ["W0[0]=W1[0]", "W1[0]=W2[0]"]})
    words = WordList(["ab", "ac", "ad", "ae", "be"])
    assert cluster.count_fills(problem, words).count == 4 * 3 * 2


def test_commands_print_the_same_with_and_without_a_cluster(servers, cli, write):
    grid = [write("ha..\n....\n....\n...."), "--min-score", "70"]
    for command, order in [
        (["crossword", "count", *grid], list),
        (["crossword", "fill", "--all", "--json", *grid], sorted),
        (["survey", write("mrf-sna-opu-gci\nvyq-fig-ote-xlu", "boards.txt")], list),
    ]:
        alone, shared = cli(*command), cli(*command, "--cluster", servers.address)
        assert order(shared.stdout.splitlines()) == order(alone.stdout.splitlines())
        assert shared.stderr == alone.stderr


def test_a_survey_keeps_its_order_up_to_a_bad_board(cluster, words, monkeypatch):
    monkeypatch.setattr(dispatcher, "_SLICE_SECONDS", 0)
    boards = ["-".join(sides) for sides in islice(random_boards(words, seed=1), 12)]
    rows = cluster.survey([*boards, "abcdefghijklm-nopqrstuvwxyz"], words)
    assert list(islice(rows, 12)) == list(wordlace.survey(boards, words))
    with pytest.raises(InputError, match="takes boards of up to"):
        next(rows)


def test_a_search_that_is_stopped_leaves_nothing_on_the_workers(servers, cluster, words, caplog):
    def interrupt(progress):
        if progress.share:
            raise KeyboardInterrupt

    assert cluster.count_fills(ENDLESS, timeout=0.2).status == "timeout"
    with pytest.raises(KeyboardInterrupt):
        cluster.count_fills(SQUARE, words, progress=interrupt)
    assert len(list(cluster.list_fills(SQUARE, words, limit=3))) == 3
    with pytest.raises(OutOfTimeError):
        list(cluster.list_fills("....\n" * 4, timeout=0.2))
    servers.wait_until(lambda: workers_hold_no_job(servers))
    gc.collect()
    assert not caplog.records


def test_a_killed_client_resumes_with_or_without_a_cluster(servers, cluster, words, tmp_path):
    file, whole = tmp_path / "count.json", count_fills(SQUARE, words)
    killed = subprocess.run(
        [sys.executable, "-c", SELF_KILLING_CLIENT, servers.address, SQUARE, file]
    )
    saved = file.read_text()
    assert killed.returncode == 9
    assert 0 < json.loads(saved)["count"] < whole.count
    for count in (cluster.count_fills, count_fills):
        file.write_text(saved)
        assert count(SQUARE, words, checkpoint=file) == whole
    servers.wait_until(lambda: workers_hold_no_job(servers))


def test_a_worker_with_another_version_is_named(cluster, words, monkeypatch):
    monkeypatch.setattr(wordlace, "__version__", "99")
    with pytest.raises(ClusterError, match=r"127\.0\.0\.1.* has wordlace .* Install wordlace 99"):
        cluster.count_fills(SQUARE, words)


def test_a_worker_with_no_wordlace_is_named(servers, cluster, words):
    servers.client.run(exec, "import sys; sys.kept = sys.modules.pop('wordlace', None)")
    servers.client.run(exec, "import sys; sys.modules['wordlace'] = None")
    try:
        with pytest.raises(ClusterError, match="has no wordlace"):
            cluster.count_fills(SQUARE, words)
    finally:
        servers.client.run(exec, "import sys; del sys.modules['wordlace']")
        servers.client.run(exec, "import sys; sys.kept and sys.modules.update(wordlace=sys.kept)")


def test_workers_may_die_and_join_midway(servers, cluster, words, monkeypatch):
    monkeypatch.setattr(dispatcher, "_SLICE_SECONDS", 0.002)
    monkeypatch.setattr(fills, "_FILLS_PER_SUBPROBLEM", 20)
    listing, first = cluster.list_fills(SQUARE, words), list(servers.workers)
    found = list(islice(listing, 30))

    def replace_the_workers(progress):
        if progress.count and first:
            while first:
                first.pop().kill()
            servers.start_worker()

    counted = cluster.count_fills(SQUARE, words, progress=replace_the_workers)
    assert (counted, first) == (count_fills(SQUARE, words), [])
    monkeypatch.undo()
    grids = Counter(tuple(each.entries.values()) for each in [*found, *listing])
    assert grids == Counter(tuple(each.entries.values()) for each in list_fills(SQUARE, words))


def test_no_workers_and_then_no_scheduler(without_workers, words, capfd):
    with Cluster(without_workers.address, patience=60) as lost:
        with (
            Cluster(without_workers.address, patience=1) as cluster,
            pytest.raises(ClusterError, match="no workers"),
        ):
            cluster.count_fills(SQUARE, words)
        with pytest.raises(ClusterError, match="was lost"):
            lost.count_fills(SQUARE, words, progress=lambda *_: without_workers.scheduler.kill())
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("is_listening", [False, True])
def test_an_address_with_no_scheduler(cli, write, monkeypatch, is_listening):
    monkeypatch.setattr(connection, "_SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        if is_listening:
            server.listen()
        address = f"127.0.0.1:{server.getsockname()[1]}"
        result = cli("crossword", "count", write("..."), "--cluster", address, status=2)
    assert result.stderr.startswith("Error: no Dask scheduler answers")
    assert result.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("crossword count --cluster local --engine sql", "cannot honour --cluster"),
        ("crossword count --cluster local --threads 2", "--threads cannot go"),
        ("crossword count --checkpoint x --engine sat", "cannot honour --checkpoint"),
        ("crossword count --cluster=", "a scheduler's address"),
        ("crossword count --cluster odd://127.0.0.1", "not a scheduler's address"),
        ("crossword fill --cluster local", "--cluster is for --all"),
        ("crossword fill --cluster local --all --engine sat", "cannot honour --cluster"),
        ("crossword fill --cluster local --all --threads 2", "--threads is for one fill"),
        ("survey --cluster local --workers 2", "--workers cannot go"),
    ],
)
def test_options_that_conflict_with_a_cluster_are_refused(cli, write, command, message):
    assert message in cli(*command.split(), write("..."), status=2).stderr


def test_ctrl_c_ends_local_workers_that_are_still_starting(monkeypatch):
    started, start = [], subprocess.Popen

    def record(*arguments, **settings):
        started.append(start(*arguments, **settings))
        return started[-1]

    monkeypatch.setattr(local, "subprocess", Mock(Popen=record, DEVNULL=subprocess.DEVNULL))
    monkeypatch.setattr(local, "time", Mock(sleep=Mock(side_effect=KeyboardInterrupt)))
    with pytest.raises(KeyboardInterrupt):
        Cluster("local")
    assert started
    assert all(process.returncode for process in started)


@pytest.mark.slow
def test_a_local_cluster_prints_no_logs(write):
    command = ["-m", "wordlace", "crossword", "count", write("...\n.#.\n..."), "--cluster", "local"]
    words = ["--words", write("cat\ncow\nten\nwin", "words.txt")]
    result = subprocess.run([sys.executable, *command, *words], capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, "2\n", "")


def test_the_examples_in_the_docs(cli, servers, write, tmp_path, monkeypatch):
    def local(example):
        assert "tcp://10.0.0.1:8786" in example
        return example.replace("tcp://10.0.0.1:8786", servers.address)

    monkeypatch.chdir(tmp_path)
    grid = "SPA\n.O.\n..."
    write(grid, "grid.txt")
    [line], [program] = (
        examples.commands("docs/cluster.md"),
        examples.blocks("docs/cluster.md", "python"),
    )
    counted = int(examples.run(cli, local(line)))
    names = {"grid": grid, "words": None, "boards": ["mrf-sna-opu-gci"]}
    exec(local(program), names)
    assert names["total"] == counted == count_fills(grid).count
    assert (len(names["fills"]), len(names["rows"])) == (min(counted, 1000), 1)
