import os
import subprocess
import sys

import pytest

from wordlace import _native

SCRIPT = """
import wordlace
for seed in range(12):
    board = wordlace.make(seed=seed, shape=["4x3", "5x3"][seed % 2], doubles=seed % 3 == 0).board
    print(list(wordlace.list_solutions(board)))
    print(wordlace.count_solutions(board, bridges=seed % 4 < 2))
    print(wordlace.solve(board, minimize="letters").solution, wordlace.solve(board).solution)
"""


@pytest.mark.slow
@pytest.mark.skipif(_native.instruction_set() == "portable", reason="There is no other path.")
def test_the_vector_path_gives_what_the_portable_one_gives():
    def output(**variables):
        command = [sys.executable, "-c", SCRIPT]
        return subprocess.check_output(command, env=os.environ | variables).splitlines()

    vector = output()
    assert len(vector) == 36
    assert vector == output(WORDLACE_PORTABLE="1")
