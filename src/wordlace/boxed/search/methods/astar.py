"""A* (Hart, Nilsson and Raphael, 1968).

It always expands the node with the least f = g + h. Since h never overestimates, that f is a lower
bound on every solution. A state is reopened if a shorter chain reaches it, so h need not be
consistent.
"""

import heapq
from itertools import count

from wordlace.boxed.search.reductions import FewestWordsByState
from wordlace.boxed.search.task import MAX_STATES, Node, Task
from wordlace.boxed.search.tracker import SearchLimitError


def search(task: Task) -> None:
    best_g = FewestWordsByState(MAX_STATES)
    insertion_order = count()

    def entry(node: Node) -> tuple[int, int, int, Node]:
        # Break ties on f by the fewest missing letters, since such a node is nearest to a goal.
        return task.estimate(node), task.letters_missing(node), next(insertion_order), node

    frontier = [entry(task.root)]
    while frontier:
        f, _, _, node = heapq.heappop(frontier)
        task.report_lower_bound(f)
        if task.is_goal(node):
            task.report_solution(node.chain)
            return
        if best_g.is_stale(node.state, len(node.chain)):
            continue
        for child in task.expand(node):
            if best_g.improves(child.state, len(child.chain)):
                heapq.heappush(frontier, entry(child))
        if best_g.is_full:
            raise SearchLimitError(f"astar reached its limit of {MAX_STATES:,} states")
