"""Letter Boxed by brute force, straight from the definitions. It shares no code with wordlace."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple


class Case(NamedTuple):
    sides: tuple
    scores: dict
    doubles: bool = False
    min_length: int = 3

    @property
    def letters(self):
        return frozenset("".join(self.sides))


def is_playable(word, case):
    side = {letter: number for number, letters in enumerate(case.sides) for letter in letters}
    return (
        len(word) >= case.min_length
        and set(word) <= case.letters
        and all(case.doubles if a == b else side[a] != side[b] for a, b in pairwise(word))
    )


def playable(case):
    return sorted(word for word in case.scores if is_playable(word, case))


def is_solution(chain, case):
    return (
        all(word in case.scores and is_playable(word, case) for word in chain)
        and all(a[-1] == b[0] for a, b in pairwise(chain))
        and set("".join(chain)) == case.letters != set("".join(chain[:-1]))
    )


def solutions(case, max_words, bridges):
    words = playable(case)

    def extend(chain, used):
        if used == case.letters:
            yield chain
        elif len(chain) < max_words:
            for word in words:
                if (not chain or chain[-1][-1] == word[0]) and (bridges or set(word) - used):
                    yield from extend((*chain, word), used | set(word))

    return list(extend((), frozenset()))


def characters(chain):
    return sum(map(len, chain))


def by_words(case):
    return lambda chain: (len(chain), -min(map(case.scores.get, chain)), characters(chain), chain)


def by_letters(case):
    return lambda chain: (characters(chain), by_words(case)(chain))


def best(case, order, start=(), include=()):
    """The first solution in `order`, of any length, or None.

    This is a breadth-first search. Of the chains with the same state (letters used, last letter,
    words still to include, and familiarity), only the first in `order` is kept.
    """
    words, key = playable(case), order(case)
    kept, frontier, found = {}, [tuple(start)], []
    while frontier:
        chains, frontier = sorted(frontier, key=lambda chain: (characters(chain), chain)), []
        for chain in chains:
            used, needed = frozenset("".join(chain)), frozenset(include) - set(chain)
            if chain:
                state = (used, chain[-1][-1], needed, min(map(case.scores.get, chain)))
                if state in kept and kept[state] <= key(chain):
                    continue
                kept[state] = key(chain)
            if used != case.letters:
                frontier += [(*chain, w) for w in words if not chain or chain[-1][-1] == w[0]]
            elif not needed:
                found.append(chain)
    return min(found, key=key, default=None)


def counts(case, max_words, bridges):
    """The number of solutions of each length, by dynamic programming over the states."""
    words = playable(case)
    chains = Counter((frozenset(word), word[-1]) for word in words)
    result = {}
    for length in range(1, max_words + 1):
        result[length] = sum(n for (used, _), n in chains.items() if used == case.letters)
        longer = Counter()
        for (used, last), n in chains.items():
            for word in words if used != case.letters else ():
                if word[0] == last and (bridges or not used.issuperset(word)):
                    longer[used.union(word), word[-1]] += n
        chains = longer
    return result
