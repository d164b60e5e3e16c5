"""Integer linear programming, with SCIP through OR-Tools.

The model has no positions: a variable says how often a word is played. By Euler's theorem the words
form a chain if they enter each letter as often as they leave it, but for the two ends, and are
connected. A flow from the first letter to every other that is visited makes them so (Gavish and
Graves, 1978). Hierholzer's algorithm then puts them in order.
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
from wordlace.boxed.search.tracker import GaveUpError

Variable = Any  # pywraplp has no types


def search(task: Task) -> None:
    """Find a shortest solution."""
    greedy.search(task)  # Its length limits how often a word can be needed.
    if len(task.tracker.best) <= task.lower_bound:
        return
    space, opened = task.space, len(task.space.opening)
    solver = pywraplp.Solver.CreateSolver("SCIP")
    most = len(task.tracker.best) - opened
    plays = {move: solver.IntVar(0, most, "") for move in space.moves}
    starts = _require_a_chain(solver, space, plays, most)
    for letter in letters_in(space.missing(space.start)):
        task.tracker.check_time()
        covered = solver.Constraint(1, math.inf)
        for move, times in plays.items():
            if move.mask >> letter & 1:
                covered.SetCoefficient(times, 1)
    solver.Minimize(solver.Sum(plays.values()))

    status = _solve(solver, task)
    if status in (solver.OPTIMAL, solver.FEASIBLE):
        played = [move for move, x in plays.items() for _ in range(round(x.solution_value()))]
        start = max(starts, key=lambda letter: starts[letter].solution_value())
        task.found(space.spell(_euler_trail(played, start)))
        task.at_least(opened + round_up(max(0, solver.Objective().BestBound())))
    if status != solver.OPTIMAL:
        raise GaveUpError


def _require_a_chain(
    solver: pywraplp.Solver, space: Space, plays: dict[Move, Variable], most: int
) -> dict[Letter, Variable]:
    """Require balance and connection. Returns, by letter, whether the chain starts there."""
    letters = range(len(space.letters))
    starts, ends = ({letter: solver.BoolVar("") for letter in letters} for _ in range(2))
    solver.Add(solver.Sum(starts.values()) == 1)
    if space.start[1] != ANYWHERE:
        solver.Add(starts[space.start[1]] == 1)
    between = defaultdict(list)
    for move, times in plays.items():
        between[move.first, move.last].append(times)
    arcs = {arc: solver.Sum(times) for arc, times in between.items()}
    flows = {arc: solver.NumVar(0, most, "") for arc in arcs}
    for arc, flow in flows.items():
        solver.Add(flow <= most * arcs[arc])

    def out_of(letter: Letter, values: dict[tuple[Letter, Letter], Variable]) -> Variable:
        return solver.Sum(value for (first, _), value in values.items() if first == letter)

    def into(letter: Letter, values: dict[tuple[Letter, Letter], Variable]) -> Variable:
        return solver.Sum(value for (_, last), value in values.items() if last == letter)

    for at in letters:
        solver.Add(starts[at] + into(at, arcs) == ends[at] + out_of(at, arcs))
        # The start supplies the flow, and each word uses up one unit at its first letter.
        solver.Add(most * starts[at] + into(at, flows) - out_of(at, flows) >= out_of(at, arcs))
    return starts


def _solve(solver: pywraplp.Solver, task: Task) -> int:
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
