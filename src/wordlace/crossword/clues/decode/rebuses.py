"""Searches for the cells that hold a run of letters, by iterated conditional modes.

Each round weighs rebuses in the doubtful cells, chooses the best set, and decodes the grid again.
It is kept if the grid's log probability rises by more than the rebuses cost. Their prior is like a
Chinese restaurant process: a run pays for its letters once, however many cells have it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import TypeVar

from wordlace.crossword.clues.decode.confidence import may_have_rebus
from wordlace.crossword.clues.decode.decoder import RARITY_WEIGHT
from wordlace.crossword.clues.decode.problem import ClueProblem
from wordlace.crossword.clues.decode.rebus_candidates import (
    FOLLOW_UP,
    QUICK,
    THOROUGH,
    Effort,
    RebusCandidate,
    RebusFinder,
)
from wordlace.crossword.clues.decode.stretching import Readings, Solution, decode_stretched
from wordlace.crossword.clues.model.priors import Priors

# In log probability: the cost of having any rebus, of each kind, and of each cell.
_PUZZLE_COST, _KIND_COST, _CELL_COST = 13, 3, 3
# A setter who circles cells in a rebus puzzle has mostly circled the rebuses.
_CIRCLED_CELL_COST = 1
# Any two entries can be mended by a run of their own, so a two-way rebus must recur.
_MIN_TWO_WAY_CELLS = 3
# Decoding again is slow, so the first trial must promise at least this gain.
_MIN_PROMISE = 3
_MAX_ROUNDS = 5
# Below this a grid is guesswork, which any run of letters would improve.
_MIN_MEAN_MARGINAL = 0.72
# So many of the best kinds that are proposed are tried in every doubtful cell.
_ONE_WAY_KINDS, _TWO_WAY_KINDS = 3, 2

# A rebus's distinct readings, whichever entry has which.
Kind = frozenset[str]
Rebuses = dict[int, Readings]
T = TypeVar("T")


class RebusSearch:
    """The search for one puzzle's rebuses."""

    def __init__(self, problem: ClueProblem, priors: Priors) -> None:
        self._problem, self._priors = problem, priors
        self._free = [cell for cell, pin in enumerate(problem.pinned) if not pin]
        self._circled = {cell for at, cell in problem.cells.items() if problem.grid[at].circled}
        self._surprisal = cache(priors.index.vocabulary.surprisal)

    def run(self, plain: Solution) -> Solution:
        """The best solution found, from the `plain` one that has only the given rebuses."""
        if plain.decoding.mean_marginal < _MIN_MEAN_MARGINAL:
            return plain
        best, best_score = plain, (plain_score := self._score(plain))
        for _ in range(_MAX_ROUNDS):
            rebuses, promise = (
                self._look(best, FOLLOW_UP) if best.rebuses else self._first_look(best)
            )
            if rebuses == best.rebuses or promise < _MIN_PROMISE:
                break
            trial = decode_stretched(self._problem, self._priors, rebuses)
            if (score := self._score(trial)) <= best_score:
                break
            best, best_score = trial, score
        return best if best_score > plain_score + _PUZZLE_COST else plain

    def _first_look(self, plain: Solution) -> tuple[Rebuses, float]:
        """A quick look, and a thorough one if that finds little in a grid that looks wrong."""
        rebuses, promise = self._look(plain, QUICK)
        is_suspect = bool(rebuses) or may_have_rebus(plain.decoding)
        if promise < _PUZZLE_COST and is_suspect:
            return self._look(plain, THOROUGH)
        return rebuses, promise

    def _look(self, solution: Solution, effort: Effort) -> tuple[Rebuses, float]:
        finder = RebusFinder(solution, self._priors, self._free, effort)
        return self._choose(self._weigh(finder, solution.rebuses), solution)

    def _score(self, solution: Solution) -> float:
        """The log probability of the grid, with its rebuses' prior."""
        decoding, rebuses = solution.decoding, solution.rebuses
        plain_cells = [cell for cell in self._free if cell not in rebuses]
        return (
            float(decoding.corrected_scores().sum())
            + decoding.search.cell_total(plain_cells)
            + sum(self._cell_bonus(*each) for each in rebuses.items())
            - sum(map(self._kind_cost, set(map(Kind, rebuses.values()))))
        )

    def _cell_bonus(self, cell: int, readings: Readings) -> float:
        """Each entry's prior has paid for its run, which is refunded as in Bethe's correction."""
        cost = _CIRCLED_CELL_COST if cell in self._circled else _CELL_COST
        return RARITY_WEIGHT * sum(map(self._surprisal, readings)) - cost

    def _kind_cost(self, kind: Kind) -> float:
        return _KIND_COST + RARITY_WEIGHT * sum(map(self._surprisal, kind))

    def _weigh(
        self, finder: RebusFinder, present: Mapping[int, Readings]
    ) -> dict[tuple[int, Readings], float]:
        """The gain of each rebus that is proposed, and of the best kinds in every doubtful cell."""

        def gains_of(trials: list[tuple[int, Readings]]) -> dict[tuple[int, Readings], float]:
            gains = zip(trials, finder.gains(trials), strict=True)
            return {trial: gain + self._cell_bonus(*trial) for trial, gain in gains}

        candidates = finder.candidates()
        gains = gains_of(list(dict.fromkeys((c.cell, (c.run, c.run)) for c in candidates)))
        kinds = set(map(Kind, present.values()))
        new = (kind for kind in self._best_kinds(gains) if kind not in kinds)
        kinds |= {kind for kind, _ in zip(new, range(_ONE_WAY_KINDS), strict=False)}
        kinds |= set(_recurring_pairs(candidates, finder)[:_TWO_WAY_KINDS])
        if len(recurring := _recurring_runs(candidates)) > 1:
            kinds.add(Kind(recurring[:2]))
        pairs = {(min(kind), max(kind)) for kind in kinds}
        both_ways = pairs | {(second, first) for first, second in pairs}
        return gains | gains_of(
            [(cell, each) for each in sorted(both_ways) for cell in finder.cells]
        )

    def _best_kinds(self, gains: Mapping[tuple[int, Readings], float]) -> list[Kind]:
        totals: dict[Kind, float] = defaultdict(float)
        for (_, readings), gain in gains.items():
            totals[Kind(readings)] += max(gain, 0)
        net = {kind: total - self._kind_cost(kind) for kind, total in totals.items() if total}
        return sorted(net, key=lambda kind: -net[kind])

    def _choose(
        self, gains: Mapping[tuple[int, Readings], float], solution: Solution
    ) -> tuple[Rebuses, float]:
        """The rebuses to try next, taken greedily by kind, and the net gain that they promise."""
        by_kind = defaultdict(list)
        # A cell does not join a kind if it would gain more with a kind of its own.
        alone: dict[int, float] = defaultdict(float)
        for cell, readings in sorted(gains, key=lambda trial: -gains[trial]):
            if (gain := gains[cell, readings]) > alone[cell]:
                by_kind[kind := Kind(readings)].append((cell, readings))
                alone[cell] = max(alone[cell], gain - self._kind_cost(kind))
        chosen: Rebuses = {}
        promise = 0.0
        while by_kind:
            groups = {kind: _compatible(each, chosen, solution) for kind, each in by_kind.items()}
            net = {
                kind: sum(gains[trial] for trial in group.items()) - self._kind_cost(kind)
                for kind, group in groups.items()
                if len(kind) == 1 or len(group) >= _MIN_TWO_WAY_CELLS
            }
            if not net or net[kind := max(net, key=net.__getitem__)] <= 0:
                break
            chosen |= groups[kind]
            promise += net[kind]
            del by_kind[kind]
        return chosen, promise


def _recurring_runs(candidates: Collection[RebusCandidate]) -> list[str]:
    """The runs that are proposed in more than one cell, best first."""
    gains: dict[str, dict[int, float]] = defaultdict(dict)
    for cell, _, run, gain in candidates:
        gains[run].setdefault(cell, gain)
    return _recurring(gains)


def _recurring(gains: Mapping[T, Mapping[int, float]]) -> list[T]:
    totals = {key: sum(by_cell.values()) for key, by_cell in gains.items() if len(by_cell) > 1}
    return sorted(totals, key=lambda key: -totals[key])


def _recurring_pairs(candidates: Collection[RebusCandidate], finder: RebusFinder) -> list[Kind]:
    """The different readings that the two entries want in more than one cell, best first."""
    wanted: dict[int, list[dict[str, float]]] = defaultdict(lambda: [{}, {}])
    for cell, side, run, gain in candidates:
        wanted[cell][side][run] = gain
        wanted[cell][1 - side][finder.best_letter(cell, 1 - side)] = 0
    gains: dict[Kind, dict[int, float]] = defaultdict(dict)
    for cell, (firsts, seconds) in wanted.items():
        for first, gain in firsts.items():
            for second, other_gain in seconds.items():
                if first != second and len(first + second) > 2:
                    gains[Kind((first, second))][cell] = gain + other_gain
    return _recurring(gains)


def _compatible(
    ranked: Iterable[tuple[int, Readings]], chosen: Rebuses, solution: Solution
) -> Rebuses:
    """The best rebuses that can join those chosen. Each was weighed alone, so an entry gets one."""

    def changed_entries(cell: int, readings: Readings) -> set[int]:
        is_new = solution.rebuses.get(cell) != readings
        return {place.entry for place in solution.places[cell] if is_new}

    taken = set[int]().union(*(changed_entries(*each) for each in chosen.items()))
    kept: Rebuses = {}
    for cell, readings in ranked:
        if cell not in chosen | kept and taken.isdisjoint(
            changed := changed_entries(cell, readings)
        ):
            taken |= changed
            kept[cell] = readings
    return kept
