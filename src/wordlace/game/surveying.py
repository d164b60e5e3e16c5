"""Are solutions rare, or just hard to find? Measures many boards, on every core."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from wordlace.boxed.board import Board
from wordlace.boxed.counting import counts_by_length
from wordlace.boxed.problem import AnyBoard, build_problem
from wordlace.boxed.puzzle import words_for
from wordlace.boxed.solving import solve
from wordlace.errors import InputError
from wordlace.game.chance import Chance
from wordlace.game.difficulty import QUICKLY_COUNTED_LETTERS, counts_until_plentiful, judge
from wordlace.game.shape import CLASSIC, parse_shape
from wordlace.game.workers import map_in_processes
from wordlace.timing import deadline_after
from wordlace.words.loading import load_words
from wordlace.words.scores import FAMILIAR
from wordlace.words.wordlist import WordList, compiled


@dataclass(frozen=True, kw_only=True)
class SurveyRow:
    """One board's figures. The counts leave out bridges."""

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
) -> Iterator[SurveyRow]:
    """A row for each board, in order and lazily. With `prefer_own`, a puzzle uses its own words.

    More than one of `workers` means as many processes, with the usual need for a `__main__` guard.

    >>> next(survey(["vyq-fig-ote-xlu"])).two_words
    1
    """
    if workers < 1:
        raise InputError("a survey needs at least one worker.")
    surveyor = Surveyor(load_words() if words is None else words, prefer_own)
    return map_in_processes(surveyor.measure, iter(boards), workers)


def check_size(board: Board) -> None:
    """Refuse a board that is too large to survey."""
    if len(board.letters) > QUICKLY_COUNTED_LETTERS:
        raise InputError(f"a survey takes boards of up to {QUICKLY_COUNTED_LETTERS} letters.")


def random_boards(
    words: WordList, shape: str | Sequence[int] = CLASSIC, seed: int | None = None
) -> Iterator[tuple[str, ...]]:
    """Sides without end, with no solution in mind. Letters come as often as in the list."""
    sizes, chance = parse_shape(shape), Chance(seed)
    text = "".join(words)
    uses = [(letter, text.count(letter)) for letter in sorted(set(text))]
    if len(uses) < sum(sizes):
        raise InputError(
            f"the word list has only {len(uses)} different letters, too few for the shape."
        )
    total = len(text)
    while True:
        # A weighted sample without replacement (Efraimidis and Spirakis, 2006).
        drawn = sorted(uses, key=lambda use: -(chance.fraction() ** (total / use[1] / len(uses))))
        letters = iter(chance.shuffled(letter for letter, _ in drawn[: sum(sizes)]))
        yield tuple("".join(islice(letters, size)) for size in sizes)


@dataclass(frozen=True)
class Surveyor:
    """All that measuring a board needs, in a form that can go to another process."""

    words: WordList
    prefer_own: bool

    def measure(self, given: AnyBoard) -> SurveyRow:
        """One board's row."""
        words = self.words
        if self.prefer_own:
            words = words_for(given, lambda: self.words, compiled(words).min_score)
        problem = build_problem(given, words)
        board = problem.board
        check_size(board)
        graph = problem.graph()
        counts = list(islice(counts_by_length(graph, False, deadline_after(None)), 3))
        # A solution with a bridge has at least three words, so these counts miss no shorter one.
        fewest = next((length for length, count in enumerate(counts, start=1) if count), None)
        familiar = counts_until_plentiful(problem, graph.at_least(FAMILIAR))
        assessment = judge(problem, familiar)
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
