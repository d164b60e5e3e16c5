"""What plain `fill` does after its first fill, and the rule against related entries."""

import json
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fill_oracle as oracle
import wordlace
from fill_cases import DAILY, expected, letters_of, problem_and_words, puzzles
from wordlace import InputError, OutOfTimeError, WordList, _native, crossword
from wordlace.crossword import Problem, count_fills, fill, list_fills, suggest
from wordlace.crossword.engines.native import portfolio, quality, subproblems
from wordlace.crossword.engines.native.model import Model
from wordlace.crossword.engines.task import Task
from wordlace.timing import deadline_after
from wordlace.words import families

fewer = settings(max_examples=settings().max_examples // 2)


@pytest.fixture
def made_up_roots(monkeypatch):
    """Entries with the same first two letters are related, and so is one that ends another."""
    roots = lambda entry: families.Roots([entry[:2]], [entry[-2:]])  # noqa: E731
    monkeypatch.setattr(families, "roots", roots)


def related_count(puzzle, letters):
    """By brute force, the related pairs of which at least one entry was not placed."""
    cells, slots = oracle.parse(puzzle[0])
    entries = [
        ("".join(letters[at] for at in slot), all(cells[at] == letters[at] for at in slot))
        for slot in slots
        if all(at in letters for at in slot)
    ]
    return sum(
        one != other
        and not (placed and also)
        and (one[:2] in (other[:2], other[-2:]) or other[:2] == one[-2:])
        for at, (one, placed) in enumerate(entries)
        for other, also in entries[:at]
    )


@given(puzzle=puzzles(), threads=st.integers(1, 2))
def test_no_related_agrees_with_brute_force(puzzle, threads, made_up_roots, monkeypatch):
    monkeypatch.setattr(subproblems, "_FAILURES_BEFORE_COUNTING", 0)
    monkeypatch.setattr(portfolio, "_SOLO_FAILURES", 0)
    problem, words = problem_and_words(puzzle)
    problem = problem.with_rules(allow_related=False, **puzzle[2])
    fills = [each for each in expected(puzzle) if not related_count(puzzle, dict(each))]
    listed = [frozenset(letters_of(each, puzzle[0]).items()) for each in list_fills(problem, words)]
    assert Counter(listed) == Counter(fills)
    assert count_fills(problem, words, threads=threads).count == len(fills)
    found = fill(problem, words, fast=True).fill
    assert frozenset(letters_of(found, puzzle[0]).items()) in fills if found else not fills


@fewer
@given(puzzle=puzzles())
def test_a_small_fill_has_the_fewest_related_pairs_and_names_them(puzzle, made_up_roots):
    if found := fill(*problem_and_words(puzzle)).fill:
        fewest = min(related_count(puzzle, dict(each)) for each in expected(puzzle))
        assert related_count(puzzle, letters_of(found, puzzle[0])) == len(found.related) == fewest


@fewer
@given(puzzle=puzzles(), seed=st.integers())
def test_a_small_fill_has_the_highest_floor(puzzle, seed, monkeypatch):
    monkeypatch.setattr(families, "roots", lambda entry: families.Roots([entry], []))
    rng = random.Random(seed)
    puzzle = puzzle[0], {word: rng.randrange(101) for word in puzzle[1]}, puzzle[2]
    problem, words = problem_and_words(puzzle)
    if (found := fill(problem, words, seed=seed).fill) and found.scores:
        assert found.lowest_score == max(each.lowest_score for each in list_fills(problem, words))


def test_parting_relatives_is_worth_a_lower_score():
    words = WordList({"see": 90, "sees": 90, "cat": 40})
    assert fill("...#....", words, fast=True).fill.related == [("1A", "2A")]
    assert fill("...#....", words).fill.entries == {"1A": "CAT", "2A": "SEES"}
    assert fill("eats#...", WordList({"ate": 90, "cat": 40})).fill.entries["2A"] == "CAT"
    assert fill("eats#ate#...", words).fill.related == []  # The user placed that pair.


def test_the_floor_falls_only_where_it_must():
    words = WordList({"qat": 10, "cow": 90, "emu": 50, "dog": 80, "yak": 20})
    assert set(fill("q..#...#...", words).fill.entries.values()) == {"QAT", "COW", "DOG"}


def test_a_long_slot_takes_a_phrase_over_a_word_over_an_inflection():
    scores = {"recluses": 80, "umbrella": 70, "icecream": 68}
    assert fill("." * 8, WordList(scores), fast=True).fill.entries["1A"] == "RECLUSES"
    assert fill("." * 8, WordList(scores)).fill.entries["1A"] == "ICECREAM"
    del scores["icecream"]
    assert fill("." * 8, WordList(scores)).fill.scores == {"1A": 70}


def test_a_preferred_word_survives_the_quality_pass():
    words = WordList({"cat": 10, "dog": 90, "cow": 90})
    assert "CAT" in fill("...#...", words, prefer=["cat"], improve=0.01).fill.entries.values()


def test_a_preferred_word_goes_where_it_needs_no_rare_crossing():
    words = WordList({"cat": 90, "dog": 90, "cwms": 10, "door": 90})
    grid = "...#...\n.######\n.######\n.######"
    assert fill(grid, words, prefer=["cat"], fast=True).fill.entries["1D"] == "CWMS"
    assert fill(grid, words, prefer=["cat"]).fill.entries["2A"] == "CAT"
    assert fill("...\n.##\n.##\n.##", words, prefer=["cat"]).fill.entries["1D"] == "CWMS"


def test_a_daily_grid_gets_a_familiar_lively_fill_that_its_seed_decides():
    grid = DAILY.replace("\n...#.......#...\n", "\n...............\n")
    words = crossword.load_words()
    found, again = (fill(grid, words, seed=3).fill for _ in range(2))
    assert found == again
    assert oracle.obeys(grid, letters_of(found, grid), words)
    assert found.lowest_score >= 50 > fill(grid, words, seed=3, fast=True).fill.lowest_score
    assert found.related == []
    assert max(found.entries.values(), key=len) not in wordlace.load_words()  # It is a phrase.


def test_running_out_of_time_while_polishing_keeps_the_fill(monkeypatch):
    polish = quality.polish

    def out_of_time(model, letters, seed, deadline):
        deadline.cancel()
        return polish(model, letters, seed, deadline)

    monkeypatch.setattr(quality, "polish", out_of_time)
    words = crossword.load_words()
    result = fill(DAILY, words)
    assert oracle.obeys(DAILY, letters_of(result.fill, DAILY), words)
    assert result.cut_short


def test_a_thread_that_had_no_time_does_not_undo_the_work_of_another(monkeypatch):
    missed = deadline_after(0)
    hard = Model(Task.of(Problem.of("........\n" * 8), crossword.load_words()))
    with pytest.raises(OutOfTimeError):  # From now on it stops a search at its first step.
        _native.ArcConsistencySearch(hard.domains, 0).advance(portfolio.UNLIMITED, missed)

    def starve_the_first(threads, seconds, work):
        work(0, missed)
        work(1, deadline_after(None))

    monkeypatch.setattr(quality, "run_in_parallel", starve_the_first)
    words = WordList({"see": 90, "sees": 90, "cat": 40})
    found = fill("...#....", words, fast=True, improve=1, threads=2).fill
    assert found.entries == {"1A": "CAT", "2A": "SEES"}


def test_equal_scores_are_suggested_by_the_room_that_they_leave():
    words = WordList({"ab": 50, "as": 50, "ax": 60, "bay": 1, "sad": 1, "sea": 1, "xis": 1})
    found = suggest("a.\n#.\n#.", "1A", words)
    assert [each.word for each in found.candidates] == ["AX", "AS", "AB"]


@pytest.mark.parametrize(
    "ask",
    [
        lambda problem: fill(problem, engine="sql"),
        lambda problem: count_fills(problem, engine="sat"),
        lambda problem: crossword.export(problem, format="dimacs"),
    ],
)
def test_only_the_native_engine_forbids_relatives(ask):
    with pytest.raises(InputError, match="cannot honour --no-related"):
        ask(Problem.of("...").with_rules(allow_related=False))


def test_the_command_names_a_pair_that_it_could_not_avoid(cli, write):
    given = [write("...#....", "grid.txt"), "--words", write("ate\neats\n")]
    result = cli("crossword", "fill", *given)
    assert "1A ATE and 2A EATS" in result.stderr
    assert "--get nexus" not in result.stderr
    assert json.loads(cli("crossword", "fill", *given, "--json").stdout)["related"] == [
        ["1A", "2A"]
    ]
    assert "1A, 2A" in cli("crossword", "fill", *given, "--no-related", status=1).stderr
    assert cli("crossword", "count", *given).stdout == "1\n"
    assert cli("crossword", "count", *given, "--no-related").stdout == "0\n"
    assert "--get nexus" in cli("crossword", "fill", given[0], "--fast").stderr
