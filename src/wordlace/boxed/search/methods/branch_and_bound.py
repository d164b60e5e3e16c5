"""Depth-first branch and bound (Land and Doig, 1960).

It starts with the greedy solution as its upper bound, and prunes every branch that cannot beat the
best so far. It has a solution at all times, but proves optimality only at the end.
"""

from wordlace.boxed.search.methods import greedy
from wordlace.boxed.search.reductions import FewestWordsByState
from wordlace.boxed.search.task import MAX_STATES, Node, Task


def search(task: Task) -> None:
    greedy.search(task)
    best_g = FewestWordsByState(MAX_STATES)

    def can_improve(words: int) -> bool:
        return max(words, task.lower_bound) < len(task.tracker.best)

    def branch(node: Node) -> None:
        if task.is_goal(node):
            task.report_solution(node.chain)
        elif (
            can_improve(len(node.chain) + 1)
            and best_g.improves(node.state, len(node.chain))
            and can_improve(task.estimate(node))
        ):
            for child in sorted(task.expand(node), key=task.letters_missing):
                task.tracker.check_time()
                branch(child)

    branch(task.root)
    task.report_lower_bound(len(task.tracker.best))
