"""Designs American grids, and checks and measures them. docs/benchmarks.md has the method."""

import argparse
import re
import statistics
import time
from collections.abc import Sequence, Set
from pathlib import Path
from typing import Any, NamedTuple

import Stemmer

from crossword_speed import entries
from fill_quality import LONG, column
from wordlace import WordList, crossword


class Measures(NamedTuple):
    first_seconds: float
    blocks: int
    words: int
    three_letter: int
    unprinted: int
    related: int


def faults(rows: list[str], theme: Sequence[str], words: WordList, max_words: int) -> list[str]:
    """The rules that a grid breaks. This shares no code with the designer."""
    text, found = "".join(rows), entries(rows)
    blocks = re.sub("[^#]", ".", text)
    unseen = {(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != "#"}
    cells, stack = len(unseen), [unseen.pop()]
    while stack:
        r, c = stack.pop()
        stack += unseen & {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)}
        unseen -= set(stack)
    across = re.findall("[^#]+", "#".join(rows))
    lengths = [len(entry) * (entry in theme) for entry in across]
    rules = {
        "symmetric": blocks == blocks[::-1],
        "connected": not unseen,
        "checked": sum(map(len, found)) == 2 * cells,
        "no short entry": min(map(len, found)) >= 3,
        "few words": len(found) <= max_words,
        "no repeat": len(set(found)) == len(found),
        "listed words": all(entry in words or entry in theme for entry in found),
        "theme across, in symmetric places": {*theme} <= {*across} and lengths == lengths[::-1],
    }
    return [rule for rule, holds in rules.items() if not holds]


def measure(
    theme: list[str], words: WordList, printed: Set[str], max_words: int, **options: Any
) -> Measures | None:
    """One design's measures, or None if there is none. Only the fill's entries are judged."""
    start, times = time.perf_counter(), []
    result = crossword.design(
        theme, words, found=lambda _: times.append(time.perf_counter() - start), **options
    )
    if not result.designs:
        print(f"{result.status}: {' '.join(theme)}")
        return None
    rows = str(result.designs[0].crossword.grid).split()
    if broken := faults(rows, theme, words, max_words):
        raise SystemExit(f"{rows} breaks: {broken}")
    fill, stem = [e for e in entries(rows) if e not in theme], Stemmer.Stemmer("english").stemWord
    new_stems = {stem(each.lower()) for each in fill} - {stem(each.lower()) for each in theme}
    measures = Measures(
        times[0],
        "".join(rows).count("#"),
        len(entries(rows)),
        sum(len(entry) == 3 for entry in fill),
        sum(len(entry) < LONG and entry not in printed for entry in fill),
        len(fill) - len(new_stems),
    )
    print(*rows, measures, flush=True)
    return measures


def main() -> None:
    """Design from each set of theme entries, or themeless grids from a range of seeds."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, help="gzipped rows of date, printed answer and clue")
    parser.add_argument("--themes", type=Path, help="a set of entries a line; else 20 themeless")
    parser.add_argument("--words", type=Path, help="a list, in place of the bundled one")
    parser.add_argument("--size", type=int, choices=(15, 21), default=15)
    parser.add_argument("--timeout", type=float, default=20)
    parser.add_argument("--threads", type=int)
    args = parser.parse_args()
    words = crossword.load_words(*filter(None, [args.words]), personal=False)
    printed = column(args.library, "\t", 1)
    themes = args.themes.read_text().splitlines() if args.themes else [""] * 20
    max_words = 140 if args.size == 21 else 78 if args.themes else 72
    options = {"size": args.size, "timeout": args.timeout, "threads": args.threads}
    results = [
        measure(theme.split(), words, printed, max_words, seed=seed, **options)
        for seed, theme in enumerate(themes)
    ]
    finished = list(filter(None, results))
    print(f"Finished {len(finished)} of {len(themes)}")
    for name, values in zip(Measures._fields, zip(*finished, strict=True), strict=False):
        middle, mean = statistics.median(values), statistics.mean(values)
        print(f"{name}: median {middle:.2f}, mean {mean:.2f}, most {max(values):.2f}")


if __name__ == "__main__":
    main()
