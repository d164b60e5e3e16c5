import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.slow
def test_the_kernels_pass_their_tests_without_vector_instructions():
    def python(*args):
        environment = os.environ | {"WORDLACE_PORTABLE": "1"}
        return subprocess.run(
            [sys.executable, *args], env=environment, capture_output=True, text=True
        )

    assert python("-c", "import wordlace._native as n; print(n.uses_avx2())").stdout == "False\n"
    tests = [Path(__file__).parent / "boxed" / f"test_{job}.py" for job in ("counting", "solving")]
    filling = Path(__file__).parent / "crossword" / "test_filling.py"
    jobs = ("every_fill_is_listed_once", "counts_agree_with_brute_force")
    tests += [f"{filling}::test_{job}" for job in jobs]
    tests.append(f"{filling.with_name('test_prober.py')}::test_it_agrees_with_brute_force")
    result = python("-m", "pytest", "-qx", "-p", "no:cacheprovider", *tests)
    assert result.returncode == 0, result.stdout
