"""The validated input of every search: a board, a word list and the user's constraints."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Literal, NamedTuple

from wordlace import _native
from wordlace.boxed import codes
from wordlace.boxed.board import Board
from wordlace.boxed.puzzle import Puzzle, words_for
from wordlace.errors import IllegalWordError, InputError
from wordlace.timing import deadline_after
from wordlace.words.loading import load_words
from wordlace.words.scores import DEFAULT_SCORE, MAX_SCORE
from wordlace.words.spelling import parse_word
from wordlace.words.wordlist import WordList, compiled

Chain = tuple[str, ...]
Objective = Literal["words", "letters"]
AnyBoard = Board | Puzzle | str

# The longest chain that can be asked for, or given as a start.
MAX_WORDS = 64
# Enough for any board with a dictionary, so that even the shortest search knows its playable words.
_MIN_GRAPH_SECONDS = 0.1


class Problem(NamedTuple):
    """A search's input. A solution begins with `start`, has `include` and avoids `exclude`."""

    board: Board
    words: WordList
    start: Chain = ()
    include: Chain = ()
    exclude: Chain = ()
    extra: Chain = ()
    """Playable words to allow even if they are not in the list."""
    linked: bool = True
    """Each word must start with the last letter of the one before."""
    padding: bool = True
    """A solution may contain a redundant word."""
    start_is_known: bool = False
    """The player already knows the words of `start`, so their scores are ignored."""

    def graph(self, timeout: float | None = None) -> _native.Graph:
        """Find the playable words. Raises OutOfTimeError if a huge list outlasts `timeout`."""
        table, min_score = compiled(self.words)
        return _native.Graph(
            table,
            self.board.sides,
            bool(self.board.doubles),
            self.board.min_length,
            min_score,
            self.exclude,
            self.start,
            self.include,
            self.extra,
            DEFAULT_SCORE,
            self.linked,
            self.padding,
            deadline_after(None if timeout is None else max(timeout, _MIN_GRAPH_SECONDS)),
        )

    def is_unconstrained(self) -> bool:
        """Whether the board and the word list alone say which chains are solutions."""
        has_words = self.start or self.include or self.exclude or self.extra
        return self.linked and self.padding and not has_words

    def score(self, word: str) -> int:
        """Return a word's score, or the default score if it is not in the list."""
        if self.start_is_known and word in self.start:
            return MAX_SCORE
        score = compiled(self.words).table.score(word)
        return DEFAULT_SCORE if score is None else score

    def familiarity_levels(self, graph: _native.Graph) -> list[int]:
        """Return the scores that a solution's least familiar word can have, in ascending order."""
        ceiling = min(map(self.score, self.start + self.include), default=MAX_SCORE)
        return sorted(score for score in graph.scores() if score <= ceiling)


def build_problem(
    board: AnyBoard,
    words: WordList | None,
    start: Iterable[str] = (),
    include: Iterable[str] = (),
    exclude: Iterable[str] = (),
) -> Problem:
    """Validate a caller's arguments. `words` defaults to the puzzle's own, or the bundled list."""
    if words is None:
        words = words_for(board, load_words)
    elif not isinstance(words, WordList):
        raise TypeError("words must be a WordList: use load_words(path) or WordList([...]).")
    extra: Chain = ()
    if not isinstance(board, Board):
        puzzle = as_puzzle(board, words)
        board = puzzle.board
        if puzzle.reference and not puzzle.accepted:  # The author's words need not be listed.
            score = compiled(words).table.score
            unlisted = (word for word in puzzle.reference if score(word) is None)
            extra = tuple(word for word in unlisted if not board._fault(word))
    if not (start or include or exclude):
        return Problem(board, words, extra=extra)
    opening, included, excluded = (
        normalize_words(given, words) for given in (start, include, exclude)
    )
    required = tuple(word for word in dict.fromkeys(included) if word not in opening)
    extra = tuple(word for word in extra if word not in excluded)
    problem = Problem(board, words, opening, required, excluded, extra)
    _check_constraints(problem)
    return problem


def as_puzzle(board: AnyBoard, words: WordList) -> Puzzle:
    """Convert a Board, a typed board or a code to a Puzzle."""
    if isinstance(board, Puzzle):
        return board
    if isinstance(board, str):
        if codes.is_code(board):
            return Puzzle.from_code(board)
        board = Board.parse(board, keep_accents=words.keep_accents)
    if not isinstance(board, Board):
        raise TypeError("board must be a string, a Board(sides) or a Puzzle, as from read_puzzle.")
    return Puzzle(board)


def check_max_words(max_words: int) -> int:
    if not 1 <= max_words <= MAX_WORDS:
        raise InputError(f"the maximum number of words must be from 1 to {MAX_WORDS}.")
    return max_words


def check_link(before: str, after: str) -> None:
    """Raise IllegalWordError unless `after` starts with the last letter of `before`."""
    if after[0] != before[-1]:
        raise IllegalWordError(f"{after} cannot follow {before}: it must start with {before[-1]}.")


def characters(chain: Chain) -> int:
    """The total length of a chain's words."""
    return sum(map(len, chain))


def normalize_words(given: Iterable[str], words: WordList) -> Chain:
    """Normalize a caller's words in the same way as those of the list."""
    if isinstance(given, str):
        given = given.replace(",", " ").split()
    return tuple(parse_word(word, words.keep_accents) for word in given)


def _check_constraints(problem: Problem) -> None:
    board, start, include = problem.board, problem.start, problem.include
    if len(start) > MAX_WORDS:
        raise InputError(f"a chain can start with at most {MAX_WORDS} given words.")
    if len(include) > _native.MAX_REQUIRED:
        raise InputError(f"at most {_native.MAX_REQUIRED} words can be included.")
    for word in start + include:
        if word in problem.exclude:
            raise InputError(f"{word} is both asked for and excluded.")
        if fault := board._fault(word):
            raise IllegalWordError(f"{word} cannot be played on {board}: {fault}.")
    unused = set(board.letters)
    for before, after in pairwise(start):
        check_link(before, after)
        unused -= set(before)
        if not unused:
            raise IllegalWordError(f"{after} cannot follow {before}, which completes the board.")
