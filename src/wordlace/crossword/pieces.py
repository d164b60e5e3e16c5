"""A search as independent pieces, and the ledger of them that threads or machines work off.

A piece stays in the ledger until an outcome replaces it with its fills so far and the pieces that
hold the rest. So at every moment each fill is either counted or in exactly one piece, and work
that is lost or abandoned is merely done again.
"""

import threading
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

# The fills in which each of these cells has one of these letters.
Piece = dict[int, str]


class Outcome(NamedTuple):
    """What a turn on one piece gave."""

    found: int
    rest: list[Piece]
    """The deepest first. Taking them in that order keeps the ledger short."""
    fills: Sequence[str] = ()


class Claim(NamedTuple):
    """Pieces that someone is working on, with the share of the search that each stands for."""

    pieces: Sequence[Piece]
    shares: Sequence[float]
    lane: int


class Standing(NamedTuple):
    """A search at one moment. By default it has not begun."""

    found: int = 0
    done: float = 0
    """A guess at the share of the search that is over."""
    pieces: Sequence[Piece] = ({},)


class Ledger:
    """The fills counted and the pieces left. Any thread may use it.

    Odd and even lanes take from opposite ends, where they meet different patterns of letters, and
    so build fewer of them twice.
    """

    def __init__(self, standing: Standing | None = None) -> None:
        self.found, self.done, pieces = standing or Standing()
        self._waiting = deque((piece, (1 - self.done) / len(pieces)) for piece in pieces)
        self._claims: dict[int, Claim] = {}
        self._lock = threading.RLock()
        self._settled = threading.Condition(self._lock)
        self._is_closed = False
        self._is_torn = False  # Ctrl-C can come halfway through a change.

    @property
    def waiting(self) -> int:
        """How many pieces nobody has claimed."""
        return len(self._waiting)

    @property
    def is_fresh(self) -> bool:
        """Whether the search is still in one piece."""
        return self.waiting == 1 and not self._waiting[0][0]

    @property
    def is_complete(self) -> bool:
        """Whether every fill is counted."""
        with self._lock:
            return not self._waiting and not self._claims

    def claim(self, lane: int = 0, most: int = 1) -> Claim:
        """Some of the waiting pieces, of which there must be one."""
        take = self._waiting.pop if lane % 2 else self._waiting.popleft
        with self._lock:
            self._is_torn = True
            pieces, shares = zip(*[take() for _ in range(min(most, self.waiting))], strict=True)
            claim = Claim(pieces, shares, lane)
            self._claims[id(claim)] = claim
            self._is_torn = False
        return claim

    def wait_for_claim(self, lane: int) -> Claim | None:
        """A piece, once another thread leaves one. None if the ledger is complete or closed."""
        with self._lock:
            while not self._waiting and self._claims and not self._is_closed:
                self._settled.wait()
            return self.claim(lane) if self._waiting and not self._is_closed else None

    def settle(self, claim: Claim, outcomes: Sequence[Outcome]) -> None:
        """End a claim with the outcomes of its first pieces. The others wait again."""
        left: list[tuple[Piece, float]] = []
        with self._lock:
            self._is_torn = True
            del self._claims[id(claim)]
            for at, share in enumerate(claim.shares):
                found, rest, _ = outcomes[at] if at < len(outcomes) else (0, [claim.pieces[at]], ())
                self.found += found
                if rest:
                    left += [(piece, share / len(rest)) for piece in rest]
                else:
                    self.done += share
            if left:
                (self._waiting.extend if claim.lane % 2 else self._waiting.extendleft)(left[::-1])
                self._settled.notify_all()
            self._is_torn = False

    def close(self) -> None:
        """Send away the threads that wait for a piece. Each thread calls this as it leaves."""
        with self._lock:
            self._is_closed = True
            self._settled.notify_all()

    def standing(self) -> Standing | None:
        """All that is needed to go on later, or None if an interruption left that in doubt."""
        with self._lock:
            claimed = [piece for claim in self._claims.values() for piece in claim.pieces]
            pieces = claimed + [piece for piece, _ in self._waiting]
            done = min(self.done, 1) if pieces else 1
            return None if self._is_torn else Standing(self.found, done, pieces)
