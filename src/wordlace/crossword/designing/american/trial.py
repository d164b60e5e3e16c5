"""Fills a pattern, and weighs its fill together with its shape."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from wordlace import _native
from wordlace.crossword.designing.american.annealing import Pattern
from wordlace.crossword.designing.american.brief import Brief
from wordlace.crossword.designing.american.taste import FILL_COST
from wordlace.crossword.designing.ranking import Candidate
from wordlace.crossword.engines.native import quality
from wordlace.crossword.engines.native.model import Model
from wordlace.crossword.engines.native.portfolio import find_fill
from wordlace.crossword.engines.task import Letters, Task
from wordlace.crossword.filling import fill_of
from wordlace.crossword.problem import Problem

# A fifth of plain `fill`'s effort is enough to compare two patterns.
_STEPS_PER_SLOT = 100_000
# The search that only finds where a pattern is hard.
_FAILURES_TO_LOCATE = 500


class Result(NamedTuple):
    """A trial's fill, as a candidate, and the least merit of the entries that could be better."""

    trial: "Trial"
    letters: Letters
    floor: int
    candidate: Candidate


class Trial:
    """One pattern, set up for filling. Any thread may use it."""

    def __init__(self, pattern: Pattern, brief: Brief) -> None:
        self.pattern = pattern
        self.grid = pattern.sketch.with_pattern(pattern.blocks)
        self.lapses = brief.lapses(pattern.sketch, self.grid)
        self._problem = Problem.of(self.grid)
        self._model = Model(Task.of(self._problem, brief.request.words), by_merit=True)

    def fill(
        self, floor: int, max_failures: int, seed: int, deadline: _native.Deadline
    ) -> Result | None:
        """A good fill, if a short search finds any that keeps to `floor`."""
        model = self._model
        letters = find_fill(
            model.at_least(floor), deadline.seconds_left, seed=seed, max_failures=max_failures
        ).letters
        if letters is None:
            return None
        return self.improve(quality.raise_floor(model, letters, seed, deadline), seed, deadline)

    def improve(self, letters: Letters, seed: int, deadline: _native.Deadline) -> Result:
        """A fill that is at least as good."""
        model = self._model
        steps = _STEPS_PER_SLOT * len(model.slots)
        pairs, cost, text = _native.improve(
            model.domains, model.spell(letters), seed, steps, deadline
        )
        letters = model.decode(text)
        fill = fill_of(self._problem, model.task.words, letters)
        total = self.pattern.shape + FILL_COST * math.log2(1 + cost)
        candidate = Candidate((*self.lapses, pairs, total), fill.grid or self.grid, {**fill.scores})
        floor = min(model.domains.floors_above(text), default=101) - 1
        return Result(self, letters, floor, candidate)

    def conflict_weights(self, seed: int, deadline: _native.Deadline) -> Mapping[str, float]:
        """By slot, how often it was to blame in a short search."""
        search = _native.ArcConsistencySearch(self._model.domains, seed)
        search.advance(_FAILURES_TO_LOCATE, deadline)
        return dict(zip(self._model.slots, search.weights(), strict=True))
