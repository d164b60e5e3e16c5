"""Titles a solve by its characters against the reference solution's, or else by its words."""

from dataclasses import dataclass

from wordlace.boxed.problem import characters
from wordlace.errors import InputError
from wordlace.game.state import Game


@dataclass(frozen=True, kw_only=True)
class Rating:
    """A solve's `title` (if it earned one), the `message` to show, and its `characters`."""

    title: str | None
    message: str
    characters: int
    delta: int | None
    """The player's characters minus the reference's, if there is a reference."""


def rate(game: Game) -> Rating:
    """Return the rating of a solved game. Raises InputError if it is not solved.

    >>> rate(Game.start("vyq-fig-ote-xlu", played=["foxglove", "equity"])).title
    'Outstanding'
    """
    require_solved(game)
    reference = game.puzzle.reference
    delta = game.characters - characters(reference) if reference else None
    title, praise = (
        _without_reference(len(game.chain)) if delta is None else _against_reference(delta)
    )
    message = f"{title}! {praise}" if title else praise
    return Rating(title=title, message=message, characters=game.characters, delta=delta)


def require_solved(game: Game) -> None:
    if not game.is_solved:
        raise InputError(
            f"the board is not solved yet: the chain has no {', '.join(game.missing)}."
        )


def _against_reference(delta: int) -> tuple[str, str]:
    if delta == 0:
        return "Dead Reckoner", "Your chain is exactly as long as the reference."
    if abs(delta) == 1:
        side = "over" if delta > 0 else "under"
        return "Dead Reckoner", f"Your chain is within a hair of the reference: 1 character {side}."
    if delta < 0:
        return (
            "Efficiency Engineer",
            f"You found a way round that is {-delta} characters shorter than the reference.",
        )
    return "Vocabulary Wrangler", f"You found room for {delta} characters more than the reference."


def _without_reference(words: int) -> tuple[str | None, str]:
    if words <= 2:
        return "Outstanding", f"You needed only {'one word' if words == 1 else 'two words'}."
    return None, f"Solved in {words} words."
