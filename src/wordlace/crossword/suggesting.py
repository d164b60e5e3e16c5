"""Suggests entries for one slot, and proves which lead to a full fill.

Each candidate is searched under the assumption that it is in the slot, with a budget of failures
that grows from round to round, so that a hard one cannot hold up the rest.
"""

import contextlib
from dataclasses import dataclass
from typing import Literal, NamedTuple

from wordlace.crossword.engines.native.model import Model
from wordlace.crossword.engines.native.portfolio import find_fill
from wordlace.crossword.engines.task import Task
from wordlace.crossword.filling import chosen_words
from wordlace.crossword.grid import Grid
from wordlace.crossword.problem import OUTSIDE, AnyProblem, Problem, slot_named
from wordlace.errors import InputError, OutOfTimeError
from wordlace.timing import deadline_after
from wordlace.words.wordlist import WordList

Verdict = Literal["fills", "dead end", "undecided"]

_FIRST_FAILURE_BUDGET, _BUDGET_GROWTH_FACTOR = 100, 4


class Candidate(NamedTuple):
    """A word for the slot, and what is proved of it."""

    word: str
    score: int
    verdict: Verdict


@dataclass(frozen=True, kw_only=True)
class Suggestions:
    """The candidates for a slot, the highest score first, and then those that leave most room."""

    slot: str
    candidates: tuple[Candidate, ...]
    matches: int
    """How many words fit the slot's own letters, shown or not."""
    forced: str
    """The slot with the letters that it has in every fill, as far as that is proved."""
    grid: Grid | None
    """The grid with such letters, in every slot."""


def suggest(
    problem: AnyProblem,
    slot: str,
    words: WordList | None = None,
    *,
    limit: int = 20,
    timeout: float | None = 5,
) -> Suggestions:
    """The best `limit` candidates from `words` for `slot`, such as "17A", of `problem`.

    Words that propagation rules out are listed only if there is room. A verdict not reached in
    `timeout` seconds is "undecided". Raises InputError if the slot is unknown or already full.

    >>> suggest("ca.", "1A", WordList(["cat", "dog"])).candidates
    (Candidate(word='CAT', score=50, verdict='fills'),)
    """
    problem, words = Problem.of(problem), chosen_words(words)
    name = slot_named(slot, problem.slots)
    if limit < 1:
        raise InputError("a limit must be at least 1.")
    if problem.is_placed(name):
        raise InputError(f"{name} is already {problem.pattern(name)}. Clear it to get suggestions.")
    deadline = deadline_after(timeout)
    model = alone = Model(Task.of(problem, words), [name])
    with contextlib.suppress(OutOfTimeError):  # Then the slot's own words are left undecided.
        model = Model(alone.task, deadline=deadline)
    consistent, matches = model.candidates(name), alone.candidates(name)
    verdicts: dict[str, Verdict] = dict.fromkeys(consistent[:limit], "undecided")
    failures = _FIRST_FAILURE_BUDGET
    while "undecided" in verdicts.values() and deadline.seconds_left:
        for word, verdict in verdicts.items():
            if verdict == "undecided" and deadline.seconds_left:
                trial = model.assuming_entry(name, word)
                answer = find_fill(trial, deadline.seconds_left, max_failures=failures)
                if answer.is_decided:
                    verdicts[word] = "dead end" if answer.is_unfillable else "fills"
        failures *= _BUDGET_GROWTH_FACTOR
    for word in matches:
        if len(verdicts) < limit:
            verdicts.setdefault(word, "dead end")

    alive = [word for word in consistent if verdicts.get(word) != "dead end"]
    columns = [set(letters) for letters in zip(*alive, strict=True)]
    forced = model.forced() | {
        cell: min(letters)
        for cell, letters in zip(problem.slots[name], columns, strict=False)
        if len(letters) == 1 and cell != OUTSIDE
    }
    shown = [Candidate(word, words.score(word) or 0, verdict) for word, verdict in verdicts.items()]
    return Suggestions(
        slot=name,
        candidates=tuple(sorted(shown, key=lambda each: -each.score)),
        matches=len(matches),
        forced="".join(
            "*" if cell == OUTSIDE else forced.get(cell, ".") for cell in problem.slots[name]
        ),
        grid=problem._draw(forced),
    )
