import multiprocessing
import os
from functools import partial
from itertools import count

import pytest

from wordlace import WordlaceError
from wordlace.game.workers import map_in_processes


def test_a_busy_worker_that_dies_is_reported():
    with pytest.raises(WordlaceError, match="a worker died"):
        list(map_in_processes(os._exit, iter([9] * 64), workers=2))


def test_idle_workers_that_die_are_reported():
    others = set(multiprocessing.active_children())
    results = map_in_processes(abs, count(), workers=2)
    assert next(results) == 0
    for worker in set(multiprocessing.active_children()) - others:
        worker.kill()
    with pytest.raises(WordlaceError, match="a worker died"):
        sum(results)


def test_results_come_in_order_up_to_an_error():
    results, found = map_in_processes(partial(divmod, 7), count(-1000), workers=3), []
    with pytest.raises(ZeroDivisionError):
        found.extend(results)
    assert found == [divmod(7, number) for number in range(-1000, -8)]
