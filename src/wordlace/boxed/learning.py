"""Learns from Times puzzles which words the game accepts.

A puzzle lists every word accepted on its board, so the game refuses any other playable word.
"""

from dataclasses import dataclass

from wordlace.boxed.board import Board
from wordlace.boxed.problem import Problem
from wordlace.boxed.puzzle import Puzzle
from wordlace.errors import InputError
from wordlace.words.loading import whole_bundled_list
from wordlace.words.personal import record_verdicts, stored_words
from wordlace.words.sources import ACCEPTED
from wordlace.words.wordlist import WordList


@dataclass(frozen=True)
class LearnResult:
    """How many words were newly recorded as accepted, and how many as refused."""

    accepted: int
    refused: int


def learn(*puzzles: Puzzle) -> LearnResult:
    """Record which words the puzzles accept and refuse, and amend the bundled list with that.

    If two puzzles disagree, the later one wins. Returns the numbers of new verdicts. Raises
    InputError if a puzzle has no accepted words, and StorageError if saving fails.
    """
    known = set(stored_words(ACCEPTED)).union(*(puzzle.accepted for puzzle in puzzles))
    candidates = (whole_bundled_list(), WordList(known))
    verdicts: dict[str, bool] = {}
    for puzzle in puzzles:
        if not puzzle.accepted:
            raise InputError(
                f'the puzzle {puzzle.board} has no "dictionary", so there is nothing to learn.'
            )
        classic = Board(puzzle.board.sides)
        for words in candidates:
            verdicts |= dict.fromkeys(Problem(classic, words).graph().words(), False)
        verdicts |= dict.fromkeys(puzzle.accepted, True)
    accepted = {word for word, verdict in verdicts.items() if verdict}
    return LearnResult(*record_verdicts(accepted, verdicts.keys() - accepted))
