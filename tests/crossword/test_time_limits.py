"""A time limit covers setting up, and stopping anywhere loses no fill."""

import itertools
import math
import random
from types import SimpleNamespace

import pytest

from wordlace import WordList, _native, crossword
from wordlace.cli.crossword import inputs
from wordlace.crossword import Problem
from wordlace.crossword.engines.native import subproblems
from wordlace.crossword.engines.native.model import Model
from wordlace.crossword.engines.native.subproblems import SubproblemSolver
from wordlace.crossword.engines.task import Task
from wordlace.errors import OutOfTimeError


@pytest.fixture(scope="module")
def huge():
    """A chain of 2,500 open slots, and as many placed entries that they must not resemble."""
    rng = random.Random(0)
    placed = ["".join(rng.choices("etaoinshr", k=8)) for _ in range(2500)]
    crossings = [f"W{at}[7] = W{at + 1}[0]" for at in range(2499)]
    problem = Problem.from_json({"slots": [8] * 2500 + placed, "crossings": crossings})
    return problem.with_rules(max_shared=4)


def test_building_a_model_stops_at_the_deadline(huge):
    with pytest.raises(OutOfTimeError):
        Model(Task.of(huge, crossword.load_words()), deadline=_native.Deadline(0))


def test_no_time_to_set_up_is_an_ordinary_timeout(huge):
    assert crossword.fill(huge, timeout=0).status == "timeout"
    assert crossword.count_fills(huge, timeout=0).status == "timeout"
    with pytest.raises(OutOfTimeError):
        next(crossword.list_fills(huge, timeout=0))
    found = crossword.suggest(huge, "W0", limit=3, timeout=0)
    assert [each.verdict for each in found.candidates] == ["undecided"] * 3


def test_a_search_that_is_stopped_while_it_propagates_loses_no_fill():
    problem, words = (
        Problem.of("quiz\n....\n....\n....").with_rules(max_shared=2),
        crossword.load_words(),
    )
    solver = SubproblemSolver(Model(Task.of(problem, words)))
    pending, fills, stops = [{}], [], 0
    while pending:
        outcome = solver.find(pending.pop(), 60, _native.Deadline(0))
        pending += outcome.rest
        fills += outcome.fills
        stops += bool(outcome.rest)
    assert stops
    assert len(fills) == len(set(fills)) == crossword.count_fills(problem, words).count


def test_an_enumerator_that_was_interrupted_counts_afresh(monkeypatch):
    def roots(word):
        if next(counter) == 200:
            raise KeyboardInterrupt
        return [word], []

    counter = itertools.count()
    monkeypatch.setattr("wordlace.words.families.roots", roots)
    problem = Problem.of("quiz\n....\n....\n....").with_rules(allow_related=False)
    solver = SubproblemSolver(Model(Task.of(problem, crossword.load_words())))
    with pytest.raises(KeyboardInterrupt):
        solver.count({}, 60, _native.Deadline(60))
    assert solver.count({}, 60, _native.Deadline(60)).found == crossword.count_fills(problem).count


@pytest.mark.parametrize(
    ("limit", "left"), [(None, None), (0, 0), (0.1, 0.1), (1, 0.25), (5, 3), (math.inf, math.inf)]
)
def test_reading_the_files_counts_against_a_commands_limit(limit, left, monkeypatch):
    monkeypatch.setattr(inputs, "time", SimpleNamespace(monotonic=lambda: 12))
    assert inputs.seconds_left(limit, started=10) == left


@pytest.mark.parametrize("cells_left", [0, 20])
def test_a_count_that_goes_back_to_leave_less_stays_exact(cells_left, monkeypatch):
    monkeypatch.setattr(subproblems, "_MAX_CELLS_LEFT", cells_left)
    crossings = ["W0[0] = W1[0]", "W0[0] = W2[0]"]
    problem = Problem.from_json({"slots": [3, 3, 3], "crossings": crossings})
    words = WordList(map("".join, itertools.product("AB", repeat=3)))
    solver, pending, total = SubproblemSolver(Model(Task.of(problem, words))), [{}], 0
    while pending:
        found, rest, _ = solver.count(pending.pop(), 0, _native.Deadline(60))
        assert len(rest) <= 2 + cells_left // 8
        pending += rest
        total += found
    assert total == 2 * math.perm(4, 3)
