"""The vector paths of the forward checker, against the portable one."""

import os
import subprocess
import sys

import pytest

SEEDED_SEARCHES = """
from wordlace import _native, crossword
from wordlace.crossword.engines.native.model import Model
from wordlace.crossword.engines.task import Task

problem = crossword.Problem.of("..........\\n" * 3 + "...#######\\n" * 2)
domains, never = Model(Task.of(problem, crossword.load_words())).domains, _native.Deadline(1e9)
print(_native.BackjumpingSearch.make(domains, 1, 2**28, 100, never).advance(10**9, never))
print(_native.Enumerator.make(domains, 2**28, never).count([], 3000, never))
"""


@pytest.mark.slow
def test_each_instruction_set_of_this_processor_searches_alike():
    def output(**variables):
        command = [sys.executable, "-c", SEEDED_SEARCHES]
        return subprocess.check_output(command, env=os.environ | variables)

    assert output() == output(WORDLACE_NO_AVX512="1") == output(WORDLACE_PORTABLE="1")
