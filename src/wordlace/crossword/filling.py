"""Finds one fill of a crossword or lists them all, with any engine."""

from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import islice, product
from typing import Literal

from wordlace.crossword.engines.base import Engine
from wordlace.crossword.engines.native.engine import NativeOptions
from wordlace.crossword.engines.selection import EngineName, open_engine
from wordlace.crossword.engines.task import Letters, Task
from wordlace.crossword.grid import Grid
from wordlace.crossword.problem import OUTSIDE, AnyProblem, Problem, parse_entry
from wordlace.crossword.puzzle import Crossword
from wordlace.crossword.wordlists import load_words
from wordlace.errors import InputError, OutOfTimeError
from wordlace.timing import check_timeout, deadline_after
from wordlace.words.scores import DEFAULT_SCORE
from wordlace.words.spelling import normalize
from wordlace.words.wordlist import WordList, compiled, from_normalized

_MAX_SLOTS_NAMED = 12


@dataclass(frozen=True, kw_only=True)
class Fill:
    """A filled crossword."""

    grid: Grid | None = field(repr=False)
    """None if the problem was not stated by a grid."""
    entries: Mapping[str, str]
    """Each slot's entry, apart from the slots that run outside the region."""
    scores: Mapping[str, int]
    """By slot, the score of each entry that the engine chose."""

    @property
    def mean_score(self) -> float | None:
        """The mean of the scores, if there are any."""
        return sum(self.scores.values()) / len(self.scores) if self.scores else None

    @property
    def lowest_score(self) -> int | None:
        """The least of the scores, if there are any."""
        return min(self.scores.values(), default=None)

    @property
    def related(self) -> list[tuple[str, str]]:
        """The pairs of slots with related entries, of which the engine chose at least one."""
        from wordlace.words.families import related_pairs

        slots: dict[str, list[str]] = {}
        for slot, entry in self.entries.items():
            slots.setdefault(entry, []).append(slot)
        pairs = (
            pair
            for one, other in related_pairs(slots)
            for pair in product(slots[one], slots[other])
        )
        return [pair for pair in pairs if not self.scores.keys().isdisjoint(pair)]

    def _repr_svg_(self) -> str | None:
        return self.grid._repr_svg_() if self.grid else None


@dataclass(frozen=True, kw_only=True)
class FillResult:
    """A fill, a proof that there is none, or neither in the time given."""

    status: Literal["filled", "unfillable", "timeout"]
    fill: Fill | None = None
    conflict: tuple[str, ...] = ()
    """Slots that cannot be filled together, even without the others."""
    reason: str | None = None
    """That conflict, as a sentence."""
    cut_short: bool = False
    """Whether the time limit stopped the work on the fill's quality, so that more may help."""


def fill(
    problem: AnyProblem,
    words: WordList | None = None,
    *,
    prefer: Iterable[str] = (),
    fast: bool = False,
    improve: float = 0,
    seed: int = 0,
    threads: int = 1,
    engine: EngineName = "native",
    database: str | None = None,
    timeout: float | None = None,
) -> FillResult:
    """Fill `problem` from `words`, by default the crossword list. One `seed` gives one fill.

    The native `engine` finds any fill, on `threads` with different seeds. It then places each word
    of `prefer`, in order, if a short search finds room. Unless `fast`, it spends a fixed effort on
    high scores, lively long entries and no related ones, and then `improve` seconds more. The sql
    and sat engines give their first fill, and the sql one takes the URL of a `database`.

    The result is a fill, a proof that there is none, or neither after `timeout` seconds. Raises
    InputError for a bad argument.

    >>> fill("ca.", WordList({"cab": 40, "car": 60})).fill.entries
    {'1A': 'CAR'}
    """
    problem, words = Problem.of(problem), chosen_words(words)
    given = [prefer] if isinstance(prefer, str) else prefer
    preferred = tuple(normalize(parse_entry(word), words.keep_accents) for word in given)
    words = _with_words(words, preferred)
    options = NativeOptions(preferred, fast, check_timeout(improve), threads)
    deadline = deadline_after(timeout)
    with open_engine(engine, Task.of(problem, words), database, options) as search:
        try:
            letters = search.find(deadline, seed)
        except OutOfTimeError:
            return FillResult(status="timeout")
        if letters is None:
            return _unfillable(problem, search, search.conflict(deadline))
    found = fill_of(problem, words, letters)
    return FillResult(status="filled", fill=found, cut_short=search.was_cut_short)


def list_fills(
    problem: AnyProblem,
    words: WordList | None = None,
    *,
    limit: int | None = None,
    seed: int = 0,
    engine: EngineName = "native",
    database: str | None = None,
    timeout: float | None = None,
) -> Iterator[Fill]:
    """Yield each fill of `problem` from `words` once, lazily, up to `limit`.

    `seed`, `engine` and `database` are as in `fill`. Raises InputError for a bad argument, and
    OutOfTimeError `timeout` seconds after the first fill is asked for.

    >>> len(list(list_fills("...\\n.#.\\n...", WordList(["cat", "cow", "ten", "win"]))))
    2
    """
    check_limit(limit)
    problem, words, seconds = Problem.of(problem), chosen_words(words), check_timeout(timeout)
    search = open_engine(engine, Task.of(problem, words), database)

    def search_lazily() -> Generator[Letters]:
        with search:
            yield from search.fills(deadline_after(seconds), seed, limit)

    return as_fills(search_lazily(), problem, words, limit, seconds)


def apply_fill(crossword: Crossword, found: Fill) -> tuple[Crossword, list[str]]:
    """The crossword with the fill's letters, and the slots whose clues were dropped.

    Neither a clue nor an enumeration can be meant for an answer of which the engine has only now
    chosen any part.
    """
    stale = crossword._clues_over(found.scores)
    filled = replace(
        crossword,
        grid=found.grid or crossword.grid,
        clues={slot: clue for slot, clue in crossword.clues.items() if slot not in stale},
        enumerations={slot: e for slot, e in crossword.enumerations.items() if slot not in stale},
    )
    return filled, [slot for slot, clue in crossword.clues.items() if clue and slot in stale]


def check_limit(limit: int | None) -> None:
    """Refuse a number of fills that cannot be listed."""
    if limit is not None and limit < 0:
        raise InputError("a limit cannot be negative.")


def as_fills(
    found: Generator[Letters], problem: Problem, words: WordList, limit: int | None, seconds: float
) -> Generator[Fill]:
    """Turn a search's letters into Fills, and close the search once it is not needed."""
    try:
        with closing(found):
            for letters in islice(found, limit):
                yield fill_of(problem, words, letters)
    except OutOfTimeError:
        raise OutOfTimeError(f"out of time after {seconds:g} s.") from None


def chosen_words(words: WordList | None) -> WordList:
    """The caller's list, or the default one for crosswords."""
    if words is not None and not isinstance(words, WordList):
        raise TypeError("words must be a WordList: use load_words(path) or WordList([...]).")
    return load_words() if words is None else words


def _unfillable(problem: Problem, search: Engine, core: set[str]) -> FillResult:
    conflict = tuple(name for name in problem.slots if name in core)
    if len(conflict) == 1:
        (slot,) = conflict
        reason = f"{search.what_is_lacking(slot)} fits {slot} ({problem.pattern(slot)})"
    else:
        reason = f"these slots cannot be filled together: {', '.join(conflict[:_MAX_SLOTS_NAMED])}"
        if len(conflict) > _MAX_SLOTS_NAMED:
            reason += f" and {len(conflict) - _MAX_SLOTS_NAMED} more"
    return FillResult(status="unfillable", conflict=conflict, reason=reason)


def _with_words(words: WordList, wanted: tuple[str, ...]) -> WordList:
    if all(word in words for word in wanted):
        return words
    scores = dict.fromkeys(wanted, DEFAULT_SCORE) | dict(words.items())
    return from_normalized(scores, words.keep_accents)


def fill_of(problem: Problem, words: WordList, letters: Letters) -> Fill:
    """An engine's letters as a Fill."""
    spelled = [letters.get(cell, given) for cell, given in enumerate(problem.cells)]
    entries = {
        name: "".join([spelled[cell] for cell in cells])
        for name, cells in problem.slots.items()
        if OUTSIDE not in cells
    }
    score = compiled(words).table.score
    scores = {
        name: score(entry) or 0 for name, entry in entries.items() if not problem.is_placed(name)
    }
    return Fill(grid=problem._draw(letters), entries=entries, scores=scores)
