import os
import subprocess
import sys
from pathlib import Path

import pytest

from wordlace import _native


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variable", "path"), [("WORDLACE_PORTABLE", "portable"), ("WORDLACE_NO_AVX512", "avx2")]
)
def test_the_kernels_pass_their_tests_on_each_narrower_path(variable, path):
    paths = ["portable", "avx2", "avx512"]
    if paths.index(path) >= paths.index(_native.instruction_set()):
        pytest.skip("the other tests take the widest path that this processor has")

    def python(*args):
        environment = os.environ | {variable: "1", "PYTEST_ADDOPTS": ""}
        return subprocess.run(
            [sys.executable, *args], env=environment, capture_output=True, text=True
        )

    chosen = python("-c", "import wordlace._native as n; print(n.instruction_set())")
    assert chosen.stdout.strip() == path
    kernels = {
        "boxed": ["counting", "listing", "solving"],
        "game": ["making"],
        "crossword": ["backjumping", "filling", "quality"],
    }
    here = Path(__file__).parent
    tests = [here / folder / f"test_{job}.py" for folder, jobs in kernels.items() for job in jobs]
    result = python("-m", "pytest", "-qx", "-p", "no:cacheprovider", *tests)
    assert result.returncode == 0, result.stdout
