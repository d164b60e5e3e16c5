"""Setting up obeys the time limit. Each limit here is zero, so no test depends on a clock."""

import string

import pytest

import wordlace
from wordlace import NoBoardError, OutOfTimeError
from wordlace.boxed import comparing, problem
from wordlace.boxed.search import pacing, runner
from wordlace.game import making
from wordlace.timing import deadline_after

ALPHABET = "-".join(string.ascii_uppercase)
TWENTY = "-".join("ABCDEFGHIKLMNOPRSTUY")


@pytest.fixture
def no_grace(monkeypatch):
    monkeypatch.setattr(problem, "_MIN_GRAPH_SECONDS", 0)
    monkeypatch.setattr(comparing, "_MIN_REDUCING_SECONDS", 0)
    monkeypatch.setattr(making, "_MIN_INDEXING_SECONDS", 0)


@pytest.mark.parametrize("options", [{}, {"minimize": "letters"}, {"method": "astar"}])
def test_solving_stops_while_finding_the_playable_words(options, no_grace):
    result = wordlace.solve(ALPHABET, timeout=0, **options)
    assert (result.status, result.solution, result.playable) == ("timeout", None, 0)
    assert not result.optimal


def test_so_do_counting_listing_comparing_and_hints(no_grace):
    counted = wordlace.count_solutions(TWENTY, timeout=0)
    assert (counted.status, counted.counts, counted.playable) == ("timeout", {}, 0)
    names = wordlace.compare("vyq-fig-ote-xlu", methods=["auto"]).reductions
    compared = wordlace.compare(ALPHABET, methods=["bfs"], timeout=0)
    assert compared.reductions == dict.fromkeys(names, 0)
    with pytest.raises(OutOfTimeError, match="after 0 s"):
        list(wordlace.list_solutions(ALPHABET, max_words=3, timeout=0))
    with pytest.raises(OutOfTimeError, match="fewest words"):
        wordlace.hint(wordlace.Game.start(ALPHABET), timeout=0)


def test_a_small_board_is_set_up_whatever_the_limit(no_grace):
    assert wordlace.solve("mrf-sna-opu-gci", timeout=0).playable > 1000


def test_subgraphs_stop_at_the_deadline():
    graph = problem.build_problem(ALPHABET, None).graph()
    with pytest.raises(OutOfTimeError):
        graph.at_least(0, deadline_after(0))
    with pytest.raises(OutOfTimeError):
        graph.grouped(deadline_after(0))


def test_making_stops_while_indexing_and_keeps_no_partial_index(no_grace, monkeypatch):
    words = wordlace.WordList(wordlace.load_words().at_least(70))
    with monkeypatch.context() as patch:
        patch.setattr(making.BoardSpec, "_next_board", None)  # It must not get this far.
        with pytest.raises(NoBoardError, match="could not index the word list in 0 s"):
            wordlace.make(words=words, timeout=0)
    again = wordlace.WordList(words)
    assert wordlace.make(words=words, seed=1) == wordlace.make(words=again, seed=1)


def test_every_reduction_looks_at_the_clock_throughout():
    given = problem.build_problem("aeiou-rstnl-mdpcg", None)
    checks = []
    space = runner.build_space(given, pacing.words_of(given.graph()), lambda: checks.append(1))
    assert sorted(move.word for move in space.moves) == given.graph().words()
    checks.clear()
    for _, smaller in runner.apply_reductions(space):
        assert len(checks) >= len(smaller.moves) // pacing.ITEMS_PER_TIME_CHECK > 0
        checks.clear()
