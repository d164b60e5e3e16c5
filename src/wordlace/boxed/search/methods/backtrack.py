"""Backtracking with iterative deepening (Korf, 1985).

It tries every chain of one word, then of two, and so on, and stores no states. Its words come
from a trie traversal (../trie.py).
"""

from itertools import count

from wordlace.boxed.problem import Chain
from wordlace.boxed.search.task import Node, Task


def search(task: Task) -> None:
    for length in count(len(task.root.chain) + 1):
        task.report_lower_bound(length)
        if solution := _extend(task, task.root, length):
            task.report_solution(solution)
            return


def _extend(task: Task, node: Node, length: int) -> Chain | None:
    if task.is_goal(node):
        return node.chain
    if len(node.chain) < length:
        for child in task.expand(node):
            if solution := _extend(task, child, length):
                return solution
    return None
