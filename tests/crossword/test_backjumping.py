"""The backjumping search, made to take easy grids, where its verdicts can be checked."""

import functools
import random
from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fill_oracle as oracle
from fill_cases import expected, letters_of, problem_and_words, puzzles
from wordlace import WordList, _native, crossword
from wordlace.crossword import Problem, fill, list_fills
from wordlace.crossword.engines.native import conflicts, portfolio
from wordlace.crossword.engines.native.model import Model
from wordlace.crossword.engines.task import Task


def backjump_only(monkeypatch, first_restart=1, memory=2**30):
    """Gives the backjumping search the first turn, and one that does not end."""
    monkeypatch.setattr(portfolio, "_SOLO_FAILURES", 0)
    monkeypatch.setattr(portfolio, "_FAILURES_PER_TURN", 10**12)
    monkeypatch.setattr(portfolio, "_BACKJUMPING_FIRST_RESTART", first_restart)
    monkeypatch.setattr(portfolio, "_BACKJUMPING_BYTES", memory)


@given(puzzle=puzzles(), seed=st.integers(), threads=st.integers(1, 2))
def test_it_agrees_with_brute_force(puzzle, seed, threads, monkeypatch):
    backjump_only(monkeypatch)
    found, fills = (
        fill(*problem_and_words(puzzle), seed=seed, threads=threads, fast=True).fill,
        expected(puzzle),
    )
    assert frozenset(letters_of(found, puzzle[0]).items()) in fills if found else not fills


@functools.cache
def every_string(length):
    return list(product("ABCDE", repeat=length))


def loosely_joined(seed):
    """Several regions, and so few words that there is about one fill."""
    rng = random.Random(seed)
    rows = ["...#...", "...#...", ".......", "##.#.##", ".......", "...#...", "...#..."]
    rows = ["".join(rng.choices([cell, "#", "*"], [40, 2, 1])[0] for cell in row) for row in rows]
    words = [
        "".join(letters)
        for length in range(2, 8)
        for letters in rng.sample(every_string(length), rng.randint(7 * length - 6, 9 * length))
    ]
    return "\n".join(rows), WordList(words), rng.random() < 0.3


@pytest.mark.parametrize(
    ("first_restart", "memory"), [(1, 2**30), (60, 2**30), (30, 0), (10**9, 2**30)]
)
def test_jumps_and_nogoods_lose_no_fill(first_restart, memory, monkeypatch):
    backjump_only(monkeypatch, first_restart, memory)
    verdicts = Counter()
    for seed in range(60):
        text, words, allow_repeats = loosely_joined(seed)
        problem = Problem.of(text).with_rules(allow_repeats=allow_repeats)
        found = fill(problem, words, seed=seed, fast=True).fill
        assert (found is None) == (next(list_fills(problem, words), None) is None)
        assert found is None or oracle.obeys(text, letters_of(found, text), words, allow_repeats)
        verdicts[found is None] += 1
    assert min(verdicts[True], verdicts[False]) >= 10


def test_a_search_deeper_than_the_conflict_sets(monkeypatch):
    backjump_only(monkeypatch, first_restart=3000)
    text = "\n".join(
        "".join("#" if (c + 2 * r) % 5 == 0 else "." for c in range(30)) for r in range(30)
    )
    words = crossword.load_words()
    assert oracle.obeys(text, letters_of(fill(text, words, fast=True).fill, text), words)


def test_the_two_searches_take_turns(monkeypatch):
    turns = []

    def recording(kind):
        class Recorder:
            def __init__(self, *args):
                self.search = kind(*args)

            def advance(self, failures, deadline):
                turns.append((kind.__name__, failures))
                return self.search.advance(failures, deadline)

        return Recorder

    for kind in (_native.ArcConsistencySearch, _native.BackjumpingSearch):
        monkeypatch.setattr(_native, kind.__name__, recording(kind))
    monkeypatch.setattr(portfolio, "_SOLO_FAILURES", 1)
    monkeypatch.setattr(portfolio, "_FAILURES_PER_TURN", 10)
    hard = Model(Task.of(Problem.of(".......\n" * 7), crossword.load_words().at_least(50)))
    assert not portfolio.find_fill(hard, float("inf"), max_failures=21).is_decided
    short, long = ("ArcConsistencySearch", 1), ("BackjumpingSearch", 2000)
    assert turns == [short, long, short, long, short]


def test_a_quiet_slot_that_crosses_a_conflict_is_suspected_before_one_far_from_it():
    problem = Problem.of("...#...\n.######\n.######")
    assert conflicts._by_suspicion(problem.slots, {"1A": 1000, "2A": 20, "1D": 1}) == [
        "1A",
        "1D",
        "2A",
    ]
