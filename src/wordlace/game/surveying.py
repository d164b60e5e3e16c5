"""Surveys many boards in parallel: counts each one's solutions and assesses its difficulty."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from wordlace.boxed.board import Board
from wordlace.boxed.counting import counts_by_length
from wordlace.boxed.problem import AnyBoard, build_problem
from wordlace.boxed.puzzle import words_for
from wordlace.boxed.solving import solve
from wordlace.errors import InputError
from wordlace.game.difficulty import (
    MAX_QUICK_COUNT_LETTERS,
    assess_from_counts,
    counts_until_plentiful,
)
from wordlace.game.parallel import parallel_map
from wordlace.game.rng import RandomGenerator
from wordlace.game.shape import CLASSIC, parse_shape
from wordlace.timing import deadline_after
from wordlace.words.loading import load_words
from wordlace.words.scores import FAMILIAR_SCORE
from wordlace.words.wordlist import WordList, compiled


@dataclass(frozen=True, kw_only=True)
class SurveyRow:
    """One board's statistics. Solution counts exclude bridges (words that add no letter)."""

    board: Board
    playable: int
    fewest_words: int | None
    one_word: int
    two_words: int
    three_words: int
    familiar_two_words: int
    """The two-word solutions in which both words are familiar."""
    difficulty: str | None
    par: int | None


def survey(
    boards: Iterable[AnyBoard],
    words: WordList | None = None,
    *,
    workers: int = 1,
    prefer_own: bool = True,
) -> Generator[SurveyRow]:
    """Yield a row for each of `boards`, lazily and in order.

    `words` defaults to the bundled list, but with `prefer_own` a puzzle uses its own words. Several
    `workers` run as processes, so a script needs a `__main__` guard. Raises InputError for a board
    that is malformed or has over 16 letters, and WordlaceError if a worker dies.

    >>> next(survey(["vyq-fig-ote-xlu"])).two_words
    1
    """
    if workers < 1:
        raise InputError("a survey needs at least one worker.")
    surveyor = Surveyor(load_words() if words is None else words, prefer_own)
    return parallel_map(surveyor.measure, iter(boards), workers)


def check_size(board: Board) -> None:
    """Raise InputError if the board is too large to survey."""
    if len(board.letters) > MAX_QUICK_COUNT_LETTERS:
        raise InputError(f"a survey takes boards of up to {MAX_QUICK_COUNT_LETTERS} letters.")


def random_boards(
    words: WordList, shape: str | Sequence[int] = CLASSIC, seed: int | None = None
) -> Iterator[tuple[str, ...]]:
    """Yield random sides indefinitely, solvable or not, weighting letters by their frequency."""
    sizes, rng = parse_shape(shape), RandomGenerator(seed)
    text = "".join(words)
    alphabet = sorted(set(text))
    if len(alphabet) < sum(sizes):
        raise InputError(
            f"the word list has only {len(alphabet)} different letters, too few for the shape."
        )
    inverse_weight = {letter: len(text) / text.count(letter) / len(alphabet) for letter in alphabet}
    while True:
        # A weighted sample without replacement (Efraimidis and Spirakis, 2006).
        drawn = sorted(alphabet, key=lambda letter: -(rng.random() ** inverse_weight[letter]))
        letters = iter(rng.shuffled(drawn[: sum(sizes)]))
        yield tuple("".join(islice(letters, size)) for size in sizes)


@dataclass(frozen=True)
class Surveyor:
    """Measures boards. It can be pickled, to be sent to a worker process."""

    words: WordList
    prefer_own: bool

    def measure(self, given: AnyBoard) -> SurveyRow:
        words = self.words
        if self.prefer_own:
            words = words_for(given, lambda: self.words, compiled(words).min_score)
        problem = build_problem(given, words)
        board = problem.board
        check_size(board)
        graph, deadline = problem.graph(), deadline_after(None)
        counts = list(counts_by_length(graph, False, deadline, longest=3))
        # A solution with a bridge has at least three words, so these counts miss no shorter one.
        fewest = next((length for length, count in enumerate(counts, start=1) if count), None)
        familiar_words = graph.at_least(FAMILIAR_SCORE, deadline)
        familiar = counts_until_plentiful(familiar_words, len(board.letters), deadline)
        assessment = assess_from_counts(problem, familiar, deadline)
        return SurveyRow(
            board=board,
            playable=len(graph),
            fewest_words=fewest or len(solve(given, words).solution or ()) or None,
            one_word=counts[0],
            two_words=counts[1],
            three_words=counts[2],
            familiar_two_words=familiar[1],
            difficulty=assessment.difficulty,
            par=assessment.par,
        )
