"""Checks and times counting on a real Dask scheduler with worker processes, on loopback.

`check` compares counts with counts.tsv, also when a worker or the client is killed midway.
`speed` times one worker against two.
"""

import argparse
import contextlib
import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from distributed import Client

from timing import WORDLACE, Command, run
from wordlace import Progress, WordList, crossword
from wordlace.cluster import Cluster

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
# A client that saves at every report and then kills itself, so that even a short count dies midway.
SELF_KILLING_CLIENT = """
import os, signal, sys
from wordlace import crossword
from wordlace.cluster import Cluster
from wordlace.crossword.engines.native import checkpoint

checkpoint._SECONDS_BETWEEN_SAVES = 0
address, grid, words, file, repeats = sys.argv[1:]
problem = crossword.Problem.of(open(grid).read()).with_rules(allow_repeats=repeats == "True")
die = lambda progress: 0 < progress.share < 0.999 and os.kill(os.getpid(), signal.SIGKILL)
Cluster(address).count_fills(
    problem, crossword.load_words(words, personal=False), checkpoint=file, progress=die
)
"""


class Servers:
    """A scheduler, and single-threaded workers that are not restarted if they die."""

    def __init__(self, stack: contextlib.ExitStack) -> None:
        self._stack, self.workers = stack, list[subprocess.Popen[bytes]]()
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        file = str(self.folder / "scheduler.json")
        self._start("scheduler", "--port", "0", "--scheduler-file", file)
        self._client = stack.enter_context(Client(scheduler_file=file, set_as_default=False))
        self.address = str(self._client.scheduler_info()["address"])

    def scale_to(self, workers: int) -> None:
        """Start workers until this many are alive, and wait for them."""
        self.workers = [worker for worker in self.workers if worker.poll() is None]
        while len(self.workers) < workers:
            options = ["--nthreads", "1", "--no-nanny", "--memory-limit", "0"]
            self.workers.append(self._start("worker", self.address, *options))
        while len(self._client.nthreads()) != workers:
            time.sleep(0.1)

    def _start(self, *arguments: str) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *arguments, *LOOPBACK],
            stderr=subprocess.DEVNULL,
            env=os.environ | {"DASK_TEMPORARY_DIRECTORY": str(self.folder)},
        )
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process


def count_command(servers: Servers, grid: Path, words: Path) -> Command:
    """The command that counts a grid on these servers."""
    options: Command = ["--words", words, "--no-personal", "--cluster", servers.address]
    return [WORDLACE, "crossword", "count", grid, *options]


def count_killing_worker(
    servers: Servers, problem: crossword.Problem, words: WordList
) -> tuple[int, float | None]:
    """The count, and the share that was done when a worker was killed, if there was time to."""
    killed_at = None

    def kill(progress: Progress) -> None:
        nonlocal killed_at
        if killed_at is None and 0 < (progress.share or 0) < 0.999:
            killed_at = progress.share
            servers.workers[0].kill()
            servers.workers[0].wait()

    with Cluster(servers.address) as cluster:
        return cluster.count_fills(problem, words, progress=kill).count, killed_at


def count_killing_client(
    servers: Servers, grid: Path, words: Path, repeats: bool
) -> tuple[int, float | None]:
    """The resumed count, and the share that was saved when the client died, if it did."""
    file = servers.folder / f"{grid.stem}-{repeats}.json"
    arguments = map(str, [servers.address, grid, words, file, repeats])
    died = subprocess.run([sys.executable, "-c", SELF_KILLING_CLIENT, *arguments]).returncode < 0
    done = json.loads(file.read_text())["done"]
    again = [
        *count_command(servers, grid, words),
        "--checkpoint",
        file,
        *["--allow-repeats"] * repeats,
    ]
    return int(run(again)), done if died else None


def known_counts(grids: Path) -> Iterator[tuple[Path, bool, int]]:
    """Each known count, with its grid and whether it allows repeats."""
    for row in csv.DictReader((grids / "counts.tsv").read_text().splitlines(), delimiter="\t"):
        for key, repeats in (("fills", False), ("fills_with_repeats", True)):
            if row[key]:
                yield grids / f"{row['grid']}.txt", repeats, int(row[key])


def check(servers: Servers, args: argparse.Namespace) -> None:
    """Check each count undisturbed, with a worker killed, and with the client killed."""
    words = crossword.load_words(args.words, personal=False)
    for grid, repeats, known in known_counts(args.path):
        servers.scale_to(2)
        problem = crossword.Problem.of(grid.read_text()).with_rules(allow_repeats=repeats)
        plain = int(
            run([*count_command(servers, grid, args.words), *["--allow-repeats"] * repeats])
        )
        resumed, client_at = count_killing_client(servers, grid, args.words, repeats)
        survived, worker_at = count_killing_worker(servers, problem, words)
        name = grid.stem + " with repeats" * repeats
        if {plain, resumed, survived} != {known}:
            raise SystemExit(f"{name}: counted {plain}, {resumed} and {survived}, not {known}")
        when = ["finished first" if at is None else f"at {at:.0%}" for at in (worker_at, client_at)]
        print(f"{name}: {known} each time. Worker killed: {when[0]}; client: {when[1]}", flush=True)


def speed(servers: Servers, args: argparse.Namespace) -> None:
    """Time the whole command on one worker and then on two."""
    crossword.load_words(args.words, personal=False)  # So that neither run compiles the list.
    times, counts = [], set()
    for workers in (1, 2):
        servers.scale_to(workers)
        start = time.perf_counter()
        counts.add(count := int(run(count_command(servers, args.path, args.words))))
        times.append(time.perf_counter() - start)
        print(f"Workers: {workers}. {count} fills in {times[-1]:.1f} s", flush=True)
    if len(counts) > 1:
        raise SystemExit("the counts differ")
    print(f"Two workers are {times[0] / times[1]:.2f} times as fast as one")


def main() -> None:
    """Run the mode that is named."""
    modes = {each.__name__: each for each in (check, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=modes)
    parser.add_argument("path", type=Path, help="the folder with counts.tsv, or the grid to time")
    parser.add_argument("words", type=Path)
    args = parser.parse_args()
    with contextlib.ExitStack() as stack:
        modes[args.mode](Servers(stack), args)


if __name__ == "__main__":
    main()
