"""Surveys boards on a cluster, and puts the rows back in order."""

import heapq
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from itertools import islice

from wordlace.boxed.problem import AnyBoard
from wordlace.cluster.crew import Crew
from wordlace.cluster.link import Link
from wordlace.errors import WordlaceError
from wordlace.game.surveying import Surveyor, SurveyRow

# Boards go out this many at a time, and at most this many lots a seat are read ahead of the rows.
_LOT, _LOTS_AHEAD = 64, 8

# A bad board's error waits for its place among the rows, as it would without a cluster.
_Row = SurveyRow | WordlaceError
# Some boards in a row, with the number of the first.
_Lot = tuple[int, list[AnyBoard]]


@dataclass(frozen=True)
class _Surveying:
    surveyor: Surveyor

    def begin(self, threads: int, max_bytes: int) -> Callable[[AnyBoard, float], _Row]:
        return self._measure

    def _measure(self, board: AnyBoard, _seconds: float) -> _Row:
        try:
            return self.surveyor.measure(board)
        except WordlaceError as error:
            return error


def rows(link: Link, boards: Iterator[AnyBoard], surveyor: Surveyor) -> Generator[SurveyRow]:
    """A row for each board, in order and lazily."""
    waiting: list[_Lot] = []
    measured: dict[int, _Row] = {}
    read = given = 0
    with Crew[AnyBoard, _Row, _Lot](link, _Surveying(surveyor)) as crew:
        while True:
            room = _LOT * _LOTS_AHEAD * max(crew.seats, 1)
            while read - given < room and (some := list(islice(boards, _LOT))):
                heapq.heappush(waiting, (read, some))
                read += len(some)
            if given == read:
                return
            for worker in crew.vacancies()[: len(waiting)]:
                lot = heapq.heappop(waiting)
                crew.give(worker, lot[1], lot)
            for (first, some), results in crew.collect():
                measured.update(enumerate(results, first))
                for lot in _halves(first + len(results), some[len(results) :]):
                    heapq.heappush(waiting, lot)
            while (row := measured.pop(given, None)) is not None:
                if isinstance(row, WordlaceError):
                    raise row
                given += 1
                yield row


def _halves(first: int, boards: list[AnyBoard]) -> list[_Lot]:
    """What is left of a lot that ran long, for two workers to share."""
    half = len(boards) // 2
    return [lot for lot in [(first, boards[:half]), (first + half, boards[half:])] if lot[1]]
