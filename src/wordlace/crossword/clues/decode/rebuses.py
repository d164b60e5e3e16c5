"""Decodes a grid in which some cells may hold a run of letters.

A rebus cell is stretched into one pinned cell for each of its letters, which both its entries
share, so the decoder needs no other change. Each round tries the most promising cells, and keeps
them if the grid's log probability rises by more than they cost. As in a Chinese restaurant process,
a run costs less once another cell has it, and any run costs less once the grid has a rebus.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from wordlace.crossword.clues.decode.belief_propagation import Entry
from wordlace.crossword.clues.decode.decoder import Decoding, allowed_letters, decode
from wordlace.crossword.clues.decode.problem import ClueProblem
from wordlace.crossword.clues.decode.rebus_candidates import (
    QUICK,
    THOROUGH,
    Effort,
    Rebus,
    RebusFinder,
)
from wordlace.crossword.clues.decode.references import referred_to, resolve
from wordlace.crossword.clues.model.arrays import Floats, to_text
from wordlace.crossword.clues.model.priors import Priors
from wordlace.crossword.clues.model.spacing import spellings

# In log probability: the cost of having any rebus, of each distinct run, and of each cell.
_PUZZLE_COST, _RUN_COST, _CELL_COST = 14, 5, 3
# Decoding again is slow, so the first trial must promise at least this gain, after cells and runs.
_MIN_PROMISE = 5
_MAX_ROUNDS = 5
_RUNS_TRIED_EVERYWHERE = 2
# An answer stands in for its name in other clues if each of its letters is this probable.
_MIN_REFERENCE_MARGINAL = 0.8


class Solution(NamedTuple):
    """A decoding of the stretched grid, and by cell the rebuses that were found."""

    decoding: Decoding
    rebuses: dict[int, Rebus]

    def score(self) -> float:
        runs = {rebus.run for rebus in self.rebuses.values()}
        cost = _RUN_COST * len(runs) + _CELL_COST * len(self.rebuses)
        return float(self.decoding.scores().sum()) - cost


def decode_with_rebuses(problem: ClueProblem, priors: Priors, plain: Decoding) -> Solution:
    """The best solution found, starting from the `plain` one that has only the given rebuses."""
    best = start = Solution(plain, {})
    if not plain.is_settled:  # Any run of letters would improve on guesswork.
        return start
    for _ in range(_MAX_ROUNDS):
        free = {cell for cell, pin in enumerate(problem.pinned) if not pin} - best.rebuses.keys()
        finder = RebusFinder(best.decoding, priors, free)
        added, promise = _choose(best, finder, THOROUGH if best.rebuses else QUICK)
        if not added or (not best.rebuses and promise < _MIN_PROMISE):
            break
        rebuses = best.rebuses | added
        runs = {cell: rebus.run for cell, rebus in rebuses.items()}
        trial = Solution(decode_stretched(problem, priors, runs), rebuses)
        if trial.score() <= best.score():
            break
        best = trial
    return best if best.score() > start.score() + _PUZZLE_COST else start


def decode_stretched(problem: ClueProblem, priors: Priors, runs: Mapping[int, str]) -> Decoding:
    """Decode with these runs, and those that are pinned. Their further letters are new cells."""
    pins = [runs.get(cell, pin) for cell, pin in enumerate(problem.pinned)]
    stretched = [[cell] for cell in range(len(pins))]
    for cell, pin in enumerate(pins.copy()):
        stretched[cell] += range(len(pins), len(pins) + len(pin[1:]))
        pins[cell] = pin[:1]
        pins += pin[1:]
    slots = [
        (np.array([each for cell in cells for each in stretched[cell]]), clue)
        for cells, clue in problem.slots.values()
    ]
    priors.prepare((clue, len(cells)) for cells, clue in slots)
    entries = [Entry(cells, priors.of(clue, len(cells))) for cells, clue in slots]

    def with_references_resolved(marginals: Floats) -> list[Entry]:
        clues = {name: clue for name, (_, clue) in problem.slots.items()}
        named = {name for clue in clues.values() for name in referred_to(clue)}
        answers = {
            name: spellings(to_text(marginals[cells].argmax(1)), priors.index.vocabulary)[0]
            for name, (cells, _) in zip(clues, entries, strict=True)
            if name in named and marginals[cells].max(1).min() > _MIN_REFERENCE_MARGINAL
        }
        return [
            Entry(cells, priors.of(resolve(prior.clue, clues, answers), len(cells)))
            for cells, prior in entries
        ]

    return decode(entries, allowed_letters(pins), with_references_resolved)


def _choose(
    solution: Solution, finder: RebusFinder, effort: Effort
) -> tuple[dict[int, Rebus], float]:
    """The cells to try next, at most one in an entry, and the net gain that they promise."""
    known = {rebus.run for rebus in solution.rebuses.values()}
    candidates = finder.proposed(effort)
    ranked = sorted(candidates, key=lambda each: -each.gain)
    strong = dict.fromkeys(each.run for each in ranked if each.gain > _RUN_COST + _CELL_COST)
    for run in sorted(known | {*list(strong)[:_RUNS_TRIED_EVERYWHERE]}):
        candidates += finder.everywhere(run)
    by_run = defaultdict(list)
    for rebus in sorted(set(candidates), key=lambda each: (-each.gain, each)):
        if rebus.gain > _CELL_COST:
            by_run[rebus.run].append(rebus)
    chosen: list[Rebus] = []
    promise = 0.0
    while by_run:
        groups = {run: _apart(cells, chosen, solution.decoding) for run, cells in by_run.items()}
        gains = {
            run: sum(each.gain - _CELL_COST for each in group) - _RUN_COST * (run not in known)
            for run, group in groups.items()
        }
        run = max(gains, key=gains.__getitem__)
        if gains[run] <= 0:
            break
        chosen += groups[run]
        promise += gains[run]
        del by_run[run]
    return {rebus.cell: rebus for rebus in chosen}, promise


def _apart(ranked: list[Rebus], chosen: list[Rebus], decoding: Decoding) -> list[Rebus]:
    """The best of the cells that share no entry with each other, or with those chosen."""
    taken, kept = set(decoding.search.entries_at(each.cell for each in chosen)), []
    for rebus in ranked:
        if taken.isdisjoint(entries := decoding.search.entries_at([rebus.cell])):
            taken.update(entries)
            kept.append(rebus)
    return kept
