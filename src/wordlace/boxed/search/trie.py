"""Finds the playable words by a depth-first traversal of the board and a trie together.

The sorted word list serves as an implicit trie: the words with a prefix form a contiguous range,
and a child's range is found by binary search within its parent's.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from wordlace.boxed.board import Board
from wordlace.boxed.search.pacing import CheckTime, no_time_limit


def playable_words(
    board: Board, words: Sequence[str], check_time: CheckTime = no_time_limit
) -> Iterator[str]:
    """Yield the playable words, in order. `words` must be sorted."""
    may_follow = {letter: sorted(board._successors(letter)) for letter in board.letters}

    def descend(prefix: str, letters: Sequence[str], begin: int, end: int) -> Iterator[str]:
        check_time()
        for letter in letters:
            child = prefix + letter
            first = bisect_left(words, child, begin, end)
            child_end = bisect_left(words, prefix + chr(ord(letter) + 1), first, end)
            if first < child_end:
                if words[first] == child and len(child) >= board.min_length:
                    yield child
                yield from descend(child, may_follow[letter], first, child_end)

    return descend("", sorted(board.letters), 0, len(words))
