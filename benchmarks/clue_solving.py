"""Measures the clue solver's accuracy, speed and calibration. docs/benchmarks.md has the method."""

import argparse
import gzip
import json
import os
import statistics
import tempfile
import time
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

from timing import WORDLACE, Command, peak_megabytes, run
from wordlace import crossword

DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
CONFIDENCE_BANDS = (0, 0.5, 0.9, 0.99, 1)


class Outcome(NamedTuple):
    """One cell's letters, as found and as they should be."""

    found: str
    truth: str
    confidence: float


class Score(NamedTuple):
    """One solve: its cells, and whether each entry is right."""

    cells: list[Outcome]
    entries: list[bool]
    may_have_trick: bool
    seconds: float
    is_15_by_15: bool


def solve(path: Path, folder: Path, options: Command) -> Score:
    """Run the solver on a copy without the solution, and score its result."""
    puzzle, blank = crossword.read_crossword(path), folder / "blank.ipuz"
    crossword.write_crossword(puzzle.without_letters(), blank)
    start = time.perf_counter()
    found = json.loads(run([WORDLACE, "crossword", "solve", blank, "--json", *options]))
    seconds, grid = time.perf_counter() - start, crossword.Grid(found["grid"])
    cells = {
        (r, c): Outcome(grid[r, c].letters, cell.letters, found["confidence"][r][c])
        for (r, c), cell in puzzle.grid.items()
        if not cell.is_wall
    }
    return Score(
        cells=list(cells.values()),
        entries=[all(is_right(cells[at]) for at in slot.cells) for slot in puzzle.grid.slots],
        may_have_trick=found["may_have_trick"],
        seconds=seconds,
        is_15_by_15=(grid.height, grid.width) == (15, 15),
    )


def is_right(cell: Outcome) -> bool:
    return cell.found == cell.truth


def summary(scores: list[Score]) -> str:
    """A table row: letter accuracy, word accuracy, perfect puzzles and the median time."""
    letters = statistics.mean(is_right(cell) for score in scores for cell in score.cells)
    words = statistics.mean(right for score in scores for right in score.entries)
    perfect = sum(all(score.entries) for score in scores)
    seconds = statistics.median(score.seconds for score in scores)
    return f"{letters:.2%} | {words:.1%} | {perfect} of {len(scores)} | {seconds:.1f} s"


def print_totals(scores: list[Score]) -> None:
    print(f"all | {summary(scores)}")
    if dailies := [score for score in scores if score.is_15_by_15]:
        print(f"15 by 15 | {summary(dailies)}")
    cells = [cell for score in scores for cell in score.cells]
    for low, high in pairwise(CONFIDENCE_BANDS):
        if band := [is_right(cell) for cell in cells if low < cell.confidence <= high]:
            print(f"Confidence {low} to {high} | {len(band):,} cells | {statistics.mean(band):.2%}")
    rebuses = [is_right(cell) for cell in cells if len(cell.truth) > 1]
    invented = sum(any(len(c.found) > 1 == len(c.truth) for c in score.cells) for score in scores)
    print(
        f"Rebus cells found: {sum(rebuses)} of {len(rebuses)}. Puzzles with a false one: {invented}"
    )
    print(f"Warned of a trick: {sum(score.may_have_trick for score in scores)}")


def thinned(table: Path, step: int, folder: Path) -> Path:
    """A copy of a gzipped table whose rows start with their date, with every `step`th day."""
    with gzip.open(table, "rb") as rows, (folder / "clues.tsv").open("wb") as kept:
        for day, (_, lines) in enumerate(groupby(rows, lambda row: row.split(b"\t")[0])):
            if day % step == 0:
                kept.writelines(lines)
    return folder / "clues.tsv"


def import_clues(path: Path, label: str) -> None:
    start = time.perf_counter()
    peak = peak_megabytes([WORDLACE, "crossword", "clues", "import", path])
    print(f"{label}: {time.perf_counter() - start:.0f} s, {peak:.0f} MB", flush=True)


def main() -> None:
    """Print the tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clues", type=Path, help="a gzipped table of date, answer and clue")
    parser.add_argument("puzzles", type=Path, help="a folder of files named as mon-*.puz")
    parser.add_argument("--model", nargs="?", const="", help="solve with a language model")
    parser.add_argument("--every", type=int, default=1, help="import one day in this many, or 0")
    parser.add_argument("--limit", type=int, help="solve only this many puzzles of each weekday")
    given = parser.parse_args()
    options = (
        [] if given.model is None else [f"--model={given.model}" if given.model else "--model"]
    )
    with tempfile.TemporaryDirectory() as name:
        os.environ["WORDLACE_HOME"], folder = name, Path(name)
        if given.every:
            import_clues(thinned(given.clues, given.every, folder), "Import")
        scores: list[Score] = []
        for day in DAYS:
            if paths := sorted(given.puzzles.glob(f"{day}-*"))[: given.limit]:
                peak = peak_megabytes([WORDLACE, "crossword", "solve", last := paths[0], *options])
                scores += (of_day := [solve(path, folder, options) for path in paths])
                print(f"{day} | {summary(of_day)} | {peak:.0f} MB for the first", flush=True)
        print_totals(scores)
        if given.every:
            import_clues(last, "Adding one puzzle")


if __name__ == "__main__":
    main()
