"""The compiled engine. native/crossword/ has its algorithms."""

import contextlib
from collections import deque
from collections.abc import Callable, Generator, Iterable, Mapping
from typing import NamedTuple

from wordlace import _native
from wordlace.crossword.engines.task import Letters, Task
from wordlace.crossword.engines.threads import run_together
from wordlace.crossword.problem import OUTSIDE, Problem
from wordlace.errors import InputError
from wordlace.words.derived import derived
from wordlace.words.wordlist import WordList

UNLIMITED = 2**63
_NO_LETTER = "?"
# Pieces differ a thousandfold in size, so it takes many for threads to end together.
_PIECES_A_THREAD = 1000
_PATTERN_BYTES = 2**30
# A few milliseconds of the stronger search, which proves at once many a count of zero.
_FAILURES_BEFORE_COUNTING = 300


class Answer(NamedTuple):
    """A fill; or none, which is a proof if the search `is_decided`."""

    is_decided: bool
    letters: Letters | None


class Engine:
    """One problem with its words. `slots` narrows it to some, for finding where it fails.

    `trials` are words to try, by slot. Unlike pins they must be in the list.
    """

    def __init__(
        self,
        problem: Problem,
        words: WordList,
        slots: Iterable[str] | None = None,
        trials: Mapping[str, str] | None = None,
    ) -> None:
        self._task = task = Task.of(problem, words)
        self._lexicon = _lexicon(words)
        self.slots = [
            name for name in (task.slots if slots is None else slots) if name in task.slots
        ]
        self._allowed = list(task.allowed)
        for name, word in (trials or {}).items():
            for cell, letter in zip(problem.slots[name], word, strict=True):
                if cell != OUTSIDE:
                    fits = letter in (self._allowed[cell] or letter)
                    self._allowed[cell] = letter if fits else _NO_LETTER
        used = {cell for name in self.slots for cell in problem.slots[name]} - {OUTSIDE}
        self._cells = sorted(used)
        number = {cell: at for at, cell in enumerate(self._cells)} | {OUTSIDE: OUTSIDE}
        self._slot_cells = [[number[cell] for cell in problem.slots[name]] for name in self.slots]
        self.weights: dict[str, float] = {}
        """After `find` fails, how much each slot was in conflict."""

    def find(
        self, seconds: float, *, seed: int = 0, threads: int = 1, max_failures: int = UNLIMITED
    ) -> Answer:
        """One fill. Threads search from different seeds, and the first to decide wins."""
        answers = []

        def work(number: int, deadline: _native.Deadline) -> bool:
            filler = self._filler(seed + number * 2**32)
            is_decided, text = filler.advance(max_failures, deadline)
            if text is None:
                self.weights = dict(zip(self.slots, filler.weights(), strict=True))
            if is_decided:
                answers.append(Answer(True, None if text is None else self._read(text)))
            return is_decided

        run_together(threads, seconds, work)
        return answers[0] if answers else Answer(False, None)

    def improve(self, letters: Letters, seconds: float, seed: int, threads: int) -> list[Letters]:
        """Each thread's best fill. Neither its mean score nor its lowest has fallen."""
        start, found = "".join(letters[cell] for cell in self._cells), []

        def work(number: int, deadline: _native.Deadline) -> bool:
            found.append(self._read(self._filler(seed + number * 2**32).improve(start, deadline)))
            return not deadline.missed

        run_together(threads, seconds, work)
        return found

    def fills(self, seconds: float, seed: int) -> Generator[Letters]:
        """Every fill once. It raises OutOfTime."""
        filler, deadline = self._filler(seed), _native.Deadline(seconds)
        while (text := filler.advance(UNLIMITED, deadline)[1]) is not None:
            yield self._read(text)

    def count(
        self, seconds: float, threads: int, progress: Callable[[float, int], None] | None
    ) -> tuple[bool, int]:
        """Whether the count is complete, and the fills counted."""
        filler, deadline = self._filler(0), _native.Deadline(seconds)
        found = 0
        with contextlib.suppress(_native.OutOfTime):
            if self._filler(0).advance(_FAILURES_BEFORE_COUNTING, deadline) == (True, None):
                return True, 0
            if filler.can_enumerate:
                return _count_pieces(filler, deadline, threads, progress)
            while filler.advance(UNLIMITED, deadline)[1] is not None:
                found += 1
            return True, found
        return False, found

    def candidates(self, slot: str) -> list[str]:
        """The slot's words that propagation leaves, the highest score first."""
        filler = self._filler(0)
        return filler.words(self.slots.index(slot)) if filler.is_consistent else []

    def forced(self) -> Letters:
        """The cells that propagation leaves one letter."""
        filler = self._filler(0)
        sets = zip(self._cells, filler.letters(), strict=True)
        return {
            cell: letters for cell, letters in sets if len(letters) == 1 and filler.is_consistent
        }

    def _filler(self, seed: int) -> _native.Filler:
        task = self._task
        return _native.Filler(
            self._lexicon,
            [self._allowed[cell] for cell in self._cells],
            self._slot_cells,
            task.banned,
            task.placed,
            task.allow_repeats,
            min(task.max_shared or 0, 1000),
            seed % 2**64,
        )

    def _read(self, text: str) -> Letters:
        return dict(zip(self._cells, text, strict=True))


def _count_pieces(
    filler: _native.Filler,
    deadline: _native.Deadline,
    threads: int,
    progress: Callable[[float, int], None] | None,
) -> tuple[bool, int]:
    counters = [_native.Enumerator(filler, _PATTERN_BYTES // threads) for _ in range(threads)]
    waiting = deque(counters[0].split(_PIECES_A_THREAD * threads, deadline))
    total, done, found = len(waiting), [0] * threads, [0] * threads

    def work(number: int, own: _native.Deadline) -> bool:
        # From opposite ends, threads meet different patterns, and so build fewer twice.
        take = waiting.pop if number % 2 else waiting.popleft
        with contextlib.suppress(IndexError):
            while True:
                counters[number].count(take(), own)
                done[number] += 1
                found[number] = counters[number].found
        return False

    def report() -> None:
        if progress:
            progress(sum(done) / max(total, 1), sum(found))

    run_together(threads, deadline.seconds_left, work, report)
    return sum(done) == total, sum(counter.found for counter in counters)


def _lexicon(words: WordList) -> _native.Lexicon:
    try:
        return derived(words, "lexicon", lambda: _native.Lexicon(words._table, words._min_score))
    except ValueError:
        raise InputError(
            f"the word list has more than {_native.MAX_ALPHABET} different letters, the limit "
            "for crosswords. Take out the words of other alphabets, or let accents fold."
        ) from None
