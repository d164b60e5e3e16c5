"""The British style: a blocked lattice that holds as many of the entries as it can.

Each thread runs an iterated local search. A step takes a few entries out of a plan, forces others
in, anneals the blocks round them, and fits more entries into the slots that result. The step
counts only if the grid then fills. The most promising fills are polished as plain `fill` does.
"""

import math
from random import Random
from typing import NamedTuple

from wordlace import _native
from wordlace.crossword.designing.british.blocks import BlockLayer
from wordlace.crossword.designing.british.entries import Cells, Commitments, fit_in_slots
from wordlace.crossword.designing.british.lattice import BLOCK, OPEN, Lattice
from wordlace.crossword.designing.british.match_counts import MatchCounts
from wordlace.crossword.designing.british.start import Start
from wordlace.crossword.designing.lattice_rules import MIN_LENGTH
from wordlace.crossword.designing.ranking import Candidate, Ranking
from wordlace.crossword.designing.request import ImpossibleError, Request
from wordlace.crossword.engines.native import quality
from wordlace.crossword.engines.native.model import Model
from wordlace.crossword.engines.native.portfolio import find_fill
from wordlace.crossword.engines.native.threads import run_in_parallel, thread_seed
from wordlace.crossword.engines.task import Letters, Task
from wordlace.crossword.filling import fill_of
from wordlace.crossword.problem import Problem

# A lattice that fills at all nearly always does so within this many dead ends.
_MAX_FAILURES = 300
# A new pattern starts hot, and a known one just warm enough to make room for an entry.
_HOT, _WARM = 1.5, 0.8
_MAX_FORCED, _MAX_REMOVED = 3, 3
# A search starts again after so many steps without a gain, and one more for each entry.
_PATIENCE = 6
# How often it then resumes from the best plan, and how often a new one takes the fullest lattice.
_RESUME_RATE, _FULLEST_RATE = 0.4, 0.4
# In the units of a pattern's cost: a doubling of the mean cost of the fill's entries, and how much
# worse than the best a pattern may be and still be worth filling.
_FILL_WEIGHT, _SHAPE_MARGIN = 4.0, 3.0


class _Plan(NamedTuple):
    """A pattern with some of the entries in it, and a first fill."""

    cost: tuple[int, int, float]
    """The entries left out, the changes to the drawn blocks, and the cost of the pattern."""
    lattice: Lattice | None
    """None for a drawing that is taken as it stands."""
    draft: list[str]
    placed: dict[str, Cells]
    problem: Problem
    model: Model
    letters: Letters


def search(request: Request, ranking: Ranking, deadline: _native.Deadline) -> None:
    """Offer designs until the deadline, or until a drawn grid has enough fills as it stands."""
    if request.max_words is not None and request.max_words < 2:
        raise ImpossibleError("a lattice has at least 2 words. Raise the limit on words")
    designer = _Designer(request, ranking)
    run_in_parallel(request.threads, deadline.seconds_left, designer.work)


def _usual_max_words(height: int, width: int) -> int:
    """32 at 15 by 15. A small grid needs more for its area: one for each line, and two over."""
    return max(height * width * 32 // 225, height + width + 2)


class _Designer:
    """What the threads share. `_best` is only a hint, so it needs no lock."""

    def __init__(self, request: Request, ranking: Ranking) -> None:
        self._request, self._ranking, self._start = request, ranking, Start(request)
        height, width = self._start.grid.height, self._start.grid.width
        self._entries = [
            entry
            for entry in request.entries
            if MIN_LENGTH <= len(entry) <= max(height, width) and entry not in self._start.finished
        ]
        self._matches = MatchCounts(request.words)
        self._layer = BlockLayer(
            self._matches,
            request.max_words or (math.inf if request.grid else _usual_max_words(height, width)),
            math.inf if request.max_blocks is None else request.max_blocks,
            is_strict=request.grid is None,
        )
        self._block_costs = self._start.block_costs()
        self._may_stand = self._start.is_legal() and self._layer.is_within_limits(
            len(self._start.grid.slots), self._start.draft.count(BLOCK)
        )
        self._best: _Plan | None = None

    def work(self, thread: int, deadline: _native.Deadline) -> bool:
        """Search on one thread. True means that no thread can do better."""
        random = Random(thread_seed(self._request.seed, thread))
        while deadline.seconds_left:
            if self._may_stand:
                draft = self._start.draft
                if plan := self._complete(None, draft, {}, 0, math.inf, random, deadline):
                    self._offer(plan, random, deadline)
                    if not self._entries:  # No block needs to change, whatever the fill.
                        if self._ranking.is_full:
                            return True
                        continue
            if self._start.fixed:
                self._climb(random, deadline)
        return False

    def _climb(self, random: Random, deadline: _native.Deadline) -> None:
        """Improve a new plan, or the best so far, until it stops gaining."""
        best = self._best
        plan = best if best and best.lattice and random.random() < _RESUME_RATE else None
        lattice = (plan and plan.lattice) or self._some_lattice(random)
        stalled = 0
        while stalled < _PATIENCE + len(plan.placed if plan else ()) and deadline.seconds_left:
            stalled += 1
            if trial := self._step(lattice, plan, random, deadline):
                if not plan or trial.cost < plan.cost:
                    stalled = 0
                plan = trial
                self._offer(plan, random, deadline)

    def _some_lattice(self, random: Random) -> Lattice:
        """A random lattice. The fullest one has the most good patterns, so is likelier."""
        lattices = sorted(self._start.fixed, key=lambda each: len(each.blocks))
        return lattices[0] if random.random() < _FULLEST_RATE else random.choice(lattices)

    def _step(
        self, lattice: Lattice, plan: _Plan | None, random: Random, deadline: _native.Deadline
    ) -> _Plan | None:
        """A plan near to `plan` that fills and is about as good, if this attempt finds one."""
        fixed = Commitments(lattice, self._start.fixed[lattice])
        old = list(plan.placed.items()) if plan else []
        placed = dict(random.sample(old, max(0, len(old) - random.randint(0, _MAX_REMOVED))))
        for entry, cells in placed.items():
            fixed.place(entry, cells)
        for entry in self._missing(placed, random)[: random.randint(0, _MAX_FORCED)]:
            if place := fixed.place_anywhere(entry, random):
                placed[entry] = place
        before = plan.draft if plan else self._start.draft
        pick = random.choice((min, max))  # A drawing may lack the symmetry, which moves keep.
        before = [before[pick(pair)] for pair in enumerate(lattice.partners)]
        marks = [fixed.marks.get(i, BLOCK if x == BLOCK else OPEN) for i, x in enumerate(before)]
        heat = _WARM if plan else _HOT
        draft = self._layer.anneal(
            lattice, marks, fixed.marks.keys(), self._block_costs, heat, random, deadline
        )
        if not draft or (shape := self._layer.shape_cost(lattice, draft)) == math.inf:
            return None
        most_missing = math.inf
        if plan:  # A worse pattern must pay for itself with one more entry.
            missing, changes, old_shape = plan.cost
            is_worse = (self._start.changes(draft), shape) > (
                changes,
                old_shape + _SHAPE_MARGIN / 2,
            )
            most_missing = missing - is_worse
        return self._complete(lattice, draft, placed, shape, most_missing, random, deadline)

    def _missing(self, placed: dict[str, Cells], random: Random) -> list[str]:
        """The entries that are not placed, in a random order that favours the long ones."""
        missing = [entry for entry in self._entries if entry not in placed]
        return sorted(missing, key=lambda entry: -len(entry) * random.random())

    def _complete(
        self,
        lattice: Lattice | None,
        draft: list[str],
        placed: dict[str, Cells],
        shape: float,
        most_missing: float,
        random: Random,
        deadline: _native.Deadline,
    ) -> _Plan | None:
        """Fit more entries into a pattern's slots, and give up the last of them until it fills."""
        start = self._start
        slots = start.slots(start.grid_of(draft))
        more = fit_in_slots(self._missing(placed, random), draft, slots, self._matches, random)
        while (missing := len(self._entries) - len(placed) - len(more)) <= most_missing:
            marks = draft.copy()
            for entry, cells in more.items():
                for cell, letter in zip(cells, entry, strict=True):
                    marks[cell] = letter
            problem = Problem.of(start.grid_of(marks))
            task = Task.of(problem, self._request.words)
            if len(set(task.placed)) < len(task.placed):  # Drawn letters may spell an entry too.
                break
            model = Model(task, by_merit=True)
            letters = find_fill(
                model,
                deadline.seconds_left,
                seed=random.getrandbits(32),
                max_failures=_MAX_FAILURES,
            ).letters
            if letters is not None:
                cost = (missing, start.changes(draft), shape)
                return _Plan(cost, lattice, marks, placed | more, problem, model, letters)
            if not more or not deadline.seconds_left:
                break
            more.popitem()
        return None

    def _offer(self, plan: _Plan, random: Random, deadline: _native.Deadline) -> None:
        """Polish a plan's fill and offer it, unless it has no hope of a place in the ranking."""
        best = self._best = plan if not self._best or plan.cost < self._best.cost else self._best
        missing, changes, shape = plan.cost
        if self._ranking.is_full:
            last = self._ranking.best[-1].cost
            margin = _SHAPE_MARGIN * self._ranking.count
            if plan.cost > (*last[:2], best.cost[2] + margin):
                return
        model, seed = plan.model, random.getrandbits(32)
        letters = quality.polish(model, plan.letters, seed, deadline)
        pairs, cost, _ = _native.improve(model.domains, model.spell(letters), seed, 0, deadline)
        fill = fill_of(plan.problem, self._request.words, letters)
        total = shape + _FILL_WEIGHT * math.log2(1 + cost / max(1, len(model.slots)))
        if fill.grid:
            scores = dict(fill.scores)
            self._ranking.offer(Candidate((missing, changes, pairs, total), fill.grid, scores))
