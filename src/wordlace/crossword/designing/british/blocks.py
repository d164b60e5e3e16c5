"""Lays the blocks of a lattice by simulated annealing, and says how an editor would like them.

A pattern's cost is mostly a sum over its lines, so a move looks up just the lines that it changes.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from functools import lru_cache
from random import Random
from typing import NamedTuple

from wordlace import _native
from wordlace.crossword.designing.british.lattice import BLOCK, OPEN, SPECIAL, Lattice
from wordlace.crossword.designing.british.match_counts import MatchCounts
from wordlace.crossword.designing.lattice_rules import MIN_LENGTH, checking_fault, is_half_checked
from wordlace.timing import check_deadline

# The costs of an entry. Editors want few short ones, and a fill has few good very long ones.
_LENGTH_COSTS = {3: 2.0, 4: 0.4}
_LONG, _LONG_COST = 12, 0.3
# Only an entry of seven letters or more should be under half checked, as 3 in 7 is about half.
_UNDER_HALF_CHECKED_COST, _MIN_UNDER_HALF_CHECKED = 0.7, 7
_SCARCITY_COST = 2.0  # This is divided by the root of the number of words that fit.
# The cost of a block that ends no entry, and of a broken rule, which annealing may pass through.
_SPARE_BLOCK_COST, _FAULT_COST = 0.3, 5.0
# The share of blocks past which a grid looks black, and the cost of each further one.
_BLOCKS_PER_CELL, _BLACKNESS_COST = 0.35, 0.5
# A 15 by 15 has 28 to 32 entries at no cost.
_WORDS_PER_CELL, _WORDS_LEEWAY, _WORD_COUNT_COST = 30 / 225, 2 / 30, 0.7
# The costs of a cell that alone joins two parts, and of each entry past a length's fair share.
_CUT_COST, _SAME_LENGTH_COST, _SAME_LENGTH_SHARE = 2.0, 0.4, 0.28
# One entry in five should be 9 letters or more, or 3/5 of a small grid's side. Each lacking costs.
_FEATURED_SHARE, _FEATURED_LENGTH, _FEATURED_COST = 0.2, 9, 0.8

_MOVES_PER_CELL, _LAST_TEMPERATURE = 25, 0.25
_MAX_CACHED_LINES = 200_000
_RUN = re.compile(f"[^{BLOCK}]+")


class _Totals(NamedTuple):
    cost: float
    faults: int
    words: int


def _summed(lines: Iterable[_Totals]) -> _Totals:
    costs, faults, words = zip(*lines, strict=True)
    return _Totals(sum(costs), sum(faults), sum(words))


class BlockLayer:
    """Lays blocks within limits on words and blocks. Threads may share one.

    Unless `is_strict`, a short entry may be under half checked, as it is in some drawn grids.
    """

    def __init__(
        self, matches: MatchCounts, max_words: float, max_blocks: float, is_strict: bool
    ) -> None:
        self._is_strict = is_strict
        self._matches, self._max_words, self._max_blocks = matches, max_words, max_blocks
        self._line = lru_cache(_MAX_CACHED_LINES)(self._judge_line)

    def anneal(
        self,
        lattice: Lattice,
        draft: list[str],
        fixed: Set[int],
        block_costs: Mapping[int, float],
        temperature: float,
        random: Random,
        deadline: _native.Deadline,
    ) -> list[str] | None:
        """The best draft met that breaks no rule of its lines, if any. It keeps the `fixed` cells.

        `block_costs` has the cost of a block in some cells, and is negative where one is wanted.
        Raises OutOfTimeError at the deadline.
        """
        draft, lines, partners = draft.copy(), lattice.lines, lattice.partners
        free = [[cell for cell in cells if cell not in fixed] for cells in lattice.line_cells]
        choices = [(cells, index) for cells in free for index in range(len(cells))]
        judged = [self._line("".join(draft[line.cells]), line.checked) for line in lines]
        cost, faults, words = _summed(judged)
        blocks, white = draft.count(BLOCK), lattice.white_bits(draft)
        is_connected = lattice.is_connected(white)
        energy = self._energy(len(draft), cost, faults, words, blocks)
        best, least = None, math.inf
        moves = _MOVES_PER_CELL * len(choices)
        cooling = (_LAST_TEMPERATURE / temperature) ** (1 / max(moves, 1))
        for move in range(moves + 1):
            if energy < least and not faults and self.is_within_limits(words, blocks):
                best, least = draft.copy(), energy
            if move == moves:
                break
            check_deadline(deadline)
            temperature *= cooling
            flipped = _some_neighbours(*random.choice(choices), random)
            flipped |= {partners[cell] for cell in flipped}
            new_cost, new_faults, new_words, new_blocks = cost, faults, words, blocks
            for cell in flipped:
                sign = -1 if draft[cell] == BLOCK else 1
                draft[cell] = BLOCK if sign > 0 else OPEN
                new_blocks += sign
                new_cost += sign * block_costs.get(cell, 0)
            changed = {}
            for index in {index for cell in flipped for index in lattice.lines_at[cell]}:
                line, old = lines[index], judged[index]
                new = changed[index] = self._line("".join(draft[line.cells]), line.checked)
                new_cost += new.cost - old.cost
                new_faults += new.faults - old.faults
                new_words += new.words - old.words
            new_energy = self._energy(len(draft), new_cost, new_faults, new_words, new_blocks)
            is_accepted = new_energy <= energy + temperature * random.expovariate(1)
            if is_accepted:  # Connection is dear to check, so it comes last. Once had, it is kept.
                new_white = white ^ sum(lattice.bits[cell] for cell in flipped)
                stays_connected = lattice.is_connected(new_white)
                is_accepted = stays_connected or not is_connected
            if is_accepted:
                white, is_connected = new_white, stays_connected
                cost, faults, words, blocks = new_cost, new_faults, new_words, new_blocks
                energy = new_energy
                for index, new in changed.items():
                    judged[index] = new
            else:
                for cell in flipped:
                    draft[cell] = OPEN if draft[cell] == BLOCK else BLOCK
        return best

    def is_within_limits(self, words: float, blocks: int) -> bool:
        """Whether a grid may have so many words and blocks."""
        return 0 < words <= self._max_words and blocks <= self._max_blocks

    def shape_cost(self, lattice: Lattice, draft: list[str]) -> float:
        """How little an editor would like a draft's pattern. It is infinite if disconnected."""
        pattern = [BLOCK if mark == BLOCK else SPECIAL for mark in draft]
        texts = [("".join(pattern[line.cells]), line.checked) for line in lattice.lines]
        cost, _, words = _summed(self._line(*text) for text in texts)
        lengths = Counter(len(run) for text, _ in texts for run in _RUN.findall(text))
        alike = sum(max(0, count - _SAME_LENGTH_SHARE * words) for count in lengths.values())
        long = min(_FEATURED_LENGTH, 3 * max(lattice.height, lattice.width) / 5)
        featured = sum(count for length, count in lengths.items() if length >= long)
        cost += _FEATURED_COST * max(0, _FEATURED_SHARE * words - featured)
        cost += _SAME_LENGTH_COST * alike + _CUT_COST * _cut_cells(lattice, draft)
        return self._energy(len(draft), cost, 0, words, draft.count(BLOCK))

    def _energy(self, area: int, cost: float, faults: float, words: float, blocks: int) -> float:
        usual = min(_WORDS_PER_CELL * area, self._max_words)
        unusual = max(0, abs(words - usual) - _WORDS_LEEWAY * usual)
        excess = max(0, words - self._max_words) + max(0, blocks - self._max_blocks)
        cost += _BLACKNESS_COST * max(0, blocks - _BLOCKS_PER_CELL * area)
        return cost + _WORD_COUNT_COST * unusual + _FAULT_COST * (faults + excess / 2)

    def _judge_line(self, text: str, checked: tuple[bool, ...]) -> _Totals:
        runs = list(_RUN.finditer(text))
        spare = max(0, text.count(BLOCK) - max(0, len(runs) - 1))
        cost, faults = _SPARE_BLOCK_COST * spare * (1 + spare / 4), int(not runs)
        for run in runs:
            pattern, checks = run[0], checked[run.start() : run.end()]
            is_counted = OPEN in pattern and SPECIAL not in pattern
            fits = self._matches.count(pattern) if is_counted else math.inf
            is_half = is_half_checked(checks)
            is_unfair = not is_half and len(pattern) < _MIN_UNDER_HALF_CHECKED
            is_legal = len(pattern) >= MIN_LENGTH and not checking_fault(checks)
            if not is_legal or not fits or (is_unfair and self._is_strict):
                faults += 1
                continue
            cost += _LENGTH_COSTS.get(len(pattern), _LONG_COST * (len(pattern) >= _LONG))
            cost += _UNDER_HALF_CHECKED_COST * (not is_half) * (1 + is_unfair)
            cost += _SCARCITY_COST / math.sqrt(fits)
        return _Totals(cost, faults, len(runs))


def _some_neighbours(cells: list[int], index: int, random: Random) -> set[int]:
    """A cell of a line, alone or with some of the next few. Flipping two can move a block."""
    offsets = random.choice(((0,), (0,), (0, 1), (0, 1), (0, 2), (0, 1, 2)))
    return {cells[index + offset] for offset in offsets if index + offset < len(cells)}


def _cut_cells(lattice: Lattice, draft: list[str]) -> float:
    """How many checked cells would, as blocks, cut others off. Infinite if some already are."""
    white = lattice.white_bits(draft)
    if not lattice.is_connected(white):
        return math.inf
    checked = (bit for bit in lattice.bits if bit & white & lattice.crossing_bits)
    return sum(not lattice.is_connected(white ^ bit) for bit in checked)
