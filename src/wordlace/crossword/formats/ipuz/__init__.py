"""Reads and writes crosswords in ipuz, the open JSON format for puzzles (ipuz.org).

Most of its values may be bare or wrapped in an object, numbers may be strings, and a file chooses
its own marks for a block and an empty cell. Its text is HTML, and its rows are stored as drawn.
"""

from wordlace.crossword.formats.ipuz.reading import read
from wordlace.crossword.formats.ipuz.writing import write

__all__ = ["read", "write"]
