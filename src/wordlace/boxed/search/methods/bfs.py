"""Breadth-first search over (mask, last letter) (Moore, 1959).

A state's index addresses two flat arrays, which hold its predecessor and the word that led from
there. That takes 8 bytes per state, where a dictionary would take over 100.
"""

from array import array

from wordlace.boxed.problem import Chain
from wordlace.boxed.search.space import State
from wordlace.boxed.search.task import Node, Task

_UNSEEN = -2
_ROOT = -1


def search(task: Task) -> None:
    tree = _SearchTree(task)
    layer = array("i", [_ROOT])
    while layer:
        next_layer = array("i")
        for index in layer:
            node = tree.node(index)
            task.report_lower_bound(len(node.chain) + 1)
            for child in task.expand(node):
                if task.is_goal(child):
                    task.report_solution(child.chain)
                    return
                if child.state not in tree:
                    next_layer.append(tree.add(child, parent=index))
        layer = next_layer


class _SearchTree:
    """The states reached so far, each with a pointer to its parent."""

    def __init__(self, task: Task) -> None:
        self._root = task.root
        self._letter_count = len(task.space.letters)
        self._words = [move.word for move in task.space.moves]
        self._word_indexes = {word: index for index, word in enumerate(self._words)}
        self._parent = array("i", [_UNSEEN]) * (self._letter_count << self._letter_count)
        self._via = array("i", [0]) * len(self._parent)

    def __contains__(self, state: State) -> bool:
        return self._parent[self._index(state)] != _UNSEEN

    def add(self, child: Node, parent: int) -> int:
        """Record how a new state was reached, and return its index."""
        index = self._index(child.state)
        self._parent[index] = parent
        self._via[index] = self._word_indexes[child.chain[-1]]
        return index

    def node(self, index: int) -> Node:
        """Return the state at `index`, with the chain that first reached it."""
        if index == _ROOT:
            return self._root
        return Node(self._chain(index), divmod(index, self._letter_count))

    def _index(self, state: State) -> int:
        mask, last = state
        return mask * self._letter_count + last

    def _chain(self, index: int) -> Chain:
        if index == _ROOT:
            return self._root.chain
        return (*self._chain(self._parent[index]), self._words[self._via[index]])
