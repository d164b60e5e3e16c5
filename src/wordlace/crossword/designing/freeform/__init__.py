"""The freeform style: the given words alone, with no symmetry and no fill."""

from wordlace.crossword.designing.freeform.searching import search

__all__ = ["search"]
