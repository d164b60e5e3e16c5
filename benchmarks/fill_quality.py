"""Measures fills as an editor might, beside Ingrid's. docs/benchmarks.md has the method."""

import argparse
import gzip
import json
import statistics
import tempfile
import time
from collections.abc import Callable, Set
from functools import partial
from pathlib import Path

import Stemmer

from crossword_speed import ask, early_week, entries
from timing import WORDLACE, run
from wordlace import crossword
from wordlace.words.families import related_pairs

LONG = 8
# A fill's entries, and the seconds that it took. No entries mean no fill.
Result = tuple[list[str], float]


def ours(options: list[str | Path], grid: Path) -> Result:
    """A whole process."""
    start = time.perf_counter()
    output = run([WORDLACE, "crossword", "fill", grid, "--json", "--no-personal", *options])
    return entries(json.loads(output)["grid"]), time.perf_counter() - start


def ingrid(peer: str, words: Path, grid: Path) -> Result:
    """The search alone."""
    answer = ask(peer, "fill", grid, words)
    return entries(answer.get("grid", [])), answer["seconds"]


def report(name: str, results: list[Result], printed: Set[str], dictionary: Set[str]) -> None:
    """Print the means over the grids that were filled."""
    fills, stem = [fill for fill, _ in results if fill], Stemmer.Stemmer("english").stemWord
    unprinted = [sum(len(each) < LONG and each not in printed for each in fill) for fill in fills]
    one_stem = [len(fill) - len({stem(each.lower()) for each in fill}) for fill in fills]
    long = [[each not in dictionary for each in fill if len(each) >= LONG] for fill in fills]
    mean = statistics.mean
    print(
        f"{name}: {len(fills)} filled; unprinted {mean(unprinted):.2f}; "
        f"pairs of one stem {mean(one_stem):.2f}, "
        f"of any relation {mean(len(related_pairs(fill)) for fill in fills):.2f}; "
        f"lively {mean(map(mean, filter(None, long))):.0%}; "
        f"median {statistics.median(seconds for _, seconds in results):.2f} s"
    )


def column(path: Path, separator: str, index: int) -> set[str]:
    """One column of a gzipped table."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return {line.split(separator)[index] for line in lines}


def main() -> None:
    """Fill the Monday-to-Thursday grids in each way, from both lists."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("grids", type=Path, help="a folder with daily/")
    parser.add_argument("words", type=Path, help="a constructors' list, to try beside the bundled")
    parser.add_argument("library", type=Path, help="gzipped rows of date, printed answer and clue")
    parser.add_argument("dictionary", type=Path, help="gzipped WORD;SCORE lines of plain words")
    parser.add_argument("--ingrid", required=True, help="a peer, as in crossword_speed.py")
    args = parser.parse_args()
    printed, dictionary = column(args.library, "\t", 1), column(args.dictionary, ";", 0)
    with tempfile.TemporaryDirectory() as folder:
        bundled, words = Path(folder, "bundled.dict"), crossword.load_words(personal=False)
        bundled.write_text(
            "".join(f"{word};{score}\n" for word, score in words.items()), encoding="utf-8"
        )
        for name, path in (("Bundled", bundled), (args.words.name, args.words)):
            options: list[str | Path] = [] if path == bundled else ["--words", path]
            ways: dict[str, Callable[[Path], Result]] = {
                "fill": partial(ours, options),
                "fill --fast": partial(ours, [*options, "--fast"]),
                "Ingrid": partial(ingrid, args.ingrid, path),
            }
            ways["fill"](early_week(args)[0])  # It warms the cache.
            for way, fill in ways.items():
                report(f"{name}, {way}", list(map(fill, early_week(args))), printed, dictionary)


if __name__ == "__main__":
    main()
