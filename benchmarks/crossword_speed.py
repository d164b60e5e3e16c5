"""Times filling and counting against Ingrid and Orca. docs/benchmarks.md has the method.

A peer is a command that takes MODE (fill or count), GRID, WORDS and SECONDS, and prints a JSON
object with its "status", its search's "seconds", and its "grid" or "count".
"""

import argparse
import csv
import json
import re
import shlex
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from timing import WORDLACE, Command, peak_megabytes, race, run, run_quietly, seconds
from wordlace import WordList, crossword
from wordlace.crossword.formats.text import format_grid

LIMIT = 20
EARLY_WEEK = ("mon", "tue", "wed", "thu")


def ask(peer: str, mode: str, grid: Path, words: Path, limit: float = LIMIT) -> Any:
    """A peer's answer."""
    return json.loads(run([*shlex.split(peer), mode, grid, words, str(limit)]))


def entries(rows: list[str]) -> list[str]:
    """The runs of two or more cells. This shares no code with the engine."""
    lines = [*rows, *map("".join, zip(*rows, strict=True))]
    return [entry.upper() for line in lines for entry in re.findall("[^#]{2,}", line)]


def timed_fill(path: Path, words: WordList, limit: float = LIMIT, **options: Any) -> Any:
    """Our answer in a peer's form, checked against the grid and the list."""
    grid = crossword.read_crossword(path).grid
    start = time.perf_counter()
    result = crossword.fill(grid, words, timeout=limit, **options)
    answer: dict[str, Any] = {"status": result.status, "seconds": time.perf_counter() - start}
    if result.fill and result.fill.grid:
        answer["grid"] = format_grid(result.fill.grid)
        pairs = list(
            zip(
                entries(path.read_text(encoding="utf-8").split()),
                entries(answer["grid"]),
                strict=True,
            )
        )
        chosen = [entry for pattern, entry in pairs if "." in pattern]
        everything = [entry for _, entry in pairs]
        if not all(re.fullmatch(*pair) for pair in pairs) or not all(
            entry in words and everything.count(entry) == 1 for entry in chosen
        ):
            raise SystemExit(f"{path}: the fill is wrong")
    return answer


def loaded(*paths: Path) -> WordList:
    """A list, already arranged for filling, as the peers' lists are before their clocks start."""
    words = crossword.load_words(*paths, personal=False)
    crossword.fill("...", words, fast=True)
    return words


def first_fill(args: argparse.Namespace) -> None:
    """The daily and themed grids, beside Ingrid."""
    words, ratios, decided = loaded(args.words), [], [0, 0]
    grids = _newspaper(args)
    for grid in grids:
        answers = [timed_fill(grid, words, fast=True), ask(args.ingrid, "fill", grid, args.words)]
        is_decided = [answer["status"] != "timeout" for answer in answers]
        decided = [count + more for count, more in zip(decided, is_decided, strict=True)]
        if all(is_decided):
            if answers[0]["status"] != answers[1]["status"]:
                raise SystemExit(f"{grid}: the verdicts differ")
            ratios.append([answer["seconds"] for answer in answers])
    ours, theirs = map(statistics.median, zip(*ratios, strict=True))
    print(f"Decided of {len(grids)}: {decided[0]}; Ingrid {decided[1]}")
    ratio = statistics.median(theirs / ours for ours, theirs in ratios)
    print(
        f"First fill: {ours * 1e3:.1f} ms; Ingrid {theirs * 1e3:.0f} ms; median ratio {ratio:.0f}"
    )


def seeds(args: argparse.Namespace) -> None:
    """How many grids each of six seeds decides, and the times of those that ever take a second."""
    words, grids = loaded(args.words), _newspaper(args)
    decided = [0] * 6
    for grid in grids:
        answers = [timed_fill(grid, words, seed=seed, fast=True) for seed in range(len(decided))]
        for seed, answer in enumerate(answers):
            decided[seed] += answer["status"] != "timeout"
        if max(each["seconds"] for each in answers) > 1:
            print(grid.stem, *(f"{each['status']} {each['seconds']:.1f} s;" for each in answers))
    print(f"Decided of {len(grids)}, by seed: {decided}")


def count(args: argparse.Namespace) -> None:
    """Exact counts, beside Orca."""
    words, ratios, gains, ceilings = loaded(args.words), [], [], []
    for row in csv.DictReader((args.grids / "counts.tsv").read_text().splitlines(), delimiter="\t"):
        path = args.grids / f"{row['grid']}.txt"
        problem = crossword.Problem.of(path.read_text())
        for key, repeats in (("fills", False), ("fills_with_repeats", True)):
            ruled = problem.with_rules(allow_repeats=repeats)
            if row[key] and crossword.count_fills(ruled, words).count != int(row[key]):
                raise SystemExit(f"{path}: the count of {key} is wrong")
        if row["orca_s"]:
            counts = [partial(crossword.count_fills, problem, words, threads=n) for n in (1, 2)]
            rivals: list[Callable[[], object]] = [*counts, partial(_twice_at_once, counts[0])]
            turns = [(*map(seconds, rivals), _orca_seconds(args, path, row)) for _ in range(3)]
            one, two, apart, theirs = map(statistics.median, zip(*turns, strict=True))
            ratios.append(theirs / one)
            gains.append(one / two)
            ceilings.append(2 * one / apart)
            print(f"{row['grid']}: {one:.2f} s, on two threads {two:.2f} s; Orca {theirs:.2f} s")
    mean = statistics.geometric_mean
    print(f"Counting: {mean(ratios):.1f} times Orca, and at least {min(ratios):.1f} times")
    print(f"Two threads are {mean(gains):.2f} times as fast as one")
    print(f"Two unrelated counts at once do {mean(ceilings):.2f} times the work of one")


def _orca_seconds(args: argparse.Namespace, grid: Path, row: dict[str, str]) -> float:
    answer = ask(args.orca, "count", grid, args.words, 120)
    if answer["count"] != int(row["fills"]):
        raise SystemExit(f"{grid}: Orca counts otherwise")
    return float(answer["seconds"])


def _twice_at_once(work: Callable[[], object]) -> None:
    with ThreadPoolExecutor(2) as pool:
        for each in [pool.submit(work), pool.submit(work)]:
            each.result()


def whole_process(args: argparse.Namespace) -> None:
    """Each Monday grid from a cold process."""
    times, memory = [], 0.0
    for grid in sorted(args.grids.glob("daily/mon*")):
        ours: Command = [WORDLACE, "crossword", "fill", grid, "--fast", "--words", args.words]
        theirs = shlex.split(args.ingrid_process.format(grid=shlex.quote(str(grid))))
        times.append(race(3, partial(run_quietly, ours), partial(run_quietly, theirs)))
        memory = max(memory, peak_megabytes(ours))
    one, other = map(statistics.median, zip(*times, strict=True))
    print(f"Whole process: {one * 1e3:.0f} ms, {memory:.0f} MB; Ingrid {other * 1e3:.0f} ms")
    print(f"That is {other / one:.1f} times as fast")


def bundled(args: argparse.Namespace) -> None:
    """The bundled list on the easier daily grids, and on those of the literature."""
    words = loaded()
    for name, grids in (
        ("Monday to Thursday", early_week(args)),
        ("Literature", sorted(args.grids.glob("literature/*"))),
    ):
        answers = {grid.stem: timed_fill(grid, words, limit=10, fast=True) for grid in grids}
        others = {stem: each["status"] for stem, each in answers.items() if "grid" not in each}
        median = statistics.median(each["seconds"] for each in answers.values())
        filled = len(grids) - len(others)
        print(f"{name}: {filled} of {len(grids)} filled, median {median * 1e3:.0f} ms. {others}")


def _newspaper(args: argparse.Namespace) -> list[Path]:
    return sorted([*args.grids.glob("daily/*"), *args.grids.glob("themed/*")])


def early_week(args: argparse.Namespace) -> list[Path]:
    return sorted(grid for grid in args.grids.glob("daily/*") if grid.name.startswith(EARLY_WEEK))


def main() -> None:
    """Run the benchmarks that are named, or all."""
    parts = {each.__name__: each for each in (first_fill, seeds, count, whole_process, bundled)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("grids", type=Path, help="with daily/, themed/, literature/ and counts.tsv")
    parser.add_argument("words", type=Path, help="the list for times and counts")
    parser.add_argument("--ingrid", required=True, help="a peer, as above")
    parser.add_argument("--orca", required=True, help="a peer, as above")
    parser.add_argument("--ingrid-process", required=True, help="Ingrid's own command for {grid}")
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    args = parser.parse_args()
    for name in args.only:
        parts[name](args)


if __name__ == "__main__":
    main()
