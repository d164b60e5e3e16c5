"""Hypothesis strategies for crosswords with every feature of the model, for round trips.

Their text is already tidy (one line, single spaces, no control characters), so a format that can
hold a feature must give it back exactly.
"""

from hypothesis import strategies as st

from wordlace.crossword.grid import Cell, Grid
from wordlace.crossword.markup import Run, format_markup
from wordlace.crossword.puzzle import TEXT_FIELDS, Crossword

LETTERS = ["", "A", "A", "B", "C", "Ñ", "Ж", "7", "0", "ONE"]
WORDS = ["a", "Zoë", "10", "2", "猫", "R&D", "<i>", "&amp;", "{/a/}", "\\", "~", '"b"', "(c)"]
STYLES = [
    *[()] * 3,
    *[(style,) for style in ("italic", "bold", "raised", "lowered")],
    ("bold", "italic"),
    ("italic", "raised"),
]

CELLS = st.sampled_from(
    [
        Cell("block"),
        Cell("block"),
        Cell("void"),
        Cell(circled=True),
        Cell(letters="A", circled=True),
    ]
    + [Cell(letters=letters) for letters in LETTERS]
)
TEXTS = st.lists(st.sampled_from(WORDS), max_size=3).map(" ".join)
DATES = st.sampled_from(["", "2001-02-03", "1999-12-31", "Spring 2001"])
ENUMERATIONS = st.sampled_from(["2", "3", "1,2", "2-1", "1-1,2", "3, 2 words"])

EVERY_FEATURE = Crossword(
    Grid(
        ["CAT", "ORE", "WEN"],
        bars=[(0, 1, "D"), (1, 0, "A")],
        shaded=[(0, 1)],
        given=[(2, 2)],
        alternatives={(0, 0): ["B"]},
        right_to_left=True,
    ),
    editor="Zoë",
    publisher="R&D",
    date="2001-02-03",
    links={"1A": ["3D"]},
    enumerations={"1A": "3-2"},
    show_enumerations=True,
).with_markup({"1A": "{/Pet/} 10{^2^}", "4A": "Cyst"})


@st.composite
def markups(draw):
    """A clue of up to three words, each in its own style."""
    runs = []
    for word in draw(st.lists(st.sampled_from(WORDS), min_size=1, max_size=3)):
        gap = draw(st.sampled_from(["", " "])) if runs else ""
        runs += [Run(gap), Run(word, frozenset(draw(st.sampled_from(STYLES))))]
    return format_markup(runs)


@st.composite
def grids(draw):
    width = draw(st.integers(1, 4))
    rows = draw(st.lists(st.tuples(*[CELLS] * width), min_size=1, max_size=4))
    positions = st.tuples(st.integers(0, len(rows) - 1), st.integers(0, width - 1))
    bars = draw(st.lists(st.tuples(positions, st.sampled_from("AD")), max_size=3))
    answers = st.lists(st.sampled_from(["A", "Z", "PH"]), min_size=1, max_size=2)
    return Grid(
        rows,
        bars=[(*at, direction) for at, direction in bars],
        shaded=draw(st.lists(positions, max_size=2)),
        given=draw(st.lists(positions, max_size=2)),
        alternatives=draw(st.dictionaries(positions, answers, max_size=2)),
        right_to_left=draw(st.sampled_from([False, False, False, True])),
    )


@st.composite
def rich_crosswords(draw):
    """A crossword that may have any of the features, from bars to a publisher."""
    grid = draw(grids())
    names = [slot.name for slot in grid.slots]
    chain = draw(st.lists(st.sampled_from(names), max_size=3, unique=True)) if names else []
    heads = [name for name in names if name not in chain[1:]]
    clued = [name for name in heads if name in chain or draw(st.integers(0, 4))]
    lengths = {name: draw(ENUMERATIONS) for name in clued if draw(st.booleans())}
    return Crossword(
        grid,
        **{name: draw(DATES if name == "date" else TEXTS) for name in TEXT_FIELDS},
        links={chain[0]: chain[1:]} if chain else {},
        enumerations=lengths,
        show_enumerations=bool(clued) and draw(st.booleans()),
    ).with_markup({name: draw(markups()) for name in clued})
