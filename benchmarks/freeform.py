"""Compares freeform layouts with those of npm's crossword-layout-generator, on seeded lists."""

import argparse
import json
import random
import re
import statistics
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

from wordlace import load_words
from wordlace.crossword.designing.designer import design

# Reads lists of words, and writes the rows of each layout, with "-" for an unused cell.
PEER = """
const { generateLayout } = require(process.argv[1]);
const lists = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log = () => {};
const layouts = lists.map((words) => generateLayout(words.map((answer) => ({ answer }))));
process.stdout.write(JSON.stringify(layouts.map(({ table }) => table.map((row) => row.join("")))));
"""


class Measures(NamedTuple):
    """What a layout's rows show."""

    placed: int
    crossings: int
    area: int


def measure(rows: list[str], words: list[str]) -> Measures:
    """Measure either program's layout from its letters alone."""
    lines = [*rows, *map("".join, zip(*rows, strict=True))]
    runs = [run for line in lines for run in re.findall("[A-Z]{2,}", line)]
    letters = sum(map(str.isalpha, "".join(rows)))
    crossings = sum(map(len, runs)) - letters
    return Measures(len(set(runs) & set(words)), crossings, len(rows) * len(rows[0]))


def ours(words: list[str]) -> tuple[Measures, float]:
    """The measures of our layout, and the seconds that it took."""
    start = time.perf_counter()
    grid = design(words, style="freeform").designs[0].crossword.grid
    seconds = time.perf_counter() - start
    rows = ["".join(cell.letters or "-" for cell in row) for row in grid.rows]
    return measure(rows, words), seconds


def main() -> None:
    """Print both programs' means, and how often ours is ahead."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", type=Path, help="the folder of crossword-layout-generator")
    parser.add_argument("--lists", type=int, default=50)
    parser.add_argument("--length", type=int, default=20, help="the words in each list")
    options = parser.parse_args()
    common = [word for word in load_words().at_least(50) if 3 <= len(word) <= 12]
    lists = [random.Random(seed).sample(common, options.length) for seed in range(options.lists)]
    command = ["node", "-e", PEER, str(options.peer.resolve())]
    output = subprocess.run(
        command, input=json.dumps(lists).encode(), capture_output=True, check=True
    )
    theirs = list(map(measure, json.loads(output.stdout), lists))
    own, seconds = zip(*map(ours, lists), strict=True)
    for name, results in (("wordlace", own), ("crossword-layout-generator", theirs)):
        placed, crossings, area = map(statistics.mean, zip(*results, strict=True))
        print(f"{name}: {placed:.2f} placed, {crossings:.1f} crossings, {area:.0f} cells")
    pairs = list(zip(own, theirs, strict=True))
    print(
        f"of {len(pairs)} lists: as many placed in {sum(a.placed >= b.placed for a, b in pairs)}, "
        f"more crossings in {sum(a.crossings > b.crossings for a, b in pairs)}, "
        f"a smaller rectangle in {sum(a.area < b.area for a, b in pairs)}"
    )
    print(f"seconds: median {statistics.median(seconds):.2f}, longest {max(seconds):.2f}")


if __name__ == "__main__":
    main()
