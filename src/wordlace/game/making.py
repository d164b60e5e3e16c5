"""Makes boards: for a given chain, for one word and a companion, at random, and for a date."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice, pairwise

from wordlace.boxed.board import Board
from wordlace.boxed.problem import MAX_WORDS, Chain, check_link, spell
from wordlace.boxed.puzzle import Puzzle
from wordlace.errors import IllegalWordError, InputError, NoBoardError, quoted
from wordlace.game.chance import Chance
from wordlace.game.difficulty import DIFFICULTIES, assess
from wordlace.game.layout import lay_out, why_no_layout
from wordlace.game.pool import Pool, has_double, outward_from, pool_of
from wordlace.game.shape import CLASSIC, Shape, parse_shape
from wordlace.game.state import Game
from wordlace.timing import deadline_after
from wordlace.words.loading import load_words
from wordlace.words.wordlist import WordList

PERCENTILE = 25
ATTEMPTS = 25
# How many boards in a row may fail the wishes, or repeat an earlier one.
MAX_TRIES = 3000
_SCARCE_DRAWS = 12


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
    """A board with a reference: `chain`, or its one word and a companion, or a random pair.

    `unique` wants exactly one two-word solution, and `one_word` a reference of one word. The
    search for a companion starts at `percentile` (25) of the candidates by length, and tries at
    most `attempts` (25). Without a `seed`, only a random reference differs from call to call.

    >>> make("gear", "reproduction").reference
    ('GEAR', 'REPRODUCTION')
    """
    recipe = Recipe(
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
    return next(recipe.boards(chain, seed, timeout))


def daily(date: datetime.date | None = None, *, doubles: bool = False) -> Puzzle:
    """The board of a date, today by default. It is the same for everyone, and has no options."""
    day = datetime.date.today() if date is None else datetime.date(date.year, date.month, date.day)
    recipe = Recipe(words=load_words(personal=False), doubles=doubles)
    made = next(recipe.boards((), f"wordlace daily {day} {'doubles' if doubles else 'classic'}"))
    return Puzzle(made.board, reference=made.reference, date=day)


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """What kind of board to make. `make` explains the fields."""

    words: WordList
    shape: Shape = CLASSIC
    doubles: bool = False
    min_length: int = 3
    difficulty: str | None = None
    unique: bool = False
    one_word: bool = False
    percentile: float | None = None
    attempts: int | None = None

    def __post_init__(self) -> None:
        if self.difficulty not in (None, *DIFFICULTIES):
            raise InputError(
                f"a difficulty is {', '.join(DIFFICULTIES)}, not {quoted(self.difficulty)}."
            )
        if self.unique and self.one_word:
            raise InputError("a unique board has a two-word reference, so is no one-word board.")
        if not 0 <= self._percentile <= 100 or self._attempts < 1:
            raise InputError("the percentile must be from 0 to 100, and the attempts at least 1.")

    def boards(
        self, given: Sequence[str], seed: int | str | None, timeout: float | None = None
    ) -> Iterator[Puzzle]:
        """Different boards without end, unless too many tries in a row give none."""
        chain = spell(given, self.words)
        chance = Chance(" ".join(chain) if seed is None and chain else seed)
        if (self.percentile, self.attempts) != (None, None) and not self._seeks_companion(chain):
            raise InputError(
                "a percentile and attempts steer the search for a companion, and this board "
                "needs none."
            )
        references = self._complete(chain, chance) if chain else []
        seen: set[frozenset[frozenset[str]]] = set()
        if not chain:
            pool_of(self.words, self.doubles, self.min_length)  # Indexing is not on the clock.
        while True:
            deadline = deadline_after(timeout)
            for puzzle in islice(self._tries(references, chance), MAX_TRIES):
                if not deadline.seconds_left:
                    raise NoBoardError(f"found no such board in {timeout:g} s.", proved=False)
                if puzzle and (key := frozenset(map(frozenset, puzzle.board.sides))) not in seen:
                    seen.add(key)
                    if self._is_wanted(puzzle):
                        yield puzzle
                        break
            else:
                raise NoBoardError(
                    f"found no such board in {MAX_TRIES:,} tries. Ask for less.",
                    proved=False,
                )

    @property
    def _size(self) -> int:
        return sum(self.shape)

    @property
    def _pool(self) -> Pool:
        return pool_of(self.words, self.doubles, self.min_length)

    @property
    def _percentile(self) -> float:
        return PERCENTILE if self.percentile is None else self.percentile

    @property
    def _attempts(self) -> int:
        return ATTEMPTS if self.attempts is None else self.attempts

    def _seeks_companion(self, chain: Chain) -> bool:
        return not self.one_word and len(chain) <= 1 and len(set("".join(chain))) < self._size

    def _tries(self, references: list[Chain], chance: Chance) -> Iterator[Puzzle | None]:
        for reference in cycle(references or [()]):
            chain = reference or self._random_chain(chance)
            sides = chain and lay_out(chain, self.shape, chance)
            yield (
                Puzzle(Board(sides, self.doubles, self.min_length), reference=chain)
                if sides
                else None
            )

    def _is_wanted(self, puzzle: Puzzle) -> bool:
        if self.unique:
            if len(puzzle.reference or ()) != 2:
                return False
            own = Game.start(puzzle, self.words)._problem().graph()
            pairs = own.ranked(2, bridges=False, max_lines=1, deadline=deadline_after(None))
            if not pairs:  # There is none, or more than one.
                return False
        return self.difficulty is None or assess(puzzle, self.words).difficulty == self.difficulty

    def _complete(self, chain: Chain, chance: Chance) -> list[Chain]:
        """The references that the given words lead to, in the order to try. Each has a layout."""
        self._check(chain)
        if self._seeks_companion(chain):
            return self._with_companion(chain, chance)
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
        if not lay_out(chain, self.shape, chance):
            why = why_no_layout(chain, self.shape)
            raise NoBoardError(f"{' '.join(chain)} has no layout: {why}.", proved=True)
        return [chain]

    def _check(self, chain: Chain) -> None:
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

    def _with_companion(self, chain: Chain, chance: Chance) -> list[Chain]:
        candidates = self._pool.companions(chain, self._size)
        wanted = None if self.unique or self.difficulty else 1  # The first may not meet the wishes.
        if found := list(islice(self._with_layouts(chain, candidates, chance), wanted)):
            return found
        if not candidates:
            raise NoBoardError(
                f"{chain[0]} has no companion: no fit word starts with {chain[0][-1]} and brings "
                f"it to exactly {self._size} letters. Try another word, or give both.",
                proved=True,
            )
        tried = min(len(candidates), self._attempts)
        raise NoBoardError(
            f"{chain[0]} has no layout with {tried} of its {len(candidates)} companions. "
            + ("Try another word." if tried == len(candidates) else "Allow more attempts."),
            proved=tried == len(candidates),
        )

    def _with_layouts(self, chain: Chain, candidates: list[str], chance: Chance) -> Iterator[Chain]:
        for index in islice(outward_from(len(candidates), self._percentile), self._attempts):
            if lay_out((*chain, candidates[index]), self.shape, chance):
                yield (*chain, candidates[index])

    def _random_chain(self, chance: Chance) -> Chain | None:
        pool = self._pool
        openers = pool.with_letters(self._size) if self.one_word else pool.words
        if not openers:
            wanted = f"with {self._size} different letters" if self.one_word else "at all"
            raise NoBoardError(f"the word list has no fit word {wanted}.", proved=True)
        # Boards with few solutions have rare letters, so a search for one starts from such a word.
        draws = _SCARCE_DRAWS if self.unique or self.difficulty == "hard" else 1
        drawn = [chance.pick(openers) for _ in range(draws)]
        chain: Chain = (max(drawn, key=pool.rarity) if draws > 1 else drawn[0],)
        if self.one_word:
            return chain
        # A large board needs more words. Each takes the chain as far as it can go short of the end.
        while (letters := len(set("".join(chain)))) < self._size:
            if candidates := pool.companions(chain, self._size):
                return next(self._with_layouts(chain, candidates, chance), None)
            if self._size <= sum(CLASSIC):
                return None
            totals = range(min(letters + 6, self._size - 1), letters, -1)
            steps = next(filter(None, (pool.companions(chain, total) for total in totals)), None)
            if not steps:
                return None
            chain += (chance.pick(steps),)
        return None
