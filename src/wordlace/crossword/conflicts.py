"""Finds where an unfillable crossword fails: a few slots that cannot be filled together."""

from wordlace.crossword.engines.native import UNLIMITED, Engine
from wordlace.crossword.problem import OUTSIDE, Problem
from wordlace.timing import deadline_after
from wordlace.words.wordlist import WordList

# The verdict is in hand, so explaining it may take only so long, and a few times the proof's time.
_SECONDS, _PROOFS = 3.0, 3
_FAILURES_A_TRIAL = 2000
_NAMED = 12
_SHARE_OF_A_CROSSING = 0.1


def explain(
    problem: Problem, words: WordList, failed: Engine, proof_seconds: float, seconds_left: float
) -> tuple[tuple[str, ...], str]:
    """The slots, and a sentence. That they cannot be filled together is always proved."""
    deadline = deadline_after(min(seconds_left, _SECONDS + _PROOFS * proof_seconds))

    def is_unfillable(slots: list[str], max_failures: int = _FAILURES_A_TRIAL) -> bool:
        if not deadline.seconds_left:
            return False
        engine = Engine(problem, words, slots)
        return engine.find(deadline.seconds_left, max_failures=max_failures) == (True, None)

    suspects = _by_suspicion(problem, failed.weights)
    for slot in suspects:
        if is_unfillable([slot]):
            unruled = Engine(problem.with_rules(allow_repeats=True), words, [slot])
            is_by_a_rule = bool(unruled.candidates(slot))
            which = " that is neither excluded nor too like a placed one" if is_by_a_rule else ""
            return (slot,), f"no word{which} fits {slot} ({problem.pattern(slot)})"
    # Grow the set until it fails, and then drop each slot that it fails without.
    size = 2
    while size < len(suspects) and not is_unfillable(suspects[:size], UNLIMITED):
        size += (size + 1) // 2
    core = suspects[:size]
    for slot in core[::-1]:
        if is_unfillable(others := [other for other in core if other != slot]):
            core = others
    return describe(problem, set(core))


def describe(problem: Problem, core: set[str]) -> tuple[tuple[str, ...], str]:
    """Slots that cannot be filled together, in the problem's order, and a sentence to say so."""
    conflict = tuple(name for name in problem.slots if name in core)
    if len(conflict) == 1:
        return conflict, f"no usable word fits {conflict[0]} ({problem.pattern(conflict[0])})"
    more = f" and {len(conflict) - _NAMED} more" if len(conflict) > _NAMED else ""
    return conflict, f"these slots cannot be filled together: {', '.join(conflict[:_NAMED])}{more}"


def _by_suspicion(problem: Problem, weights: dict[str, float]) -> list[str]:
    """The slots most in conflict or crossing one first, and then those nearest to the worst."""
    crossing: dict[int, list[str]] = {}
    for name in weights:
        for cell in set(problem.slots[name]) - {OUTSIDE}:
            crossing.setdefault(cell, []).append(name)
    nearest = [max(weights, key=weights.__getitem__)]
    seen = set(nearest)
    for name in nearest:
        for cell in problem.slots[name]:
            nearest += [other for other in crossing.get(cell, ()) if other not in seen]
            seen.update(crossing.get(cell, ()))
    nearest += [name for name in weights if name not in seen]

    def suspicion(name: str) -> float:
        """A slot with few words may hem a region in and yet never be the one that fails."""
        crossed = (other for cell in problem.slots[name] for other in crossing.get(cell, ()))
        return weights[name] + _SHARE_OF_A_CROSSING * max(
            map(weights.__getitem__, crossed), default=0
        )

    return sorted(nearest, key=suspicion, reverse=True)
