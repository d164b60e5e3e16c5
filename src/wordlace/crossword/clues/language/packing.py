"""Packs many questions into one sequence of tokens, so that no shared prefix is computed twice.

The sequence is a trie: the examples that open the prompt are its trunk, each clue is a branch, and
each answer a twig. A token attends only to its ancestors, and its position is its depth, so the
model gives it just the probability that it would have in a text of its own. This is the tree
attention of speculative decoding (Miao and others, 2024).
"""

from collections.abc import Sequence

import numpy as np

from wordlace.crossword.clues.model.arrays import Bools

ROOT = -1


class TokenTrie:
    """A node is an index into `tokens`, `parents` and `depths`, and comes after its parent."""

    def __init__(self) -> None:
        self.tokens: list[int] = []
        self.parents: list[int] = []
        self.depths: list[int] = []
        self._children: dict[tuple[int, int], int] = {}

    def __len__(self) -> int:
        return len(self.tokens)

    def add(self, tokens: Sequence[int]) -> list[int]:
        """Add a text, and return the node of each of its tokens."""
        nodes = [ROOT]
        for depth, token in enumerate(tokens):
            if (nodes[-1], token) not in self._children:
                self._children[nodes[-1], token] = len(self)
                self.tokens.append(token)
                self.parents.append(nodes[-1])
                self.depths.append(depth)
            nodes.append(self._children[nodes[-1], token])
        return nodes[1:]

    def ancestors(self) -> Bools:
        """A row for each node, which is true for the node itself and for those above it."""
        mask = np.eye(len(self), dtype=bool)
        for node, parent in enumerate(self.parents):
            if parent != ROOT:
                mask[node] |= mask[parent]
        return mask
