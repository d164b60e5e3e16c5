"""Works out all that a published page needs to know about one Letter Boxed board."""

from dataclasses import replace

from wordlace.boxed.puzzle import Puzzle
from wordlace.errors import InputError
from wordlace.game.difficulty import MAX_QUICK_COUNT_LETTERS, assess
from wordlace.game.reviewing import reviews_in_advance
from wordlace.game.state import Game
from wordlace.web.geometry import geometry_of
from wordlace.words.loading import whole_bundled_list
from wordlace.words.personal import stored_words
from wordlace.words.scores import FAMILIAR_SCORE, RARE_BELOW
from wordlace.words.sources import ACCEPTED, ADDED
from wordlace.words.wordlist import WordList, from_normalized, is_bundled

# The page searches for hints with a table that doubles with each letter.
MAX_LETTERS = MAX_QUICK_COUNT_LETTERS
# A review counts the solutions of up to so many words.
_MAX_COUNTED_WORDS = 12
# It names the best of up to so many. Each further word makes that search ten times as slow.
_MAX_SEARCHED_WORDS = 5


def board_data(puzzle: Puzzle, words: WordList) -> dict[str, object]:
    """The board as the API describes it, its scored words, and the review of each length.

    Raises InputError if the board is too large, or has no solution.
    """
    board = puzzle.board
    if len(board.letters) > MAX_LETTERS:
        raise InputError(
            f"a published board has at most {MAX_LETTERS} letters, and {board} has "
            f"{len(board.letters)}."
        )
    game = Game.start(puzzle, words)
    assessment = assess(puzzle, words)
    if assessment.par is None:
        raise InputError(f"{board} has no solution with this word list, so nobody could win it.")
    problem = game._problem()
    playable = problem.graph().words()
    reviews = reviews_in_advance(game, _MAX_COUNTED_WORDS, _MAX_SEARCHED_WORDS)
    return {
        "board": {
            "board": str(board),
            "sides": board.sides,
            "code": puzzle.code,
            "doubles": board.doubles,
            "date": puzzle.date and puzzle.date.isoformat(),
            "accepted": [],
            "difficulty": assessment.difficulty,
            "par": puzzle.par or assessment.par,
            **geometry_of(board),
        },
        "min_length": board.min_length,
        "keep_accents": words.keep_accents,
        "reference": game.puzzle.reference,
        "words": " ".join(playable),
        "scores": list(map(problem.score, playable)),
        "rare_below": RARE_BELOW,
        "familiar_from": FAMILIAR_SCORE,
        "reviews": [
            vars(replace(review, reference=None)) | {"solutions": str(review.solutions)}
            for review in reviews
        ],
    }


def without_learned_words(words: WordList) -> WordList:
    """The list without the words that it has only because it learned them from the Times."""
    if not is_bundled(words):
        return words
    bundled, added = whole_bundled_list(), stored_words(ADDED)
    learned = {word for word in stored_words(ACCEPTED) if word not in added and word not in bundled}
    if not learned:
        return words
    kept = {word: score for word, score in words.items() if word not in learned}
    return from_normalized(kept, words.keep_accents)
