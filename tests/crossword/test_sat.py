"""The SAT engine and its DIMACS file, against brute force and the native engine."""

import json
import math
import random
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product

import pysolvers
import pytest
from hypothesis import given, settings
from pysat.solvers import Cadical195

from fill_cases import expected, is_unfillable, letters_of, problem_and_words, puzzles
from wordlace import WordList, _native
from wordlace.crossword import Problem, count_fills, fill, list_fills
from wordlace.crossword.engines.sat import candidates, search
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
    """One slot more than there are words, which takes a SAT solver ages to prove."""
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


@pytest.mark.parametrize(("first_words", "patience"), [(2000, 4000), (1, 4000), (3, 1)])
@seeded
@given(puzzle=puzzles())
def test_fills_are_those_of_brute_force_however_the_formula_grows(first_words, patience, puzzle):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "_FIRST_WORDS_A_SLOT", first_words)
        patch.setattr(search, "_CONFLICTS_BEFORE_GROWING", patience)
        found = list(list_fills(*problem_and_words(puzzle), engine="sat"))
    wanted = expected(puzzle)
    assert {frozenset(letters_of(each, puzzle[0]).items()) for each in found} == wanted
    assert len(found) == len(wanted)


@pytest.mark.parametrize("first_words", [2000, 2])
@seeded
@given(puzzle=puzzles())
def test_a_conflict_is_real_and_needs_all_its_slots(first_words, puzzle):
    problem, words = problem_and_words(puzzle)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "_FIRST_WORDS_A_SLOT", first_words)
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
    "stated",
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
def test_stated_problems_agree_with_the_native_engine(stated, rules):
    chance = random.Random(1)
    spelled = ["".join(chance.choices("ABC", k=n)) for n in (2, 3, 5, 9) for _ in range(7)]
    words = WordList([*spelled, "ABCAA", "ABCAB"])
    problem = Problem.from_json(stated).with_rules(exclude=spelled[7], **rules)
    wanted = entries(problem, words, "native")
    assert entries(problem, words, "sat") == wanted
    assert count_fills(problem, words, engine="sat").count == len(wanted)
    assert len(list(solve_dimacs("".join(dimacs(Task.of(problem, words)))))) == len(wanted)


def test_no_slots_have_one_empty_fill():
    with search.SatSearch(Task.of(Problem.of("cat"), WordList([]))) as engine:
        assert list(engine.fills(_native.Deadline(math.inf), 0, None)) == [{}]


def test_a_seed_decides_the_fill():
    words = every_word("ABCDE", 3)

    def first(seed):
        return tuple(fill("...\n...\n...", words, engine="sat", seed=seed).fill.entries.values())

    assert first(7) == first(7)
    assert len({first(seed) for seed in range(6)}) > 3


def test_the_first_formula_has_the_best_words(monkeypatch):
    monkeypatch.setattr(search, "_FIRST_WORDS_A_SLOT", 1)
    words = WordList(dict.fromkeys(every_word("ABC", 3), 20) | {"CAB": 90})
    assert fill("...", words, engine="sat").fill.entries == {"1A": "CAB"}


@pytest.mark.parametrize("timeout", [0, 0.1])
def test_the_time_limit_ends_a_search(timeout):
    assert fill(*pigeonhole(), engine="sat", timeout=timeout).status == "timeout"
    assert count_fills(*pigeonhole(), engine="sat", timeout=timeout).status == "timeout"
    with pytest.raises(OutOfTimeError):
        list(list_fills(*pigeonhole(), engine="sat", timeout=timeout))


def test_the_time_limit_holds_off_the_main_thread():
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(fill, *pigeonhole(), engine="sat", timeout=0.1).result().fill is None


def test_ctrl_c_is_a_keyboard_interrupt(monkeypatch):
    solve = pysolvers.cadical195_solve_lim

    def interrupted(solver, assumed, handles_sigint):
        assert not handles_sigint
        solve(solver, assumed, handles_sigint)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(pysolvers, "cadical195_solve_lim", interrupted)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            fill(*pigeonhole(), engine="sat")
    finally:
        signal.signal(signal.SIGINT, before)


def test_ctrl_c_while_a_formula_is_freed_does_not_free_it_twice(monkeypatch):
    freed = []

    def interrupted(solver, _proof):
        freed.append(solver)
        if len(freed) == 1:
            raise KeyboardInterrupt

    monkeypatch.setattr(pysolvers, "cadical195_del", interrupted)
    with pytest.raises(KeyboardInterrupt):
        fill("...", WordList(["cat"]), engine="sat")
    assert len(freed) == 1


def test_a_formula_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(candidates, "MAX_SIZE", 1000)
    with pytest.raises(InputError, match="too large"):
        fill(*pigeonhole(), engine="sat")
    monkeypatch.setattr(candidates, "MAX_SIZE", 5000)  # Only the clauses on repeats pass this.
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
    subprocess.run([sys.executable, "-c", code], check=True)
