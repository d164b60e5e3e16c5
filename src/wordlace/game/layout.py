"""Assigns a chain's letters to the sides of a board, by graph colouring.

Letters that are adjacent in a word must be on different sides, and each side (colour) has a fixed
size. The search is backtracking in DSATUR order (Brélaz, 1979): it branches on the letter with the
fewest sides open. It is complete, so it fails only if no layout exists.
"""

from itertools import combinations, pairwise

from wordlace import _native
from wordlace.boxed.problem import Chain
from wordlace.game.rng import RandomGenerator
from wordlace.game.shape import Shape
from wordlace.timing import check_deadline

Neighbours = dict[str, set[str]]


def lay_out(
    chain: Chain, shape: Shape, rng: RandomGenerator, deadline: _native.Deadline | None = None
) -> tuple[str, ...] | None:
    """Sides on which the chain can be played, in a random order that gives nothing away.

    The chain must have as many different letters as the shape. Raises OutOfTimeError at the
    deadline.
    """
    neighbours = _neighbours(chain)
    sides: list[set[str]] = [set() for _ in shape]
    order = rng.shuffled(range(len(shape)))

    def open_sides(letter: str) -> list[int]:
        return [
            index
            for index in order
            if len(sides[index]) < shape[index] and sides[index].isdisjoint(neighbours[letter])
        ]

    def assign(letters: list[str]) -> bool:
        if not letters:
            return True
        if deadline:
            check_deadline(deadline)
        if not _can_fill(sides, shape, letters, neighbours):
            return False
        letter = min(letters, key=lambda each: (len(open_sides(each)), -len(neighbours[each])))
        # Empty sides of one size are interchangeable, so only one of them is tried.
        choices = {index if sides[index] else -shape[index]: index for index in open_sides(letter)}
        for index in rng.shuffled(choices.values()):
            sides[index].add(letter)
            if assign([other for other in letters if other != letter]):
                return True
            sides[index].remove(letter)
        return False

    if not assign(rng.shuffled(sorted(neighbours))):
        return None
    return tuple("".join(rng.shuffled(sorted(side))) for side in sides)


def why_no_layout(chain: Chain, shape: Shape) -> str:
    """Explain to the user why a chain has no layout, by the simplest reason that applies."""
    neighbours = _neighbours(chain)
    needed = min(shape) - 1  # Every letter shares its side with at least this many.
    for letter in sorted(neighbours, key=lambda each: (-len(neighbours[each]), each)):
        free = sorted(neighbours.keys() - neighbours[letter] - {letter})
        if not free and needed:
            return f"{letter} is next to every other letter, so none can share its side"
        if len(free) < needed:
            return f"{letter} is next to every letter but {_join(free)}, too few to fill its side"
        if len(free) <= 8 and not any(
            _is_independent_set(subset, neighbours) for subset in combinations(free, needed)
        ):
            clash = (
                "are next to each other" if len(free) == 2 else f"have no {needed} that are apart"
            )
            return f"only {_join(free)} could share a side with {letter}, and they {clash}"
    return f"every split of its letters into these {len(shape)} sides puts two neighbours together"


def _neighbours(chain: Chain) -> Neighbours:
    neighbours: Neighbours = {letter: set() for letter in "".join(chain)}
    for word in chain:
        for a, b in pairwise(word):
            if a != b:
                neighbours[a].add(b)
                neighbours[b].add(a)
    return neighbours


def _can_fill(
    sides: list[set[str]], shape: Shape, letters: list[str], neighbours: Neighbours
) -> bool:
    """Forward checking: whether enough unassigned letters are still compatible with each side."""
    return all(
        len(side) + sum(side.isdisjoint(neighbours[letter]) for letter in letters) >= size
        for side, size in zip(sides, shape, strict=True)
    )


def _is_independent_set(letters: tuple[str, ...], neighbours: Neighbours) -> bool:
    return not any(b in neighbours[a] for a, b in combinations(letters, 2))


def _join(letters: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(letters[:-1]), letters[-1]]))
