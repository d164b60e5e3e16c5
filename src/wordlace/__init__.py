"""Solve, count, make and play Letter Boxed boards.

The names in `__all__` are the public API. So are those of `wordlace.crossword` and
`wordlace.cluster`, and every other module is private.
"""

from typing import TYPE_CHECKING

from wordlace._lazy import lazy_names

__version__ = "0.1.0"

if TYPE_CHECKING:
    from wordlace.boxed.board import Board
    from wordlace.boxed.comparing import Comparison, compare
    from wordlace.boxed.counting import CountResult, count_solutions
    from wordlace.boxed.learning import LearnResult, learn
    from wordlace.boxed.listing import Solutions, list_solutions
    from wordlace.boxed.puzzle import Puzzle
    from wordlace.boxed.puzzle_files import read_puzzle, read_puzzles
    from wordlace.boxed.search.tracker import Step
    from wordlace.boxed.solving import SolveResult, solve
    from wordlace.boxed.times import fetch_puzzle
    from wordlace.errors import (
        ClusterError,
        DatabaseError,
        FetchError,
        IllegalWordError,
        InputError,
        MissingExtraError,
        NoBoardError,
        OutOfTimeError,
        StorageError,
        WordlaceError,
    )
    from wordlace.game.difficulty import Assessment, assess
    from wordlace.game.hints import Hint, hint
    from wordlace.game.making import daily, make
    from wordlace.game.rating import Rating, rate
    from wordlace.game.reviewing import Review, review
    from wordlace.game.state import Game
    from wordlace.game.surveying import SurveyRow, survey
    from wordlace.progress import Progress
    from wordlace.web.publishing.publisher import Publication, publish
    from wordlace.words.loading import load_words
    from wordlace.words.personal import add_words, ban_words, forget_words
    from wordlace.words.wordlist import WordList

__all__ = [
    "Assessment",
    "Board",
    "ClusterError",
    "Comparison",
    "CountResult",
    "DatabaseError",
    "FetchError",
    "Game",
    "Hint",
    "IllegalWordError",
    "InputError",
    "LearnResult",
    "MissingExtraError",
    "NoBoardError",
    "OutOfTimeError",
    "Progress",
    "Publication",
    "Puzzle",
    "Rating",
    "Review",
    "Solutions",
    "SolveResult",
    "Step",
    "StorageError",
    "SurveyRow",
    "WordList",
    "WordlaceError",
    "add_words",
    "assess",
    "ban_words",
    "compare",
    "count_solutions",
    "daily",
    "fetch_puzzle",
    "forget_words",
    "hint",
    "learn",
    "list_solutions",
    "load_words",
    "make",
    "publish",
    "rate",
    "read_puzzle",
    "read_puzzles",
    "review",
    "solve",
    "survey",
]

_EXPORTS = {
    "boxed.board": ["Board"],
    "boxed.comparing": ["Comparison", "compare"],
    "boxed.counting": ["CountResult", "count_solutions"],
    "boxed.learning": ["LearnResult", "learn"],
    "boxed.listing": ["Solutions", "list_solutions"],
    "boxed.puzzle": ["Puzzle"],
    "boxed.puzzle_files": ["read_puzzle", "read_puzzles"],
    "boxed.search.tracker": ["Step"],
    "boxed.solving": ["SolveResult", "solve"],
    "boxed.times": ["fetch_puzzle"],
    "errors": [name for name in __all__ if name.endswith("Error")],
    "game.difficulty": ["Assessment", "assess"],
    "game.hints": ["Hint", "hint"],
    "game.making": ["daily", "make"],
    "game.rating": ["Rating", "rate"],
    "game.reviewing": ["Review", "review"],
    "game.state": ["Game"],
    "game.surveying": ["SurveyRow", "survey"],
    "progress": ["Progress"],
    "web.publishing.publisher": ["Publication", "publish"],
    "words.loading": ["load_words"],
    "words.personal": ["add_words", "ban_words", "forget_words"],
    "words.wordlist": ["WordList"],
}

if not TYPE_CHECKING:
    __getattr__, __dir__ = lazy_names(globals(), _EXPORTS)
