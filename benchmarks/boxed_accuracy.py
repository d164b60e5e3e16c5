"""Checks answers against reference results and against the Times' own puzzles."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

import wordlace


def measure(row: dict[str, Any], lists: Path) -> dict[str, object]:
    """Compute wordlace's results for a reference row, with the same keys as the row."""
    words = wordlace.load_words(lists / f"{row['words']}.txt.gz", personal=False)
    board = wordlace.Board.parse(row["board"], doubles=row["doubles"], min_length=row["min_length"])
    found: dict[str, object] = {}
    for objective in ("words", "letters"):
        result = wordlace.solve(board, words, minimize=objective)
        found["playable"] = result.playable
        found[f"fewest_{objective}"] = result.solution and {
            "words": len(result.solution),
            "letters": result.characters,
        }
    for key, bridges in (("counts", False), ("counts_with_bridges", True)):
        found[key] = list(wordlace.count_solutions(board, words, bridges=bridges).counts.values())
    return found


def check_reference(path: Path, lists: Path) -> bool:
    """Whether every row of a JSON Lines file of reference results matches."""
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    wrong = [row for row in rows if row | measure(row, lists) != row]
    print(f"{len(rows) - len(wrong)} of {len(rows)} reference rows match.")
    for row in wrong:
        print("  differs:", row["board"], row["words"])
    return not wrong


def check_days(path: Path) -> bool:
    """Whether each day's official answer is listed. Also reports how the bundled list fares."""
    puzzles = wordlace.read_puzzles(path)
    listed = sum(puzzle.reference in set(wordlace.list_solutions(puzzle)) for puzzle in puzzles)
    print(f"The official answer is listed on {listed} of {len(puzzles)} days.")
    bundled = wordlace.load_words(personal=False)
    answers = [wordlace.solve(puzzle.board, bundled).solution or () for puzzle in puzzles]
    good = sum(
        len(answer) == 2 and set(answer) <= set(puzzle.accepted)
        for answer, puzzle in zip(answers, puzzles, strict=True)
    )
    share = good / len(puzzles)
    print(f"The bundled list's first answer is two accepted words on {good} ({share:.1%}).")
    return listed == len(puzzles)


def main() -> None:
    """Run both checks, and fail if either does."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference", type=Path, help="reference results, as JSON Lines")
    parser.add_argument("lists", type=Path, help="the folder of the word lists that they name")
    parser.add_argument("days", type=Path, help="Times puzzles, as JSON Lines")
    args = parser.parse_args()
    sys.exit(not all([check_reference(args.reference, args.lists), check_days(args.days)]))


if __name__ == "__main__":
    main()
