"""A* (Hart, Nilsson and Raphael, 1968).

It always expands the node with the least f = g + h. Since h never overestimates, that f is a lower
bound on every solution. A state is opened again if a shorter chain reaches it, so h need not be
consistent.
"""

import heapq
from itertools import count

from wordlace.boxed.search.reductions import BestG
from wordlace.boxed.search.task import MAX_STATES, Node, Task
from wordlace.boxed.search.tracker import GaveUpError


def search(task: Task) -> None:
    """Find a shortest solution."""
    best_g = BestG(MAX_STATES)
    arrival = count()

    def entry(node: Node) -> tuple[int, int, int, Node]:
        # Among equal f, the fewest missing letters go first: such a node is nearest to a goal.
        return task.estimate(node), task.letters_missing(node), next(arrival), node

    frontier = [entry(task.root)]
    while frontier:
        f, _, _, node = heapq.heappop(frontier)
        task.at_least(f)
        if task.is_goal(node):
            task.found(node.chain)
            return
        if best_g.is_stale(node.state, len(node.chain)):
            continue
        for child in task.expand(node):
            if best_g.improves(child.state, len(child.chain)):
                heapq.heappush(frontier, entry(child))
        if best_g.is_full:
            raise GaveUpError(f"astar reached its limit of {MAX_STATES:,} states")
