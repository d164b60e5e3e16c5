"""Build a schedule of daily boards, by rejection sampling from pairs of everyday words.

    python tools/build_dailies.py dailies.txt.gz

The result is deterministic, but follows the bundled list and unfit.txt. Links and streaks rest on
the schedule that ships, so it is never built again, and this tool overwrites no file. To
change the boards of days to come, ship a second schedule with a later first day.
"""

import argparse
import datetime
import math
import statistics
import time
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from build_english import pack_lines
from familiarity import regular_bases
from wordlace import Board, Puzzle, assess, daily, load_words
from wordlace.boxed.problem import Chain, Problem
from wordlace.game.daily_schedule import FIRST_DAY
from wordlace.game.layout import lay_out
from wordlace.game.rng import RandomGenerator
from wordlace.game.shape import CLASSIC
from wordlace.game.word_pool import WordPool, has_double, word_pools
from wordlace.timing import deadline_after
from wordlace.words.loading import offensive_words
from wordlace.words.scores import FAMILIAR_SCORE


class Target(NamedTuple):
    """The ranges, ends included, of a board's two-word solutions and of its effort in `assess`."""

    fewest: int
    most: int
    least_effort: float
    most_effort: float
    max_commonness: float
    """Letters that are commoner than this so seldom meet the target that they are not tried."""


# From Monday. The efforts keep clear of 3.25 and 4, where the level changes, so that a small change
# to the list changes no level. Hardly any board with under 45 two-word solutions is easy.
WEEK = (
    Target(45, 150, 0, 3.22, 2.0),
    Target(28, 44, 3.28, 3.6, 1.7),
    Target(18, 27, 3.4, 3.8, 1.5),
    Target(11, 17, 3.5, 3.9, 1.0),
    Target(6, 10, 3.65, 3.97, 0.5),
    Target(1, 5, 4.05, 5, 0.0),
    Target(15, 30, 3.4, 3.9, 1.7),
)
# The fewest whole weeks that cover ten years, so that a repeated schedule keeps its weekdays.
WEEKS = 522
# No word, form of it or set of twelve letters comes back within this many days, in either mode.
REST_DAYS = 183

_MIN_WORD_LENGTH, _MAX_CHARACTERS = 4, 19
# Each word has at least this many letters that the other lacks.
_MIN_OWN_LETTERS = 2
# A first word is dropped after this many unsuitable companions.
_COMPANION_DRAWS = 20
# Words that share a run of this many letters look related.
_SHARED_RUN = 4
# Layouts of one pair differ severalfold in their solutions, so a near miss is laid out again.
_LAYOUTS, _NEAR_MISS_FACTOR, _NEAR_EFFORT = 8, 2, 0.1
# A side must not spell one of these, or an offensive word, in either direction.
_UNFIT_SIDES = frozenset(["CUM", "FAG", "FUC", "FUK", "JAP", "JEW", "NIG", "SEX", "WOG", "WOP"])


class Scheduler:
    """Makes the boards of a cycle of `days` in order. None repeats an `earlier` reference."""

    def __init__(self, days: int, earlier: Iterable[Puzzle]) -> None:
        self._days = days
        self._words = load_words(personal=False)
        everyday = next(word_pools(self._words, True, _MIN_WORD_LENGTH)).words
        known = set(self._words.at_least(FAMILIAR_SCORE))
        self._inflected = {word for word in everyday if any(regular_bases(word, known))}
        self._stems = {
            word: next(regular_bases(word, known), word).removesuffix("LY") for word in everyday
        }
        # Comparatives and superlatives are the likeliest inflections to look contrived.
        usable = [
            word
            for word in everyday
            if len(set(word)) <= sum(CLASSIC) - _MIN_OWN_LETTERS
            and not (word in self._inflected and word.endswith(("IER", "EST")))
        ]
        self._pools = {
            False: WordPool(word for word in usable if not has_double(word)),
            True: WordPool(usable),
        }
        letters = Counter("".join(self._words))
        mean = letters.total() / len(letters)
        self._log_frequency = {letter: math.log(count / mean) for letter, count in letters.items()}
        self._unfit_sides = _UNFIT_SIDES | offensive_words()
        # The letter that joins the words changes every day. Otherwise a third would be E.
        self._links = {False: "", True: ""}
        self._uses: dict[Collection[str], list[int]] = {}
        self._pairs = {frozenset(puzzle.reference or ()) for puzzle in earlier}
        self._boards: set[frozenset[frozenset[str]]] = set()

    def make(self, day: datetime.date, doubles: bool) -> Puzzle:
        """The next puzzle. It meets the target of its weekday."""
        rng = RandomGenerator(f"wordlace schedule {day} {doubles}")
        number, target = day.toordinal(), WEEK[day.weekday()]
        while True:
            pair = self._draw_pair(number, target, doubles, rng)
            for board in self._boards_on_target(pair, target, doubles, rng):
                if (layout := frozenset(map(frozenset, board.sides))) not in self._boards:
                    self._boards.add(layout)
                    self._pairs.add(frozenset(pair))
                    self._links[doubles] = pair[0][-1]
                    stems = [self._stems[word] for word in pair]
                    for used in (*stems, frozenset(board.letters)):
                        self._uses.setdefault(used, []).append(number)
                    return Puzzle(board, reference=pair, date=day)

    def _draw_pair(self, number: int, target: Target, doubles: bool, rng: RandomGenerator) -> Chain:
        pool = self._pools[doubles]
        while True:
            first = rng.choice(pool.words)
            if first[-1] == self._links[doubles] or not self._is_rested(self._stems[first], number):
                continue
            companions = pool.companions((first,), sum(CLASSIC))
            short = [word for word in companions if len(first + word) <= _MAX_CHARACTERS]
            for _ in short[:_COMPANION_DRAWS]:
                pair = first, rng.choice(short)
                if (
                    self._commonness(pair) <= target.max_commonness
                    and any(map(has_double, pair)) == doubles
                    and self._reads_well(pair)
                    and self._is_new(pair, number)
                ):
                    return pair

    def _commonness(self, pair: Chain) -> float:
        """The sum of the letters' log frequencies, which predicts the number of solutions."""
        return math.fsum(self._log_frequency[letter] for letter in set("".join(pair)))

    def _reads_well(self, pair: Chain) -> bool:
        first, second = pair
        runs = (first[start : start + _SHARED_RUN] for start in range(len(first) - _SHARED_RUN + 1))
        return not self._inflected.issuperset(pair) and not any(run in second for run in runs)

    def _is_new(self, pair: Chain, number: int) -> bool:
        return (
            frozenset(pair) not in self._pairs
            and self._is_rested(self._stems[pair[1]], number)
            and self._is_rested(frozenset("".join(pair)), number)
        )

    def _is_rested(self, used: Collection[str], number: int) -> bool:
        """The schedule is a cycle, so its last days also come before its first."""
        gaps = (number - earlier for earlier in self._uses.get(used, ()))
        return all(min(gap, self._days - gap) >= REST_DAYS for gap in gaps)

    def _boards_on_target(
        self, pair: Chain, target: Target, doubles: bool, rng: RandomGenerator
    ) -> Iterator[Board]:
        for _ in range(_LAYOUTS):
            if not (sides := lay_out(pair, CLASSIC, rng)):
                return
            board = Board(sides, doubles)
            graph = Problem(board, self._words).graph()
            lines = graph.ranked(2, False, target.most * _NEAR_MISS_FACTOR, deadline_after(None))
            solutions = len((lines or "").splitlines())
            if solutions * _NEAR_MISS_FACTOR < target.fewest:
                return  # Far too few, or too many to list.
            if (
                target.fewest <= solutions <= target.most
                and graph.ranked(1, False, 1, deadline_after(None)) == ""
                and not any({side, side[::-1]} & self._unfit_sides for side in sides)
            ):
                effort = assess(board, self._words).effort or 0
                if target.least_effort <= effort <= target.most_effort:
                    yield board
                elif max(target.least_effort - effort, effort - target.most_effort) > _NEAR_EFFORT:
                    return


def build(first_day: datetime.date, weeks: int) -> tuple[list[str], list[float]]:
    """The lines of a schedule, and the CPU seconds that each board took."""
    days = 7 * weeks
    before = [first_day - datetime.timedelta(offset + 1) for offset in range(days)]
    scheduler = Scheduler(
        days, (daily(day, doubles=each) for day in before for each in (False, True))
    )
    lines, seconds = [], []
    for offset in range(days):
        fields: list[str] = []
        for doubles in (False, True):
            start = time.process_time()
            puzzle = scheduler.make(first_day + datetime.timedelta(offset), doubles)
            seconds.append(time.process_time() - start)
            fields += [str(puzzle.board), *(puzzle.reference or ())]
        lines.append(" ".join(fields))
    return lines, seconds


def main(argv: Sequence[str] | None = None) -> None:
    """Write the schedule, and report how long its boards took."""
    parser = argparse.ArgumentParser(description="Build a schedule of daily boards.")
    parser.add_argument("output", type=Path, help="a new file, such as dailies.txt.gz")
    parser.add_argument("--first-day", type=datetime.date.fromisoformat, default=FIRST_DAY)
    parser.add_argument("--weeks", type=int, default=WEEKS)
    args = parser.parse_args(argv)
    if args.weeks < 1:
        parser.error("a schedule needs at least one week")
    if args.output.exists() or not args.output.parent.is_dir():
        parser.error(f"{args.output} must be a new file in a folder that exists")
    lines, seconds = build(args.first_day, args.weeks)
    args.output.write_bytes(pack_lines(lines))
    print(
        f"{len(seconds):,} boards written to {args.output}. CPU time of each: "
        f"median {statistics.median(seconds):.3f} s, worst {max(seconds):.3f} s"
    )


if __name__ == "__main__":
    main()
