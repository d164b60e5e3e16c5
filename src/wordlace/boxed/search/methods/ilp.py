"""Integer linear programming, with SCIP through OR-Tools.

One variable counts the plays of each word. The words form a chain (an Eulerian trail) if they are
connected, and each letter's in-degree equals its out-degree except at the two ends. A flow from
the first letter enforces connectivity (Gavish and Graves, 1978). Hierholzer's algorithm then puts
the words in order.
"""

import math
from collections import defaultdict
from typing import Any

from ortools.linear_solver import pywraplp

from wordlace.boxed.search import interruptible
from wordlace.boxed.search.bounds import round_up
from wordlace.boxed.search.methods import greedy
from wordlace.boxed.search.space import ANYWHERE, Letter, Move, Space, letters_in
from wordlace.boxed.search.task import Task
from wordlace.boxed.search.tracker import SearchLimitError

Variable = Any  # pywraplp has no types


def search(task: Task) -> None:
    greedy.search(task)  # Its length limits how often a word can be needed.
    if len(task.tracker.best) <= task.lower_bound:
        return
    space, opening_length = task.space, len(task.space.opening)
    solver = pywraplp.Solver.CreateSolver("SCIP")
    max_plays = len(task.tracker.best) - opening_length
    plays = {move: solver.IntVar(0, max_plays, "") for move in space.moves}
    starts = _require_euler_trail(solver, space, plays, max_plays)
    for letter in letters_in(space.missing(space.start)):
        task.tracker.check_time()
        covered = solver.Constraint(1, math.inf)
        for move, times in plays.items():
            if move.mask >> letter & 1:
                covered.SetCoefficient(times, 1)
    objective = solver.Objective()
    for move in space.moves:
        objective.SetCoefficient(plays[move], 1)
    objective.SetMinimization()

    status = _solve(solver, task)
    if status in (solver.OPTIMAL, solver.FEASIBLE):
        played = [move for move, x in plays.items() for _ in range(round(x.solution_value()))]
        start = max(starts, key=lambda letter: starts[letter].solution_value())
        task.report_solution(space.to_chain(_euler_trail(played, start)))
        task.report_lower_bound(opening_length + round_up(max(0, solver.Objective().BestBound())))
    if status != solver.OPTIMAL:
        raise SearchLimitError


def _require_euler_trail(
    solver: pywraplp.Solver, space: Space, plays: dict[Move, Variable], max_plays: int
) -> dict[Letter, Variable]:
    """Add the degree and flow constraints. Return the indicator variables of the first letter."""
    letters = range(len(space.letters))
    starts, ends = ({letter: solver.BoolVar("") for letter in letters} for _ in range(2))
    solver.Add(solver.Sum(starts.values()) == 1)
    if space.start[1] != ANYWHERE:
        solver.Add(starts[space.start[1]] == 1)
    between = defaultdict(list)
    for move, times in plays.items():
        between[move.first, move.last].append(times)
    arcs = {arc: solver.Sum(times) for arc, times in between.items()}
    flows = {arc: solver.NumVar(0, max_plays, "") for arc in arcs}
    for arc, flow in flows.items():
        space.check_time()
        solver.Add(flow <= max_plays * arcs[arc])

    def out_of(letter: Letter, values: dict[tuple[Letter, Letter], Variable]) -> Variable:
        return solver.Sum(value for (first, _), value in values.items() if first == letter)

    def into(letter: Letter, values: dict[tuple[Letter, Letter], Variable]) -> Variable:
        return solver.Sum(value for (_, last), value in values.items() if last == letter)

    for v in letters:
        space.check_time()
        solver.Add(starts[v] + into(v, arcs) == ends[v] + out_of(v, arcs))
        # The start supplies the flow, and each word uses up one unit at its first letter.
        solver.Add(max_plays * starts[v] + into(v, flows) - out_of(v, flows) >= out_of(v, arcs))
    return starts


def _solve(solver: pywraplp.Solver, task: Task) -> int:
    task.tracker.check_time()
    if task.tracker.seconds_left < 2**31:
        solver.SetTimeLimit(1 + round(1000 * task.tracker.seconds_left))
    solver.SetSolverSpecificParametersAsString("misc/catchctrlc = FALSE")
    status: int = interruptible.run(solver.Solve, solver.InterruptSolve)
    task.tracker.expanded += solver.nodes()
    return status


def _euler_trail(moves: list[Move], start: Letter) -> list[Move]:
    unused = defaultdict(list)
    for move in moves:
        unused[move.first].append(move)
    trail: list[Move] = []

    def visit(letter: Letter) -> None:
        while unused[letter]:
            move = unused[letter].pop()
            visit(move.last)
            trail.append(move)

    visit(start)
    return trail[::-1]
