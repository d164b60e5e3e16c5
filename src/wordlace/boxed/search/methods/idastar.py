"""IDA* (Korf, 1985), with a bounded transposition table (Reinefeld and Marsland, 1994).

It searches depth first, and cuts off where f = g + h exceeds a threshold. A word costs 1, so the
threshold rises by 1. For each state, the table stores the greatest remaining depth that failed,
which stays valid in later iterations. A full table evicts its least recently used entry.
"""

from collections import OrderedDict
from itertools import count

from wordlace.boxed.problem import Chain
from wordlace.boxed.search.space import State
from wordlace.boxed.search.task import Node, Task

# About 50 MB: small memory is the point of this method.
TABLE_SIZE = 250_000


def search(task: Task) -> None:
    failed_depth: OrderedDict[State, int] = OrderedDict()

    def visit(node: Node, threshold: int) -> Chain | None:
        if task.is_goal(node):
            return node.chain
        depth_left = threshold - len(node.chain)
        if depth_left == 0:
            return None
        if failed_depth.get(node.state, 0) >= depth_left:
            failed_depth.move_to_end(node.state)
            return None
        if task.estimate(node) <= threshold:
            for child in task.expand(node):
                if solution := visit(child, threshold):
                    return solution
        failed_depth[node.state] = depth_left
        failed_depth.move_to_end(node.state)
        if len(failed_depth) > TABLE_SIZE:
            failed_depth.popitem(last=False)
        return None

    for threshold in count(task.estimate(task.root)):
        task.report_lower_bound(threshold)
        if solution := visit(task.root, threshold):
            task.report_solution(solution)
            return
