"""Local search, by the Metropolis rule (Metropolis and others, 1953).

From the greedy solution it drops the last word, and repairs what is left: it replaces two
neighbours at a time, until the shorter chain again has every letter. A change that loses letters
is sometimes taken, to get out of a local minimum.
"""

import math
import random

from wordlace.boxed.search.methods import greedy
from wordlace.boxed.search.space import Mask, Move, Space, moves_of, union
from wordlace.boxed.search.task import Task

# The changes to try at one length before giving up on it.
STEPS = 3000
# A change that loses one letter is taken about one time in twelve.
TEMPERATURE = 0.4


def search(task: Task) -> None:
    """Find a solution, and shorten it while luck lasts."""
    greedy.search(task)
    space, chance = task.space, random.Random(task.tuning.seed)
    while len(task.tracker.best) > max(task.lower_bound, len(space.opening) + 1):
        shorter = moves_of(task.tracker.best[len(space.opening) : -1], space.letters)
        repaired = _repair(task, shorter, chance)
        if repaired is None:
            return
        task.found(space.spell(repaired))


def _repair(task: Task, chain: list[Move], chance: random.Random) -> list[Move] | None:
    for _ in range(STEPS):
        task.tracker.check_time()
        task.tracker.expanded += 1
        neighbour = _neighbour(task.space, chain, chance)
        loss = _missing(task.space, neighbour).bit_count() - _missing(task.space, chain).bit_count()
        if chance.random() < math.exp(-loss / TEMPERATURE):
            chain = neighbour
        if not _missing(task.space, chain):
            return chain
    return None


def _neighbour(space: Space, chain: list[Move], chance: random.Random) -> list[Move]:
    """The chain with a random word at one place, and the best word that fits after it."""
    place = chance.randrange(max(1, len(chain) - 1))
    before, after = chain[:place], chain[place + 2 :]
    word = chance.choice(space.moves_from[before[-1].last if before else space.start[1]])
    if len(chain) == 1:
        return [word]
    fitting = [m for m in space.moves_from[word.last] if not after or m.last == after[0].first]
    if not fitting:
        return chain
    wanted = _missing(space, [*before, word, *after])
    return [*before, word, max(fitting, key=lambda move: (move.mask & wanted).bit_count()), *after]


def _missing(space: Space, chain: list[Move]) -> Mask:
    return space.missing(space.start) & ~union(chain)
