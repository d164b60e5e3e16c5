import datetime
import socket
import time

import pytest

from wordlace import FetchError, InputError, fetch_puzzle
from wordlace.boxed.times import puzzle_day


def test_a_day_is_fetched_once(times):
    puzzle = fetch_puzzle("2024-03-09")
    assert puzzle.reference == ("FOXGLOVE", "EQUITY")
    assert fetch_puzzle(datetime.date(2024, 3, 9)) == fetch_puzzle("2024/3/9") == puzzle
    assert times.requests == ["/2024-03-09.json"]


def test_today_and_yesterday(times):
    assert fetch_puzzle("Today").date - fetch_puzzle("yesterday").date == datetime.timedelta(1)


@pytest.mark.parametrize(
    ("moment", "date"),
    [("08-01T06:59", "07-31"), ("08-01T07:00", "08-01"), ("01-02T07:59", "01-01")],
)
def test_the_day_rolls_over_at_three_in_new_york(moment, date):
    assert str(puzzle_day(datetime.datetime.fromisoformat(f"2025-{moment}Z"))) == f"2025-{date}"


def test_a_damaged_cache_is_fetched_again(times, home):
    puzzle = fetch_puzzle("2024-03-09")
    (home / "cache" / "times" / "2024-03-09.json").write_text('{"sides": ["AB"')
    assert fetch_puzzle("2024-03-09") == puzzle


def test_an_unwritable_cache_does_not_prevent_fetching(times, home):
    (home / "cache" / "times").write_text("a file where the folder should be")
    assert fetch_puzzle("2024-03-09").par == 4


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((404, b""), "no puzzle for 2024-03-09"),
        ((403, b""), "HTTP 403"),
        ((200, b"<html>Subscribe</html>"), "something other than the puzzle"),
        ((200, {"sides": ["AB", "CD"], "dictionary": ["ACB"], "printDate": "2020-01-01"}), "other"),
    ],
)
def test_a_bad_response_is_explained_and_not_cached(answer, message, times, home):
    times.answer = lambda request: answer
    with pytest.raises(FetchError, match=f"{message}.*Type the board instead"):
        fetch_puzzle("2024-03-09")
    assert not list(home.glob("cache/times/*"))


def test_a_slow_response_times_out(times):
    def trickle(request):
        for byte in b"HTTP/1.0 200 OK\r\n":
            request.wfile.write(bytes([byte]))
            time.sleep(0.05)
        return 200, b""

    times.answer = trickle
    with pytest.raises(FetchError, match=r"did not answer within 0\.2 s"):
        fetch_puzzle("2024-03-09", timeout=0.2)


def test_offline(monkeypatch):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        monkeypatch.setenv(
            "WORDLACE_TIMES_URL", f"http://127.0.0.1:{not_listening.getsockname()[1]}"
        )
        with pytest.raises(FetchError, match="Are you offline"):
            fetch_puzzle("today")


@pytest.mark.parametrize("day", ["2024-02-30", "01/02/2024", "2001-01-01"])
def test_a_bad_date_is_refused_without_a_request(day, times):
    with pytest.raises(InputError):
        fetch_puzzle(day)
    assert not times.requests
