"""What the user chose when starting the server. No request can name a file."""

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


async def _of(request: Request) -> Resources:
    resources: Resources = request.app.state.resources
    return resources


# The type of a route's parameter that receives them.
Given = Annotated[Resources, Depends(_of)]
