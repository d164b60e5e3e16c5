"""The daily boards from 2027, read from a schedule that tools/build_dailies.py wrote.

The schedule is data, so that no change to the word list or to the code can change a date's board.
It has a line for each day: the classic board and its two words, then the same with doubles.
"""

import datetime
import functools
import os

from wordlace.boxed.board import Board
from wordlace.boxed.puzzle import Puzzle
from wordlace.files.text import read_text

FIRST_DAY = datetime.date(2027, 1, 1)
SCHEDULE_FILE = os.path.join(os.path.dirname(__file__), "data", "dailies-2027.txt.gz")


def scheduled_daily(day: datetime.date, doubles: bool) -> Puzzle:
    """The puzzle of a day from `FIRST_DAY` on. After whole weeks the schedule starts again."""
    lines = _schedule()
    fields = lines[(day - FIRST_DAY).days % len(lines)].split()
    sides, *reference = fields[3:] if doubles else fields[:3]
    return Puzzle(Board(tuple(sides.split("-")), doubles), reference=tuple(reference), date=day)


def schedule_length() -> int:
    """The number of days after which the schedule starts again."""
    return len(_schedule())


@functools.cache
def _schedule() -> list[str]:
    return read_text(SCHEDULE_FILE, encoding="utf-8").splitlines()
