"""The Engine interface over the compiled searches, with the options that only they honour."""

import time
from collections.abc import Generator, Mapping
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from wordlace import _native
from wordlace.crossword.engines.base import Engine
from wordlace.crossword.engines.native import quality
from wordlace.crossword.engines.native.model import Model
from wordlace.crossword.engines.native.portfolio import UNLIMITED, find_fill
from wordlace.crossword.engines.native.threads import check_threads, thread_seed
from wordlace.crossword.engines.task import Letters, Task
from wordlace.crossword.problem import OUTSIDE
from wordlace.errors import OutOfTimeError
from wordlace.files.reading import AnyPath
from wordlace.processors import cores
from wordlace.progress import ProgressCallback
from wordlace.words.scores import FAMILIAR_SCORE

# The search for a fill with a preferred word in one slot: some tens of milliseconds.
_FAILURES_PER_PREFERENCE = 1000


class NativeOptions(NamedTuple):
    """The arguments of `fill` and `count_fills` that only this engine takes."""

    prefer: tuple[str, ...] = ()
    fast: bool = False
    improve: float = 0
    threads: int | None = None
    """By default one for a fill, and one on each core for a count."""
    checkpoint: AnyPath | None = None
    progress: ProgressCallback | None = None

    def requested(self) -> dict[str, object]:
        """By flag, whether it asks for something that another engine cannot do."""
        return {
            "prefer": self.prefer,
            "improve": self.improve,
            "threads": self.threads not in (None, 1),
            "checkpoint": self.checkpoint is not None,
        }


class NativeEngine(Engine):
    """Each search builds its model within its own deadline."""

    def __init__(self, task: Task, options: NativeOptions) -> None:
        if options.threads is not None:
            check_threads(options.threads)
        self._task, self._options = task, options
        self._weights: Mapping[str, float] = {}
        self._proof_seconds = 0.0

    def find(self, deadline: _native.Deadline, seed: int) -> Letters | None:
        """A first fill, then one with the preferred words, then a better one."""
        model = Model(self._task, deadline=deadline)
        threads, started = self._options.threads or 1, time.monotonic()
        is_decided, letters, self._weights = find_fill(
            model, deadline.seconds_left, seed=seed, threads=threads
        )
        self._proof_seconds = time.monotonic() - started
        if not is_decided:
            raise OutOfTimeError
        if letters is None:
            return None
        fast, improve = self._options.fast, self._options.improve
        entries, letters = _place_preferred(model, letters, self._options, seed, deadline)
        self.was_cut_short = bool(self._options.prefer or not fast) and not deadline.seconds_left
        if not improve and (fast or self.was_cut_short):
            return letters
        try:
            model = Model(self._task, by_merit=True, deadline=None if improve else deadline)
        except OutOfTimeError:
            self.was_cut_short = True
            return letters
        for slot, word in entries.items():
            model = model.assuming_entry(slot, word)
        if not fast:
            letters = quality.polish(model, letters, seed, deadline)
            self.was_cut_short = not deadline.seconds_left
        return quality.improve(model, letters, improve, seed, threads) if improve else letters

    def fills(self, deadline: _native.Deadline, seed: int, limit: int | None) -> Generator[Letters]:
        """Every fill once, by the arc-consistency search."""
        model = Model(self._task, deadline=deadline)
        search = _native.ArcConsistencySearch(model.domains, thread_seed(seed))
        while (fill := search.advance(UNLIMITED, deadline)[1]) is not None:
            yield model.decode(fill)

    def count(self, deadline: _native.Deadline) -> tuple[bool, int]:
        """Count on threads, from the checkpoint if there is one."""
        from wordlace.crossword.engines.native.counting import count_on_threads, open_queue

        task, options = self._task, self._options
        with open_queue(task, options.checkpoint, options.progress) as (queue, report):
            count_on_threads(task, queue, deadline, options.threads or cores(), report)
        return queue.is_complete, queue.found

    def conflict(self, deadline: _native.Deadline) -> set[str]:
        """A small core, found from the failed search's conflict weights."""
        from wordlace.crossword.engines.native.conflicts import find_core

        return find_core(self._task, self._weights, self._proof_seconds, deadline)

    def what_is_lacking(self, slot: str) -> str:
        """Tell a pattern that no word matches from one whose words all break a rule."""
        unruled = replace(
            self._task, excluded=(), allow_repeats=True, max_shared=None, allow_related=True
        )
        if Model(unruled, [slot]).domains.is_consistent:
            return "no word that is neither excluded nor too like a placed one"
        return "no word"


def _place_preferred(
    model: Model, letters: Letters, options: NativeOptions, seed: int, deadline: _native.Deadline
) -> tuple[dict[str, str], Letters]:
    """Greedily assume each word in the first slot where a short search still finds a fill.

    Unless the fill is to be fast, it first looks for a slot that leaves a fill in familiar words.
    """

    def short_search(trial: Model) -> Letters | None:
        return find_fill(
            trial, deadline.seconds_left, seed=seed, max_failures=_FAILURES_PER_PREFERENCE
        ).letters

    entries: dict[str, str] = {}
    free = {name: len(cells) for name, cells in model.task.slots.items() if OUTSIDE not in cells}
    for word in options.prefer:
        models = [model]
        if not options.fast and deadline.seconds_left:
            # The floor must not rule out the word itself.
            familiar = model.at_least(min(model.task.words.score(word) or 0, FAMILIAR_SCORE))
            if short_search(familiar) is not None:
                models.insert(0, familiar)
        slots = [name for name in free if free[name] == len(word) and name not in entries]
        for each, slot in product(models, slots):
            if not deadline.seconds_left:
                break
            if (found := short_search(each.assuming_entry(slot, word))) is not None:
                model, letters, entries[slot] = model.assuming_entry(slot, word), found, word
                break
    return entries, letters
