import datetime
import gzip
import hashlib
import statistics
from itertools import pairwise
from pathlib import Path

import pytest

import build_dailies
import oracle
import wordlace
from wordlace.game.word_pool import has_double

NEW_YEAR = datetime.date(2027, 1, 1)  # A Friday.
CYCLE = 3654


def dailies(days, doubles):
    return [wordlace.daily(NEW_YEAR + datetime.timedelta(n), doubles=doubles) for n in range(days)]


@pytest.fixture(scope="module")
def schedule():
    return dailies(CYCLE, False) + dailies(CYCLE, True)


def test_the_boards_before_2027_never_change():
    lines = Path(__file__).with_name("early_dailies.txt").read_text().splitlines()[1:]
    assert len(lines) == 100
    wordlace.ban_words(*(line.split()[-1] for line in lines))
    for date, rules, board, *reference in map(str.split, lines):
        day, doubles = datetime.date.fromisoformat(date), rules == "doubles"
        puzzle = wordlace.daily(day, doubles=doubles)
        assert (str(puzzle.board), list(puzzle.reference)) == (board, reference)
        assert (puzzle.date, puzzle.board.doubles) == (day, doubles)


def test_the_default_date_is_today():
    assert wordlace.daily().date == datetime.date.today()


def test_the_boards_from_2027_never_change(schedule):
    text = "\n".join(f"{each.date} {each.board} {' '.join(each.reference)}" for each in schedule)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "21ec12095c24e6d3"


def test_every_date_has_a_board(schedule):
    again = wordlace.daily(NEW_YEAR + datetime.timedelta(CYCLE))
    assert (again.code, again.date) == (schedule[0].code, datetime.date(2037, 1, 2))
    assert again.date.weekday() == NEW_YEAR.weekday()
    assert wordlace.daily(datetime.datetime.max).date == datetime.date.max


def test_each_reference_solves_its_board_and_needs_both_words(schedule):
    for puzzle in schedule:
        board, reference = puzzle.board, puzzle.reference
        case = oracle.Case(board.sides, dict.fromkeys(reference), board.doubles)
        assert oracle.is_solution(reference, case)
        assert [len(set(word)) <= 10 for word in reference] == [True, True]
        assert any(map(has_double, reference)) == board.doubles


def test_nothing_recurs_within_ten_years_and_no_word_within_half_a_year(schedule):
    assert len({frozenset(each.reference) for each in schedule}) == 2 * CYCLE
    assert len({frozenset(map(frozenset, each.board.sides)) for each in schedule}) == 2 * CYCLE
    days = {}
    for puzzle in schedule:
        for word in puzzle.reference:
            days.setdefault(word, []).append(puzzle.date.toordinal())
    cycles = (sorted([*used, min(used) + CYCLE]) for used in days.values())
    assert min(b - a for used in cycles for a, b in pairwise(used)) >= 183


@pytest.mark.parametrize("doubles", [False, True])
def test_the_boards_are_tight_and_rise_from_monday_to_saturday(doubles):
    words = wordlace.load_words()
    week = [[] for _ in range(7)]
    for row, puzzle in zip(wordlace.survey(days := dailies(35, doubles), words), days, strict=True):
        assert row.one_word == 0
        week[puzzle.date.weekday()].append(row)
    assert 8 <= statistics.median(row.two_words for rows in week for row in rows) <= 40
    medians = [statistics.median(row.two_words for row in rows) for rows in week[:6]]
    assert all(a > b for a, b in pairwise(medians))
    levels = [statistics.mode(row.difficulty for row in rows) for rows in week]
    assert levels == ["easy", *["medium"] * 4, "hard", "medium"]


@pytest.mark.slow
def test_the_tool_meets_its_targets_and_overwrites_nothing(tmp_path, capsys):
    path = tmp_path / "dailies.txt.gz"
    build_dailies.main([str(path), "--first-day", "2040-01-02", "--weeks", "1"])  # A Monday.
    lines = gzip.decompress(path.read_bytes()).decode().splitlines()
    for line, target in zip(lines, build_dailies.WEEK, strict=True):
        for sides, doubles in zip(line.split()[::3], (False, True), strict=True):
            board = wordlace.Board(tuple(sides.split("-")), doubles)
            counts = wordlace.count_solutions(board, max_words=2).counts
            assert counts[1] == 0
            assert target.fewest <= counts[2] <= target.most
            assert target.least_effort <= wordlace.assess(board).effort <= target.most_effort
    with pytest.raises(SystemExit):
        build_dailies.main([str(path)])
    assert "must be a new file" in capsys.readouterr().err
