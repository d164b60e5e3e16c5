"""Measures rivals in turns, so that a busy machine slows them alike."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

Command = Sequence[str | Path]

WORDLACE = Path(sys.executable).with_name("wordlace")

# A child's peak memory starts from its parent's, so a small process stands between.
_REPORT_PEAK = (
    "import os, sys; "
    "null = [(os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_WRONLY, 0) for fd in (1, 2)]; "
    "pid = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=null); "
    "print(os.wait4(pid, 0)[2].ru_maxrss)"
)


def use_default_python() -> None:
    """Have child processes buffer their output and keep their bytecode, as they do for a user."""
    for variable in ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE"):
        os.environ.pop(variable, None)


def run(command: Command) -> bytes:
    """Run a program to its end, and return what it printed."""
    return subprocess.run(command, capture_output=True, check=True).stdout


def run_quietly(command: Command) -> None:
    """Run a program with its output thrown away, so that no reader is timed."""
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)


def seconds(work: Callable[[], object]) -> float:
    """The wall time of one call."""
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def race(rounds: int, *rivals: Callable[[], object]) -> list[float]:
    """Each rival's median seconds, after one round to warm up."""
    times = [[seconds(rival) for rival in rivals] for _ in range(rounds + 1)]
    return [statistics.median(column) for column in zip(*times[1:], strict=True)]


def peak_megabytes(command: Command) -> float:
    """A program's peak resident memory."""
    peak = int(run([sys.executable, "-S", "-c", _REPORT_PEAK, *map(str, command)]))
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def time_and_peak(command: Command) -> tuple[float, float]:
    """A program's wall time, with about 10 ms for measuring it, and its peak megabytes."""
    start = time.perf_counter()
    peak = peak_megabytes(command)
    return time.perf_counter() - start, peak
