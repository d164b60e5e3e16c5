"""Loads the word list that a command's options select."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

from wordlace.boxed.puzzle import Puzzle, words_for
from wordlace.cli.output import note, plural
from wordlace.errors import quoted
from wordlace.words.loading import load_words
from wordlace.words.wordlist import WordList


@dataclass
class WordChoice:
    """Loads the list on first use, since a puzzle may bring its own."""

    paths: tuple[str, ...]
    min_score: int
    keep_accents: bool | str
    allow_offensive: bool
    no_personal: bool
    load: Callable[..., WordList] = load_words

    @classmethod
    def pop_from(cls, given: dict[str, Any]) -> Self:
        """Remove the word list's options from those of a command."""
        names = ("paths", "min_score", "keep_accents", "allow_offensive", "no_personal")
        return cls(*map(given.pop, names))

    @functools.cached_property
    def words(self) -> WordList:
        """The chosen list. Whatever was skipped in its files is reported."""
        words = self.load(
            *self.paths,
            keep_accents=self.keep_accents,
            allow_offensive=self.allow_offensive,
            personal=not self.no_personal,
        )
        for file, reason, lines, first_line, example in words.skipped:
            where = f"{'first at ' if lines > 1 else ''}line {first_line}: {quoted(example)}"
            note(f"{file}: skipped {plural(lines, 'line')} {reason} ({where}).")
        for warning in words.warnings:
            note(warning)
        return words.at_least(self.min_score)

    def for_puzzle(self, puzzle: Puzzle) -> WordList:
        """The puzzle's own words, if it has any and the user named no file."""
        return self.words if self.paths else words_for(puzzle, lambda: self.words, self.min_score)
