"""Greedy set cover (Johnson, 1974): always play the word that adds the most letters.

If no word adds any, a breadth-first search over bridges finds the nearest one that does.
`Task.expand` yields only states that can reach the goal, so the search never gets stuck.
"""

from collections import deque

from wordlace.boxed.search.task import Node, Task


def search(task: Task) -> None:
    node = task.root
    while not task.is_goal(node):
        node = _next_gain(task, node)
    task.report_solution(node.chain)


def _next_gain(task: Task, node: Node) -> Node:
    queue, seen = deque([node]), {node.state}
    while True:
        children = list(task.expand(queue.popleft()))
        best = min(children, key=task.letters_missing)
        if task.letters_missing(best) < task.letters_missing(node):
            return best
        for bridge in children:
            if bridge.state not in seen:
                seen.add(bridge.state)
                queue.append(bridge)
