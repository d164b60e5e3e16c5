"""The search for hard grids, made to take easy ones, where its verdicts can be checked."""

import random
from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fill_oracle as oracle
from fill_cases import expected, letters_of, posed, puzzles
from wordlace import WordList, crossword
from wordlace.crossword import Problem, conflicts, fill
from wordlace.crossword.engines import native


def probe(monkeypatch, first_run=1, memory=2**30):
    """Gives the prober the first turn, and one that does not end."""
    monkeypatch.setattr(native, "_FAILURES_ALONE", 0)
    monkeypatch.setattr(native, "_FAILURES_A_TURN", 10**12)
    monkeypatch.setattr(native, "_PROBER_FIRST_RUN", first_run)
    monkeypatch.setattr(native, "_PATTERN_BYTES", memory)


@given(puzzle=puzzles(), seed=st.integers(), threads=st.integers(1, 2))
def test_it_agrees_with_brute_force(puzzle, seed, threads, monkeypatch):
    probe(monkeypatch)
    found, fills = fill(*posed(puzzle), seed=seed, threads=threads).fill, expected(puzzle)
    assert frozenset(letters_of(found, puzzle[0]).items()) in fills if found else not fills


def loosely_joined(seed):
    """Several regions, and so few words that there is about one fill."""
    chance = random.Random(seed)
    rows = ["...#...", "...#...", ".......", "##.#.##", ".......", "...#...", "...#..."]
    rows = [
        "".join(chance.choices([cell, "#", "*"], [40, 2, 1])[0] for cell in row) for row in rows
    ]
    words = [
        "".join(letters)
        for length in range(2, 8)
        for letters in chance.sample(
            list(product("ABCDE", repeat=length)), chance.randint(7 * length - 6, 9 * length)
        )
    ]
    return "\n".join(rows), WordList(words), chance.random() < 0.3


@pytest.mark.parametrize(
    ("first_run", "memory"), [(1, 2**30), (60, 2**30), (30, 0), (10**9, 2**30)]
)
def test_jumps_and_nogoods_lose_no_fill(first_run, memory, monkeypatch):
    probe(monkeypatch, first_run, memory)
    verdicts = Counter()
    for seed in range(60):
        text, words, allow_repeats = loosely_joined(seed)
        problem = Problem.of(text).with_rules(allow_repeats=allow_repeats)
        engine = native.Engine(problem, words)
        letters = engine.find(20, seed=seed).letters
        assert (letters is None) == (next(engine.fills(20, seed), None) is None)
        verdicts[letters is None] += 1
    assert min(verdicts[True], verdicts[False]) >= 10


def test_a_search_deeper_than_the_sets_of_blame(monkeypatch):
    probe(monkeypatch, first_run=3000)
    text = "\n".join(
        "".join("#" if (c + 2 * r) % 5 == 0 else "." for c in range(30)) for r in range(30)
    )
    words = crossword.load_words()
    assert oracle.obeys(text, letters_of(fill(text, words).fill, text), words)


def test_the_two_searches_take_turns(monkeypatch):
    monkeypatch.setattr(native, "_FAILURES_ALONE", 1)
    monkeypatch.setattr(native, "_FAILURES_A_TURN", 10)
    text, words = ".....\n" * 5, crossword.load_words().at_least(65)
    hopeless = native.Engine(Problem.of(".......\n" * 7), words)
    assert hopeless.find(float("inf"), max_failures=25) == (False, None)
    assert oracle.obeys(text, letters_of(fill(text, words).fill, text), words)


def test_a_quiet_slot_that_crosses_a_conflict_is_suspected_before_one_far_from_it():
    problem = Problem.of("...#...\n.######\n.######")
    assert conflicts._by_suspicion(problem, {"1A": 1000, "2A": 20, "1D": 1}) == ["1A", "1D", "2A"]
