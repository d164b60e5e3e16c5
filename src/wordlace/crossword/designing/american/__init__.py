"""The American style: every cell checked, and theme entries across in symmetric places."""

from wordlace.crossword.designing.american.searching import search

__all__ = ["search"]
