"""The usual limits on the words and blocks of an American grid, for any size."""

import math

# Words grow with the area and with the sides. These rates pass through the newspapers' limits:
# 78 words at 15 by 15, and 140 at 21 by 21.
_WORDS_PER_CELL, _WORDS_PER_LINE = 11 / 45, 23 / 30
_THEMELESS_SHARE = 72 / 78
_BLOCKS_PER_CELL = 42 / 225


def max_words(height: int, width: int, themeless: bool = False) -> int:
    """The most entries that editors take. A grid with no blocks is always within it."""
    words = _WORDS_PER_CELL * height * width + _WORDS_PER_LINE * (height + width)
    return max(height + width, round(words * (_THEMELESS_SHARE if themeless else 1)))


def max_blocks(height: int, width: int) -> int:
    """The most blocks that look right: 42 at 15 by 15."""
    return math.ceil(round(_BLOCKS_PER_CELL * height * width, 6))
