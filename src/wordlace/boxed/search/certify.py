"""Verifies an optimum independently, by having CP-SAT show that no cheaper chain exists.

The words come from the trie traversal, not the native filter. It shares only the word list and
the reductions `collapse` and `keep_maximal` with the method that it checks.
"""

from itertools import pairwise

from wordlace.boxed.problem import Chain, Objective, Problem, characters
from wordlace.boxed.search import reductions
from wordlace.boxed.search.methods.cpsat import chain_of_length
from wordlace.boxed.search.pacing import timed
from wordlace.boxed.search.reachability import Reachability
from wordlace.boxed.search.runner import words_by_trie
from wordlace.boxed.search.space import Space, moves_of
from wordlace.boxed.search.tracker import Tracker


def is_unsolvable(problem: Problem, tracker: Tracker) -> bool:
    """Whether there is no solution. CP-SAT needs a fixed length, so this uses reachability."""
    space = _space(problem, words_by_trie(problem, tracker), tracker)
    return not Reachability(space, tracker.check_time).can_finish(space.start)


def is_optimal(problem: Problem, chain: Chain, minimize: Objective, tracker: Tracker) -> bool:
    """Whether `chain` is a solution and none is cheaper. A timeout raises SearchLimitError."""
    tracker.check_time()
    words = words_by_trie(problem, tracker)
    letters = problem.board.letters
    is_legal = (
        set(chain) <= set(words)
        and all(before[-1] == after[0] for before, after in pairwise(chain))
        and set("".join(chain)) == set(letters)
    )
    if not is_legal:
        return False
    space = reductions.collapse(_space(problem, sorted(words, key=len), tracker))
    tracker.check_time()
    if minimize == "words":
        space, longest, limit = reductions.keep_maximal(space), len(chain) - 1, None
    else:  # Each word after the first repeats a letter.
        longest, limit = characters(chain) - len(letters), characters(chain) - 1
    return not any(
        chain_of_length(space, length, tracker, max_characters=limit)
        for length in range(len(problem.start) + 1, longest + 1)
    )


def _space(problem: Problem, words: list[str], tracker: Tracker) -> Space:
    letters, check_time = problem.board.letters, tracker.check_time
    return Space(letters, moves_of(timed(words, check_time), letters), problem.start, check_time)
