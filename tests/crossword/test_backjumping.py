"""The backjumping search, made to take easy grids, where its verdicts can be checked."""

import functools
import math
import random
from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fill_oracle as oracle
from fill_cases import expected, letters_of, problem_and_words, puzzles
from wordlace import WordList, _native, crossword
from wordlace.crossword import Problem, count_fills, fill, list_fills
from wordlace.crossword.engines.native import conflicts, portfolio, relaxation
from wordlace.crossword.engines.native.model import Model
from wordlace.crossword.engines.task import Task


def backjump_only(monkeypatch, first_restart=1, memory=2**30):
    """Gives the backjumping search the first turn, and one that does not end."""
    monkeypatch.setattr(portfolio, "_SOLO_FAILURES", 0)
    monkeypatch.setattr(portfolio, "_BUDGET_PER_ROUND", 10**12)
    monkeypatch.setattr(portfolio, "_BACKJUMPING_FIRST_RESTART", first_restart)
    monkeypatch.setattr(portfolio, "_MAX_BYTES", memory)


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


@pytest.mark.parametrize("letters", [26, 27, 58, 59, 64])
def test_an_alphabet_of_any_size_gives_the_same_counts_and_verdicts(letters, monkeypatch):
    backjump_only(monkeypatch)
    # The best word fits nowhere, and takes the first places in the lexicon's alphabet.
    others = "".join(chr(0x4E00 + at) for at in range(letters - 5))
    unused = {others[start : start + 20].ljust(20, others[0]): 90 for start in range(0, 59, 20)}
    counts = []
    for seed in (0, 1, 3, 4, 7, 9, 14, 29):  # These have few fills, or none.
        text, words, allow_repeats = loosely_joined(seed)
        problem = Problem.of(text).with_rules(allow_repeats=allow_repeats)
        wide = WordList(dict(words.items()) | unused)
        assert Model(Task.of(problem, wide)).domains.is_grid_like == (letters <= 58)
        counts.append(count_fills(problem, words).count)
        assert count_fills(problem, wide).count == counts[-1]
        found = fill(problem, wide, fast=True).fill
        assert (found is None) == (counts[-1] == 0)
        assert found is None or oracle.obeys(text, letters_of(found, text), words, allow_repeats)
    assert 0 < counts.count(0) < len(counts)


def test_beliefs_are_exact_where_the_slots_form_no_cycle():
    rng = random.Random(0)
    words = WordList(["".join(word) for n in (3, 4) for word in rng.sample(every_string(n), 25)])
    problem = Problem.of("....\n.##.\n.##.").with_rules(allow_repeats=True)
    model, never = Model(Task.of(problem, words)), _native.Deadline(math.inf)
    fills = Counter(each.entries["1A"] for each in list_fills(problem, words))
    likely = {word for word, count in fills.items() if count * len(fills) >= fills.total()}
    ratios = [float(slot == "1A") for slot in model.slots]
    kept = _native.Beliefs(model.domains, never).likely_words(ratios, never)
    assert set(kept.words(model.slots.index("1A"))) == likely != set(fills)


def test_a_streamlined_search_that_ends_proves_nothing(monkeypatch):
    monkeypatch.setattr(portfolio, "_SOLO_FAILURES", 0)
    monkeypatch.setattr(portfolio, "_BUDGET_PER_ROUND", 1)
    monkeypatch.setattr(portfolio, "_STEPS_PER_FAILURE", 1)
    monkeypatch.setattr(portfolio, "_STREAMLINERS", [(0.8**rung, 0) for rung in range(20)])
    answers, advance = [], portfolio._Portfolio._advance

    def recorded(*arguments):
        answers.append(advance(*arguments))
        return answers[-1]

    monkeypatch.setattr(portfolio._Portfolio, "_advance", recorded)
    overruled = 0
    for seed in range(60):
        text, words, allow_repeats = loosely_joined(seed)
        problem = Problem.of(text).with_rules(allow_repeats=allow_repeats)
        answers.clear()
        found = fill(problem, words, seed=seed, fast=True).fill
        assert (found is None) == (next(list_fills(problem, words), None) is None)
        assert found is None or oracle.obeys(text, letters_of(found, text), words, allow_repeats)
        overruled += found is not None and any(answer.is_unfillable for answer in answers)
    assert overruled


def test_a_relaxation_refutes_only_slots_that_have_no_fill_together(monkeypatch):
    monkeypatch.setattr(relaxation, "_MAX_CHOSEN_SLOTS", 100)
    verdicts, never = Counter(), _native.Deadline(math.inf)
    for seed in range(60):
        text, words, allow_repeats = loosely_joined(seed)
        rng, problem = random.Random(seed), Problem.of(text.replace(".", "A", seed % 3))
        task = Task.of(problem.with_rules(allow_repeats=allow_repeats), words)
        weights = {name: rng.random() for name in task.slots}
        search = relaxation.RelaxationSearch(task, weights, 2**20)
        while not (is_refuted := search.refute(20, never)) and not search.has_given_up:
            pass
        if is_refuted:
            assert portfolio.find_fill(Model(task, search.weights), math.inf).is_unfillable
        verdicts[is_refuted] += 1
    assert min(verdicts[True], verdicts[False]) >= 10


def test_a_search_gives_up_after_its_failures():
    hard = Model(Task.of(Problem.of(".......\n" * 7), crossword.load_words().at_least(50)))
    assert not portfolio.find_fill(hard, math.inf, max_failures=1010).is_decided


def test_a_quiet_slot_that_crosses_a_conflict_is_suspected_before_one_far_from_it():
    problem = Problem.of("...#...\n.######\n.######")
    assert conflicts._by_suspicion(problem.slots, {"1A": 1000, "2A": 20, "1D": 1}) == [
        "1A",
        "1D",
        "2A",
    ]


@pytest.mark.parametrize("slots", range(1, 6))
def test_slots_that_cross_no_other(slots, monkeypatch):
    backjump_only(monkeypatch)
    text, words = "\n###\n".join(["..."] * slots), WordList(map("".join, product("AB", repeat=3)))
    assert count_fills(text, words).count == math.perm(8, slots)
    assert len(set(fill(text, words, fast=True).fill.entries.values())) == slots
