"""The puzzle as a state space, shared by all the methods in methods/.

A chain's future depends only on the letters that it has used and on its last letter, so a state
is that pair. A set of letters is a bitmask, so that a union is one OR.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from wordlace.boxed.problem import Chain
from wordlace.boxed.search.pacing import ITEMS_PER_TIME_CHECK, CheckTime, no_time_limit, timed

Letter = int
Mask = int
State = tuple[Mask, Letter]

# The "last letter" before the first word, from which every word can be played.
ANYWHERE: Letter = -1


class Move(NamedTuple):
    """A playable word."""

    word: str
    first: Letter
    last: Letter
    mask: Mask


class Moves(list[Move]):
    """A list whose iteration checks the time, so that no pass over the words outlasts a timeout."""

    def __init__(self, moves: Iterable[Move], check_time: CheckTime) -> None:
        super().__init__(moves)
        self._check_time = check_time

    def __iter__(self) -> Iterator[Move]:
        moves = super().__iter__()
        return moves if len(self) < ITEMS_PER_TIME_CHECK else timed(moves, self._check_time)


def moves_of(words: Iterable[str], letters: str) -> list[Move]:
    index = {letter: number for number, letter in enumerate(letters)}
    bit = {letter: 1 << number for letter, number in index.items()}
    return [Move(w, index[w[0]], index[w[-1]], sum(map(bit.__getitem__, set(w)))) for w in words]


def letters_in(mask: Mask) -> Iterator[Letter]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def union(moves: Iterable[Move]) -> Mask:
    mask = 0
    for move in moves:
        mask |= move.mask
    return mask


def group_by_first(
    moves: Moves, letter_count: int, check_time: CheckTime = no_time_limit
) -> dict[Letter, Moves]:
    """Index the moves by first letter, which gives the legal moves after each last letter."""
    groups = {letter: Moves((), check_time) for letter in range(letter_count)}
    for move in moves:
        groups[move.first].append(move)
    return groups | {ANYWHERE: moves}


class Space:
    """A board's state space. It starts after the `opening` words, and its goal is every letter."""

    def __init__(
        self,
        letters: str,
        moves: Sequence[Move],
        opening: Chain = (),
        check_time: CheckTime = no_time_limit,
    ) -> None:
        self.letters = letters
        self.check_time = check_time
        self.moves = Moves(moves, check_time)
        self.opening = opening
        self.goal: Mask = (1 << len(letters)) - 1
        self.moves_from = group_by_first(self.moves, len(letters), check_time)
        played = moves_of(opening, letters)
        self.start: State = (union(played), played[-1].last if played else ANYWHERE)

    def with_moves(self, moves: Sequence[Move]) -> "Space":
        return Space(self.letters, moves, self.opening, self.check_time)

    def missing(self, state: State) -> Mask:
        """The letters that a state has yet to use."""
        return self.goal & ~state[0]

    def to_chain(self, moves: Iterable[Move]) -> Chain:
        """Return the opening followed by the words of `moves`, cut off once the goal is reached."""
        words, mask = list(self.opening), self.start[0]
        for move in moves:
            if mask != self.goal:
                words.append(move.word)
                mask |= move.mask
        return tuple(words)
