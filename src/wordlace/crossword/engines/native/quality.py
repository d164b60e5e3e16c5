"""Turns any fill into a good one, by the merit of its entries (lexicons.py).

First, bisection finds the highest floor on merit at which a short search still fills the grid.
Then large neighbourhood search replaces related entries and the weakest ones, region by
region. Effort is counted in failures and steps, so a seed gives the same fill on any machine.
"""

from wordlace import _native
from wordlace.crossword.engines.native.model import Model
from wordlace.crossword.engines.native.portfolio import UNLIMITED, find_fill
from wordlace.crossword.engines.native.threads import run_in_parallel, thread_seed
from wordlace.crossword.engines.task import Letters

# These efforts come to under a fifth of a second on a 15 by 15, which has some 75 slots.
_FAILURES_PER_FLOOR, _MAX_UNDECIDED_FLOORS = 800, 3
_STEPS_PER_SLOT, _MAX_STEPS = 450_000, 500_000_000
# Most of a list's words have round scores, so those floors are tried first.
_ROUND_SCORE = 5


def polish(model: Model, letters: Letters, seed: int, deadline: _native.Deadline) -> Letters:
    """The best fill from `letters` within a fixed effort. The deadline merely cuts that short."""
    letters = raise_floor(model, letters, seed, deadline)
    steps = min(_STEPS_PER_SLOT * len(model.slots), _MAX_STEPS)
    *_, fill = _native.improve(
        model.domains, model.spell(letters), thread_seed(seed), steps, deadline
    )
    return model.decode(fill)


def improve(model: Model, letters: Letters, seconds: float, seed: int, threads: int) -> Letters:
    """The best of several threads' neighbourhood searches from `letters`, after so many seconds."""
    start, found = model.spell(letters), []

    def work(thread: int, deadline: _native.Deadline) -> bool:
        own_seed = thread_seed(seed + 1, thread)
        found.append(_native.improve(model.domains, start, own_seed, UNLIMITED, deadline))
        return not deadline.missed

    run_in_parallel(model.threads_that_fit(threads), seconds, work)
    return model.decode(min(found)[-1])


def raise_floor(model: Model, letters: Letters, seed: int, deadline: _native.Deadline) -> Letters:
    """Bisect the merits above the fill's floor. A search that gives up counts as a failure."""
    floors, undecided = model.domains.floors_above(model.spell(letters)), 0
    while floors and undecided < _MAX_UNDECIDED_FLOORS and deadline.seconds_left:
        choices = [floor for floor in floors if floor % _ROUND_SCORE == 0] or floors
        middle = choices[(len(choices) - 1) // 2]
        answer = find_fill(
            model.at_least(middle),
            deadline.seconds_left,
            seed=seed,
            max_failures=_FAILURES_PER_FLOOR,
        )
        undecided += not answer.is_decided
        if answer.letters is None:
            floors = [floor for floor in floors if floor < middle]
        else:
            letters = answer.letters
            above = model.domains.floors_above(model.spell(letters))
            floors = [floor for floor in floors if floor in above]
    return letters
