"""Recognizes a daily board from its letters, since neither its sides nor its code say its date."""

import datetime
import functools

from wordlace.boxed.board import Board
from wordlace.game.daily_schedule import FIRST_DAY, schedule_length, scheduled_daily
from wordlace.game.early_dailies import early_daily

# A board before the schedule can only be found by making it, which takes a tenth of a second.
_EARLY_OFFSETS = (0, -1, 1)

_Key = tuple[frozenset[frozenset[str]], bool, int]


def date_of_daily(board: Board, today: datetime.date) -> datetime.date | None:
    """The day on which `board` is the daily board, in any order of its sides, or None.

    The schedule repeats, so this is the day nearest to `today`. A board from before the schedule is
    recognized only within a day of its date.
    """
    key, period = _key(board), schedule_length()
    if (index := _schedule_index().get(key)) is not None:
        first = FIRST_DAY.toordinal() + index
        repeats = max(0, round((today.toordinal() - first) / period))
        return datetime.date.fromordinal(first + repeats * period)
    if list(map(len, board.sides)) != [3] * 4:
        return None
    days = (today + datetime.timedelta(offset) for offset in _EARLY_OFFSETS)
    return next((d for d in days if d < FIRST_DAY and _early_key(d, board.doubles) == key), None)


def _key(board: Board) -> _Key:
    return frozenset(map(frozenset, board.sides)), board.doubles, board.min_length


@functools.cache
def _schedule_index() -> dict[_Key, int]:
    return {
        _key(scheduled_daily(FIRST_DAY + datetime.timedelta(index), doubles).board): index
        for index in range(schedule_length())
        for doubles in (False, True)
    }


@functools.lru_cache(32)
def _early_key(day: datetime.date, doubles: bool) -> _Key:
    return _key(early_daily(day, doubles).board)
