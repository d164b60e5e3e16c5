"""Fetches a day's puzzle from The New York Times.

The URL is unofficial. The PyPI package nytimes-games documents it and the first available date.
"""

import contextlib
import datetime
import http
import os
import zoneinfo

from wordlace.boxed.puzzle import Puzzle
from wordlace.boxed.puzzle_files import parse_puzzles
from wordlace.errors import FetchError, InputError, StorageError, quoted
from wordlace.files.downloading import RefusedError, download
from wordlace.files.folders import cache_folder
from wordlace.files.text import decode, read_text
from wordlace.files.writing import make_folder, write_atomically
from wordlace.timing import check_cancelled, check_timeout

FIRST_DAY = datetime.date(2018, 12, 17)

_BASE_URL = "https://www.nytimes.com/svc/letter-boxed/v1"
# A puzzle's "expiration" is at 3 a.m. in New York.
_ROLLOVER_TIME = datetime.timedelta(hours=3)
# A puzzle takes about 10 kB.
_MAX_BYTES = 2 * 2**20
_ADVICE = "Type the board instead, or save the game's page and give that file."


def fetch_puzzle(day: datetime.date | str = "today", *, timeout: float = 10.0) -> Puzzle:
    """Return the Times' puzzle for `day`: "today", "yesterday" or a date. Downloads are cached.

    Raises InputError for a bad date, and FetchError if the download fails or exceeds `timeout`.
    """
    date = _parse_day(day)
    folder = os.path.join(cache_folder(), "times")
    path = os.path.join(folder, f"{date}.json")
    with contextlib.suppress(InputError):
        cached = parse_puzzles(read_text(path, encoding="utf-8"), path)[0]
        if _is_complete(cached, date):
            return cached
    data = _download(date, check_timeout(timeout))
    try:
        puzzle = parse_puzzles(decode(data, "the answer", encoding="utf-8"), "the answer")[0]
    except InputError:
        puzzle = None
    if puzzle is None or not _is_complete(puzzle, date):
        raise FetchError(f"the Times sent something other than the puzzle of {date}. {_ADVICE}")
    with contextlib.suppress(StorageError):
        make_folder(folder)
        write_atomically(path, data)
    return puzzle


def puzzle_day(now: datetime.datetime) -> datetime.date:
    """Return the date of the puzzle that the game shows at the time `now`."""
    try:
        new_york: datetime.tzinfo = zoneinfo.ZoneInfo("America/New_York")
    except zoneinfo.ZoneInfoNotFoundError:  # No time zone data: this is an hour late in summer.
        new_york = datetime.timezone(datetime.timedelta(hours=-5))
    return (now.astimezone(new_york) - _ROLLOVER_TIME).date()


def _parse_day(day: datetime.date | str) -> datetime.date:
    if isinstance(day, datetime.date):
        date = datetime.date(day.year, day.month, day.day)
    elif (name := day.strip().lower()) in ("today", "yesterday"):
        today = puzzle_day(datetime.datetime.now(datetime.UTC))
        date = today - datetime.timedelta(days=name == "yesterday")
    else:
        try:
            date = datetime.datetime.strptime(name.replace("/", "-"), "%Y-%m-%d").date()
        except ValueError:
            raise InputError(
                f"{quoted(day)} is not a date. Give the year, month and day, as 2025-07-31."
            ) from None
    if date < FIRST_DAY:
        raise InputError(f"the Times has no puzzle for {date}: its first is dated {FIRST_DAY}.")
    return date


def _is_complete(puzzle: Puzzle, date: datetime.date) -> bool:
    return bool(puzzle.accepted) and puzzle.date in (date, None)


def _download(date: datetime.date, timeout: float) -> bytes:
    url = f"{(os.environ.get('WORDLACE_TIMES_URL') or _BASE_URL).rstrip('/')}/{date}.json"
    try:
        return download(
            url,
            "the Times",
            max_bytes=_MAX_BYTES,
            timeout=timeout,
            report=lambda *_: check_cancelled(),
        )
    except FetchError as error:
        raise FetchError(f"{_describe_error(error, date)} {_ADVICE}") from error


def _describe_error(error: FetchError, date: datetime.date) -> str:
    if not isinstance(error, RefusedError):
        return str(error)
    if error.status == http.HTTPStatus.NOT_FOUND:
        return f"the Times has no puzzle for {date}."
    return f"the Times did not give out the puzzle of {date} (HTTP {error.status})."
