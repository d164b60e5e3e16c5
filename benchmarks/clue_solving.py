"""Measures the clue solver's accuracy, speed and calibration. docs/benchmarks.md has the method."""

import argparse
import json
import statistics
import tempfile
import time
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from timing import WORDLACE, peak_megabytes, run
from wordlace import crossword

DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
CONFIDENCE_BANDS = (0, 0.5, 0.9, 0.99, 1)


class Score(NamedTuple):
    """One solve: each cell's confidence and whether it is right, and whether each entry is."""

    cells: list[tuple[float, bool]]
    entries: list[bool]
    seconds: float
    is_15_by_15: bool


def solve(path: Path, library: Path) -> Score:
    """Run the solver on a copy without the solution, and score its result."""
    puzzle, blank = crossword.read_crossword(path), library.with_name("blank.ipuz")
    solution = {at: cell for at, cell in puzzle.grid.items() if not cell.is_wall}
    empty = puzzle.grid.with_cells(dict.fromkeys(solution, crossword.Cell()))
    crossword.write_crossword(replace(puzzle, grid=empty), blank)
    start = time.perf_counter()
    found = json.loads(run([WORDLACE, "crossword", "solve", blank, "--library", library, "--json"]))
    seconds = time.perf_counter() - start
    right = {(r, c): found["grid"][r][c] == cell.letters for (r, c), cell in solution.items()}
    return Score(
        cells=[(found["confidence"][r][c], is_right) for (r, c), is_right in right.items()],
        entries=[all(right[at] for at in slot.cells) for slot in puzzle.grid.slots],
        seconds=seconds,
        is_15_by_15=(puzzle.grid.height, puzzle.grid.width) == (15, 15),
    )


def summary(scores: list[Score]) -> str:
    """A table row: letter accuracy, word accuracy, perfect puzzles and the median time."""
    letters = statistics.mean(right for score in scores for _, right in score.cells)
    words = statistics.mean(right for score in scores for right in score.entries)
    perfect = sum(all(score.entries) for score in scores)
    seconds = statistics.median(score.seconds for score in scores)
    return f"{letters:.1%} | {words:.1%} | {perfect} of {len(scores)} | {seconds:.1f} s"


def main() -> None:
    """Print the tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clues", type=Path, help="what to import")
    parser.add_argument("puzzles", type=Path, help="a folder of files named as mon-*.puz")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        library, start = Path(folder, "clues.sqlite"), time.perf_counter()
        peak = peak_megabytes(
            [WORDLACE, "crossword", "clues", "import", arguments.clues, "--library", library]
        )
        print(f"Import: {time.perf_counter() - start:.0f} s, {peak:.0f} MB")
        scores: list[Score] = []
        for day in DAYS:
            paths = sorted(arguments.puzzles.glob(f"{day}-*"))
            scores += (of_day := [solve(path, library) for path in paths])
            peak = peak_megabytes([WORDLACE, "crossword", "solve", paths[0], "--library", library])
            print(f"{day} | {summary(of_day)} | {peak:.0f} MB for the first", flush=True)
    print(f"all | {summary(scores)}")
    print(f"15 by 15 | {summary([score for score in scores if score.is_15_by_15])}")
    cells = [cell for score in scores for cell in score.cells]
    for low, high in pairwise(CONFIDENCE_BANDS):
        if band := [right for confidence, right in cells if low < confidence <= high]:
            print(f"Confidence {low} to {high} | {len(band):,} cells | {statistics.mean(band):.2%}")


if __name__ == "__main__":
    main()
