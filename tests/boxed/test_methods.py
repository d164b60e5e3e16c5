import random
import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oracle
from cases import board_and_words, cases
from wordlace import (
    Board,
    InputError,
    MissingExtraError,
    Puzzle,
    WordList,
    compare,
    load_words,
    solve,
)
from wordlace.boxed.search.methods import astar, idastar, local
from wordlace.boxed.search.settings import APPROXIMATE_METHODS, BOUNDS, EXACT_METHODS, METHODS

small = cases(max_size=7, max_words=24)
half_as_many = settings(max_examples=settings().max_examples // 2)
LARGE = "aeiuy-rstnb-lmdpk-ocghw"


def random_start(case, seed):
    """One opening word in about 30% of cases, and otherwise none."""
    rng, words = random.Random(seed), oracle.playable(case)
    return (rng.choice(words),) if words and rng.random() < 0.3 else ()


@pytest.mark.parametrize("method", EXACT_METHODS)
@half_as_many
@given(case=small, seed=st.integers(), bounds=st.sets(st.sampled_from(BOUNDS)))
def test_exact_methods_agree_with_brute_force(method, case, seed, bounds):
    start = random_start(case, seed)
    expected = oracle.best(case, oracle.by_words, start)
    result = solve(*board_and_words(case), method=method, bounds=bounds, start=start)
    if expected is None:
        assert (result.status, result.solution, result.lower_bound) == ("unsolvable", None, None)
    else:
        assert oracle.is_solution(result.solution, case)
        assert result.solution[: len(start)] == start
        assert len(result.solution) == result.lower_bound == len(expected)
        assert (result.status, result.optimal, result.gap) == ("solved", True, 0)


@pytest.mark.parametrize(
    "options",
    [
        {"method": "greedy"},
        {"method": "beam"},
        {"method": "beam", "width": 1},
        {"method": "local"},
        *({"method": method, "top_k": 1} for method in ("astar", "branch-and-bound", "local")),
    ],
    ids=str,
)
@given(case=cases(max_size=7, max_words=40), seed=st.integers())
def test_no_approximate_result_claims_a_proof_it_lacks(options, case, seed, monkeypatch):
    monkeypatch.setattr(local, "STEPS_PER_LENGTH", 50)
    start = random_start(case, seed)
    expected = oracle.best(case, oracle.by_words, start)
    seeded = {"seed": seed} if options["method"] == "local" else {}
    result = solve(*board_and_words(case), start=start, **seeded, **options)
    assert (result.status == "unsolvable") == (expected is None)
    if expected:
        assert oracle.is_solution(result.solution, case)
        assert result.lower_bound <= len(expected) <= len(result.solution)
        assert result.gap == len(result.solution) - result.lower_bound
        assert result.optimal == (result.gap == 0 and "top_k" not in options)
        assert not result.ties_settled


@pytest.mark.parametrize("method", METHODS)
def test_every_method_crosses_a_bridge(method):
    result = solve("abc-def-ghi-jkl", WordList(["adgjbe", "ead", "dhkcfil"]), method=method)
    assert result.solution == ("ADGJBE", "EAD", "DHKCFIL")


@pytest.mark.parametrize("method", EXACT_METHODS)
def test_a_method_counts_the_words_needed_to_reach_a_distant_loop(method):
    # EFGHE would cover its letters in one word, if a chain did not have to get there.
    words = WordList(["abcda", "efghe", "abd", "dbc", "cde", "efg", "ghg"])
    result = solve("a-b-c-d-e-f-g-h", words, method=method, start=["abcda"])
    assert result.solution == ("ABCDA", "ABD", "DBC", "CDE", "EFGHE")


@pytest.mark.parametrize("method", EXACT_METHODS)
def test_after_tax_two_more_words_finish(method):
    result = solve("teu-jxm-goa-lnd", method=method, start=["tax"])
    assert (len(result.solution), result.optimal) == (3, True)


@half_as_many
@given(case=small)
def test_idastar_is_exact_with_a_table_of_two_entries(case, monkeypatch):
    monkeypatch.setattr(idastar, "TABLE_SIZE", 2)
    found = solve(*board_and_words(case), method="idastar").solution or ()
    assert len(found) == len(oracle.best(case, oracle.by_words) or ())


def test_beam_and_local_search_improve_on_greedy():
    words = load_words().at_least(40)
    totals = dict.fromkeys(APPROXIMATE_METHODS, 0)
    for board in ["mrf-sna-opu-gci", "vyq-fig-ote-xlu", "lhy-mie-rut-wap", "mna-leu-xdw-pig"]:
        for method in totals:
            totals[method] += len(solve(board, words, method=method).solution)
    assert max(totals["beam"], totals["local"]) < totals["greedy"]


def test_a_seed_repeats_a_local_search():
    runs = [solve("gjh-nvy-eid-orp", method="local", seed=seed) for seed in (1, 1, 2)]
    assert runs[0] == runs[1] != runs[2]


@pytest.mark.parametrize("method", METHODS[1:])
def test_out_of_time_gives_a_chain_and_the_gap(method):
    result = solve("mrf-sna-opu-gci", method=method, timeout=0)
    assert (result.status, result.optimal) == ("timeout", False)
    assert oracle.is_solution(result.solution, oracle.Case(result.board.sides, load_words()))
    assert result.gap == len(result.solution) - result.lower_bound > 0


@pytest.mark.parametrize("method", ["backtrack", "cpsat", "ilp"])
def test_a_hard_board_stops_at_the_time_limit(method):
    letters = "-".join(string.ascii_uppercase)
    result = solve(letters, load_words().at_least(60), method=method, timeout=1.5)
    assert result.status == "timeout"
    assert result.lower_bound < len(result.solution)


def test_astar_stops_at_its_state_limit(monkeypatch):
    monkeypatch.setattr(astar, "MAX_STATES", 10)
    result = solve("ifm-nch-but-ovy", method="astar")
    assert (result.status, result.reason) == ("timeout", "astar reached its limit of 10 states")


@pytest.mark.parametrize("minimize", ["words", "letters"])
@settings(max_examples=settings().max_examples // 4)
@given(case=cases(max_size=6, max_words=16), seed=st.integers())
def test_cp_sat_certifies_the_optimum(case, seed, minimize):
    result = solve(
        *board_and_words(case), minimize=minimize, start=random_start(case, seed), certify=True
    )
    assert result.certified is True
    assert result.status == ("solved" if result.solution else "unsolvable")


@half_as_many
@given(case=cases(max_size=7, max_words=40))
def test_cp_sat_certifies_a_greedy_chain_exactly_when_it_is_optimal(case):
    if expected := oracle.best(case, oracle.by_words):
        result = solve(*board_and_words(case), method="greedy", certify=True)
        assert result.certified == result.optimal == (len(result.solution) == len(expected))


def test_the_trie_traversal_includes_the_unlisted_words_of_a_reference():
    puzzle = Puzzle(Board(("ACE", "BDF")), reference=("ABCDEF",))
    result = solve(puzzle, WordList(["abc", "cdef"]), method="backtrack", certify=True)
    assert (result.solution, result.certified) == (("ABCDEF",), True)


def test_certifying_out_of_time_claims_nothing():
    result = solve("vyq-fig-ote-xlu", certify=True, timeout=0)
    assert (result.status, result.certified, result.optimal) == ("timeout", None, True)


def test_a_trace_has_every_expansion_and_ends_with_the_solution():
    steps = []
    result = solve("vyq-fig-ote-xlu", method="bfs", trace=steps.append)
    expanded = [step for step in steps if step.kind == "expand"]
    assert len(expanded) == result.expanded
    assert (expanded[0].chain, expanded[0].missing) == ((), "EFGILOQTUVXY")
    assert (steps[-1].kind, steps[-1].chain) == ("found", result.solution)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"method": "astar", "minimize": "letters"}, "astar minimizes words only"),
        ({"method": "astar", "include": ["sun"]}, "cannot include"),
        ({"method": "dijkstra"}, "no method 'dijkstra'"),
        ({"method": "astar", "bounds": ["scc"]}, "no bound 'scc'"),
        ({"method": "astar", "width": 3}, "for the method beam"),
        ({"method": "astar", "seed": 0}, "for the methods local and cpsat, not astar"),
        ({"method": "beam", "width": 0}, "from 1 to"),
        ({"method": "beam", "top_k": 0}, "at least 1"),
        ({"top_k": 3}, "for a named method"),
        ({"certify": True, "include": ["sun"]}, "cannot be certified"),
    ],
)
def test_unsupported_arguments_are_rejected(arguments, message):
    with pytest.raises(InputError, match=message):
        solve("mrf-sna-opu-gci", **arguments)


@pytest.mark.parametrize(
    "arguments", [{"method": "cpsat"}, {"method": "astar", "bounds": ["lp"]}, {"certify": True}]
)
def test_a_missing_extra_is_named(arguments, monkeypatch):
    monkeypatch.setattr("wordlace.extras.find_spec", lambda name: None)
    with pytest.raises(MissingExtraError, match=r"wordlace\[optimize\].*pip install"):
        solve("mrf-sna-opu-gci", **arguments)


@pytest.mark.parametrize(("method", "setting"), [("bfs", "seed"), ("auto", "top_k")])
def test_compare_refuses_a_setting_that_none_of_its_methods_takes(method, setting):
    with pytest.raises(InputError, match=" for "):
        compare("vyq-fig-ote-xlu", methods=[method], **{setting: 1})


def test_compare_runs_every_method_and_measures_the_reductions():
    comparison = compare("vyq-fig-ote-xlu")
    assert list(comparison.results) == list(METHODS)
    assert all(len(comparison.results[method].solution) == 2 for method in EXACT_METHODS)
    sizes = list(comparison.reductions.values())
    assert sizes == sorted(sizes, reverse=True)
    assert sizes[0] == comparison.results["auto"].playable > sizes[-1]


def test_compare_skips_a_method_that_cannot_run():
    comparison = compare(LARGE + "-z", WordList(["zoo"]), methods=["bfs", "astar"])
    assert "up to 20 letters" in comparison.skipped["bfs"]
    assert comparison.results["astar"].status == "unsolvable"
