"""Constraint programming, with the CP-SAT solver of OR-Tools.

The model has K positions, each with exactly one word. Adjacent words must link, and every letter
must be covered. K increases until the model is feasible, which proves that K is minimal.
"""

from collections import defaultdict
from itertools import count, pairwise

from ortools.sat.python import cp_model

from wordlace.boxed.problem import Chain, characters
from wordlace.boxed.search import interruptible
from wordlace.boxed.search.pacing import timed
from wordlace.boxed.search.space import Letter, Move, Space, letters_in
from wordlace.boxed.search.task import Task
from wordlace.boxed.search.tracker import SearchLimitError, Tracker

Position = dict[Move, cp_model.IntVar]


def search(task: Task) -> None:
    for length in count(len(task.root.chain) + 1):
        task.report_lower_bound(length)
        if solution := chain_of_length(task.space, length, task.tracker, seed=task.settings.seed):
            task.report_solution(solution)
            return


def chain_of_length(
    space: Space, length: int, tracker: Tracker, max_characters: int | None = None, seed: int = 0
) -> Chain | None:
    """Return a solution if some chain of `length` words, counting the opening, has every letter."""
    model = cp_model.CpModel()
    positions = []
    for index in range(length - len(space.opening)):
        tracker.check_time()
        moves = space.moves if index else space.moves_from[space.start[1]]
        positions.append({move: model.new_bool_var("") for move in moves})
        model.add_exactly_one(positions[-1].values())
    for before, after in pairwise(positions):
        tracker.check_time()
        _require_link(model, before, after)
    variables = [pair for position in positions for pair in position.items()]
    for letter in letters_in(space.missing(space.start)):
        tracker.check_time()
        model.add_bool_or([x for move, x in variables if move.mask >> letter & 1])
    if max_characters is not None:
        lengths = [len(move.word) * x for move, x in timed(variables, tracker.check_time)]
        model.add(cp_model.LinearExpr.sum(lengths) <= max_characters - characters(space.opening))
    solver = _solve(model, tracker, seed)
    if solver is None:
        return None
    return space.to_chain(move for move, x in variables if solver.value(x))


def _require_link(model: cp_model.CpModel, before: Position, after: Position) -> None:
    """For each letter, the first word ends with it if and only if the second starts with it."""
    ending: dict[Letter, list[cp_model.IntVar]] = defaultdict(list)
    starting: dict[Letter, list[cp_model.IntVar]] = defaultdict(list)
    for move, chosen in before.items():
        ending[move.last].append(chosen)
    for move, chosen in after.items():
        starting[move.first].append(chosen)
    for letter in sorted(ending.keys() | starting.keys()):
        other_letter = model.new_bool_var("")
        model.add_exactly_one([other_letter, *ending[letter]])
        model.add_exactly_one([other_letter, *starting[letter]])


def _solve(model: cp_model.CpModel, tracker: Tracker, seed: int) -> cp_model.CpSolver | None:
    tracker.check_time()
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
        raise SearchLimitError
    return solver
