"""Progressive hints, taken from the shortest completion of the player's chain.

Among the shortest completions, hints follow the most familiar. If even that one has a rare word,
they say so, and offer the shortest completion in familiar words.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from wordlace.boxed.problem import MAX_WORDS, Chain, Problem, normalize_words
from wordlace.boxed.search import auto
from wordlace.boxed.search.tracker import Tracker
from wordlace.errors import InputError, OutOfTimeError
from wordlace.game.state import Game
from wordlace.words.scores import FAMILIAR_SCORE, RARE_BELOW, is_rare

_OUTLINE_LEVEL = 2
# Where familiar words alone cannot finish, any word that is not rare will do.
_FAMILIAR_FLOORS = (FAMILIAR_SCORE, RARE_BELOW)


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
    needs_rare_word: bool = False
    """Whether the finish that this hint follows has a word that few people know."""
    familiar_words_left: int | None = None
    """If it has, the length of the shortest familiar finish, or None if none was found."""
    note: str | None = None
    """Those two facts as sentences to show with `text`, or None if no rare word is needed."""
    unlisted: Chain = ()
    """The played words that are not in the word list."""

    @property
    def is_last(self) -> bool:
        """Whether no higher level says more."""
        return self.word is not None or not self.words_left


def hint(
    game: Game,
    level: int | None = 1,
    *,
    familiar: bool = False,
    exclude: Iterable[str] = (),
    timeout: float | None = None,
) -> Hint:
    """Return a hint for the game's current position.

    Level 1 says how many more words are needed, and level 2 outlines them. Each further level shows
    one more letter of the next word, and None shows the whole word. With `familiar`, the hint
    follows the shortest finish in familiar words, if there is one. No finish uses a word in
    `exclude`.

    Raises InputError for a level below 1 or an excluded word that was played, and OutOfTimeError
    if the finish is not known after `timeout` seconds.

    >>> hint(Game.start("vyq-fig-ote-xlu"), 2).text
    'F - E(8), E - Y(6)'
    """
    if level is not None and level < 1:
        raise InputError("the levels of hints start at 1.")
    found = _find_hint(_position(game, exclude, timeout), level, familiar)
    return replace(found, unlisted=game.unlisted)


def finish(
    game: Game, *, familiar: bool = False, exclude: Iterable[str] = (), timeout: float | None = None
) -> Chain:
    """Return the words that `hint` leads to, given the same arguments, or () if it has none."""
    position = _position(game, exclude, timeout)
    if game.is_solved:
        return ()
    return (position.familiar_completion() if familiar else ()) or position.completion()


@dataclass(frozen=True)
class _Position:
    """A game to complete without the `excluded` words. All its searches share one `clock`."""

    game: Game
    excluded: Chain
    clock: Tracker

    def problem(self) -> Problem:
        chain, problem = self.game.chain, self.game._problem()
        return problem._replace(
            start=_without_bridges(chain) if len(chain) > MAX_WORDS else chain,
            exclude=self.excluded,
            extra=tuple(word for word in problem.extra if word not in self.excluded),
            linked=not self.game.free_chain,
            start_is_known=True,
        )

    def completion(self, min_score: int = 0) -> Chain:
        """The most familiar of the shortest completions that keep to `min_score`, or ()."""
        problem = self.problem()
        problem = problem._replace(
            words=problem.words.at_least(min_score),
            extra=tuple(word for word in problem.extra if problem.score(word) >= min_score),
        )
        return auto.proved_shortest(problem, self.clock.seconds_left)[len(problem.start) :]

    def familiar_completion(self) -> Chain:
        return next(filter(None, map(self.completion, _FAMILIAR_FLOORS)), ())


def _position(game: Game, exclude: Iterable[str], timeout: float | None) -> _Position:
    excluded = normalize_words(exclude, game.words)
    if clash := next((word for word in excluded if word in game.chain), None):
        raise InputError(f"{clash} is both played and excluded.")
    return _Position(game, excluded, Tracker(timeout))


def _find_hint(position: _Position, level: int | None, familiar: bool) -> Hint:
    game = position.game
    if game.is_solved:
        return Hint(level=1, text="The board is solved.", words_left=0)
    more = "more " * bool(game.chain)
    if familiar and (rest := position.familiar_completion()):
        return _reveal(rest, level, f"{more}familiar word")
    if not (rest := position.completion()):
        return Hint(level=1, text=_dead_end_message(position), words_left=None)
    found = _reveal(rest, level, f"{more}word")
    rare = [is_rare(score) for score in map(position.problem().score, rest)]
    if not any(rare):
        return found
    if found.level <= _OUTLINE_LEVEL:
        warning = "That needs a rare word."
    else:
        warning = "This word is rare." if rare[0] else "A later word is rare."
    familiar_left, offer = _familiar_offer(position)
    note = f"{warning} {offer}".rstrip()
    return replace(found, needs_rare_word=True, familiar_words_left=familiar_left, note=note)


def _reveal(rest: Chain, level: int | None, noun: str) -> Hint:
    """The part of the completion `rest` that a level shows. Level 1 counts it in `noun`s."""
    left, word = len(rest), rest[0]
    last_level = max(len(word), 2) + 1
    level = last_level if level is None else min(level, last_level)
    if level < _OUTLINE_LEVEL:
        text = f"It can be finished in {left} {noun}{'s' * (left != 1)}."
        return Hint(level=level, text=text, words_left=left)
    if level == _OUTLINE_LEVEL:
        outline = ", ".join(f"{each[0]} - {each[-1]}({len(each)})" for each in rest)
        return Hint(level=level, text=outline, words_left=left, outline=outline)
    if level < last_level:
        prefix = word[: level - 1]
        return Hint(level=level, text=prefix.ljust(len(word), "_"), words_left=left, prefix=prefix)
    return Hint(level=level, text=word, words_left=left, prefix=word, word=word)


def _familiar_offer(position: _Position) -> tuple[int | None, str]:
    """The length of the shortest familiar completion, and a sentence about it."""
    try:
        left = len(position.familiar_completion())
    except OutOfTimeError:  # The hint itself still stands.
        return None, ""
    if not left:
        return None, "No finish from here avoids rare words."
    return left, f"A familiar finish takes {left} word{'s' * (left != 1)}."


def _without_bridges(chain: Chain) -> Chain:
    """A shorter chain with the same state: the words that added a letter, and the last."""
    used: set[str] = set()
    kept = []
    for word in chain[:-1]:
        if not used.issuperset(word):
            kept.append(word)
            used.update(word)
    return (*kept, chain[-1])


def _dead_end_message(position: _Position) -> str:
    earlier, undone = position, 0
    while earlier.game.chain:
        earlier, undone = replace(earlier, game=earlier.game.undo()), undone + 1
        if earlier.completion():
            return f"It cannot be finished from here. Take back {undone} word{'s' * (undone != 1)}."
    return f"This board has no solution{' without the excluded words' * bool(position.excluded)}."
