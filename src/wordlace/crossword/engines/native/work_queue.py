"""The work queue of disjoint subproblems that threads or machines share during a search.

A subproblem stays in the queue until an outcome replaces it with its fills so far and the
subproblems that hold the rest. So at every moment each fill is either counted or in exactly one
subproblem, and work that is lost or abandoned is merely done again.
"""

import threading
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

# The fills in which each of these cells has one of these letters.
Subproblem = dict[int, str]


class Outcome(NamedTuple):
    """What a time slice on one subproblem gave."""

    found: int
    rest: list[Subproblem]
    """The deepest first. Taking them in that order keeps the queue short."""
    fills: Sequence[str] = ()


class Claim(NamedTuple):
    """A worker's current subproblems, with the share of the search that each stands for."""

    subproblems: Sequence[Subproblem]
    shares: Sequence[float]
    worker: int


class Snapshot(NamedTuple):
    """A search at one moment. By default it has not begun."""

    found: int = 0
    done: float = 0
    """An estimate of the share of the search that is over."""
    subproblems: Sequence[Subproblem] = ({},)


class WorkQueue:
    """The fills counted and the subproblems left. Any thread may use it.

    Odd and even workers take from opposite ends, where they meet different patterns of letters, and
    so build fewer trie nodes twice.
    """

    def __init__(self, snapshot: Snapshot | None = None) -> None:
        self.found, self.done, subproblems = snapshot or Snapshot()
        self._waiting = deque(
            (subproblem, (1 - self.done) / len(subproblems)) for subproblem in subproblems
        )
        self._claims: dict[int, Claim] = {}
        self._lock = threading.RLock()
        self._work_added = threading.Condition(self._lock)
        self._is_closed = False
        self._is_mid_update = False  # Ctrl-C can come halfway through a change.

    @property
    def waiting(self) -> int:
        """How many subproblems nobody has claimed."""
        return len(self._waiting)

    @property
    def is_fresh(self) -> bool:
        """Whether the search has not been split yet."""
        return self.waiting == 1 and not self._waiting[0][0]

    @property
    def is_complete(self) -> bool:
        """Whether every fill is counted."""
        with self._lock:
            return not self._waiting and not self._claims

    def claim(self, worker: int = 0, limit: int = 1) -> Claim:
        """Take up to `limit` waiting subproblems. At least one must be waiting."""
        take = self._waiting.pop if worker % 2 else self._waiting.popleft
        with self._lock:
            self._is_mid_update = True
            subproblems, shares = zip(
                *[take() for _ in range(min(limit, self.waiting))], strict=True
            )
            claim = Claim(subproblems, shares, worker)
            self._claims[id(claim)] = claim
            self._is_mid_update = False
        return claim

    def wait_for_claim(self, worker: int) -> Claim | None:
        """Block until a subproblem is free. None if the queue is complete or closed."""
        with self._lock:
            while not self._waiting and self._claims and not self._is_closed:
                self._work_added.wait()
            return self.claim(worker) if self._waiting and not self._is_closed else None

    def complete(self, claim: Claim, outcomes: Sequence[Outcome]) -> None:
        """End a claim with the outcomes of its first subproblems. The others wait again."""
        left: list[tuple[Subproblem, float]] = []
        with self._lock:
            self._is_mid_update = True
            del self._claims[id(claim)]
            for at, share in enumerate(claim.shares):
                untouched = Outcome(0, [claim.subproblems[at]])
                found, rest, _ = outcomes[at] if at < len(outcomes) else untouched
                self.found += found
                if rest:
                    left += [(subproblem, share / len(rest)) for subproblem in rest]
                else:
                    self.done += share
            if left:
                (self._waiting.extend if claim.worker % 2 else self._waiting.extendleft)(left[::-1])
                self._work_added.notify_all()
            self._is_mid_update = False

    def close(self) -> None:
        """Wake the threads that wait for a subproblem. Each thread calls this as it leaves."""
        with self._lock:
            self._is_closed = True
            self._work_added.notify_all()

    def snapshot(self) -> Snapshot | None:
        """All that is needed to resume, or None if Ctrl-C interrupted an update."""
        with self._lock:
            claimed = [
                subproblem for claim in self._claims.values() for subproblem in claim.subproblems
            ]
            subproblems = claimed + [subproblem for subproblem, _ in self._waiting]
            done = min(self.done, 1) if subproblems else 1
            return None if self._is_mid_update else Snapshot(self.found, done, subproblems)
