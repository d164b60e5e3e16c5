"""Fetches a day's puzzle from The New York Times. Nothing else in wordlace uses the network.

The URL is unofficial. The PyPI package nytimes-games documents it and the first available date.
"""

import contextlib
import datetime
import http.client
import os
import queue
import threading
import urllib.error
import urllib.request
import zoneinfo

from wordlace import __version__
from wordlace.boxed.puzzle import Puzzle
from wordlace.boxed.puzzle_files import parse_puzzles
from wordlace.errors import FetchError, InputError, StorageError, quoted
from wordlace.files.folders import cache_folder
from wordlace.files.text import decode, read_text
from wordlace.files.writing import make_folder, write_atomically
from wordlace.timing import check_timeout

FIRST_DAY = datetime.date(2018, 12, 17)

_BASE_URL = "https://www.nytimes.com/svc/letter-boxed/v1"
# A puzzle's "expiration" is at 3 a.m. in New York.
_ROLLOVER_TIME = datetime.timedelta(hours=3)
# A puzzle takes about 10 kB.
_MAX_BYTES = 2 * 2**20
# Sockets and locks reject an infinite time limit.
_MAX_TIMEOUT = 86_400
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
    data = _download(date, min(check_timeout(timeout), _MAX_TIMEOUT))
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
    # A socket's timeout covers neither the DNS lookup nor a slow response, so use a thread.
    responses: queue.SimpleQueue[bytes | Exception] = queue.SimpleQueue()
    threading.Thread(target=lambda: responses.put(_get(url, timeout)), daemon=True).start()
    try:
        response = responses.get(timeout=timeout)
    except queue.Empty:
        response = TimeoutError()
    if isinstance(response, Exception):
        raise FetchError(f"{_describe_error(response, date, timeout)} {_ADVICE}") from response
    return response


def _get(url: str, timeout: float) -> bytes | Exception:
    try:
        request = urllib.request.Request(url, headers={"User-Agent": f"wordlace/{__version__}"})
        with urllib.request.urlopen(request, timeout=timeout) as response:
            return bytes(response.read(_MAX_BYTES))
    except urllib.error.HTTPError as error:
        error.close()
        return error
    except (OSError, ValueError, http.client.HTTPException) as error:
        return error


def _describe_error(error: Exception, date: datetime.date, timeout: float) -> str:
    if isinstance(error, urllib.error.HTTPError):
        if error.code == http.HTTPStatus.NOT_FOUND:
            return f"the Times has no puzzle for {date}."
        return f"the Times did not give out the puzzle of {date} (HTTP {error.code})."
    cause = getattr(error, "reason", error)
    if isinstance(cause, TimeoutError):
        return f"the Times did not answer within {timeout:g} s."
    return f"cannot reach the Times ({getattr(cause, 'strerror', None) or cause}). Are you offline?"
