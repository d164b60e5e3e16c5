"""The request and response schemas that several routes share."""

from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from wordlace.boxed.problem import as_puzzle
from wordlace.boxed.puzzle import Puzzle, words_for
from wordlace.web.resources import Resources
from wordlace.words.wordlist import WordList

Word = Annotated[str, Field(max_length=200)]
Words = Annotated[list[Word], Field(max_length=1000)]


class RequestModel(BaseModel):
    """A request's body. An unknown key is refused, so that a misspelt one is not ignored."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class ResponseModel(BaseModel):
    """A response's body, which may be filled in from one of the library's results."""

    model_config = ConfigDict(from_attributes=True, use_attribute_docstrings=True)


class BoardRequest(RequestModel):
    """A request about one board."""

    board: str = Field(max_length=5000, examples=["mrf-sna-opu-gci"])
    """Its sides, or its code, which also carries its rules and reference."""
    accepted: list[Word] = Field([], max_length=50_000)
    """A Times puzzle's own words, to use in place of the server's list."""

    def puzzle(self, resources: Resources) -> Puzzle:
        puzzle = as_puzzle(self.board.strip(), resources.words)
        return replace(puzzle, accepted=tuple(self.accepted))

    def puzzle_and_words(self, resources: Resources) -> tuple[Puzzle, WordList]:
        """The puzzle, and the word list to play it with."""
        puzzle = self.puzzle(resources)
        return puzzle, words_for(puzzle, lambda: resources.words)
