import random
from collections import Counter
from itertools import islice, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fill_oracle as oracle
import wordlace
from fill_cases import DAILY, expected, letters_of, problem_and_words, puzzles
from wordlace import InputError, OutOfTimeError, WordList, crossword
from wordlace.crossword import Problem, count_fills, fill, list_fills, suggest
from wordlace.crossword.engines.native import subproblems
from wordlace.crossword.engines.native.model import Model
from wordlace.crossword.engines.native.portfolio import find_fill
from wordlace.crossword.engines.task import Task

fewer = settings(max_examples=settings().max_examples // 2)


@given(puzzles(), st.integers())
def test_every_fill_is_listed_once(puzzle, seed):
    found = [
        frozenset(letters_of(each, puzzle[0]).items())
        for each in list_fills(*problem_and_words(puzzle), seed=seed)
    ]
    assert Counter(found) == Counter(expected(puzzle))


@pytest.mark.parametrize(("threads", "parts", "memory"), [(1, 1, 2**30), (3, 5, 2**30), (1, 3, 0)])
@given(puzzle=puzzles())
def test_counts_agree_with_brute_force(puzzle, threads, parts, memory, monkeypatch):
    monkeypatch.setattr(subproblems, "_SUBPROBLEMS_PER_THREAD", parts)
    monkeypatch.setattr(subproblems, "_TRIE_BYTES", memory)
    monkeypatch.setattr(subproblems, "_FAILURES_BEFORE_COUNTING", 0)
    result = count_fills(*problem_and_words(puzzle), threads=threads)
    assert (result.status, result.count) == ("complete", len(expected(puzzle)))


def test_two_searches_agree_on_a_real_list_even_when_patterns_are_forgotten(monkeypatch):
    grid, words = "h...\n....\n....\n....", wordlace.load_words().at_least(65)
    listed = sum(1 for _ in list_fills(grid, words))
    assert count_fills(grid, words, threads=2).count == listed > 1000
    monkeypatch.setattr(subproblems, "_TRIE_BYTES", 0)
    assert count_fills(grid, words, threads=1).count == listed


@given(puzzles(), st.integers(1, 2))
def test_a_fill_is_legal_and_a_conflict_is_real(puzzle, threads):
    problem, words = problem_and_words(puzzle)
    result, fills = fill(problem, words, threads=threads), expected(puzzle)
    assert result.status == ("filled" if fills else "unfillable")
    if fills:
        assert frozenset(letters_of(result.fill, puzzle[0]).items()) in fills
    else:
        task = Task.of(problem, words)
        assert find_fill(Model(task, result.conflict), 10).is_unfillable
        for slot in result.conflict:
            assert find_fill(Model(task, set(result.conflict) - {slot}), 10).letters is not None


@given(puzzles(), st.integers())
def test_assumptions_leave_the_model_as_it_was(puzzle, seed):
    model = Model(Task.of(*problem_and_words(puzzle)))
    before = find_fill(model, 10, seed=seed)
    for slot in model.slots[:1]:
        for word in model.candidates(slot):
            if letters := find_fill(model.assuming_entry(slot, word), 10).letters:
                cells = model.task.slots[slot]
                assert all(letters.get(at, own) == own for at, own in zip(cells, word, strict=True))
    assert find_fill(model, 10, seed=seed) == before


@fewer
@given(puzzles())
def test_improving_lowers_the_lowest_score_only_to_part_relatives(puzzle):
    problem, words = problem_and_words(puzzle)
    first, better = (fill(problem, words, fast=True, improve=more).fill for more in (0, 0.005))
    if first and first.scores:
        assert frozenset(letters_of(better, puzzle[0]).items()) in expected(puzzle)
        assert len(better.related) <= len(first.related)
        assert better.lowest_score >= first.lowest_score or first.related


@fewer
@given(puzzles())
def test_every_verdict_and_forced_letter_is_true(puzzle):
    problem, words = problem_and_words(puzzle)
    for slot in [
        name
        for name, cells in problem.slots.items()
        if min(cells) >= 0 and not problem.is_placed(name)
    ][:2]:
        used = {each.entries[slot] for each in list_fills(problem, words)}
        found = suggest(problem, slot, words, limit=500, timeout=None)
        assert {word for word, _, verdict in found.candidates if verdict == "fills"} == used
        assert all(verdict != "undecided" for *_, verdict in found.candidates)
        for at, letter in enumerate(found.forced if used else ""):
            assert (letter != ".") == (len({word[at] for word in used}) == 1)


@fewer
@given(puzzles(), st.integers())
def test_preferring_words_keeps_a_fill_legal(puzzle, seed):
    wanted = random.Random(seed).choices(sorted(puzzle[1]), k=3)
    if found := fill(*problem_and_words(puzzle), prefer=wanted).fill:
        assert frozenset(letters_of(found, puzzle[0]).items()) in expected(puzzle)


@given(st.integers(0, 2**32), st.integers(1, 2))
def test_a_json_problem_may_cross_any_positions(seed, threads):
    rng = random.Random(seed)
    words = sorted({"".join(rng.choices("AB", k=3)) for _ in range(6)})
    pairs = [[(rng.randrange(3), rng.randrange(3)) for _ in range(2)] for _ in range(3)]
    crossings = [f"W{a}[{i}] = W{b}[{j}]" for (a, i), (b, j) in pairs]
    problem = Problem.from_json({"slots": [3, 3, 3], "crossings": crossings})
    fills = [
        each
        for each in product(words, repeat=3)
        if len(set(each)) == 3 and all(each[a][i] == each[b][j] for (a, i), (b, j) in pairs)
    ]
    assert (
        sorted(tuple(each.entries.values()) for each in list_fills(problem, WordList(words)))
        == fills
    )
    assert count_fills(problem, WordList(words), threads=threads).count == len(fills)


def test_a_daily_grid_with_the_bundled_list():
    words = crossword.load_words()
    first, again, other = (fill(DAILY, words, seed=seed, fast=True).fill for seed in (1, 1, 2))
    better = fill(DAILY, words, seed=1, improve=0.1, threads=2).fill
    assert first == again != other
    assert min(better.scores.values()) > min(first.scores.values())
    assert min(better.mean_score, first.mean_score) > 50
    assert all(oracle.obeys(DAILY, letters_of(each, DAILY), words) for each in (first, better))


def test_a_grid_of_50_by_50():
    text = "\n".join(
        "".join("#" if (c + 2 * r) % 5 == 0 else "." for c in range(50)) for r in range(50)
    )
    words = crossword.load_words()
    assert oracle.obeys(text, letters_of(fill(text, words, fast=True).fill, text), words)


def test_placed_entries_rebuses_and_bans():
    words = WordList(["cat", "car", "hello", "hearten", "heartat"])
    assert fill("c....", words).reason == "no word fits 1A (C....)"
    assert fill(Problem.of("ca.").with_rules(exclude=["car"]), words).fill.entries == {"1A": "CAT"}
    assert fill("cat#ca.#xyz", words).fill.entries == {"1A": "CAT", "2A": "CAR", "3A": "XYZ"}
    assert [each.word for each in suggest("cat#ca.", "2 across", words).candidates] == ["CAR"]
    assert fill("{heart}e.\n.##\n.##", words).fill.entries == {"1A": "HEARTEN", "1D": "HEARTAT"}
    assert fill("...", words, prefer=["toolong", "zzz"]).fill.entries == {"1A": "ZZZ"}


def test_a_preferred_word_may_complete_a_crossing():
    words = WordList({"cat": 50, "car": 90, "rob": 90, "tea": 10})
    assert fill("ca.\n##.\n##.", words, prefer=["tea"]).fill.entries == {"1A": "CAT", "2D": "TEA"}


def test_accents_in_a_grid_follow_the_list():
    for keep, entry in ((True, "ÉTÉ"), (False, "ETE")):
        words = WordList(["été"], keep_accents=keep)
        assert [each.word for each in suggest("é..", "1A", words).candidates] == [entry]


def test_filling_only_some_slots_keeps_their_crossings_viable():
    words = WordList({"cat": 90, "dog": 10, "dud": 10, "gap": 10})
    found = fill(Problem.of("...\n.#.\n.#.", only=["1A"]), words).fill
    assert found.entries["1A"] in ("DOG", "DUD")
    assert not found.grid[1, 0].letters


def test_out_of_time_is_not_unfillable():
    grid, words = "\n".join(["." * 9] * 9), crossword.load_words()
    assert fill(grid, words, timeout=0.05).status == "timeout"
    reports = []
    assert count_fills(grid, words, timeout=0.5, progress=reports.append).status == "timeout"
    assert all(0 <= progress.share < 1 and progress.count == 0 for progress in reports)
    assert suggest(grid, "1A", words, timeout=0).candidates[0].verdict == "undecided"
    with pytest.raises(OutOfTimeError):
        next(list_fills(grid, words, timeout=0.05))
    assert len(list(islice(list_fills(DAILY, words), 3))) == 3


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ([], "looks like"),
        ({"slots": []}, "needs from 1"),
        ({"slots": [3], "crosings": []}, "no 'crosings'"),
        ({"slots": [3.5]}, "needs a length"),
        ({"slots": [3, 3], "crossings": ["W0[3] = W1[0]"]}, "counted from 0"),
        ({"slots": [3, 3], "crossings": ["W0 and W1"]}, "not a crossing"),
        ({"slots": ["a..", "b.."], "crossings": ["W0[0] = W1[0]"]}, "is B, but crosses"),
    ],
)
def test_a_bad_problem_is_explained(value, message):
    with pytest.raises(InputError, match=message):
        Problem.from_json(value)


def test_too_many_letters_are_refused():
    with pytest.raises(InputError, match="more than 64 different letters"):
        fill("..", WordList(chr(0x4E00 + at) * 2 for at in range(65)))


@pytest.mark.parametrize("length", [8, 17, 20, 63])
def test_a_slot_that_empties_all_its_cells_at_once(length):
    crossings = [f"W0[{at}] = W1[{at}]" for at in range(length)]
    problem = Problem.from_json({"slots": [length, length + 1], "crossings": crossings})
    longer = [first + rest * (length - 1) + "z" for first, rest in ("ab", "ba", "cc")]
    assert count_fills(problem, WordList([*(each * length for each in "abc"), *longer])).count == 1
