"""The data that is loaded when the server starts, so that no request needs to name a file."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from wordlace.crossword.clues.library import ClueLibrary
from wordlace.words.wordlist import WordList


@dataclass(frozen=True, kw_only=True)
class Resources:
    """The word lists and the clue library."""

    words: WordList
    crossword_words: WordList
    library: ClueLibrary


async def _get_resources(request: Request) -> Resources:
    resources: Resources = request.app.state.resources
    return resources


# A route's parameter of this type receives them by dependency injection.
ResourcesDep = Annotated[Resources, Depends(_get_resources)]
