"""Designs by generate and test.

Each thread anneals a few patterns, round a new placement of the theme or one that did well, and
then fills the most promising pattern that is waiting. Once there are designs, a pattern must fill
with entries nearly as good as theirs, which rejects most in milliseconds. Until then, the slots
that were to blame for a failure are made to count as harder, which draws blocks to them. The last
of the time goes to the best designs' fills.
"""

import bisect
import threading
from random import Random

from wordlace import _native
from wordlace.crossword.designing.american.annealing import Annealer, Pattern
from wordlace.crossword.designing.american.brief import Brief
from wordlace.crossword.designing.american.sketch import Sketch
from wordlace.crossword.designing.american.trial import Result, Trial
from wordlace.crossword.designing.ranking import Ranking
from wordlace.crossword.designing.request import Request
from wordlace.crossword.engines.native.threads import run_in_parallel, thread_seed

_PATTERNS_PER_TRIAL = 4
# A placement is reused half of the time once there are this many patterns, from about the best few.
_MIN_PATTERNS_TO_REUSE, _MEAN_RANK_REUSED = 10, 4
_MAX_PATTERNS_KEPT = 200
# Shares of the time: before the theme may leave its usual order and rows, and for the fills alone.
_USUAL_SHARE, _IMPROVING_SHARE = 0.15, 0.12
# How many points a new fill's floor may fall short of the last ranked design's.
_FLOOR_MARGIN = 5
# The effort for a pattern. Without a design it grows, as time passes, to this many times as much.
_MAX_FAILURES, _MAX_EFFORT_GROWTH = 1000, 10
# A pattern that the user drew deserves about a second.
_MAX_FAILURES_AS_DRAWN = 5000
# The most slack that is taken off a slot that was to blame.
_MAX_HANDICAP = 40


def search(request: Request, ranking: Ranking, deadline: _native.Deadline) -> None:
    """Offer designs until the deadline, or until a drawn grid has enough fills as it stands."""
    pool = _Pool(Brief(request), ranking)
    seconds = deadline.seconds_left

    def work(thread: int, own_deadline: _native.Deadline) -> bool:
        random = Random(thread_seed(request.seed, thread))
        return _Worker(pool, random, own_deadline, seconds).run()

    run_in_parallel(request.threads, seconds, work)


class _Pool:
    """What the threads share. Readers need no lock, since each list is replaced whole."""

    def __init__(self, brief: Brief, ranking: Ranking) -> None:
        self.brief, self.ranking = brief, ranking
        self.patterns: list[Pattern] = []
        """The most promising first."""
        self.results: list[Result] = []
        """Those of the ranking's designs, in its order."""
        self.has_usual_design = False
        self._waiting: list[Pattern] = []
        self._lock = threading.Lock()

    def add_pattern(self, pattern: Pattern) -> None:
        with self._lock:
            if pattern not in self.patterns:
                self.patterns = _with_pattern(self.patterns, pattern)
                self._waiting = _with_pattern(self._waiting, pattern)

    def next_pattern(self) -> Pattern | None:
        with self._lock:
            return self._waiting.pop(0) if self._waiting else None

    def add_result(self, result: Result) -> None:
        with self._lock:
            self.has_usual_design |= result.trial.pattern.sketch.is_usual
            if self.ranking.offer(result.candidate):
                results = {id(each.candidate): each for each in [*self.results, result]}
                self.results = [results[id(candidate)] for candidate in self.ranking.best]


def _with_pattern(patterns: list[Pattern], pattern: Pattern) -> list[Pattern]:
    at = bisect.bisect(patterns, pattern.promise, key=lambda each: each.promise)
    return [*patterns[:at], pattern, *patterns[at:]][:_MAX_PATTERNS_KEPT]


class _Worker:
    def __init__(
        self, pool: _Pool, random: Random, deadline: _native.Deadline, seconds: float
    ) -> None:
        self._pool, self._brief, self._random = pool, pool.brief, random
        self._deadline, self._seconds = deadline, seconds
        self._annealer = Annealer(pool.brief, random, deadline)
        self._blame: list[tuple[list[int], float]] = []
        """The cells and the conflict weight of each slot of a pattern that did not fill."""

    def run(self) -> bool:
        """Search on one thread. True means that no thread need go on."""
        pool = self._pool
        while self._deadline.seconds_left and self._fills_as_drawn():
            if pool.ranking.is_full:
                return True
        while self._deadline.seconds_left:
            if pool.results and self._share_used() > 1 - _IMPROVING_SHARE:
                trial, letters, *_ = self._random.choice(pool.results)
                pool.add_result(trial.improve(letters, self._seed(), self._deadline))
                continue
            for _ in range(_PATTERNS_PER_TRIAL):
                sketch = self._next_sketch()
                if sketch and (pattern := self._annealer.anneal(sketch, self._handicaps())):
                    pool.add_pattern(pattern)
            if pattern := pool.next_pattern() or self._good_pattern():
                self._try(pattern)
        return False

    def _fills_as_drawn(self) -> bool:
        sketch = self._brief.drawn_sketch()
        pattern = sketch and self._annealer.as_it_stands(sketch)
        if not pattern:
            return False
        trial = Trial(pattern, self._brief)
        result = trial.fill(0, _MAX_FAILURES_AS_DRAWN, self._seed(), self._deadline)
        self._record(trial, result)
        return result is not None and not any(trial.lapses)

    def _next_sketch(self) -> Sketch | None:
        is_new = len(self._pool.patterns) < _MIN_PATTERNS_TO_REUSE or self._random.random() < 1 / 2
        if not is_new and (pattern := self._good_pattern()):
            return pattern.sketch
        may_stray = not self._pool.has_usual_design and self._share_used() > _USUAL_SHARE
        return self._brief.random_sketch(
            self._random, is_usual=not may_stray or self._random.random() < 1 / 3
        )

    def _good_pattern(self) -> Pattern | None:
        patterns, rank = self._pool.patterns, self._random.expovariate(1 / _MEAN_RANK_REUSED)
        return patterns[int(rank) % len(patterns)] if patterns else None

    def _handicaps(self) -> list[float]:
        """For a repair, or half the time while nothing fills, mark a few blamed slots as hard."""
        is_stuck = not self._pool.results and self._random.random() < 1 / 2
        if not (self._blame and (self._brief.is_repair or is_stuck)):
            return []
        handicaps = [0.0] * len(self._brief.block_costs)
        slots, weights = zip(*self._blame, strict=True)
        for cells in self._random.choices(slots, weights, k=self._random.randint(1, 3)):
            share = self._random.uniform(0, _MAX_HANDICAP) / len(cells)
            for cell in cells:
                handicaps[cell] += share
        return handicaps

    def _try(self, pattern: Pattern) -> None:
        trial, results = Trial(pattern, self._brief), self._pool.results
        floor, effort = 0, 1 + (0 if results else _MAX_EFFORT_GROWTH * self._share_used())
        if len(results) == self._pool.ranking.count:
            if trial.lapses > results[-1].trial.lapses:
                return
            if trial.lapses == results[-1].trial.lapses:
                floor = results[-1].floor - _FLOOR_MARGIN
        failures = round(_MAX_FAILURES * effort)
        self._record(trial, trial.fill(max(floor, 0), failures, self._seed(), self._deadline))

    def _record(self, trial: Trial, result: Result | None) -> None:
        if result:
            self._pool.add_result(result)
        if not self._pool.results or (self._brief.is_repair and not self._blame):
            weights, width = trial.conflict_weights(self._seed(), self._deadline), trial.grid.width
            self._blame = [
                ([row * width + column for row, column in cells], weights[name])
                for name, cells in trial.grid.slots
                if name in weights
            ]

    def _share_used(self) -> float:
        return 1 - self._deadline.seconds_left / self._seconds

    def _seed(self) -> int:
        return self._random.getrandbits(64)
