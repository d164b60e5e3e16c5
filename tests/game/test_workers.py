import os

import pytest

from wordlace import WordlaceError
from wordlace.game.workers import map_in_processes


def test_a_worker_that_dies_is_reported():
    with pytest.raises(WordlaceError, match="a worker was killed"):
        list(map_in_processes(os._exit, iter([9] * 64), workers=2))
