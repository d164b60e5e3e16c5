"""The SAT engine and its DIMACS file, against brute force and the native engine."""

import json
import math
import random
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from pysat.solvers import Cadical195

from fill_cases import expected, is_unfillable, letters_of, problem_and_words, puzzles
from programs import posix_only
from wordlace import WordList, _native
from wordlace.crossword import Problem, count_fills, fill, list_fills
from wordlace.crossword.engines.sat import candidates
from wordlace.crossword.engines.sat import engine as sat_engine
from wordlace.crossword.engines.sat.dimacs import dimacs
from wordlace.crossword.engines.selection import open_engine
from wordlace.crossword.engines.task import Task
from wordlace.errors import InputError, OutOfTimeError
from wordlace.timing import deadline_after

seeded = settings(max_examples=60, derandomize=True, deadline=None)


def every_word(letters, *lengths):
    return WordList("".join(word) for n in lengths for word in product(letters, repeat=n))


def entries(problem, words, engine):
    return sorted(
        sorted(each.entries.items()) for each in list_fills(problem, words, engine=engine)
    )


def pigeonhole():
    """One slot more than there are words, which takes a SAT solver exponential time to refute."""
    return Problem.from_json({"slots": [3] * 28}), every_word("ABC", 3)


def solve_dimacs(text):
    """Every fill of the file, read as its comments say."""
    lines = [line.split() for line in text.splitlines()]
    meaning = {
        int(line[2]): (int(line[3]), json.loads(line[4]))
        for line in lines
        if line[:2] == ["c", "letter"]
    }
    header, *rest = [line for line in lines if line[0] != "c"]
    clauses = [list(map(int, line)) for line in rest]
    assert header[:2] == ["p", "cnf"]
    assert int(header[2]) >= max((abs(literal) for each in clauses for literal in each), default=0)
    assert int(header[3]) == len(clauses)
    assert all(clause.pop() == 0 for clause in clauses)
    with Cadical195(bootstrap_with=clauses) as solver:
        while solver.solve():
            chosen = [literal for literal in solver.get_model() if literal in meaning]
            yield frozenset(meaning[literal] for literal in chosen)
            solver.add_clause([-literal for literal in chosen])


@pytest.mark.parametrize(("width", "budget"), [(2000, 4000), (1, 4000), (3, 1)])
@seeded
@given(puzzle=puzzles())
def test_fills_match_brute_force_however_the_formula_widens(width, budget, puzzle):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sat_engine, "_INITIAL_WORDS_PER_SLOT", width)
        patch.setattr(sat_engine, "_CONFLICTS_BEFORE_WIDENING", budget)
        found = list(list_fills(*problem_and_words(puzzle), engine="sat"))
    wanted = expected(puzzle)
    assert {frozenset(letters_of(each, puzzle[0]).items()) for each in found} == wanted
    assert len(found) == len(wanted)


@pytest.mark.parametrize("width", [2000, 2])
@seeded
@given(puzzle=puzzles())
def test_a_core_is_unsatisfiable_and_minimal(width, puzzle):
    problem, words = problem_and_words(puzzle)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sat_engine, "_INITIAL_WORDS_PER_SLOT", width)
        result = fill(problem, words, engine="sat")
    assert result.status == fill(problem, words).status
    if result.status == "unfillable":
        assert is_unfillable(problem, words, result.conflict)
        for name in result.conflict:
            others = set(result.conflict) - {name}
            assert not is_unfillable(problem, words, others)


@seeded
@given(puzzle=puzzles())
def test_the_dimacs_file_has_the_same_fills(puzzle):
    problem, words = problem_and_words(puzzle)
    found = list(solve_dimacs("".join(dimacs(Task.of(problem, words)))))
    native = open_engine("native", Task.of(problem, words), None)
    wanted = [frozenset(each.items()) for each in native.fills(deadline_after(None), 0, None)]
    assert (set(found), len(found)) == (set(wanted), len(wanted))


@pytest.mark.parametrize("rules", [{}, {"allow_repeats": True}, {"max_shared": 3}])
@pytest.mark.parametrize(
    "document",
    [
        {"slots": [3, 3, 3, 3], "crossings": ["W0[0] = W3[0]", "W1[0] = W3[1]", "W2[0] = W3[2]"]},
        {"slots": [5, 3], "crossings": ["W0[0] = W0[4] = W1[1]"]},
        {"slots": [3, 3, 3], "crossings": ["W0[1] = W1[1] = W2[0]"]},
        {"slots": [2, 2], "crossings": ["W0[0] = W1[0]", "W0[1] = W1[1]"]},
        {"slots": [9, 9], "crossings": ["W0[8] = W1[3]"]},
        {"slots": ["abca.", "abcab", "[bz].."]},
        {"slots": ["z..", 7]},
    ],
)
def test_json_problems_agree_with_the_native_engine(document, rules):
    rng = random.Random(1)
    spelled = ["".join(rng.choices("ABC", k=n)) for n in (2, 3, 5, 9) for _ in range(7)]
    words = WordList([*spelled, "ABCAA", "ABCAB"])
    problem = Problem.from_json(document).with_rules(exclude=spelled[7], **rules)
    wanted = entries(problem, words, "native")
    assert entries(problem, words, "sat") == wanted
    assert count_fills(problem, words, engine="sat").count == len(wanted)
    assert len(list(solve_dimacs("".join(dimacs(Task.of(problem, words)))))) == len(wanted)


def test_no_slots_have_one_empty_fill():
    with sat_engine.SatEngine(Task.of(Problem.of("cat"), WordList([]))) as engine:
        assert list(engine.fills(_native.Deadline(math.inf), 0, None)) == [{}]


def test_a_seed_decides_the_fill():
    words = every_word("ABCDE", 3)

    def first(seed):
        return tuple(fill("...\n...\n...", words, engine="sat", seed=seed).fill.entries.values())

    assert first(7) == first(7)
    assert len({first(seed) for seed in range(6)}) > 3


def test_the_first_formula_has_the_best_words(monkeypatch):
    monkeypatch.setattr(sat_engine, "_INITIAL_WORDS_PER_SLOT", 1)
    words = WordList(dict.fromkeys(every_word("ABC", 3), 20) | {"CAB": 90})
    assert fill("...", words, engine="sat").fill.entries == {"1A": "CAB"}


@pytest.mark.parametrize("timeout", [0, 0.1])
def test_the_time_limit_ends_a_search(timeout):
    started = time.process_time()
    assert fill(*pigeonhole(), engine="sat", timeout=timeout).status == "timeout"
    assert time.process_time() - started < 2
    assert count_fills(*pigeonhole(), engine="sat", timeout=timeout).status == "timeout"
    with pytest.raises(OutOfTimeError):
        list(list_fills(*pigeonhole(), engine="sat", timeout=timeout))


def test_the_time_limit_holds_off_the_main_thread():
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(fill, *pigeonhole(), engine="sat", timeout=0.1).result().fill is None


def run_python(code):
    """Run a program in a process of its own, which a signal or a crash may end."""
    command = [sys.executable, "-c", code]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def wait_for_solver_threads():
    for thread in threading.enumerate():
        if thread.name == "cadical":
            thread.join(30)
            assert not thread.is_alive()


@posix_only
@pytest.mark.slow
def test_ctrl_c_inside_cadical_is_a_prompt_keyboard_interrupt():
    # Another process sends the signal, since no Python thread can run while CaDiCaL does.
    result = run_python("""
import itertools, os, signal, subprocess, time
from wordlace import WordList
from wordlace.crossword import Problem, fill

signal.signal(signal.SIGINT, signal.default_int_handler)
problem = Problem.from_json({"slots": [3] * 28})
words = WordList(map("".join, itertools.product("ABC", repeat=3)))
fill(problem, words, engine="sat", timeout=0.01)
for _ in range(5):
    started = time.process_time()
    try:
        subprocess.Popen(f"sleep 0.3; kill -INT {os.getpid()}", shell=True)
        fill(problem, words, engine="sat")
    except KeyboardInterrupt:
        print(time.process_time() - started < 2)
print(fill("...", words, engine="sat").status)
""")
    assert (result.stdout.split(), result.stderr) == (["True"] * 5 + ["filled"], "")
    assert result.returncode == 0


@pytest.mark.parametrize("method", ["solve_limited", "delete"])
def test_calls_that_ctrl_c_would_corrupt_run_off_the_main_thread(monkeypatch, method):
    threads, original = [], getattr(Cadical195, method)

    def record(solver, *arguments):
        if solver.nof_vars() is not None:  # It has not been freed yet.
            threads.append(threading.current_thread())
        return original(solver, *arguments)

    monkeypatch.setattr(Cadical195, method, record)
    assert fill("...", WordList(["cat"]), engine="sat").status == "filled"
    wait_for_solver_threads()
    assert threads
    assert threading.main_thread() not in threads


def test_an_error_on_the_solver_thread_reaches_the_caller(monkeypatch):
    monkeypatch.setattr(Cadical195, "solve_limited", Mock(side_effect=MemoryError))
    with pytest.raises(MemoryError):
        fill("...", WordList(["cat"]), engine="sat")
    wait_for_solver_threads()


def test_an_abandoned_listing_leaves_no_thread():
    list_fills("...", every_word("AB", 3), engine="sat")
    next(list_fills("...", every_word("AB", 3), engine="sat"))
    wait_for_solver_threads()


def test_an_unfinished_listing_does_not_disturb_the_exit():
    result = run_python("""
from wordlace import WordList, crossword
fills = crossword.list_fills("...", WordList(["cat", "dog"]), engine="sat")
next(fills)
""")
    assert (result.returncode, result.stderr) == (0, "")


def test_a_formula_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(candidates, "MAX_SIZE", 1000)
    with pytest.raises(InputError, match="too large"):
        fill(*pigeonhole(), engine="sat")
    monkeypatch.setattr(candidates, "MAX_SIZE", 5000)  # Only the repeat clauses exceed this.
    with pytest.raises(InputError, match="too large"):
        dimacs(Task.of(*pigeonhole()))


def test_a_name_cannot_break_a_comment():
    name = 'é "\n1 0\r\u2028'
    task = replace(Task.of(Problem.of(".."), WordList(["at"])), slots={name: (0, 1)})
    text = "".join(dimacs(task))
    assert text.isascii()
    assert f"c slot {json.dumps(name)} 0 1\n" in text
    assert list(solve_dimacs(text)) == [{(0, "A"), (1, "T")}]


def test_dimacs_needs_no_python_sat():
    code = (
        "import sys; sys.modules.update(pysat=None, pysolvers=None);"
        "import wordlace.crossword.engines.sat.dimacs"
    )
    assert run_python(code).returncode == 0
