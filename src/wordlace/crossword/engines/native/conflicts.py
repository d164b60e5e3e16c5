"""Finds a small unsatisfiable core of an unfillable crossword: slots that have no fill together.

It grows a set of the slots with the highest conflict weights until the set is proved unfillable,
and then shrinks it by deletion: each slot goes if the rest are still proved unfillable.
"""

from collections.abc import Mapping

from wordlace import _native
from wordlace.crossword.engines.native.model import Model
from wordlace.crossword.engines.native.portfolio import UNLIMITED, find_fill
from wordlace.crossword.engines.task import Task
from wordlace.crossword.problem import OUTSIDE
from wordlace.errors import OutOfTimeError
from wordlace.timing import deadline_after

# The verdict is already known, so the core may take only this long, plus a multiple of the proof.
_BASE_SECONDS, _PROOF_TIME_MULTIPLE = 3.0, 3
_FAILURES_PER_TRIAL = 2000
# A slot with few words can cause a conflict without ever failing itself, so it inherits this
# share of the highest weight among the slots that cross it.
_INHERITED_WEIGHT = 0.1


def find_core(
    task: Task, weights: Mapping[str, float], proof_seconds: float, deadline: _native.Deadline
) -> set[str]:
    """A core of a task that is proved unfillable. Out of time it is larger, but still proved.

    `weights` has the slots that the proof used. If those are only some, they will do as a core.
    """
    is_whole = len(weights) == len(task.slots)
    budget = _BASE_SECONDS + (_PROOF_TIME_MULTIPLE * proof_seconds if is_whole else 0)
    deadline = deadline_after(min(deadline.seconds_left, budget))

    def is_unfillable(slots: list[str], max_failures: int = _FAILURES_PER_TRIAL) -> bool:
        if not deadline.seconds_left:
            return False
        try:
            model = Model(task, slots, deadline=deadline)
        except OutOfTimeError:
            return False
        return find_fill(model, deadline.seconds_left, max_failures=max_failures).is_unfillable

    suspects = _by_suspicion(task.slots, weights)
    for slot in suspects:
        if is_unfillable([slot]):
            return {slot}
    size = 2
    while size < len(suspects) and not is_unfillable(suspects[:size], UNLIMITED):
        size += (size + 1) // 2
    core = suspects[:size]
    for slot in core[::-1]:
        if is_unfillable(others := [other for other in core if other != slot]):
            core = others
    return set(core)


def _by_suspicion(slots: Mapping[str, tuple[int, ...]], weights: Mapping[str, float]) -> list[str]:
    """The slots by falling weight. Ties are in breadth-first order from the heaviest."""
    crossing: dict[int, list[str]] = {}
    for name in weights:
        for cell in set(slots[name]) - {OUTSIDE}:
            crossing.setdefault(cell, []).append(name)
    nearest = [max(weights, key=weights.__getitem__)]
    seen = set(nearest)
    for name in nearest:
        for cell in slots[name]:
            nearest += [other for other in crossing.get(cell, ()) if other not in seen]
            seen.update(crossing.get(cell, ()))
    nearest += [name for name in weights if name not in seen]

    def suspicion(name: str) -> float:
        crossed = (weights[other] for cell in slots[name] for other in crossing.get(cell, ()))
        return weights[name] + _INHERITED_WEIGHT * max(crossed, default=0)

    return sorted(nearest, key=suspicion, reverse=True)
