"""Beam search (Lowerre, 1976): breadth-first search that keeps only the best nodes of each layer.

Nodes are ranked by the total weight of their missing letters, and rare letters weigh more,
because a chain that leaves Q and J for last needs a word for each.
"""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator

from wordlace.boxed.search.space import State, letters_in
from wordlace.boxed.search.task import MAX_STATES, Node, Task


def search(task: Task) -> None:
    """Find a solution, unless the beam prunes every path to one."""
    uses = Counter(letter for move in task.space.moves for letter in letters_in(move.mask))
    # The square root keeps one very rare letter from outweighing all the others.
    weights = {letter: count**-0.5 for letter, count in uses.items()}
    seen = {task.root.state}

    def weight(node: Node) -> float:
        return sum(weights[letter] for letter in letters_in(task.space.missing(node.state)))

    beam = [task.root]
    while beam and not task.is_goal(beam[0]):
        children = (child for node in beam for child in task.expand(node))
        beam = heapq.nsmallest(task.settings.width, _unseen(children, seen), key=weight)
        seen.update(node.state for node in beam)
    if beam:
        task.report_solution(beam[0].chain)


def _unseen(nodes: Iterable[Node], seen: set[State]) -> Iterator[Node]:
    """Yield one node for each state that was in no earlier beam."""
    in_layer: set[State] = set()
    for node in nodes:
        if node.state not in seen and node.state not in in_layer:
            if len(in_layer) < MAX_STATES:
                in_layer.add(node.state)
            yield node
