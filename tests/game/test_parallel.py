import multiprocessing
import os
import subprocess
import sys
import time
from functools import partial
from itertools import count, cycle, islice

import pytest

from wordlace import WordlaceError
from wordlace.game.parallel import parallel_map


@pytest.fixture(autouse=True)
def workers():
    """Lists the processes that the test started. None may be left at its end."""
    others = set(multiprocessing.active_children())

    def started():
        return set(multiprocessing.active_children()) - others

    yield started
    assert not started()


def run_script(path):
    return subprocess.run([sys.executable, path], capture_output=True, text=True, timeout=120)


def test_an_unbounded_input_is_read_only_a_little_ahead(workers):
    items = count()
    results = parallel_map(str, items, workers=2)
    assert list(islice(results, 2000)) == list(map(str, range(2000)))
    assert len(workers()) == 2
    assert next(items) <= 2000 + 512


def test_a_short_input_starts_no_worker(workers):
    results = parallel_map(abs, iter(range(63)), workers=8)
    assert (next(results), workers()) == (0, set())


def test_a_busy_worker_that_dies_is_reported():
    with pytest.raises(WordlaceError, match="a worker died"):
        list(parallel_map(os._exit, iter([9] * 64), workers=2))


def test_idle_workers_that_die_are_reported(workers):
    results = parallel_map(abs, count(), workers=2)
    assert next(results) == 0
    for worker in workers():
        worker.kill()
    with pytest.raises(WordlaceError, match="a worker died"):
        sum(results)


def test_a_worker_that_dies_while_large_chunks_are_being_sent_is_reported():
    with pytest.raises(WordlaceError, match="a worker died"):
        list(parallel_map(os._exit, cycle([9, bytes(1_000_000)]), workers=2))


def test_results_come_in_order_up_to_an_error():
    results, found = parallel_map(partial(divmod, 7), count(-1000), workers=3), []
    with pytest.raises(ZeroDivisionError):
        found.extend(results)
    assert found == [divmod(7, number) for number in range(-1000, -8)]


def test_closing_the_results_stops_busy_workers():
    results = parallel_map(time.sleep, iter([0] * 32 + [1] * 320), workers=2)
    next(results)
    started = time.monotonic()
    results.close()
    assert time.monotonic() - started < 20  # One chunk takes 32 seconds.


SCRIPT = """
import itertools, wordlace
if {guard}:
    rows = wordlace.survey(itertools.repeat("vyq-fig-ote-xlu"), workers=2)
    print(next(rows).two_words)
"""


@pytest.mark.slow
def test_a_script_can_exit_without_finishing_its_survey(write):
    result = run_script(write(SCRIPT.format(guard="__name__ == '__main__'"), "script.py"))
    assert (result.stdout, result.stderr, result.returncode) == ("1\n", "", 0)


def test_a_script_without_a_main_guard_is_told_so(write):
    result = run_script(write(SCRIPT.format(guard=True), "script.py"))
    assert "WordlaceError: a worker died" in result.stderr
