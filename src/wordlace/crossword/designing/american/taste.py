"""What an editor likes in a pattern, as costs. The unit is about one three-letter entry."""

from typing import NamedTuple

BLOCK_COST = 1.0
# In a drawn pattern, each block that is added, and each that is taken away.
ADDED_BLOCK_COST, REMOVED_BLOCK_COST = 3.0, 5.0
# For each doubling of a fill's cost, which is what 8 points less on every entry would do.
FILL_COST = 14.0


class Taste(NamedTuple):
    """The limits and weights of the pattern search, in the kernel's order."""

    max_words: int
    max_blocks: int
    longest_across: int
    """The length beyond which an across entry would be mistaken for a theme entry."""
    long_entries: int
    """How many entries of eight or more letters are wanted, besides the theme."""
    three_letter: float = 0.6
    cheater: float = 1.0
    """For a block that adds no word."""
    clump: float = 1.0
    """For each four blocks in a line or a square."""
    bottleneck: float = 0.5
    """For a cell that is the only way between two regions."""
    overlong: float = 12.0
    """For an across entry beyond `longest_across`."""
    missing_long_entry: float = 2.0
    difficulty: float = 0.25
    """The weight of the kernel's estimate of how hard the pattern is to fill well."""
