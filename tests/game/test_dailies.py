import datetime
from pathlib import Path

import wordlace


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
