"""Makes boards by rejection sampling: choose a reference solution, lay it out, test the board.

The reference is a given chain, a given word and a companion (a second word that supplies the
remaining letters), or a random chain. A board that is made with a companion needs both words:
no single word of the list solves it.
"""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle, islice, pairwise

from wordlace import _native
from wordlace.boxed.board import Board
from wordlace.boxed.problem import (
    MAX_WORDS,
    Chain,
    Problem,
    build_problem,
    check_link,
    normalize_words,
)
from wordlace.boxed.puzzle import Puzzle
from wordlace.errors import IllegalWordError, InputError, NoBoardError, OutOfTimeError, quoted
from wordlace.game.daily_schedule import FIRST_DAY, scheduled_daily
from wordlace.game.difficulty import DIFFICULTIES, assess_within
from wordlace.game.early_dailies import early_daily
from wordlace.game.layout import lay_out, why_no_layout
from wordlace.game.rng import RandomGenerator
from wordlace.game.shape import CLASSIC, Shape, parse_shape
from wordlace.game.state import Game
from wordlace.game.word_pool import WordPool, has_double, outward_from, word_pools
from wordlace.timing import check_cancelled, check_deadline, check_timeout, deadline_after
from wordlace.words.loading import load_words
from wordlace.words.wordlist import WordList

DEFAULT_PERCENTILE = 25
DEFAULT_ATTEMPTS = 25
# Give up after this many boards in a row are rejected or repeat an earlier one.
MAX_TRIES = 3000
_RARE_WORD_DRAWS = 12
# The sizes on which a one-word solution is ruled out. Nearly every smaller board has one, and no
# word has the letters for a larger one.
_SIZES_WITHOUT_ONE_WORD = range(7, 18)
# A companion is passed over if one word solves this many of its layouts in a row.
_LAYOUT_TRIES = 10
# With fewer everyday words than this to start from, any familiar word will do.
_MIN_FIRST_WORDS = 20
# Indexing a list may take this long, whatever the time limit. An index that is cut short is not
# kept, so without this a program with a short limit would never get a board.
_MIN_INDEXING_SECONDS = 0.35


def make(
    *chain: str,
    words: WordList | None = None,
    shape: str | Sequence[int] = CLASSIC,
    doubles: bool = False,
    min_length: int = 3,
    difficulty: str | None = None,
    unique: bool = False,
    one_word: bool = False,
    percentile: float | None = None,
    attempts: int | None = None,
    seed: int | None = None,
    timeout: float | None = None,
) -> Puzzle:
    """Return a new puzzle whose reference is `chain`, its one word plus a companion, or random.

    `words` defaults to the bundled list. `shape` is like "5x3" or (3, 3, 4), `doubles` and
    `min_length` are the board's rules, and `difficulty` is "easy", "medium" or "hard". `unique`
    requires exactly one two-word solution, and `one_word` a one-word reference. The search for a
    companion starts at `percentile` (25) of the candidates by length, and tries at most `attempts`
    (25). Without a `seed`, only a random reference differs from call to call.

    Raises InputError for a bad argument, IllegalWordError if `chain` breaks a rule, and
    NoBoardError if no such board exists or none is found in `timeout` seconds or 3,000 tries.
    The first call with a list spends part of `timeout` on indexing it.

    >>> make("gear", "reproduction").reference
    ('GEAR', 'REPRODUCTION')
    """
    spec = BoardSpec(
        words=load_words() if words is None else words,
        shape=parse_shape(shape),
        doubles=doubles,
        min_length=min_length,
        difficulty=difficulty,
        unique=unique,
        one_word=one_word,
        percentile=percentile,
        attempts=attempts,
    )
    return next(spec.boards(chain, seed, timeout))


def daily(date: datetime.date | None = None, *, doubles: bool = False) -> Puzzle:
    """Return everyone's daily puzzle for `date` (today by default), with or without `doubles`.

    A date's puzzle never changes. From 2027 they rise from easy on Monday to hard on Saturday.
    """
    day = datetime.date.today() if date is None else datetime.date(date.year, date.month, date.day)
    return early_daily(day, doubles) if day < FIRST_DAY else scheduled_daily(day, doubles)


@dataclass(frozen=True, kw_only=True)
class BoardSpec:
    """The requirements for a new board. The fields up to `attempts` are as for `make`."""

    words: WordList
    shape: Shape = CLASSIC
    doubles: bool = False
    min_length: int = 3
    difficulty: str | None = None
    unique: bool = False
    one_word: bool = False
    percentile: float | None = None
    attempts: int | None = None
    used_companions: Chain = ()
    """Companions to try only after the others, and in this order."""
    deadline: _native.Deadline = field(default_factory=lambda: deadline_after(None), compare=False)
    """For the board in hand. `boards` sets it."""

    def __post_init__(self) -> None:
        if self.difficulty not in (None, *DIFFICULTIES):
            raise InputError(
                f"a difficulty is {', '.join(DIFFICULTIES)}, not {quoted(self.difficulty)}."
            )
        if self.unique and self.one_word:
            raise InputError("a board cannot be both unique (two words) and one-word.")
        if not 0 <= self._percentile <= 100 or self._attempts < 1:
            raise InputError("the percentile must be from 0 to 100, and the attempts at least 1.")

    def boards(
        self, given: Sequence[str], seed: int | str | None, timeout: float | None = None
    ) -> Iterator[Puzzle]:
        """Yield distinct boards indefinitely. Raises NoBoardError when it cannot find another."""
        chain = normalize_words(given, self.words)
        rng = RandomGenerator(" ".join(chain) if seed is None and chain else seed)
        if (self.percentile, self.attempts) != (None, None) and not self._needs_companion(chain):
            raise InputError(
                "a percentile and attempts control the search for a companion, and this board "
                "needs none."
            )
        seen: set[frozenset[frozenset[str]]] = set()
        limit = check_timeout(timeout)
        try:
            setting_up = replace(self, deadline=deadline_after(max(limit, _MIN_INDEXING_SECONDS)))
            if not chain or self._needs_companion(chain):
                self._check_rules(chain)
                setting_up._index_words(limit)
            timed = replace(
                self, deadline=deadline_after(min(limit, setting_up.deadline.seconds_left))
            )
            references = timed._references(chain, rng) if chain else []
            while True:
                yield timed._next_board(references, self._needs_companion(chain), seen, rng)
                timed = replace(self, deadline=deadline_after(timeout))
        except OutOfTimeError:
            check_cancelled()  # Which also ends a deadline that has no `timeout`.
            raise NoBoardError(f"found no such board in {timeout:g} s.") from None

    def _index_words(self, limit: float) -> None:
        """Build the first pool. If time runs out here, no easier request would help."""
        try:
            next(self._pools())
        except OutOfTimeError:
            check_cancelled()
            raise NoBoardError(
                f"could not index the word list in {limit:g} s. Allow more time."
            ) from None

    def _next_board(
        self,
        references: list[Chain],
        needs_two_words: bool,
        seen: set[frozenset[frozenset[str]]],
        rng: RandomGenerator,
    ) -> Puzzle:
        for puzzle in islice(self._candidates(references, rng), MAX_TRIES):
            check_deadline(self.deadline)
            if puzzle and (key := frozenset(map(frozenset, puzzle.board.sides))) not in seen:
                seen.add(key)
                is_too_easy = needs_two_words and self._is_trivial(puzzle.board)
                if not is_too_easy and self._meets_requirements(puzzle):
                    check_deadline(self.deadline)  # A test that was cut short proves nothing.
                    return puzzle
        raise NoBoardError(f"found no such board in {MAX_TRIES:,} tries. Relax a requirement.")

    @property
    def _size(self) -> int:
        return sum(self.shape)

    @property
    def _percentile(self) -> float:
        return DEFAULT_PERCENTILE if self.percentile is None else self.percentile

    @property
    def _attempts(self) -> int:
        return DEFAULT_ATTEMPTS if self.attempts is None else self.attempts

    def _pools(self) -> Iterator[WordPool]:
        return word_pools(
            self.words, self.doubles, self.min_length, lambda: check_deadline(self.deadline)
        )

    def _needs_companion(self, chain: Chain) -> bool:
        return not self.one_word and len(chain) <= 1 and len(set("".join(chain))) < self._size

    def _candidates(self, references: list[Chain], rng: RandomGenerator) -> Iterator[Puzzle | None]:
        for reference in cycle(references or [()]):
            chain = reference or self._random_chain(rng)
            board = self._lay_out(chain, rng) if chain else None
            yield Puzzle(board, reference=chain) if board else None

    def _lay_out(self, chain: Chain, rng: RandomGenerator) -> Board | None:
        sides = lay_out(chain, self.shape, rng, self.deadline)
        return Board(sides, self.doubles, self.min_length) if sides else None

    def _is_trivial(self, board: Board) -> bool:
        """Whether one word solves a board that should need more."""
        if self._size not in _SIZES_WITHOUT_ONE_WORD:
            return False
        graph = Problem(board, self.words).graph(self.deadline.seconds_left)
        # None means that there is more than one.
        return graph.ranked(1, bridges=False, max_lines=1, deadline=self.deadline) != ""

    def _meets_requirements(self, puzzle: Puzzle) -> bool:
        if self.unique:
            if len(puzzle.reference or ()) != 2:
                return False
            graph = Game.start(puzzle, self.words)._problem().graph(self.deadline.seconds_left)
            pairs = graph.ranked(2, bridges=False, max_lines=1, deadline=self.deadline)
            if not pairs:  # There is none, or more than one.
                return False
        if self.difficulty is None:
            return True
        assessment = assess_within(build_problem(puzzle, self.words), self.deadline)
        return assessment.difficulty == self.difficulty

    def _references(self, chain: Chain, rng: RandomGenerator) -> list[Chain]:
        """The references that the given words lead to, in the order to try. Each has a layout."""
        self._check_rules(chain)
        if self._needs_companion(chain):
            return self._with_companion(chain, rng)
        letters = len(set("".join(chain)))
        if letters != self._size:
            raise InputError(
                f"{' '.join(chain)} has {letters} different letters, and the board needs "
                f"{self._size}. Change a word, or the shape."
            )
        if len(set("".join(chain[:-1]))) == letters:
            raise IllegalWordError(
                f"the board is complete before {chain[-1]}. Leave that word out."
            )
        if not lay_out(chain, self.shape, rng, self.deadline):
            why = why_no_layout(chain, self.shape)
            raise NoBoardError(f"{' '.join(chain)} has no layout: {why}.", proved=True)
        return [chain]

    def _check_rules(self, chain: Chain) -> None:
        if self.one_word and len(chain) > 1:
            raise InputError("a one-word board is made from one word, not several.")
        if len(chain) > MAX_WORDS:
            raise InputError(f"a reference has at most {MAX_WORDS} words.")
        for word in chain:
            if len(word) < self.min_length:
                raise IllegalWordError(
                    f"{word} is too short: a word needs {self.min_length} letters."
                )
            if has_double(word) and not self.doubles:
                raise IllegalWordError(f"{word} has a double letter, which needs doubles to be on.")
        for before, after in pairwise(chain):
            check_link(before, after)

    def _with_companion(self, chain: Chain, rng: RandomGenerator) -> list[Chain]:
        # With a requirement, the first may be rejected later.
        wanted = self._attempts if self.unique or self.difficulty else 1
        found: list[Chain] = []
        for pool in self._pools():
            companions = self._companions(chain, pool)
            new = (each for each in self._with_layouts(chain, companions, rng) if each not in found)
            found += list(islice(new, wanted - len(found)))
            if len(found) == wanted:
                break
        if found:
            return found
        if not companions:
            raise NoBoardError(
                f"{chain[0]} has no companion: no suitable word starts with {chain[0][-1]} and "
                f"brings it to exactly {self._size} letters without having them all itself. "
                "Try another word, or give both.",
                proved=True,
            )
        tried = companions[: self._attempts]
        is_exhausted = len(tried) == len(companions)
        has_layout = any(lay_out((*chain, word), self.shape, rng, self.deadline) for word in tried)
        raise NoBoardError(
            f"{chain[0]} has no layout{' that needs two words' * has_layout} with {len(tried)} of "
            f"its {len(companions)} companions. "
            + ("Try another word." if is_exhausted else "Allow more attempts."),
            proved=is_exhausted and not has_layout,
        )

    def _companions(self, chain: Chain, pool: WordPool) -> list[str]:
        """The words that complete the chain and still need its first word, in the order to try."""
        candidates = pool.companions(chain, self._size)
        ordered = (candidates[index] for index in outward_from(len(candidates), self._percentile))
        later = set("".join(chain[1:]))
        return [word for word in ordered if len(later.union(word)) < self._size]

    def _with_layouts(
        self, chain: Chain, companions: list[str], rng: RandomGenerator
    ) -> Iterator[Chain]:
        fresh = [word for word in companions if word not in self.used_companions]
        used = [word for word in self.used_companions if word in companions]
        for word in fresh[: self._attempts] + used:
            for _ in range(_LAYOUT_TRIES):
                if not (board := self._lay_out((*chain, word), rng)):
                    break
                if not self._is_trivial(board):
                    yield (*chain, word)
                    break

    def _first_words(self) -> list[str]:
        for pool in self._pools():
            words = pool.with_letter_count(self._size) if self.one_word else pool.words
            if len(words) >= _MIN_FIRST_WORDS:
                break
        if not words:
            wanted = f"with {self._size} different letters" if self.one_word else "at all"
            raise NoBoardError(f"the word list has no suitable word {wanted}.", proved=True)
        return words

    def _random_chain(self, rng: RandomGenerator) -> Chain | None:
        pool, first_words = next(self._pools()), self._first_words()
        # Boards with few solutions have rare letters, so start from the rarest of several words.
        draws = _RARE_WORD_DRAWS if self.unique or self.difficulty == "hard" else 1
        drawn = [rng.choice(first_words) for _ in range(draws)]
        chain: Chain = (max(drawn, key=pool.rarity) if draws > 1 else drawn[0],)
        if self.one_word:
            return chain
        # A large board needs more words. Each adds up to 6 letters, until a companion exists.
        while (letters := len(set("".join(chain)))) < self._size:
            if companions := self._companions(chain, pool):
                return next(self._with_layouts(chain, companions, rng), None)
            if self._size <= sum(CLASSIC):
                return None
            totals = range(min(letters + 6, self._size - 1), letters, -1)
            options = next(filter(None, (pool.companions(chain, total) for total in totals)), None)
            if not options:
                return None
            chain += (rng.choice(options),)
        return None
