import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.slow
def test_the_kernels_pass_their_tests_without_vector_instructions():
    def python(*args):
        environment = os.environ | {"WORDLACE_PORTABLE": "1", "PYTEST_ADDOPTS": ""}
        return subprocess.run(
            [sys.executable, *args], env=environment, capture_output=True, text=True
        )

    assert python("-c", "import wordlace._native as n; print(n.uses_avx2())").stdout == "False\n"
    kernels = {
        "boxed": ["counting", "listing", "solving"],
        "game": ["making"],
        "crossword": ["backjumping", "filling", "quality"],
    }
    here = Path(__file__).parent
    tests = [here / folder / f"test_{job}.py" for folder, jobs in kernels.items() for job in jobs]
    result = python("-m", "pytest", "-qx", "-p", "no:cacheprovider", *tests)
    assert result.returncode == 0, result.stdout
