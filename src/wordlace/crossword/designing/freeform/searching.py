"""The freeform style: the given words alone, crossing in a small rectangle.

The search is ruin and recreate (Schrimpf and others, 2000) under simulated annealing. Each step
takes a few words out, and puts them back greedily. Effort is counted in words tried, so a seed
gives the same layout on any machine that has the time.
"""

import math
from collections import deque
from functools import cache
from random import Random
from typing import NamedTuple

from wordlace import _native
from wordlace.crossword.designing.freeform.canvas import Canvas, Placement, largest_group
from wordlace.crossword.designing.ranking import Candidate, Ranking
from wordlace.crossword.designing.request import ImpossibleError, Request
from wordlace.crossword.grid import MAX_SIDE, Cell, Grid
from wordlace.errors import InputError

# The words that a run may try to place, for each word given: about a second for 20 words.
_TRIES_PER_WORD, _MAX_TRIES = 1000, 40_000
# A short list has so few layouts that its effort can fall with the square of its length.
_SHORT_LIST = 12
_MAX_REMOVED = 5
_MAX_RECENT = 300
# For each word, the crossings that are worth as much as shrinking the area by a factor of e.
_AREA_WEIGHT = 0.35
# A rectangle that is narrower than this takes as much of a page as one that is not.
_MIN_ASPECT = 0.75
# These are in crossings.
_FIRST_TEMPERATURE, _LAST_TEMPERATURE, _GREEDY_NOISE = 0.7, 0.25, 0.5


_Bounds = tuple[int, int, int, int]  # top, left, and the row and column after the last


class _Layout(NamedTuple):
    """Connected words, in a rectangle that starts at row 0 and column 0."""

    cost: tuple[int, float]
    """The words left out, and then the area less the crossings."""
    placements: list[Placement]
    height: int
    width: int


def search(request: Request, ranking: Ranking, deadline: _native.Deadline) -> None:
    """Offer the best layout of one run for each design wanted. The first is offered in any time."""
    _check_options(request)
    height, width = request.size or (MAX_SIDE, MAX_SIDE)
    words = [entry for entry in request.entries if 2 <= len(entry) <= max(height, width)]
    if not words:
        raise ImpossibleError(
            f"no entry has from 2 to {max(height, width)} letters, as the grid needs. "
            f"Give other entries{', or a larger size' if request.size else ''}"
        )
    annealer = _Annealer(_largest_linked_set(words), height, width, request)
    offered: set[frozenset[Placement]] = set()

    def offer(layout: _Layout) -> bool:
        placements = frozenset(layout.placements)
        if placements in offered or (ranking.is_full and layout.cost >= ranking.best[-1].cost):
            return False
        offered.add(placements)
        return ranking.offer(Candidate(layout.cost, _grid_of(layout, height, width), {}))

    for runs_left in range(ranking.count, 0, -1):
        is_new = offer(annealer.run(deadline, runs_left))
        if not is_new and not ranking.is_full:  # A short list has one best, which every run finds.
            for layout in annealer.recent:
                offer(layout)
            if ranking.is_full:
                return
        if not deadline.seconds_left:
            return


def _check_options(request: Request) -> None:
    if not request.entries:
        raise InputError("a freeform puzzle is made of your words alone. Give at least one.")
    if request.grid:
        raise InputError("a freeform puzzle cannot start from a drawn grid. Give only its words.")
    if request.max_blocks is not None:
        raise InputError("a freeform puzzle has no blocks to limit. Limit its size instead.")
    if request.symmetry in ("mirror", "flip"):
        raise InputError("a freeform puzzle has no symmetry. Choose another style for that.")
    if request.max_words == 0:
        raise InputError("a freeform puzzle has at least one word. Raise the limit on words.")


def _largest_linked_set(words: list[str]) -> list[str]:
    """The most words that shared letters link together. No other word can cross one of them."""
    alphabets: list[set[str]] = []
    for word in words:
        linked = [letters for letters in alphabets if not letters.isdisjoint(word)]
        alphabets = [letters for letters in alphabets if letters not in linked]
        alphabets.append(set(word).union(*linked))
    return max(([word for word in words if word[0] in letters] for letters in alphabets), key=len)


class _Annealer:
    """Lays out `words` within `height` by `width` cells."""

    def __init__(self, words: list[str], height: int, width: int, request: Request) -> None:
        self._words, self._height, self._width = words, height, width
        self._wanted = min(len(words), request.max_words or len(words))
        self._random = Random(request.seed)
        self._longest = max(map(len, words))
        self._usual_side = round(2 * math.sqrt(sum(map(len, words))))
        self._tries = 0
        self.recent: deque[_Layout] = deque(maxlen=_MAX_RECENT)
        """The last layouts that were tried."""

    def run(self, deadline: _native.Deadline, runs_left: int) -> _Layout:
        """The best layout of one cooling, which is hurried if its share of the time is short."""
        count, seconds = len(self._words), deadline.seconds_left
        effort = min(_MAX_TRIES, _TRIES_PER_WORD * count * min(1, count / _SHORT_LIST))
        self._tries, progress = 0, 0.0
        best = current = self._recreate(self._new_canvas())
        while progress < 1 and seconds and deadline.seconds_left:
            temperature = _FIRST_TEMPERATURE * (_LAST_TEMPERATURE / _FIRST_TEMPERATURE) ** progress
            trial = self._recreate(self._ruin(current))
            self.recent.append(trial)
            left_out, cost = current.cost
            if trial.cost <= (left_out, cost + temperature * self._random.expovariate(1)):
                current = trial
                best = min(best, trial)
            is_late = seconds - deadline.seconds_left > seconds / runs_left
            progress = 1 if is_late else self._tries / effort
        return best

    def _new_canvas(self) -> Canvas:
        """A canvas with one word on it."""
        word = self._random.choice(self._words)
        is_down = len(word) > self._width or (
            len(word) <= self._height and self._random.random() < 1 / 2
        )
        first = Placement(word, 0, 0, is_down)
        return self._canvas_with([first])

    def _ruin(self, layout: _Layout) -> Canvas:
        """A canvas with what stays connected when some words are taken out of a layout."""
        while True:
            self._tries += 1
            kept = largest_group(self._survivors(layout), layout.width)
            canvas = self._canvas_with(kept) if kept else self._new_canvas()
            if not canvas.has_accidental_word():
                return canvas

    def _survivors(self, layout: _Layout) -> list[Placement]:
        """All but the words on one edge, the words nearest to some cell, or some random words."""
        random, words = self._random, layout.placements
        count = min(len(words), random.randint(1, _MAX_REMOVED))
        row, column = random.randrange(layout.height), random.randrange(layout.width)
        match random.randrange(8):
            case 0:
                return [each for each in words if each.row > 0]
            case 1:
                return [each for each in words if each.column > 0]
            case 2:
                return [each for each in words if each.bottom < layout.height]
            case 3:
                return [each for each in words if each.right < layout.width]
            case 4 | 5:
                return sorted(words, key=lambda each: _distance(each, row, column))[count:]
            case _:
                return random.sample(words, len(words) - count)

    def _canvas_with(self, placements: list[Placement]) -> Canvas:
        """A canvas with these words, and with room round them as far as the size allows."""
        top, left, bottom, right = _bounds(placements)
        height, down = self._span(bottom - top, self._height)
        width, across = self._span(right - left, self._width)
        canvas = Canvas(height, width)
        for word, row, column, is_down in placements:
            canvas.add(Placement(word, row - top + down, column - left + across, is_down))
        return canvas

    def _span(self, used: int, limit: int) -> tuple[int, int]:
        """A side for the canvas, and where on it the cells in use start."""
        side = max(self._usual_side, used + 2 * self._longest)
        if side <= limit:
            return side, (side - used) // 2
        return limit, self._random.randint(0, limit - used)

    def _recreate(self, canvas: Canvas) -> _Layout:
        """Put each missing word in its best place, with the long ones mostly first."""
        placed = {each.word for each in canvas.placements}
        missing = [word for word in self._words if word not in placed]
        missing.sort(key=lambda word: -len(word) * self._random.random())
        bounds, count = _bounds(canvas.placements), 0
        while count < len(canvas.placements):  # A new word may give another something to cross.
            count, waiting, missing = len(canvas.placements), missing, []
            for word in waiting:
                is_wanted = len(canvas.placements) < self._wanted
                if is_wanted and (placement := self._best_place(canvas, word, bounds)):
                    canvas.add(placement)
                    bounds = _bounds([placement], bounds)
                else:
                    missing.append(word)
        top, left, bottom, right = bounds
        height, width = bottom - top, right - left
        moved = [Placement(w, r - top, c - left, down) for w, r, c, down in canvas.placements]
        cost = self._wanted * _area_cost(height, width) - canvas.crossings
        return _Layout((len(missing), cost), moved, height, width)

    def _best_place(self, canvas: Canvas, word: str, bounds: _Bounds) -> Placement | None:
        self._tries += 1
        top, left, bottom, right = bounds
        best, least = None, math.inf
        for row, column, is_down, crossings in canvas.places(word):
            height = max(bottom, row + len(word) * is_down) - min(top, row)
            width = max(right, column + len(word) * (not is_down)) - min(left, column)
            cost = self._wanted * _area_cost(height, width) - crossings
            if (cost := cost + _GREEDY_NOISE * self._random.random()) < least:
                best, least = (row, column, is_down), cost
        return best and Placement(word, *best)


@cache
def _area_cost(height: int, width: int) -> float:
    longer, shorter = max(height, width), min(height, width)
    on_page = longer * max(shorter, _MIN_ASPECT * longer)
    return _AREA_WEIGHT * math.log(on_page * height * width) / 2


def _bounds(placements: list[Placement], others: _Bounds | None = None) -> _Bounds:
    """The least rectangle that holds the words, and the rectangle `others`."""
    boxes = [(each.row, each.column, each.bottom, each.right) for each in placements]
    tops, lefts, bottoms, rights = zip(*boxes, others or boxes[0], strict=True)
    return min(tops), min(lefts), max(bottoms), max(rights)


def _distance(word: Placement, row: int, column: int) -> int:
    down = max(word.row - row, row + 1 - word.bottom, 0)
    return down + max(word.column - column, column + 1 - word.right, 0)


def _grid_of(layout: _Layout, max_height: int, max_width: int) -> Grid:
    """The layout's grid. A tall one is transposed if it may be, to leave room for clues below."""
    rows = [[Cell("void")] * layout.width for _ in range(layout.height)]
    for word, row, column, is_down in layout.placements:
        for index, letter in enumerate(word):
            rows[row + index * is_down][column + index * (not is_down)] = Cell(letters=letter)
    if layout.width < layout.height <= max_width and layout.width <= max_height:
        return Grid(list(zip(*rows, strict=True)))
    return Grid(rows)
