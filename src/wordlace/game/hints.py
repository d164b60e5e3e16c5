"""Progressive hints, taken from the shortest completion of the player's chain."""

from dataclasses import dataclass

from wordlace.boxed.problem import MAX_WORDS, Chain
from wordlace.boxed.search import auto
from wordlace.errors import InputError
from wordlace.game.state import Game

_OUTLINE_LEVEL = 2


@dataclass(frozen=True, kw_only=True)
class Hint:
    """The hint at one `level`, with its `text` to show. It reveals nothing of a higher level."""

    level: int
    text: str
    words_left: int | None
    """The fewest words that finish from here, or None if none can."""
    outline: str | None = None
    """At level 2: each word's first letter, last letter and length."""
    prefix: str | None = None
    """From level 3: the start of the next word."""
    word: str | None = None
    """At the last level: the next word."""

    @property
    def is_last(self) -> bool:
        """Whether no higher level says more."""
        return self.word is not None or not self.words_left


def hint(game: Game, level: int | None = 1, *, timeout: float | None = None) -> Hint:
    """Return a hint for the game's current position.

    Level 1 says how many more words are needed, and level 2 outlines them. Each further level shows
    one more letter of the next word, and None shows the whole word. Raises InputError for a level
    below 1, and OutOfTimeError if a search takes more than `timeout` seconds.

    >>> hint(Game.start("vyq-fig-ote-xlu"), 2).text
    'F - E(8), E - Y(6)'
    """
    if level is not None and level < 1:
        raise InputError("the levels of hints start at 1.")
    if game.is_solved:
        return Hint(level=1, text="The board is solved.", words_left=0)
    rest = _best_completion(game, timeout)
    if not rest:
        return Hint(level=1, text=_dead_end_message(game, timeout), words_left=None)
    left, word = len(rest), rest[0]
    last_level = max(len(word), 2) + 1
    level = last_level if level is None else min(level, last_level)
    if level < _OUTLINE_LEVEL:
        words = f"{left} {'more ' * bool(game.chain)}word{'s' * (left != 1)}"
        return Hint(level=level, text=f"It can be finished in {words}.", words_left=left)
    if level == _OUTLINE_LEVEL:
        outline = ", ".join(f"{each[0]} - {each[-1]}({len(each)})" for each in rest)
        return Hint(level=level, text=outline, words_left=left, outline=outline)
    if level < last_level:
        prefix = word[: level - 1]
        return Hint(level=level, text=prefix.ljust(len(word), "_"), words_left=left, prefix=prefix)
    return Hint(level=level, text=word, words_left=left, prefix=word, word=word)


def _best_completion(game: Game, timeout: float | None) -> Chain:
    """The most familiar of the shortest completions, or () if there is none."""
    played = _without_bridges(game.chain) if len(game.chain) > MAX_WORDS else game.chain
    problem = game._problem()._replace(
        start=played, linked=not game.free_chain, start_is_known=True
    )
    return auto.proved_shortest(problem, timeout)[len(played) :]


def _without_bridges(chain: Chain) -> Chain:
    """A shorter chain with the same state: the words that added a letter, and the last."""
    used: set[str] = set()
    kept = []
    for word in chain[:-1]:
        if not used.issuperset(word):
            kept.append(word)
            used.update(word)
    return (*kept, chain[-1])


def _dead_end_message(game: Game, timeout: float | None) -> str:
    earlier, undone = game, 0
    while earlier.chain:
        earlier, undone = earlier.undo(), undone + 1
        if _best_completion(earlier, timeout):
            return f"It cannot be finished from here. Take back {undone} word{'s' * (undone != 1)}."
    return "This board has no solution."
