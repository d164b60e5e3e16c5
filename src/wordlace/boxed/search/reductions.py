"""Dominance and reachability pruning. All reductions but `top_k` preserve the fewest words.

They do not preserve the fewest characters, the most familiar chain or the number of solutions.
"""

from collections import defaultdict
from collections.abc import Callable

from wordlace.boxed.search.masks import maximal_masks
from wordlace.boxed.search.reachability import Reachability
from wordlace.boxed.search.space import Letter, Mask, Move, Moves, Space, State, union


def collapse(space: Space) -> Space:
    """Keep only the first of the words with the same ends and letters, which are equivalent."""
    firsts: dict[tuple[Letter, Letter, Mask], Move] = {}
    for move in space.moves:
        firsts.setdefault((move.first, move.last, move.mask), move)
    return space.with_moves(list(firsts.values()))


def drop_inert(space: Space) -> Space:
    """Drop the words of one repeated letter: they neither add a letter nor lead to another."""
    return space.with_moves([move for move in space.moves if move.mask.bit_count() > 1])


def keep_maximal(space: Space) -> Space:
    """Drop a word if it is dominated: another with the same ends has a superset of its letters."""
    maximal = {}
    for ends, moves in _by_ends(space).items():
        space.check_time()
        maximal[ends] = set(maximal_masks((move.mask for move in moves), space.check_time))
    return space.with_moves([m for m in space.moves if m.mask in maximal[m.first, m.last]])


def keep_reachable(space: Space) -> Space:
    """Drop a word if some letter is in neither it nor any word that can precede or follow it."""
    reach = Reachability(space)
    used, origin = space.start
    before = dict.fromkeys(reach.reaches[origin], used)
    for (first, last), moves in _by_ends(space).items():
        if first in before:
            mask = union(moves)
            for letter in reach.reaches[last]:
                before[letter] |= mask
    playable = (move for move in space.moves if move.first in before)
    ahead = reach.letters_ahead
    return space.with_moves(
        [m for m in playable if before[m.first] | m.mask | ahead[m.last] == space.goal]
    )


def top_k(space: Space, k: int) -> Space:
    """For each pair of ends, keep the `k` words with the most letters. May lose the optimum."""
    kept = {
        move
        for moves in _by_ends(space).values()
        for move in sorted(moves, key=lambda move: -move.mask.bit_count())[:k]
    }
    return space.with_moves([move for move in space.moves if move in kept])


# The reductions that preserve the optimum, in the order in which they run.
EXACT: dict[str, Callable[[Space], Space]] = {
    "collapse": collapse,
    "inert": drop_inert,
    "maximal": keep_maximal,
    "reachable": keep_reachable,
}


class FewestWordsByState:
    """Duplicate detection: the least g (words played) with which each state has been reached.

    A full table records no new states, which costs only time.
    """

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._best: dict[State, int] = {}

    @property
    def is_full(self) -> bool:
        return len(self._best) >= self._capacity

    def improves(self, state: State, g: int) -> bool:
        """Record a visit after `g` words. False if the state was reached as cheaply before."""
        known = self._best.get(state)
        if known is not None and known <= g:
            return False
        if known is not None or not self.is_full:
            self._best[state] = g
        return True

    def is_stale(self, state: State, g: int) -> bool:
        """Whether the state has since been reached in fewer than `g` words."""
        return self._best.get(state, g) < g


def _by_ends(space: Space) -> dict[tuple[Letter, Letter], Moves]:
    groups: dict[tuple[Letter, Letter], Moves] = defaultdict(lambda: Moves((), space.check_time))
    for move in space.moves:
        groups[move.first, move.last].append(move)
    return groups
