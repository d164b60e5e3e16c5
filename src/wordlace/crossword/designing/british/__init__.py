"""The British style: a blocked lattice, with about half of its letters checked."""

from wordlace.crossword.designing.british.searching import search

__all__ = ["search"]
