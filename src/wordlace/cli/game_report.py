"""Prints the review of a solved game, for `play` and `rate`."""

from wordlace.cli.output import emit, plural
from wordlace.game.reviewing import Review


def show_review(review: Review) -> None:
    if review.solutions is not None:
        bridged = ", counting those with bridges" if review.bridges else ""
        found = f"{plural(review.solutions, 'linked solution')} in {plural(review.length, 'word')}"
        emit(f"The board has {found}{bridged}.")
    for label, chain in (
        ("Shortest", review.shortest),
        ("Most familiar", review.most_familiar),
        ("Reference", review.reference),
    ):
        if chain:
            emit(f"  {label:<14} {' '.join(chain)} ({sum(map(len, chain))})")
