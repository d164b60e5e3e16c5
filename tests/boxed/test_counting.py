import random
from collections import Counter
from itertools import permutations, product
from math import factorial

import pytest
from hypothesis import given
from hypothesis import strategies as st

import oracle
from cases import board_and_words, cases, random_case
from wordlace import Board, InputError, WordList, count_solutions
from wordlace.boxed.counting import counts_by_length
from wordlace.boxed.problem import Problem
from wordlace.timing import deadline_after


@given(case=cases(max_size=6, max_words=20), bridges=st.booleans())
def test_counts_match_the_solutions_found_one_by_one(case, bridges):
    lengths = Counter(map(len, oracle.solutions(case, 4, bridges)))
    result = count_solutions(*board_and_words(case), max_words=4, bridges=bridges)
    assert result.counts == {length: lengths[length] for length in range(1, 5)}


@pytest.mark.parametrize("bridges", [False, True])
@pytest.mark.parametrize("size", range(2, 14))
def test_counts_of_all_lengths_on_each_size_of_board(size, bridges):
    case = random_case(random.Random(size), size, 70, longest=8)
    result = count_solutions(*board_and_words(case), bridges=bridges)
    assert result.counts == oracle.counts(case, size, bridges)
    assert result.total > 0


@pytest.mark.parametrize("bridges", [False, True])
@pytest.mark.parametrize("size", [6, 7])
def test_counts_on_lists_with_many_words_between_two_letters(size, bridges):
    case = random_case(random.Random(size), size, 1500, longest=7)
    result = count_solutions(*board_and_words(case), max_words=4, bridges=bridges)
    assert result.counts == oracle.counts(case, 4, bridges)


def test_counts_go_far_past_64_bits():
    case = random_case(random.Random(1), 5, 300)
    expected = oracle.counts(case, 64, bridges=True)
    assert expected[64] > 2**200
    assert count_solutions(*board_and_words(case), max_words=64, bridges=True).counts == expected


def test_sixteen_letters():
    # With every pair of letters for a word, a solution of 15 words is an order of the letters.
    board = Board(tuple("ABCDEFGHIJKLMNOP"), min_length=2)
    counts = count_solutions(board, WordList(map("".join, permutations(board.letters, 2)))).counts
    assert counts == dict.fromkeys(range(1, 17), 0) | {15: factorial(16)}


@pytest.mark.parametrize("bridges", [False, True])
def test_counts_with_over_65536_words_between_two_letters(bridges):
    middles = ["".join(letters) for letters in product("BCDE", repeat=8)]
    words = [f"A{middle}{end}" for middle in middles for end in "AF"] + ["ABA", "FBA", "FGHA"]
    board = Board(tuple("ABCDEFGH"), doubles=True)
    # This is the oracle's method, on groups of interchangeable words so as to be quick.
    groups = Counter((word[0], frozenset(word), word[-1]) for word in words)
    chains, expected = Counter({(frozenset(), first): 1 for first in "AF"}), {}
    for length in range(1, 9):
        longer = Counter()
        for ((used, at), ways), ((first, own, last), n) in product(chains.items(), groups.items()):
            if at == first and len(used) < 8 and (bridges or own - used):
                longer[used | own, last] += ways * n
        chains = longer
        expected[length] = sum(ways for (used, _), ways in chains.items() if len(used) == 8)
    assert count_solutions(board, WordList(words), bridges=bridges).counts == expected


@pytest.mark.parametrize("bridges", [False, True])
def test_counts_on_several_threads(bridges):
    case = random_case(random.Random(3), 17, 60, longest=12)
    graph = Problem(*board_and_words(case)).graph()
    counts = counts_by_length(graph, bridges, deadline_after(None), longest=7, threads=2)
    expected = oracle.counts(case, 7, bridges)
    assert dict(enumerate(counts, start=1)) == expected
    assert expected[7] > 0


def test_a_bridge_counts_only_when_asked_for():
    words = WordList(["adgjbe", "ead", "dhkcfil"])
    assert count_solutions("abc-def-ghi-jkl", words).total == 0
    assert count_solutions("abc-def-ghi-jkl", words, bridges=True).counts[3] == 1


def test_excluded_words_are_not_counted():
    assert count_solutions("vyq-fig-ote-xlu", max_words=2, exclude=["equity"]).total == 0


def test_out_of_time_keeps_the_finished_lengths(monkeypatch):
    monkeypatch.setattr("wordlace.boxed.problem._MIN_GRAPH_SECONDS", 60)
    result = count_solutions("aeiu-rstn-lmdp-ocgh", timeout=0)
    assert (result.status, list(result.counts)) == ("timeout", [1])


def test_too_large_a_board_is_refused():
    with pytest.raises(InputError, match="up to 20 letters"):
        count_solutions("abcdefg-hijklmn-opqrstu")
