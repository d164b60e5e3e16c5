"""A small crossword and a small library, both written for these tests."""

from dataclasses import replace

from wordlace import WordList
from wordlace.crossword import Crossword
from wordlace.crossword.formats.text import parse_grid

ROWS = ["#MAIL", "BORNE", "EVENS", "LINES", "TEAR#"]
# The library has some of these word for word, some in other words, and nothing for BORNE or LESS.
CLUES = {
    "1A": "What the post brings",
    "5A": "Carried along",
    "6A": "Two, four, six and so on",
    "7A": "An actor learns them",
    "8A": "Drop from a sad eye",
    "1D": "Picture at the cinema",
    "2D": "Place for a boxing match",
    "3D": "___ tube",
    "4D": "Not so much",
    "5D": "It holds trousers up",
}
PUZZLE = Crossword(parse_grid("\n".join(ROWS)), CLUES, title="Small hours, Mar 9, 2024")
PAST = [
    ("MAIL", "What the post brings"),
    ("MAIL", "Armour made of rings"),
    ("BILL", "It may come by post"),
    ("EVENS", "Two, four, six and so on"),
    ("ODDS", "One, three, five and so on"),
    ("LINES", "What an actor learns"),
    ("ROLES", "Parts for an actor"),
    ("TEAR", "Drop from an eye"),
    ("RAIN", "Drops from a cloud"),
    ("MOVIE", "Cinema picture"),
    ("PHOTO", "Picture in an album"),
    ("ARENA", "Place for a boxing match"),
    ("RING", "Place for a boxing match"),
    ("INNER", "___ circle"),
    ("TYRE", "It may have an inner tube"),
    ("BELT", "It holds trousers up"),
    ("WELLDONE", '"Good work!"'),
    ("CAFE", "Place for coffee, often"),
]
TABLE = "answer\tclue\n" + "".join(f"{answer}\t{clue}\n" for answer, clue in PAST)
LISTED = WordList(["borne", "less", "loss", "burnt", "barns", "well", "done", "on", "a"])


def with_letters(choose):
    """The puzzle with `choose(position)` in each open cell."""
    cells = {
        at: cell._replace(letters=choose(at))
        for at, cell in PUZZLE.grid.items()
        if not cell.is_wall
    }
    return replace(PUZZLE, grid=PUZZLE.grid.with_cells(cells))


class Prefers:
    """Stands in for a language model, and likes only these answers."""

    def __init__(self, *answers):
        self.answers, self.questions = answers, []

    def first_words(self, clues):
        return ["LOSS", "LESS"], [[-1, -9] if clue == "Defeat" else [-9, -1] for clue in clues]

    def score(self, questions):
        self.questions += questions
        return [
            [-3 if each.upper() in self.answers else -40 for each in question.answers]
            for question in questions
        ]
