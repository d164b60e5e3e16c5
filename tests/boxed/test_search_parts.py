"""Unit tests of the bounds, the reductions, the trie traversal and certification."""

import math
import random
import signal
import string
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oracle
import wordlace
from cases import board_and_words, cases
from wordlace.boxed.problem import Problem, build_problem
from wordlace.boxed.search import certify, interruptible, reductions, runner, trie
from wordlace.boxed.search.bounds import Bounds, round_up
from wordlace.boxed.search.masks import MaskIndex, maximal_masks
from wordlace.boxed.search.methods import cpsat
from wordlace.boxed.search.reachability import Reachability
from wordlace.boxed.search.settings import BOUNDS
from wordlace.boxed.search.space import ANYWHERE, Space, group_by_first, moves_of
from wordlace.boxed.search.tracker import SearchLimitError, Tracker

small = cases(max_size=6, max_words=20)


def space_of(case):
    letters = "".join(case.sides)
    return Space(letters, moves_of(oracle.playable(case), letters))


def tiny_space(*words, letters="ABCDEF"):
    return Space(letters, moves_of(words, letters))


def words_of(space):
    return [move.word for move in space.moves]


def distances(space):
    """The fewest words to the goal from every state, reachable or not, by value iteration."""
    lasts = range(len(space.letters))
    states = [(0, ANYWHERE)] + [
        (m, at) for m in range(space.goal + 1) for at in lasts if m >> at & 1
    ]
    distance = {state: 0 if state[0] == space.goal else math.inf for state in states}
    while True:
        before = dict(distance)
        for mask, last in states:
            for move in space.moves:
                if last in (move.first, ANYWHERE):
                    via = 1 + distance[mask | move.mask, move.last]
                    distance[mask, last] = min(distance[mask, last], via)
        if distance == before:
            return distance


@pytest.mark.parametrize("name", BOUNDS)
@settings(max_examples=settings().max_examples // 2)
@given(case=small, reduce=st.booleans())
def test_no_bound_exceeds_the_true_distance_at_any_state(name, case, reduce):
    space = space_of(case)
    bound = Bounds(reductions.keep_maximal(space) if reduce else space).combined([name])
    assert all(0 <= bound(state) <= distance for state, distance in distances(space).items())


def test_after_tax_the_naive_bound_says_three_and_ours_do_not():
    problem = build_problem("teu-jxm-goa-lnd", None, start=["tax"])
    space = runner.build_space(problem, problem.graph().words())
    missing = space.missing(space.start)
    next_gain = max((move.mask & missing).bit_count() for move in space.moves_from[space.start[1]])
    assert math.ceil(missing.bit_count() / next_gain) == 3
    assert Bounds(space).combined(BOUNDS)(space.start) == 2
    assert wordlace.solve("teu-jxm-goa-lnd", start=["tax"]).solution == (
        "TAX",
        "XENON",
        "NONJUDGMENTAL",
    )


@pytest.mark.parametrize(
    ("name", "words", "state"),
    [
        ("last-letter", ["AB", "BCDEF"], (0b1, 0)),
        ("components", ["ABCD", "AE", "AF"], (0b1, 0)),
        ("lp", ["ABC", "AD", "AE", "AF"], (0, ANYWHERE)),
    ],
)
def test_each_bound_can_beat_capacity_and_the_greatest_counts(name, words, state):
    bounds = Bounds(tiny_space(*words))
    assert bounds.combined(["capacity", name])(state) == bounds.combined([name])(state)
    assert bounds.combined([name])(state) > bounds.capacity(state) > 0


@pytest.mark.parametrize("name", reductions.EXACT)
@given(case=cases(max_size=6, max_words=30))
def test_an_exact_reduction_keeps_the_fewest_words(name, case):
    space = space_of(case)
    assert distances(reductions.EXACT[name](space))[space.start] == distances(space)[space.start]


@pytest.mark.parametrize(
    ("reduce", "words", "kept"),
    [
        (reductions.collapse, "ABCD ACBD ABD", "ABCD ABD"),
        (reductions.drop_inert, "AAA ABA", "ABA"),
        (reductions.keep_maximal, "ABD ABCD AED ABC", "ABCD AED ABC"),
        (reductions.keep_reachable, "ABC CD DEF CAB", "ABC CD DEF"),
        (lambda space: reductions.top_k(space, 1), "AED ABCD AB", "ABCD AB"),
    ],
)
def test_what_each_reduction_drops(reduce, words, kept):
    assert words_of(reduce(tiny_space(*words.split()))) == kept.split()


@given(st.lists(st.integers(0, 255)))
def test_maximal_masks(masks):
    expected = {a for a in masks if not any(a != b and a & b == a for b in masks)}
    assert sorted(maximal_masks(masks)) == sorted(expected)


@given(st.lists(st.integers(0, 2**26 - 1)), st.integers(0, 2**26 - 1))
def test_best_gain(masks, wanted):
    expected = max(((mask & wanted).bit_count() for mask in masks), default=0)
    assert MaskIndex(masks).best_gain(wanted) == expected


@given(small)
def test_grouping_gives_each_letter_the_words_that_start_with_it(case):
    space = space_of(case)
    groups = group_by_first(space.moves, len(space.letters))
    for number, letter in enumerate(space.letters):
        assert [m.word for m in groups[number]] == [w for w in words_of(space) if w[0] == letter]


@given(small)
def test_reachability_is_exact_at_every_state(case):
    space = space_of(case)
    can_finish = Reachability(space).can_finish
    assert all(can_finish(state) == (d < math.inf) for state, d in distances(space).items())


def test_best_g_admits_only_shorter_visits_and_stays_within_its_size():
    table, here, there = reductions.FewestWordsByState(1), (1, 0), (2, 1)
    assert [table.improves(here, g) for g in (3, 3, 4, 2)] == [True, False, False, True]
    assert (table.is_stale(here, 3), table.is_stale(here, 2)) == (True, False)
    assert [table.improves(there, 1) for _ in range(2)] == [True, True]


@given(cases(max_size=9, max_words=60))
def test_the_trie_traversal_finds_what_the_mask_filter_finds(case):
    board, words = board_and_words(case)
    found = list(trie.playable_words(board, list(words)))
    assert found == Problem(board, words).graph().words() == oracle.playable(case)


@pytest.mark.parametrize("doubles", [False, True])
def test_the_trie_traversal_on_the_bundled_list(doubles):
    problem = build_problem(wordlace.Board.parse("mrf-sna-opu-gci", doubles=doubles), None)
    assert runner.words_by_trie(problem, Tracker(None)) == problem.graph().words()


def test_a_solvers_rounding_error_does_not_raise_a_bound():
    assert [round_up(value) for value in (2.0000001, 1.9999999, 2.01)] == [2, 2, 3]


@pytest.mark.parametrize(
    ("chain", "minimize", "verdict"),
    [
        ("ABABCBCDE", "words", True),
        ("ABABCBCDE", "letters", False),
        ("ABC CDE", "words", False),
        ("ABC CDE", "letters", True),
        ("ABCDE", "letters", False),
        ("CDE ABC", "letters", False),
        ("ABC", "words", False),
    ],
)
def test_only_a_legal_and_cheapest_chain_is_certified(chain, minimize, verdict):
    problem = build_problem("a-b-c-d-e", wordlace.WordList(["ababcbcde", "abc", "cde"]))
    assert certify.is_optimal(problem, tuple(chain.split()), minimize, Tracker(None)) == verdict
    assert not certify.is_unsolvable(problem, Tracker(None))


def test_cp_sat_out_of_time_is_not_reported_as_infeasible(monkeypatch):
    problem = build_problem("aeiu-rstn-lmdp", wordlace.load_words().at_least(60))
    monkeypatch.setattr(Tracker, "seconds_left", 1e-6)
    with pytest.raises(SearchLimitError):
        cpsat.chain_of_length(
            runner.build_space(problem, problem.graph().words()), 2, Tracker(None)
        )


def test_ctrl_c_stops_another_librarys_solver():
    stopped = threading.Event()

    def solve():
        signal.raise_signal(signal.SIGINT)
        stopped.wait(10)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            interruptible.run(solve, stopped.set)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert stopped.is_set()


def test_reachability_through_one_way_layers_obeys_the_time_limit():
    rng, letters = random.Random(0), string.ascii_uppercase
    words = [a + "".join(rng.sample(letters, 3)) + b for a, b in ["AB", "BC", "CD"] * 50]
    space = tiny_space(*words, letters=letters)
    with pytest.raises(SearchLimitError):
        Reachability(space, Tracker(0).check_time).can_finish(space.start)
