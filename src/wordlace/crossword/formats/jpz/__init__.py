"""Crossword Compiler's XML (crossword.info/xml/rectangular-puzzle.xsd), zipped or plain.

Cells and words carry their own coordinates, from 1 at the top left. A linked clue is one word
whose cells run on through several slots.
"""

from wordlace.crossword.formats.jpz.reading import read
from wordlace.crossword.formats.jpz.writing import write

__all__ = ["read", "write"]
