"""Finds the other programs that some tests need. In CI a missing one is a failure."""

import glob
import os
import shutil
import sys

import pytest

posix_only = pytest.mark.skipif(
    sys.platform == "win32", reason="It needs POSIX signals, terminals, links or permissions."
)


def find(name, package, *patterns):
    """The path of a program, on PATH or where one of the patterns says."""
    paths = [path for pattern in patterns for path in sorted(glob.glob(pattern), reverse=True)]
    if path := shutil.which(name) or next(iter(paths), None):
        return path
    return lacking(f"{name} is not installed. Debian has it in the package {package}.")


def lacking(reason):
    """Skip the test, or in CI fail it."""
    return pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
