"""The compiled kernels.

They release the GIL, and raise KeyboardInterrupt on Ctrl-C and OutOfTimeError at their deadline.
"""

from collections.abc import Sequence
from typing import final

MAX_LETTERS: int
MAX_COUNTED_LETTERS: int
MAX_REQUIRED: int
MAX_ALPHABET: int

def uses_avx2() -> bool:
    """Whether the kernels run with AVX2, or on the portable path."""

def compile_table(text: str, scores: bytes, /) -> bytes:
    """Lay out a WordTable's buffer. `text` has the words in order, each with a line feed."""

@final
class Deadline:
    """A time limit that starts now. It serves one thread."""

    def __init__(self, seconds: float) -> None: ...
    @property
    def missed(self) -> bool:
        """Whether a kernel has been stopped for lack of time."""
    @property
    def seconds_left(self) -> float: ...
    def cancel(self) -> None:
        """Bring it forward to now. Any thread may call this."""
    @property
    def states(self) -> int:
        """How many states the kernels have expanded under it."""

@final
class WordTable:
    """Sorted, scored words, read in place. A malformed buffer raises ValueError."""

    def __init__(self, buffer: bytes | memoryview, /) -> None: ...
    def __len__(self) -> int: ...
    def text(self) -> str: ...
    def scores(self) -> bytes: ...
    def score(self, word: str, /) -> int | None: ...

@final
class Graph:
    """The words playable on a board, ready to search. It serves one thread.

    Its chains start with the `opening` words and hold the `required` ones. Those and the `extra`
    words must be playable; where the table lacks one, it has `unlisted_score`. Unless `linked`, any
    word may follow any other. Chains come as text, one a line.
    """

    def __init__(
        self,
        table: WordTable,
        sides: Sequence[str],
        doubles: bool,
        min_length: int,
        min_score: int,
        excluded: Sequence[str],
        opening: Sequence[str],
        required: Sequence[str],
        extra: Sequence[str],
        unlisted_score: int,
        linked: bool,
        padding: bool,
    ) -> None: ...
    def __len__(self) -> int: ...
    def words(self) -> list[str]: ...
    def scores(self) -> set[int]: ...
    def at_least(self, score: int, /) -> Graph:
        """Without the words that score less, other than the opening and required ones."""
    def grouped(self) -> Graph:
        """With words of the same ends and letters as one word, such as FARES/FEARS."""
    def any_chain(self, deadline: Deadline, /) -> list[str] | None:
        """Some solution, or None as proof that there is none."""
    def stream(self, length: int, bridges: bool) -> Stream:
        """Every solution of `length` words."""
    def ranked(self, length: int, bridges: bool, max_lines: int, deadline: Deadline) -> str | None:
        """Every solution of `length` words, best first, or None if there are too many.
        Out of time, it returns those found so far and does not raise."""
    def shortest(
        self,
        length: int,
        bridges: bool,
        count: int,
        max_score: int,
        max_characters: int | None,
        deadline: Deadline,
    ) -> str:
        """The `count` solutions with the fewest characters, of those with a word that scores
        `max_score` or less. Out of time, it returns the best so far and does not raise."""

@final
class Stream:
    def read(self, max_lines: int, deadline: Deadline, /) -> str:
        """The next few lines, or "" at the end."""

@final
class Counter:
    """Counts a graph's solutions. It ignores opening and required words."""

    def __init__(self, graph: Graph, bridges: bool) -> None: ...
    @property
    def digit_bits(self) -> int: ...
    def next(self, deadline: Deadline, /) -> list[int]:
        """The count for the next length, as digits in base 2**digit_bits, from the lowest."""

@final
class Lexicon:
    """A table arranged for crosswords. More than MAX_ALPHABET letters raise ValueError."""

    def __init__(self, table: WordTable, min_score: int, /) -> None: ...

@final
class Filler:
    """The search for a crossword's fills. It serves one thread.

    `cells` has the letters that each may take, or "" for any. In `slots`, -1 is outside. A fill is
    a letter for each cell. A `max_shared` of 0 is no limit.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        cells: Sequence[str],
        slots: Sequence[Sequence[int]],
        excluded: Sequence[str],
        placed: Sequence[str],
        allow_repeats: bool,
        max_shared: int,
        seed: int,
    ) -> None: ...
    @property
    def is_consistent(self) -> bool:
        """Whether the first propagation left every slot a word."""
    @property
    def is_grid_like(self) -> bool:
        """Whether each cell is in at most two slots, as a Prober and an Enumerator need."""
    def advance(self, max_failures: int, deadline: Deadline, /) -> tuple[bool, str | None]:
        """Whether it was decided within so many dead ends, and the next fill if there is one."""
    def improve(self, fill: str, deadline: Deadline, /) -> str:
        """The best fill by the deadline. It needs a fresh filler, and does not raise."""
    def give_up(self) -> list[list[str]]:
        """End the search. Each part that it has not covered comes as the letters of every cell."""
    def words(self, slot: int, /) -> list[str]: ...
    def letters(self) -> list[str]: ...
    def weights(self) -> list[float]:
        """How much each slot has been in conflict."""

@final
class Prober:
    """The search for one fill of a fresh, consistent filler. It serves one thread.

    It first restarts after `first_run` dead ends.
    """

    def __init__(self, filler: Filler, seed: int, max_bytes: int, first_run: int, /) -> None: ...
    def advance(self, max_failures: int, deadline: Deadline, /) -> tuple[bool, str | None]:
        """As a filler's, but it is spent once it has decided or raised."""
    def weights(self) -> list[float]: ...

@final
class Enumerator:
    """Counts the fills of a fresh, consistent filler, piece by piece. It serves one thread."""

    def __init__(self, filler: Filler, max_bytes: int, /) -> None: ...
    def split(self, wanted: int, deadline: Deadline, /) -> list[list[tuple[int, str]]]:
        """Pieces that have no fill in common and all between them, for any like enumerator."""
    def count(
        self, piece: Sequence[tuple[int, str]], max_nodes: int, deadline: Deadline, /
    ) -> tuple[int, list[list[tuple[int, str]]]]:
        """The fills met within the limits, and the pieces that hold the rest. It does not raise
        OutOfTime. A piece gives one letter each to some cells."""
