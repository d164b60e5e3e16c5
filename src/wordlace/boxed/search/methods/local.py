"""Local search with the Metropolis acceptance rule (Metropolis and others, 1953).

It drops the last word of the greedy solution, then replaces two adjacent words at a time until
the shorter chain has every letter again. A move that loses letters is sometimes accepted, to
escape a local minimum.
"""

import math
import random

from wordlace.boxed.search.methods import greedy
from wordlace.boxed.search.space import Mask, Move, Space, moves_of, union
from wordlace.boxed.search.task import Task

STEPS_PER_LENGTH = 3000
# A move that loses one letter is accepted about one time in twelve.
TEMPERATURE = 0.4


def search(task: Task) -> None:
    """Find a solution, and shorten it until a repair fails."""
    greedy.search(task)
    space, rng = task.space, random.Random(task.settings.seed)
    while len(task.tracker.best) > max(task.lower_bound, len(space.opening) + 1):
        shorter = moves_of(task.tracker.best[len(space.opening) : -1], space.letters)
        repaired = _repair(task, shorter, rng)
        if repaired is None:
            return
        task.report_solution(space.to_chain(repaired))


def _repair(task: Task, chain: list[Move], rng: random.Random) -> list[Move] | None:
    for _ in range(STEPS_PER_LENGTH):
        task.tracker.check_time()
        task.tracker.expanded += 1
        neighbour = _neighbour(task.space, chain, rng)
        loss = _missing(task.space, neighbour).bit_count() - _missing(task.space, chain).bit_count()
        if rng.random() < math.exp(-loss / TEMPERATURE):
            chain = neighbour
        if not _missing(task.space, chain):
            return chain
    return None


def _neighbour(space: Space, chain: list[Move], rng: random.Random) -> list[Move]:
    """Put a random word at a random position, followed by the best word that fits."""
    position = rng.randrange(max(1, len(chain) - 1))
    before, after = chain[:position], chain[position + 2 :]
    word = rng.choice(space.moves_from[before[-1].last if before else space.start[1]])
    if len(chain) == 1:
        return [word]
    fitting = [m for m in space.moves_from[word.last] if not after or m.last == after[0].first]
    if not fitting:
        return chain
    wanted = _missing(space, [*before, word, *after])
    return [*before, word, max(fitting, key=lambda move: (move.mask & wanted).bit_count()), *after]


def _missing(space: Space, chain: list[Move]) -> Mask:
    return space.missing(space.start) & ~union(chain)
