"""Surveys boards on a cluster: a parallel map in batches, with a reorder buffer for the rows."""

import heapq
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice

from wordlace.boxed.problem import AnyBoard
from wordlace.cluster.dispatcher import Dispatcher
from wordlace.cluster.scheduler import DaskClient
from wordlace.errors import WordlaceError
from wordlace.game.surveying import Surveyor, SurveyRow

_BATCH_SIZE = 64
# The boards read ahead of the rows are limited to this multiple of the cluster's capacity.
_READ_AHEAD_FACTOR = 8

# A bad board's error is raised in its place among the rows, as it would be without a cluster.
_Row = SurveyRow | WordlaceError
# The index of the first board, and some consecutive boards.
_Batch = tuple[int, list[AnyBoard]]


@dataclass(frozen=True)
class _SurveyJob:
    surveyor: Surveyor

    def start(self, threads: int, max_bytes: int) -> Callable[[AnyBoard, float], _Row]:
        return self._measure

    def _measure(self, board: AnyBoard, _seconds: float) -> _Row:
        try:
            return self.surveyor.measure(board)
        except WordlaceError as error:
            return error


def survey(
    scheduler: DaskClient, boards: Iterator[AnyBoard], surveyor: Surveyor
) -> Generator[SurveyRow]:
    """A row for each board, in order and lazily."""
    waiting: list[_Batch] = []
    measured: dict[int, _Row] = {}
    read = yielded = 0
    with closing(Dispatcher[AnyBoard, _Row, _Batch](scheduler, _SurveyJob(surveyor))) as dispatcher:
        while True:
            window = _BATCH_SIZE * _READ_AHEAD_FACTOR * max(dispatcher.capacity, 1)
            while read - yielded < window and (items := list(islice(boards, _BATCH_SIZE))):
                heapq.heappush(waiting, (read, items))
                read += len(items)
            if yielded == read:
                return
            for worker in dispatcher.available_workers()[: len(waiting)]:
                batch = heapq.heappop(waiting)
                dispatcher.dispatch(worker, batch[1], batch)
            for (first, items), results in dispatcher.collect():
                measured.update(enumerate(results, first))
                for batch in _halves(first + len(results), items[len(results) :]):
                    heapq.heappush(waiting, batch)
            while (row := measured.pop(yielded, None)) is not None:
                if isinstance(row, WordlaceError):
                    raise row
                yielded += 1
                yield row


def _halves(first: int, boards: list[AnyBoard]) -> list[_Batch]:
    """Split the unfinished boards of a batch, so that two workers can share them."""
    half = len(boards) // 2
    return [each for each in [(first, boards[:half]), (first + half, boards[half:])] if each[1]]
