"""The kernels that find playable words, and solutions of one or two, against brute force."""

import random
import string
from collections import defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

import oracle
from cases import board_and_words, cases, random_case
from wordlace import Board, WordList, list_solutions, load_words
from wordlace.boxed import listing
from wordlace.boxed.problem import Problem


def short_solutions(case):
    words = oracle.playable(case)
    letters, starting = case.letters, defaultdict(list)
    for word in words:
        starting[word[0]].append(word)
    chains = [(word,) for word in words if set(word) == letters]
    for first in words:
        if missing := letters - set(first):
            chains += [(first, word) for word in starting[first[-1]] if missing.issubset(word)]
    return sorted(chains, key=oracle.by_words(case))


def without_search(board, words):
    texts = list_solutions(board, words)._short_solutions(listing.MAX_RANKED)
    return [tuple(line.split()) for line in "".join(texts).splitlines()]


@given(case=cases(max_size=6, max_words=60), min_score=st.sampled_from([0, 35]))
def test_short_solutions_are_those_of_the_oracle(case, min_score):
    board, words = board_and_words(case)
    kept = case._replace(scores={w: s for w, s in case.scores.items() if s >= min_score})
    expected = sorted(oracle.solutions(kept, 2, bridges=False), key=oracle.by_words(case))
    assert without_search(board, words.at_least(min_score)) == expected == short_solutions(kept)


@pytest.mark.parametrize("size", [11, 12, 13, 14, 15, 16])
def test_lists_and_words_that_are_longer_than_a_vector(size):
    case = random_case(random.Random(size), size, 1500, longest=size + 6)
    board, words = board_and_words(case)
    assert Problem(board, words).graph().words() == oracle.playable(case)
    assert without_search(board, words) == short_solutions(case) != []


@pytest.mark.parametrize("doubles", [False, True])
def test_the_bundled_list_which_is_traced_in_several_parts(doubles):
    words, board = load_words(), Board.parse("aoc-tgb-ein-mrl", doubles=doubles)
    spelled = {word: score for word, score in words.items() if not word.strip(board.letters)}
    case = oracle.Case(board.sides, spelled, doubles)
    assert Problem(board, words).graph().words() == oracle.playable(case)
    assert without_search(board, words) == short_solutions(case)


def test_words_of_every_length_up_to_the_end_of_the_table():
    board = Board(("AZ", "BY"))
    words = [("ZY" * 32)[:length] for length in range(1, 65)]
    faulty = [word + "Z" if word[-1] == "Z" else word + "B" for word in words[:-1]]
    assert Problem(board, WordList(words + faulty)).graph().words() == words[2:]


def test_too_many_lines_or_words_are_left_to_the_search():
    solutions = list_solutions("mrf-sna-opu-gci")
    assert solutions._short_solutions(1) is None
    assert list(list_solutions("mrf-sna-opu-gci", limit=1)) == list(solutions)[:1]
    rng = random.Random(0)
    dense = WordList("".join(rng.sample(string.ascii_uppercase[:9], 8)) for _ in range(40_000))
    assert list_solutions("a-b-c-d-e-f-g-h-i", dense)._short_solutions(10**12) is None
