"""Constraint programming, with the CP-SAT solver of OR-Tools.

A model has K positions in order, each with exactly one word. Neighbours link, and every letter is
somewhere. K rises until a model has a solution, and the infeasibility of those before is the proof.
"""

from collections import defaultdict
from itertools import count, pairwise

from ortools.sat.python import cp_model

from wordlace.boxed.problem import Chain, characters
from wordlace.boxed.search import interruptible
from wordlace.boxed.search.space import Letter, Move, Space, letters_in
from wordlace.boxed.search.task import Task
from wordlace.boxed.search.tracker import GaveUpError, Tracker

Position = dict[Move, cp_model.IntVar]


def search(task: Task) -> None:
    """Find a shortest solution."""
    for length in count(len(task.root.chain) + 1):
        task.at_least(length)
        if solution := chain_of_length(task.space, length, task.tracker, seed=task.tuning.seed):
            task.found(solution)
            return


def chain_of_length(
    space: Space, length: int, tracker: Tracker, max_characters: int | None = None, seed: int = 0
) -> Chain | None:
    """A solution, if some chain of `length` words, the opening included, has every letter."""
    model = cp_model.CpModel()
    positions = []
    for place in range(length - len(space.opening)):
        tracker.check_time()
        moves = space.moves if place else space.moves_from[space.start[1]]
        positions.append({move: model.new_bool_var("") for move in moves})
        model.add_exactly_one(positions[-1].values())
    for before, after in pairwise(positions):
        _link(model, before, after)
    for letter in letters_in(space.missing(space.start)):
        tracker.check_time()
        model.add_bool_or([x for at in positions for m, x in at.items() if m.mask >> letter & 1])
    if max_characters is not None:
        lengths = [len(move.word) * x for at in positions for move, x in at.items()]
        model.add(cp_model.LinearExpr.sum(lengths) <= max_characters - characters(space.opening))
    solver = _solve(model, tracker, seed)
    if solver is None:
        return None
    return space.spell(move for at in positions for move, x in at.items() if solver.value(x))


def _link(model: cp_model.CpModel, before: Position, after: Position) -> None:
    """For each letter: the one word ends with it exactly if the next starts with it."""
    ending: dict[Letter, list[cp_model.IntVar]] = defaultdict(list)
    starting: dict[Letter, list[cp_model.IntVar]] = defaultdict(list)
    for move, chosen in before.items():
        ending[move.last].append(chosen)
    for move, chosen in after.items():
        starting[move.first].append(chosen)
    for letter in sorted(ending.keys() | starting.keys()):
        elsewhere = model.new_bool_var("")
        model.add_exactly_one([elsewhere, *ending[letter]])
        model.add_exactly_one([elsewhere, *starting[letter]])


def _solve(model: cp_model.CpModel, tracker: Tracker, seed: int) -> cp_model.CpSolver | None:
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = tracker.seconds_left
    solver.parameters.random_seed = seed % 2**31
    solver.parameters.num_workers = 1  # The same input then gives the same answer.
    solver.parameters.catch_sigint_signal = False
    status = interruptible.run(lambda: solver.solve(model), solver.stop_search)
    tracker.expanded += solver.num_branches
    if status == cp_model.INFEASIBLE:
        return None
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        raise GaveUpError
    return solver
