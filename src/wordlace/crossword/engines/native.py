"""The compiled engine. native/crossword/ has its algorithms."""

import contextlib
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from typing import NamedTuple

from cachetools import LRUCache, cached

from wordlace import _native
from wordlace.crossword.engines.task import Letters, Task
from wordlace.crossword.engines.threads import run_together
from wordlace.crossword.pieces import Ledger, Outcome, Piece
from wordlace.crossword.problem import OUTSIDE, Problem
from wordlace.errors import InputError, OutOfTimeError
from wordlace.timing import deadline_after
from wordlace.words.wordlist import WordList, cache_key, compiled

UNLIMITED = 2**63
_NO_LETTER = "?"
# Pieces differ a thousandfold in size, so it takes many for threads to end together.
_PIECES_A_THREAD = 100
# A thread splits a piece that has run for about this long, so that others can share it.
_TURN_SECONDS = 0.1
# Roughly. The enumerator's turns are in nodes, which are exact however short the turn.
_NODES_A_SECOND = 1_000_000
# The filler looks at the clock after so many dead ends.
_FAILURES_A_LOOK = 1000
_PATTERN_BYTES = 2**30
# The filler's dead ends before the prober joins in, and the cost of a turn in such dead ends.
_FAILURES_ALONE, _FAILURES_A_TURN = 1000, 1000
# The prober meets roughly so many dead ends in the time of one of the filler's.
_PROBES_A_FAILURE = 200
# How many times as long as the filler's turn the prober's is.
_PROBER_SHARE = 10
_PROBER_FIRST_RUN = 3000
# A few milliseconds of the filler, which proves at once many a count of zero.
_FAILURES_BEFORE_COUNTING = 100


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
        """Once `find` proves that there is no fill, how much each slot was in conflict."""

    def find(
        self, seconds: float, *, seed: int = 0, threads: int = 1, max_failures: int = UNLIMITED
    ) -> Answer:
        """One fill. Threads search from different seeds, and the first to decide wins."""
        answers = []

        def work(number: int, deadline: _native.Deadline) -> bool:
            for search, failures in self._turns(seed + number * 2**32, threads, max_failures):
                is_decided, text = search.advance(failures, deadline)
                if is_decided:
                    if text is None:
                        self.weights = dict(zip(self.slots, search.weights(), strict=True))
                    answers.append(Answer(True, None if text is None else self._read(text)))
                    return True
            return False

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
        """Every fill once. It raises OutOfTimeError."""
        filler, deadline = self._filler(seed), deadline_after(seconds)
        while (text := filler.advance(UNLIMITED, deadline)[1]) is not None:
            yield self._read(text)

    def count(
        self, ledger: Ledger, seconds: float, threads: int, report: Callable[[], None] | None
    ) -> None:
        """Work the ledger off, as far as time allows. `report` is called now and then."""
        deadline = deadline_after(seconds)
        first = Searcher(self, threads)
        first.start(ledger, threads, deadline)

        def work(number: int, own: _native.Deadline) -> bool:
            try:
                # Made on its own thread, its arrays come from that thread's heap, and so share no
                # cache line with another's.
                searcher = Searcher(self, threads) if number else first
                while not own.missed and (claim := ledger.wait_for_claim(number)):
                    outcome = searcher.count(claim.pieces[0], _TURN_SECONDS, own)
                    ledger.settle(claim, [outcome])
            finally:
                ledger.close()
            return False

        if not ledger.is_complete:
            run_together(threads, deadline.seconds_left, work, report)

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

    def _turns(
        self, seed: int, threads: int, max_failures: int
    ) -> Iterator[tuple[_native.Filler | _native.Prober, int]]:
        """Which search is next, and for how many dead ends, to about the cost of `max_failures`.

        The filler decides most grids before the prober would have built its patterns. On the rest
        it keeps a small share of the time, for the grids that only strong propagation cracks.
        """
        filler = self._filler(seed)
        alone = min(max_failures, _FAILURES_ALONE) if filler.is_grid_like else max_failures
        yield filler, alone
        if alone == max_failures:
            return
        memory = _PATTERN_BYTES // 2 // threads
        prober = _native.Prober(self._filler(0), seed % 2**64, memory, _PROBER_FIRST_RUN)
        for spent in range(alone, max_failures, _FAILURES_A_TURN):
            turn = min(_FAILURES_A_TURN, max_failures - spent)
            yield prober, turn * _PROBES_A_FAILURE
            yield filler, turn // _PROBER_SHARE

    def _filler(self, seed: int, piece: Piece | None = None) -> _native.Filler:
        task, narrowed = self._task, piece or {}
        return _native.Filler(
            self._lexicon,
            [narrowed.get(cell, self._allowed[cell]) for cell in self._cells],
            self._slot_cells,
            task.excluded,
            task.placed,
            task.allow_repeats,
            min(task.max_shared or 0, 1000),
            seed % 2**64,
        )

    def _read(self, text: str) -> Letters:
        return dict(zip(self._cells, text, strict=True))


class Searcher:
    """Searches an engine's pieces, each for a turn, and says what is left. It serves one thread.

    It keeps the patterns that it has met, in its share of the memory among `threads`, so later
    pieces go several times as fast as the first.
    """

    def __init__(self, engine: Engine, threads: int = 1, max_bytes: int = UNLIMITED) -> None:
        self._engine, self._cells = engine, engine._cells
        self._numbers = {cell: at for at, cell in enumerate(self._cells)}
        filler = engine._filler(0)
        self._widest = filler.letters()
        self._enumerator = (
            _native.Enumerator(filler, min(_PATTERN_BYTES, max_bytes) // threads)
            if filler.is_consistent and filler.is_grid_like
            else None
        )

    def start(self, ledger: Ledger, threads: int, deadline: _native.Deadline) -> None:
        """If the count has not begun, cut it into enough pieces for so many threads."""
        if not ledger.is_fresh:
            return
        with contextlib.suppress(OutOfTimeError):
            if self._engine._filler(0).advance(_FAILURES_BEFORE_COUNTING, deadline) == (True, None):
                ledger.settle(ledger.claim(), [Outcome(0, [])])
            elif self._enumerator:
                pieces = self._enumerator.split(_PIECES_A_THREAD * threads, deadline)
                ledger.settle(ledger.claim(), [Outcome(0, self._renumbered(pieces))])

    def count(self, piece: Piece, seconds: float, deadline: _native.Deadline) -> Outcome:
        """Count for about `seconds`. However short that is, it gets somewhere."""
        steps = [(self._numbers[cell], text) for cell, text in piece.items() if len(text) == 1]
        if self._enumerator is None or len(steps) < len(piece):
            return self.find(piece, seconds, deadline)._replace(fills=())
        found, rest = self._enumerator.count(steps, int(seconds * _NODES_A_SECOND), deadline)
        return Outcome(found, self._renumbered(rest) if rest else [])

    def find(
        self,
        piece: Piece,
        seconds: float,
        deadline: _native.Deadline,
        seed: int = 0,
        limit: int = UNLIMITED,
    ) -> Outcome:
        """The same with the filler, which also gives the fills, up to `limit`."""
        filler, fills = self._engine._filler(seed, piece), []
        end = time.monotonic() + seconds
        with contextlib.suppress(OutOfTimeError):
            while (step := filler.advance(_FAILURES_A_LOOK, deadline)) != (True, None):
                if step[1] is not None:
                    fills.append(step[1])
                if len(fills) >= limit or time.monotonic() >= end:
                    break
        return Outcome(len(fills), [self._narrowed(part) for part in filler.give_up()], fills)

    def read(self, fill: str) -> Letters:
        """One of an outcome's fills, by cell."""
        return self._engine._read(fill)

    def _renumbered(self, pieces: list[list[tuple[int, str]]]) -> list[Piece]:
        return [{self._cells[at]: letter for at, letter in piece} for piece in pieces]

    def _narrowed(self, part: list[str]) -> Piece:
        sets = zip(self._cells, part, self._widest, strict=True)
        return {cell: letters for cell, letters, widest in sets if letters != widest}


@cached(LRUCache(maxsize=4), key=cache_key, lock=threading.Lock())
def _lexicon(words: WordList) -> _native.Lexicon:
    try:
        return _native.Lexicon(*compiled(words))
    except ValueError:
        raise InputError(
            f"the word list has more than {_native.MAX_ALPHABET} different letters, the limit "
            "for crosswords. Take out the words of other alphabets, or let accents fold."
        ) from None
