"""Finds one fill with a portfolio of searches, interleaved on each of several seeds.

The arc-consistency search decides most grids before a backjumping search would have built its trie.
On the rest it keeps a small share of the time, for grids that need strong propagation. Another goes
to a backjumping search among all the words, and most to two that are streamlined: among the words
that belief propagation favours. Those find most hard fills far sooner, but prove nothing, so one
that is exhausted gives way to a looser one. The more of them are exhausted, the likelier it is that
there is no fill, and the more time goes to proving that by a relaxation.

Turns are measured in failures (dead ends), so a seed gives the same fill however busy the machine
is.
"""

import math
from collections.abc import Iterator, Mapping
from itertools import islice
from types import MappingProxyType
from typing import NamedTuple

from wordlace import _native
from wordlace.crossword.engines.native.model import Model
from wordlace.crossword.engines.native.relaxation import RelaxationSearch
from wordlace.crossword.engines.native.threads import run_in_parallel, thread_seed
from wordlace.crossword.engines.task import Letters

UNLIMITED = 2**63

# A budget is in failures of the arc-consistency search, which spends the first so many alone. The
# rest is spent in rounds.
_SOLO_FAILURES, _BUDGET_PER_ROUND = 1000, 1000
# There one unit buys this many steps: failures of a backjumping search, or nodes of the enumerator.
_STEPS_PER_FAILURE = 200
# Shares of a round's steps. The streamlined searches have the rest.
_COMPLETE_SHARE = 0.12
_RELAXATION_SHARE_BY_EXHAUSTED = (0, 0, 0.3, 0.6, 0.8)
# A share of its budget, which comes to a few hundredths of its time.
_ARC_CONSISTENCY_SHARE = 0.1
_BACKJUMPING_FIRST_RESTART = 3000
_MAX_BYTES = 2**30

# From the tightest to the loosest, a ratio and a power. A slot keeps the words whose belief is at
# least the ratio times its mean. Beliefs tell less about a short slot, so there the ratio is
# multiplied by its share of a long slot's length, to that power.
_STREAMLINERS = ((16, 5), (6, 5), (3, 5), (1.5, 4), (0.8, 3), (0.3, 2), (0.1, 2))
_LONG_SLOT = 15
_STREAMLINED_AT_ONCE = 2

_Search = _native.ArcConsistencySearch | _native.BackjumpingSearch


class Answer(NamedTuple):
    """A fill; or none, which is a proof if the search `is_decided`."""

    is_decided: bool
    letters: Letters | None = None
    weights: Mapping[str, float] = MappingProxyType({})
    """With a proof, the conflict weight of each slot that it used."""

    @property
    def is_unfillable(self) -> bool:
        """Whether there is proved to be no fill."""
        return self.is_decided and self.letters is None


def find_fill(
    model: Model, seconds: float, *, seed: int = 0, threads: int = 1, max_failures: int = UNLIMITED
) -> Answer:
    """One fill. Threads search from different seeds, and the first to decide wins."""
    answers, threads = [], model.threads_that_fit(threads)

    def work(thread: int, deadline: _native.Deadline) -> bool:
        portfolio = _Portfolio(model, thread_seed(seed, thread), threads, deadline)
        answer = portfolio.search(max_failures)
        if answer.is_decided:
            answers.append(answer)
        return answer.is_decided

    run_in_parallel(threads, seconds, work)
    return answers[0] if answers else Answer(False)


class _Portfolio:
    """The searches of one thread, which is one of `threads` that share the memory."""

    def __init__(self, model: Model, seed: int, threads: int, deadline: _native.Deadline) -> None:
        self._model, self._seed, self._deadline = model, seed, deadline
        self._bytes_per_search = _MAX_BYTES // threads // (_STREAMLINED_AT_ONCE + 2)
        self._looser = self._streamlined_searches()
        self._streamlined: list[_Search] = []
        self._exhausted: list[Answer] = []
        self._relaxation: RelaxationSearch | None = None

    def search(self, max_failures: int) -> Answer:
        """Take turns until one search decides, or this budget is spent."""
        domains = self._model.domains
        arc_consistency = _native.ArcConsistencySearch(domains, self._seed)
        solo = min(max_failures, _SOLO_FAILURES) if domains.is_grid_like else max_failures
        if (answer := self._advance(arc_consistency, solo)).is_decided or solo == max_failures:
            return answer
        complete = self._backjumping(domains)
        for spent in range(solo, max_failures, _BUDGET_PER_ROUND):
            budget = min(_BUDGET_PER_ROUND, max_failures - spent)
            for answer in self._round(arc_consistency, complete, budget):
                if answer.is_decided:
                    return answer
        return Answer(False)

    def _round(self, arc_consistency: _Search, complete: _Search, budget: int) -> Iterator[Answer]:
        """Give each search a turn."""
        steps = budget * _STEPS_PER_FAILURE
        yield self._advance(complete, steps * _COMPLETE_SHARE)
        yield self._advance(arc_consistency, budget * _ARC_CONSISTENCY_SHARE)
        left = 1 - _COMPLETE_SHARE
        if share := self._relaxation_share():
            left -= share
            yield self._refute(steps * share)
        self._streamlined += islice(self._looser, _STREAMLINED_AT_ONCE - len(self._streamlined))
        if not self._streamlined:
            yield self._advance(complete, steps * left)
        turn = steps * left / max(1, len(self._streamlined))
        for search in list(self._streamlined):
            if (answer := self._advance(search, turn)).is_unfillable:
                self._streamlined.remove(search)
                self._exhausted.append(answer)
            else:
                yield answer

    def _relaxation_share(self) -> float:
        if self._relaxation and self._relaxation.has_given_up:
            return 0
        return _RELAXATION_SHARE_BY_EXHAUSTED[: len(self._exhausted) + 1][-1]

    def _refute(self, nodes: float) -> Answer:
        if self._relaxation is None:
            weights = self._exhausted[-1].weights
            self._relaxation = RelaxationSearch(self._model.task, weights, self._bytes_per_search)
        if self._relaxation.refute(math.ceil(nodes), self._deadline):
            return Answer(True, None, self._relaxation.weights)
        return Answer(False)

    def _advance(self, search: _Search, failures: float) -> Answer:
        is_decided, fill = search.advance(math.ceil(failures), self._deadline)
        if fill is not None:
            return Answer(True, self._model.decode(fill))
        if is_decided:
            return Answer(True, None, dict(zip(self._model.slots, search.weights(), strict=True)))
        return Answer(False)

    def _backjumping(self, domains: _native.Domains) -> _Search:
        return _native.BackjumpingSearch.make(
            domains, self._seed, self._bytes_per_search, _BACKJUMPING_FIRST_RESTART, self._deadline
        )

    def _streamlined_searches(self) -> Iterator[_Search]:
        model = self._model
        beliefs = _native.Beliefs(model.domains, self._deadline)
        shares = [min(len(model.task.slots[name]) / _LONG_SLOT, 1) for name in model.slots]
        for ratio, power in _STREAMLINERS:
            # Unlike `pow`, a product is rounded alike on every system.
            ratios = [math.prod([share] * power, start=ratio) for share in shares]
            domains = beliefs.likely_words(ratios, self._deadline)
            if domains.is_consistent:  # One that is not has no weights to guide a relaxation.
                yield self._backjumping(domains)
