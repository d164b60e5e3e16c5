"""The .xd format. `document.py` reads and writes a whole file, and the other modules its parts."""

from wordlace.crossword.formats.xd.document import read, write

__all__ = ["read", "write"]
