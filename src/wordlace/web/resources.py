"""The data that is loaded when the server starts, so that no request needs to name a file."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from wordlace.crossword.clues.library import ClueLibrary
from wordlace.words.wordlist import WordList

# Without it, a slow load of an earlier state could replace that of a later one.
_RELOAD_LOCK = threading.Lock()


@dataclass(kw_only=True)
class Resources:
    """The word lists and the clue library."""

    words: WordList
    crossword_words: WordList
    library: ClueLibrary
    load_crossword_words: Callable[[], WordList] | None = None
    """Loads that list as it is stored now. It is None if the user's own words do not apply."""
    load_words: Callable[[], WordList] | None = None
    """The same for `words`, the list for Letter Boxed."""
    uses_default_list: bool = True
    """Whether that list is the user's default, and not files that were named at the start."""

    def reload_words(self) -> None:
        """Take up a change to the stored lists. Running searches keep the list that they have."""
        with _RELOAD_LOCK:
            if self.load_words:
                self.words = self.load_words()
            if self.load_crossword_words:
                self.crossword_words = self.load_crossword_words()


async def _get_resources(request: Request) -> Resources:
    resources: Resources = request.app.state.resources
    return resources


# A route's parameter of this type receives them by dependency injection.
ResourcesDep = Annotated[Resources, Depends(_get_resources)]
