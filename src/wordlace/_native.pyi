"""The compiled kernels.

They release the GIL, and raise KeyboardInterrupt on Ctrl-C and OutOfTimeError at their deadline.
"""

from collections.abc import Callable, Sequence
from typing import final

MAX_LETTERS: int
MAX_COUNTED_LETTERS: int
MAX_REQUIRED: int
MAX_ALPHABET: int
MAX_DESIGN_SIDE: int

def instruction_set() -> str:
    """The widest path that the kernels take: "portable", "avx2" or "avx512"."""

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

def rank_short_solutions(
    table: WordTable,
    sides: Sequence[str],
    doubles: bool,
    min_length: int,
    min_score: int,
    max_lines: int,
    /,
) -> list[str] | None:
    """What `Graph.ranked` gives for one word and for two, without the cost of building a graph.

    None if there are over `max_lines` in all, or there are too many words for this method.
    """

@final
class Graph:
    """The graph of a board's playable words. It is not thread-safe.

    Solutions start with the `opening` words and contain the `required` ones. Those and the `extra`
    words must be playable, and get `unlisted_score` if they are not in the table. Unless `linked`,
    any word may follow any other. Solutions are returned as text, one per line.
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
        deadline: Deadline,
    ) -> None: ...
    def __len__(self) -> int: ...
    def words(self, start: int = 0, stop: int = ...) -> list[str]:
        """A slice of its words, which are in alphabetical order."""
    def letters(self) -> list[int]:
        """Two masks over the sorted board: the letters that words have, and start with."""
    def scores(self) -> set[int]: ...
    def at_least(self, score: int, deadline: Deadline, /) -> Graph:
        """The subgraph of words that score at least `score`, plus opening and required words."""
    def grouped(self, deadline: Deadline, /) -> Graph:
        """The graph with words of the same ends and letters merged, as in FARES/FEARS."""
    def any_chain(self, deadline: Deadline, /) -> list[str] | None:
        """Some solution, by greedy search. None proves that there is none."""
    def stream(self, length: int, bridges: bool) -> Stream:
        """Every solution of `length` words, unranked."""
    def ranked(self, length: int, bridges: bool, max_lines: int, deadline: Deadline) -> str | None:
        """Every solution of `length` words, best first, or None if there are over `max_lines`.
        On a timeout it returns those found so far, and does not raise."""
    def shortest(
        self,
        length: int,
        bridges: bool,
        count: int,
        max_score: int,
        max_characters: int | None,
        deadline: Deadline,
    ) -> str:
        """The `count` solutions with the fewest characters, among those with a word that scores
        `max_score` or less. On a timeout it returns the best so far, and does not raise."""

@final
class Stream:
    def read(self, max_lines: int, deadline: Deadline, /) -> str:
        """Up to `max_lines` more solutions, or "" at the end."""

@final
class CharacterSearch:
    """Searches a linked, solvable graph for solutions with few characters, of any length."""

    def __init__(self, graph: Graph, deadline: Deadline) -> None: ...
    @property
    def lower_bound(self) -> int:
        """No solution has fewer characters, by linear programming."""
    def find(self, characters: int, deadline: Deadline, /) -> list[str] | None:
        """Some solution of at most `characters`. None proves that there is none."""
    def guess(self, characters: int, deadline: Deadline, /) -> list[str] | None:
        """The same by a far quicker search, whose None proves nothing."""
    def earliest(
        self, characters: int, words: int, min_score: int, deadline: Deadline, /
    ) -> list[str] | None:
        """The first solution in alphabetical order of `characters`, which must be the fewest, and
        at most `words`. After the opening, its words score `min_score` or more."""

@final
class Counter:
    """Counts a graph's solutions that have no bridge. It ignores opening and required words."""

    def __init__(self, graph: Graph, threads: int) -> None: ...
    @property
    def digit_bits(self) -> int: ...
    def next(self, deadline: Deadline, /) -> list[int]:
        """The count for the next length, in base 2**digit_bits, least significant digit first."""

@final
class BridgedCounter:
    """Like Counter, but it allows bridges."""

    def __init__(self, graph: Graph, threads: int) -> None: ...
    @property
    def digit_bits(self) -> int: ...
    def up_to(self, longest: int, deadline: Deadline, /) -> list[list[int]]:
        """The digits of the count for each length from 1 to `longest`. Some may be negative."""

@final
class Lexicon:
    """A table arranged for crosswords. More than MAX_ALPHABET letters raise ValueError.

    `penalties` is empty, or has the points to take off each word of the table.
    """

    def __init__(self, table: WordTable, min_score: int, penalties: bytes, /) -> None: ...

def long_word_penalties(
    entries: WordTable,
    dictionary: WordTable,
    min_length: int,
    endings: Sequence[str],
    word_penalty: int,
    padded_penalty: int,
    /,
) -> bytes:
    """For each entry: 0, unless it is a long dictionary word, which an ending makes padded."""

@final
class Domains:
    """A crossword's words by slot and letters by cell, made arc consistent. It never changes.

    `cells` has the letters that each may take, or "" for any. In `slots`, -1 is outside. A
    `max_shared` of 0 is no limit. A fill is a string with a letter for each cell. `find_roots`
    gives an entry's major and minor roots, and is needed by `improve` and unless `allow_related`.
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
        allow_related: bool,
        find_roots: Callable[[str], tuple[list[str], list[str]]] | None,
        deadline: Deadline,
    ) -> None: ...
    def assuming(self, letters: Sequence[tuple[int, str]], /) -> Domains:
        """A copy in which each of these cells has one of these letters."""
    def at_least(self, floor: int, /) -> Domains:
        """A copy in which each slot keeps its words from this score up, or else its best ones."""
    def floors_above(self, fill: str, /) -> list[int]:
        """The scores, rising, that are higher floors than a fill keeps to."""
    @property
    def is_consistent(self) -> bool:
        """Whether propagation left every slot a word."""
    @property
    def is_grid_like(self) -> bool:
        """Whether forward checking applies: slots cross as in a grid, and 58 letters suffice."""
    @property
    def word_count(self) -> int:
        """The words that are left, summed over the slots."""
    def words(self, slot: int, /) -> list[str]: ...
    def room(self, slot: int, /) -> list[float]:
        """For each of `words`, the log of how many combinations of crossing words it leaves."""
    def letters(self) -> list[str]: ...

@final
class Beliefs:
    """Each word's estimated share of the fills of consistent domains."""

    def __init__(self, domains: Domains, deadline: Deadline, /) -> None: ...
    def likely_words(self, ratios: Sequence[float], deadline: Deadline, /) -> Domains:
        """The domains without the words whose share is below their slot's ratio times its mean."""

@final
class ArcConsistencySearch:
    """Finds each fill in turn. It serves one thread."""

    def __init__(self, domains: Domains, seed: int, /) -> None: ...
    def advance(self, max_failures: int, deadline: Deadline, /) -> tuple[bool, str | None]:
        """Whether it was decided within so many dead ends, and the next fill if there is one."""
    def retreat(self, depth: int, /) -> int:
        """Keep only so many decisions, and return how many fills that leaves to be found again."""
    def split_remainder(self) -> list[list[str]]:
        """End the search, and give each subproblem that is left as the letters of every cell."""
    def weights(self) -> list[float]:
        """Each slot's conflict weight."""

@final
class BackjumpingSearch:
    """Finds one fill of consistent, grid-like domains. It serves one thread."""

    @staticmethod
    def make(
        domains: Domains, seed: int, max_bytes: int, first_restart_limit: int, deadline: Deadline, /
    ) -> BackjumpingSearch: ...
    def advance(self, max_failures: int, deadline: Deadline, /) -> tuple[bool, str | None]:
        """As above, but it must not be called again once it has decided or raised."""
    def weights(self) -> list[float]: ...

@final
class Enumerator:
    """Counts the fills of consistent, grid-like domains. It serves one thread.

    A subproblem gives one letter each to some cells.
    """

    @staticmethod
    def make(domains: Domains, max_bytes: int, deadline: Deadline, /) -> Enumerator: ...
    def split(self, wanted: int, deadline: Deadline, /) -> list[list[tuple[int, str]]]:
        """Disjoint subproblems that hold every fill between them."""
    def count(
        self, subproblem: Sequence[tuple[int, str]], max_nodes: int, deadline: Deadline, /
    ) -> tuple[int, list[list[tuple[int, str]]], int]:
        """The fills met, the subproblems left and the nodes visited. It never runs out of time."""

def improve(
    domains: Domains, fill: str, seed: int, max_steps: int, deadline: Deadline, /
) -> tuple[int, int, str]:
    """The related pairs, cost and letters of the best fill that a neighbourhood search finds."""

@final
class SlotEstimates:
    """A cache of how freely each pattern of letters can be filled. It serves one thread."""

    def __init__(self, lexicon: Lexicon, /) -> None: ...

@final
class Frame:
    """A grid's letters, the entries that need not be words, and two numbers for each cell.

    Those are the cost of a block there, and the slack to take off it. Cells are in reading order.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        width: int,
        letters: Sequence[str],
        placed: Sequence[str],
        block_costs: Sequence[float],
        handicaps: Sequence[float],
        /,
    ) -> None: ...

@final
class Taste:
    """It takes the fields of designing/american/taste.py."""

    def __init__(self, *fields: float) -> None: ...

@final
class Schedule:
    """Geometric cooling."""

    def __init__(
        self, moves: int, first_temperature: float, last_temperature: float, seed: int, /
    ) -> None: ...

def anneal(
    estimates: SlotEstimates,
    frame: Frame,
    marks: str,
    flips: tuple[bool, bool],
    taste: Taste,
    schedule: Schedule,
    deadline: Deadline,
    /,
) -> tuple[str, float, float] | None:
    """The best legal pattern that annealing meets, with the costs of its shape and difficulty.

    `marks` are those of designing/american/sketch.py. `flips` says whether the symmetry reverses
    the rows, and the columns. The pattern has # or a dot for each cell.
    """
