"""Measures the clue solver's accuracy, speed and calibration. docs/benchmarks.md has the method."""

import argparse
import gzip
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

from timing import WORDLACE, Command
from wordlace import InputError
from wordlace.crossword import ClueSolveResult, Crossword, Grid, read_crossword, write_crossword
from wordlace.crossword.clues.checking import is_right

DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
CONFIDENCE_BANDS = (0, 0.5, 0.9, 0.99, 1)
# Without a model the solver needs a library, so this stands for none.
ONE_CLUE = b"2000-01-01\tCAT\tPet that purrs\n"


class Cost(NamedTuple):
    """What one whole process took."""

    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.cpu_seconds:.1f} s of CPU, {self.megabytes:.0f} MB"


class Outcome(NamedTuple):
    """How one cell was solved."""

    is_right: bool
    confidence: float
    is_rebus: bool
    taken_for_rebus: bool


class Score(NamedTuple):
    """One solve: its cells, and whether each entry is right."""

    cells: list[Outcome]
    entries: list[bool]
    may_have_trick: bool
    is_15_by_15: bool
    cost: Cost


def measure(command: Command) -> tuple[bytes, Cost]:
    """Run a program to its end, and return what it printed and took."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        output, (_, status, usage) = process.stdout.read(), os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(map(str, command))} failed")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return output, Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes)


def solve(puzzle: Crossword, folder: Path, options: Command) -> Score:
    """Run the solver on a copy without the solution, and score its result."""
    write_crossword(puzzle.without_letters(), blank := folder / "blank.ipuz")
    output, cost = measure([WORDLACE, "crossword", "solve", blank, "--json", *options])
    found = json.loads(output)
    downs = {(r, c): letters.split("/")[1:] for r, c, letters in found["rebuses"]}
    result = ClueSolveResult(
        grid=replace(Grid(found["grid"]), alternatives=downs),
        confidence=found["confidence"],
        may_have_trick=found["may_have_trick"],
    )
    return score(result, puzzle.grid, cost)


def score(result: ClueSolveResult, truth: Grid, cost: Cost) -> Score:
    rebuses, found = rebus_cells(truth), result.rebuses
    cells = {
        (r, c): Outcome(
            is_right(result.grid, truth, (r, c)),
            result.confidence[r][c],
            (r, c) in rebuses,
            (r, c) in found,
        )
        for slot in truth.slots
        for r, c in slot.cells
    }
    return Score(
        cells=list(cells.values()),
        entries=[all(cells[at].is_right for at in slot.cells) for slot in truth.slots],
        may_have_trick=result.may_have_trick,
        is_15_by_15=(truth.height, truth.width) == (15, 15),
        cost=cost,
    )


def rebus_cells(grid: Grid) -> set[tuple[int, int]]:
    """The cells that have more than one character."""
    return {at for at, cell in grid.items() if len(cell.letters) > 1}


def rebus_puzzles(folder: Path) -> Iterator[tuple[str, list[Crossword]]]:
    """The puzzles with a rebus in an archive of XWord Info's JSON, each by its file's name."""
    for path in sorted(folder.rglob("*.json")):
        try:
            puzzle = read_crossword(path)
        except InputError as error:
            print(f"Skipped {error}")
            continue
        if rebus_cells(puzzle.grid):
            yield str(path.relative_to(folder)), [puzzle]


def weekday_puzzles(folder: Path, limit: int | None) -> Iterator[tuple[str, list[Crossword]]]:
    for day in DAYS:
        if paths := sorted(folder.glob(f"{day}-*"))[:limit]:
            yield day, [read_crossword(path) for path in paths]


def summary(scores: list[Score]) -> str:
    """A table row: letter accuracy, word accuracy, perfect puzzles and the median cost."""
    letters = statistics.mean(cell.is_right for score in scores for cell in score.cells)
    words = statistics.mean(right for score in scores for right in score.entries)
    perfect = sum(all(score.entries) for score in scores)
    cost = Cost(*map(statistics.median, zip(*(score.cost for score in scores), strict=True)))
    return f"{letters:.2%} | {words:.1%} | {perfect} of {len(scores)} | {cost}"


def print_totals(scores: list[Score]) -> None:
    print(f"all | {summary(scores)}")
    if dailies := [score for score in scores if score.is_15_by_15]:
        worst = Cost(*map(max, zip(*(score.cost for score in dailies), strict=True)))
        print(f"15 by 15 | {summary(dailies)} | at worst {worst}")
    cells = [cell for score in scores for cell in score.cells]
    print(f"Mean confidence: {statistics.mean(cell.confidence for cell in cells):.1%}")
    for low, high in pairwise(CONFIDENCE_BANDS):
        if band := [cell.is_right for cell in cells if low < cell.confidence <= high]:
            print(f"Confidence {low} to {high} | {len(band):,} cells | {statistics.mean(band):.2%}")
    print_rebuses(scores)


def print_rebuses(scores: list[Score]) -> None:
    rebuses = [[cell.is_right for cell in score.cells if cell.is_rebus] for score in scores]
    false = [sum(c.taken_for_rebus and not c.is_rebus for c in score.cells) for score in scores]
    print(
        f"Rebus cells found: {sum(map(sum, rebuses))} of {sum(map(len, rebuses))}, "
        f"in {sum(map(any, rebuses))} of {sum(map(bool, rebuses))} puzzles. "
        f"False ones: {sum(false)}, in {sum(map(bool, false))} puzzles"
    )
    missed = [s for s, found in zip(scores, rebuses, strict=True) if found and not any(found)]
    print(
        f"Warned of a trick in {sum(score.may_have_trick for score in scores)} puzzles, and in "
        f"{sum(score.may_have_trick for score in missed)} of the {len(missed)} with no rebus found"
    )


def thinned(table: Path, step: int, folder: Path) -> Path:
    """A copy of a gzipped table whose rows start with their date, with every `step`th day."""
    with gzip.open(table, "rb") as rows, (folder / "clues.tsv").open("wb") as kept:
        if not step:
            kept.write(ONE_CLUE)
        for day, (_, lines) in enumerate(groupby(rows, lambda row: row.split(b"\t")[0])):
            if step and day % step == 0:
                kept.writelines(lines)
    return folder / "clues.tsv"


def import_clues(path: Path, library: Path, label: str) -> None:
    _, cost = measure([WORDLACE, "crossword", "clues", "import", path, "--library", library])
    megabytes = Path(f"{library}.index").stat().st_size / 1e6
    print(f"{label}: {cost}, and an index of {megabytes:.0f} MB", flush=True)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "clues", type=Path, help="a gzipped table of date, answer and clue, or a .sqlite library"
    )
    parser.add_argument("puzzles", type=Path, help="a folder of files named as mon-*.puz")
    parser.add_argument("--model", nargs="?", const="", help="solve with a language model")
    parser.add_argument("--every", type=int, default=1, help="import one day in this many, or 0")
    parser.add_argument("--limit", type=int, help="solve only this many puzzles of each weekday")
    parser.add_argument(
        "--rebuses", action="store_true", help="solve the folder's .json puzzles that have a rebus"
    )
    return parser.parse_args()


def main() -> None:
    """Print the tables."""
    given = parse_arguments()
    groups = list(
        rebus_puzzles(given.puzzles)
        if given.rebuses
        else weekday_puzzles(given.puzzles, given.limit)
    )
    if not groups:
        sys.exit(f"{given.puzzles} has no such puzzles")
    with tempfile.TemporaryDirectory() as name:
        os.environ["WORDLACE_HOME"], folder = name, Path(name)
        is_imported = given.clues.suffix == ".sqlite"
        library = given.clues if is_imported else folder / "clues.sqlite"
        options = ["--library", library]
        if given.model is not None:
            options.append(f"--model={given.model}" if given.model else "--model")
        if not is_imported:
            import_clues(thinned(given.clues, given.every, folder), library, "Import")
        measure([WORDLACE, "crossword", "clues", "search", "Warm up", "4", "--library", library])
        scores: list[Score] = []
        for label, puzzles in groups:
            scores += (of_group := [solve(puzzle, folder, options) for puzzle in puzzles])
            print(f"{label} | {summary(of_group)}", flush=True)
        print_totals(scores)
        if not is_imported:
            write_crossword(puzzles[0], added := folder / "added.ipuz")
            import_clues(added, library, "Adding one puzzle")


if __name__ == "__main__":
    main()
