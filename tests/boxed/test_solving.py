import random
import string
from itertools import pairwise, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import oracle
from cases import board_and_words, cases, random_case
from wordlace import Board, IllegalWordError, InputError, WordList, load_words, solve
from wordlace.timing import Cancellation

ORDERS = {"words": oracle.by_words, "letters": oracle.by_letters}
objectives = pytest.mark.parametrize("minimize", ORDERS)
ALPHABET = "-".join(map("".join, zip(*[iter(string.ascii_uppercase)] * 2, strict=True)))


@objectives
@given(case=cases())
def test_the_solution_is_the_best_of_all(case, minimize):
    result = solve(*board_and_words(case), minimize=minimize)
    expected = oracle.best(case, ORDERS[minimize])
    assert result.solution == expected
    assert result.status == ("solved" if expected else "unsolvable")
    assert result.optimal == result.ties_settled == bool(expected) != bool(result.reason)
    assert result.playable == len(oracle.playable(case))


@objectives
@given(case=cases(max_size=5, max_words=14))
def test_the_oracle_agrees_with_plain_enumeration(case, minimize):
    order = ORDERS[minimize]
    expected = oracle.best(case, order)
    listed = oracle.solutions(case, 5, bridges=True)
    if expected is None or len(expected) <= 5:
        assert min(listed, key=order(case), default=None) == expected


@objectives
@given(case=cases(max_size=6), seed=st.integers())
def test_the_solution_is_the_best_that_satisfies_the_constraints(case, seed, minimize):
    rng = random.Random(seed)
    words = oracle.playable(case)
    rng.shuffle(words)
    start, include, exclude = (
        tuple(words[at : at + rng.randint(0, n)]) for at, n in [(0, 1), (1, 2), (3, 3)]
    )
    left = case._replace(scores={w: s for w, s in case.scores.items() if w not in exclude})
    result = solve(
        *board_and_words(case), minimize=minimize, start=start, include=include, exclude=exclude
    )
    assert result.solution == oracle.best(left, ORDERS[minimize], start, include)


@objectives
@pytest.mark.parametrize("size", [21, 23, 26])
def test_boards_with_more_letters_than_the_pattern_database_tracks(size, minimize):
    rng = random.Random(size)
    case = random_case(rng, size, 0)._replace(min_length=3)
    case = case._replace(sides=tuple(sorted(case.letters)))
    for _ in range(3):  # Each tour of the letters, cut into words, is a solution.
        tour = "".join(rng.sample(case.sides, size))
        case.scores.update(
            {tour[at : at + 7]: rng.choice([20, 80]) for at in range(0, size - 1, 6)}
        )
        case.scores[tour[-3:]] = 80
    case = case._replace(min_length=2)
    expected = oracle.best(case, ORDERS[minimize])
    assert expected
    assert solve(*board_and_words(case), minimize=minimize).solution == expected


def test_the_optimum_may_need_a_bridge():
    words = WordList(["adgjbe", "ead", "dhkcfil"])
    assert solve("abc-def-ghi-jkl", words).solution == ("ADGJBE", "EAD", "DHKCFIL")


def test_a_chain_may_be_far_longer_than_the_board_and_repeat_words():
    hub = [f"A{letter}" for letter in "BCDEFGH"] + [f"{letter}Z" for letter in "BCDEFGH"]
    result = solve(Board(tuple("ABCDEFGHYZ"), min_length=2), WordList([*hub, "ZY", "YA"]))
    assert len(result.solution) == 24
    assert result.solution.count("ZY") == 6


def test_the_fewest_characters_of_very_long_words():
    words = [(a + b) * 32 for a, b in pairwise(string.ascii_uppercase)]
    result = solve(Board(tuple(string.ascii_uppercase)), WordList(words), minimize="letters")
    assert (result.characters, result.optimal) == (25 * 64, True)


def test_a_late_rare_word_erases_earlier_differences_in_familiarity():
    words = WordList({"ABABAC": 90, "ABC": 30, "CDE": 10})
    assert solve("a-b-c-d-e", words).solution == ("ABC", "CDE")
    assert solve("ifm-nch-but-ovy").characters == 15


def test_real_boards():
    assert solve("vyq-fig-ote-xlu").solution == ("FOXGLOVE", "EQUITY")
    assert solve("acg-ehr-iln-opt").solution == ("ELECTROENCEPHALOGRAPHIC",)
    assert solve("acg-ehr-iln-opt", minimize="letters").characters == 13


def test_the_whole_alphabet_is_solved_and_proved():
    result = solve(ALPHABET)
    case = oracle.Case(result.board.sides, dict(load_words().items()))
    assert result.optimal
    assert oracle.is_solution(result.solution, case)


@pytest.mark.parametrize("size", range(8, 13))
def test_the_fewest_characters_on_boards_where_the_bound_prunes(size):
    case = random_case(random.Random(size), size, 60, longest=6)
    expected = oracle.best(case, oracle.by_letters)
    assert solve(*board_and_words(case), minimize="letters").solution == expected


def test_the_fewest_characters_when_the_relaxation_plays_a_loop_that_it_never_reaches():
    # ABECD and the loop EFE satisfy the linear program, in 8 characters.
    words = WordList(["ABECD", "EFE", "DABABABABE", "DCBCBCBE", "EBABABABABA"])
    result = solve("a-b-c-d-e-f", words, minimize="letters")
    assert (result.solution, result.lower_bound) == (("ABECD", "DCBCBCBE", "EFE"), 16)


def test_the_fewest_characters_when_every_order_of_the_letters_ties():
    words = WordList(map("".join, permutations(string.ascii_uppercase, 2)))
    board = Board(tuple(string.ascii_uppercase), min_length=2)
    result = solve(board, words, minimize="letters")
    assert result.solution == tuple(map("".join, pairwise(string.ascii_uppercase)))


def test_out_of_time_gives_a_legal_chain_and_claims_no_proof():
    cancellation = Cancellation()
    with cancellation:  # Time runs out as soon as there is a chain.
        result = solve(
            ALPHABET, minimize="letters", trace=lambda step: step.chain and cancellation.cancel()
        )
    assert (result.status, result.optimal, result.ties_settled) == ("timeout", False, False)
    case = oracle.Case(result.board.sides, dict(load_words().items()))
    assert oracle.is_solution(result.solution, case)


def test_rare_words_are_marked():
    assert solve("a-b-c-d-e", WordList({"ABC": 40, "CDE": 39})).rare == ("CDE",)


def test_a_start_word_need_not_be_in_the_list():
    assert solve("a-b-c-d-e", WordList(["cde"]), start="abc").solution == ("ABC", "CDE")


@pytest.mark.parametrize(
    ("words", "constraints", "reason"),
    [
        ([], {}, "no word can be played"),
        (["abc", "cdc"], {}, "no playable word has E"),
        (["aba"], {}, "no playable word has C, D or E"),
        (["abc", "ded"], {}, "no single chain covers them all"),
        (["abc", "cde"], {"start": ["cde"]}, "no playable word starts with E"),
        (["abc", "cde", "ded"], {"include": ["ded"]}, "includes DED"),
    ],
)
def test_an_unsolvable_board_says_why(words, constraints, reason):
    assert reason in solve("a-b-c-d-e", WordList(words), **constraints).reason


@pytest.mark.parametrize(
    ("constraints", "error", "message"),
    [
        ({"start": ["fox", "elf"]}, IllegalWordError, "must start with X"),
        ({"start": ["foxglove", "equity", "yoyo"]}, IllegalWordError, "completes the board"),
        ({"start": ["fig"]}, IllegalWordError, "F and I are on the same side"),
        ({"include": ["zoo"]}, IllegalWordError, "Z is not on the board"),
        ({"include": ["fox"], "exclude": ["Fox"]}, InputError, "both asked for and excluded"),
        ({"include": "fox elf fog evolve glove equity exile"}, InputError, "at most 6"),
        ({"exclude": ["f0x"]}, InputError, "not a word"),
        ({"minimize": "time"}, InputError, "'words' or 'letters'"),
        ({"timeout": float("nan")}, InputError, "seconds"),
    ],
)
def test_bad_constraints_raise_a_specific_error(constraints, error, message):
    with pytest.raises(error, match=message):
        solve("vyq-fig-ote-xlu", **constraints)
