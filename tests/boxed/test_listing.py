from itertools import islice, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import oracle
from cases import board_and_words, cases
from wordlace import InputError, OutOfTimeError, WordList, count_solutions, list_solutions
from wordlace.boxed import listing

small = cases(max_size=6, max_words=25)


def ranked(case, bridges):
    return sorted(oracle.solutions(case, 4, bridges), key=oracle.by_words(case))


@given(case=small, bridges=st.booleans())
def test_every_solution_is_listed_best_first(case, bridges):
    assert list(list_solutions(*board_and_words(case), max_words=4, bridges=bridges)) == ranked(
        case, bridges
    )


@given(case=small, bridges=st.booleans())
def test_solutions_past_the_ranking_limit_are_streamed_by_length(case, bridges, monkeypatch):
    monkeypatch.setattr(listing, "MAX_RANKED", 2)
    found = list(list_solutions(*board_and_words(case), max_words=4, bridges=bridges))
    assert sorted(found) == sorted(ranked(case, bridges))
    assert found == sorted(found, key=len)


@pytest.mark.parametrize("max_ranked", [8, 1000])
@given(case=small, bridges=st.booleans(), limit=st.integers(0, 8))
def test_a_limit_gives_the_best_however_many_there_are(
    case, bridges, limit, max_ranked, monkeypatch
):
    monkeypatch.setattr(listing, "MAX_RANKED", max_ranked)
    found = list_solutions(*board_and_words(case), max_words=4, bridges=bridges, limit=limit)
    assert list(found) == ranked(case, bridges)[:limit]


@pytest.mark.parametrize("max_ranked", [8, 1000])
@given(case=small, bridges=st.booleans())
def test_padded_chains_can_be_left_out(case, bridges, max_ranked, monkeypatch):
    monkeypatch.setattr(listing, "MAX_RANKED", max_ranked)
    every = set(oracle.solutions(case, 4, True))
    unpadded = [
        chain
        for chain in ranked(case, bridges)
        if not any(chain[:at] + chain[at + 1 :] in every for at in range(len(chain)))
    ]
    found = list_solutions(
        *board_and_words(case), max_words=4, bridges=bridges, padding=False, limit=8
    )
    assert list(found) == unpadded[:8]


@given(case=small, bridges=st.booleans())
def test_groups_expand_to_the_plain_list(case, bridges):
    groups = list_solutions(*board_and_words(case), max_words=4, bridges=bridges).grouped()
    chains = [chain for line in groups for chain in product(*line)]
    assert sorted(chains) == sorted(ranked(case, bridges))


@given(case=small, data=st.data())
def test_constraints_filter_the_list(case, data):
    everything = ranked(case, bridges=True)
    if everything:
        model = data.draw(st.sampled_from(everything))
        start, word = model[: data.draw(st.integers(0, 2))], data.draw(st.sampled_from(model))
        found = list_solutions(
            *board_and_words(case), max_words=4, bridges=True, start=start, include=[word]
        )
        assert list(found) == [c for c in everything if c[: len(start)] == start and word in c]


def test_a_group_starts_with_its_most_familiar_word():
    words = WordList({"fares": 60, "fears": 80, "sit": 50})
    assert list(list_solutions("f-a-r-e-s-i-t", words).grouped()) == [
        (("FEARS", "FARES"), ("SIT",))
    ]


def test_a_word_and_its_longer_form_are_both_listed():
    found = set(list_solutions("mna-leu-xdw-pig", max_words=3))
    assert {("EXUDING", "GAWP", "PALM"), ("EXUDING", "GAWP", "PALMING")} <= found


def test_a_long_list_has_as_many_chains_as_are_counted():
    board = "mrf-sna-opu-gci"
    found = list(list_solutions(board, max_words=3))
    assert len(found) == len(set(found)) == count_solutions(board, max_words=3).total
    assert len(found) > listing.MAX_RANKED
    assert len(list(list_solutions(board, max_words=3, limit=120_000))) == 120_000


def test_the_view_is_lazy_and_can_be_iterated_again():
    trillions = list_solutions("aoc-tgb-ein-mrl", max_words=8)
    assert list(islice(trillions, 3)) == list(islice(trillions, 3))


def test_a_view_is_true_if_it_has_a_solution():
    assert list_solutions("vyq-fig-ote-xlu")
    assert not list_solutions("vyq-fig-ote-xlu", max_words=1)


def test_out_of_time_while_ranking_gives_what_was_found():
    found = []
    with pytest.raises(OutOfTimeError):
        found.extend(list_solutions("aoc-tgb-ein-mrl", max_words=3, timeout=0))
    assert len(found[-1]) == 3


def test_out_of_time_is_an_error_and_not_a_short_list():
    with pytest.raises(OutOfTimeError):
        list(list_solutions("aoc-tgb-ein-mrl", max_words=8, timeout=0.05))


@pytest.mark.parametrize(
    "arguments", [{"max_words": 0}, {"max_words": 65}, {"limit": -1}, {"timeout": -1}]
)
def test_bad_arguments_are_refused_at_once(arguments):
    with pytest.raises(InputError):
        list_solutions("aoc-tgb-ein-mrl", **arguments)
