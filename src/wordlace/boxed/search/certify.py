"""A second opinion on an optimum, from CP-SAT.

It shares no search with the method that it checks, and neither the compiled filter: the words come
from the trie walk. It does share the word list, and the reductions `collapse` and `keep_maximal`.
"""

from itertools import pairwise

from wordlace.boxed.problem import Chain, Objective, Problem, characters
from wordlace.boxed.search import reductions
from wordlace.boxed.search.methods.cpsat import chain_of_length
from wordlace.boxed.search.named import walked_words
from wordlace.boxed.search.reachability import Reachability
from wordlace.boxed.search.space import Space, moves_of
from wordlace.boxed.search.tracker import Tracker


def is_unsolvable(problem: Problem, tracker: Tracker) -> bool:
    """Whether there is no solution. No number of positions bounds that, so CP-SAT is not asked."""
    letters = problem.board.letters
    space = Space(letters, moves_of(walked_words(problem, tracker), letters), problem.start)
    return not Reachability(space, tracker.check_time).can_finish(space.start)


def is_optimal(problem: Problem, chain: Chain, minimize: Objective, tracker: Tracker) -> bool:
    """Whether `chain` is a solution, and none is cheaper. It gives up when time is out."""
    tracker.check_time()
    words = walked_words(problem, tracker)
    letters = problem.board.letters
    is_legal = (
        set(chain) <= set(words)
        and all(before[-1] == after[0] for before, after in pairwise(chain))
        and set("".join(chain)) == set(letters)
    )
    if not is_legal:
        return False
    space = reductions.collapse(
        Space(letters, moves_of(sorted(words, key=len), letters), problem.start)
    )
    tracker.check_time()
    if minimize == "words":
        space, longest, limit = reductions.keep_maximal(space), len(chain) - 1, None
    else:  # Each word after the first repeats a letter.
        longest, limit = characters(chain) - len(letters), characters(chain) - 1
    return not any(
        chain_of_length(space, length, tracker, max_characters=limit)
        for length in range(len(problem.start) + 1, longest + 1)
    )
