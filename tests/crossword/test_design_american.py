"""American designs, against a checker that shares no code with the designer."""

import re
from itertools import product
from random import Random

import pytest

from wordlace import InputError, WordList, crossword
from wordlace.crossword import Cell, Crossword, Grid
from wordlace.crossword.designing.american.annealing import Annealer
from wordlace.crossword.designing.american.brief import Brief
from wordlace.crossword.designing.limits import max_blocks, max_words
from wordlace.crossword.designing.request import Request
from wordlace.timing import Cancellation, deadline_after

TURNS = {
    "turn": lambda rows: [row[::-1] for row in rows[::-1]],
    "mirror": lambda rows: [row[::-1] for row in rows],
    "flip": lambda rows: rows[::-1],
    "none": lambda rows: rows,
}


def runs(rows):
    return [run for row in rows for run in re.findall("[^#]+", row)]


def columns(rows):
    return ["".join(column) for column in zip(*rows, strict=True)]


def assert_legal(rows, symmetry="turn"):
    blocks = [re.sub("[^#]", ".", row) for row in rows]
    assert TURNS[symmetry](blocks) == blocks
    assert min(map(len, runs(rows) + runs(columns(rows)))) >= 3
    unseen = {(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != "#"}
    stack = [unseen.pop()]
    while stack:
        r, c = stack.pop()
        stack += unseen & {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)}
        unseen -= set(stack)
    assert not unseen


def first_designs(*arguments, count=1, **options):
    """Stop as soon as there are enough, so that no test depends on the machine's speed."""
    cancellation, seen, novel = Cancellation(), [], []

    def found(design):
        # One that shares most of its entries with an earlier one only takes that one's place.
        chosen = {design.fill.entries[slot] for slot in design.fill.scores}
        if all(2 * len(chosen & earlier) <= len(chosen) for earlier in seen):
            novel.append(design)
        seen.append(chosen)
        if len(novel) >= count:
            cancellation.cancel()

    with cancellation:
        result = crossword.design(*arguments, count=count, timeout=100, found=found, **options)
    assert result.status == "filled"
    return result.designs


def rows_of(design, symmetry="turn"):
    """The rows of a design, checked against the rules and the word list."""
    rows = str(design.crossword.grid).split()
    assert_legal(rows, symmetry)
    entries = runs(rows) + runs(columns(rows))
    assert len(set(entries)) == len(entries)
    assert sorted(entries) == sorted(design.fill.entries.values())
    words = crossword.load_words()
    assert all(design.fill.entries[slot] in words for slot in design.fill.scores)
    return rows


def test_theme_entries_go_across_in_order_and_in_symmetric_places():
    [design] = first_designs(["snow leopard", "rain check", "wind chime", "frost giants"])
    rows = rows_of(design)
    theme = ["SNOWLEOPARD", "RAINCHECK", "WINDCHIME", "FROSTGIANTS"]
    assert [entry for entry in runs(rows) if entry in theme] == theme
    assert max(len(entry) for entry in runs(rows) if entry not in theme) <= 9
    text = "".join(rows)
    for one, other in zip(theme, reversed(theme), strict=True):
        assert text.index(one) == text[::-1].index(other[::-1])
    assert text.count("#") <= 42
    assert len(design.fill.entries) <= 78
    assert list(design.theme.values()) == theme
    assert list(design.crossword.enumerations.values()) == ["4,7", "4,5", "4,5", "5,6"]


def test_pairs_are_found_in_any_order_and_the_odd_one_takes_the_middle():
    [design] = first_designs({"LEMONTART": "Dessert", "APPLECRUMBLE": "", "PEACHCOBBLER": ""})
    assert rows_of(design)[7] == "###LEMONTART###"
    assert list(design.crossword.clues.values()) == ["Dessert"]


@pytest.mark.parametrize(
    ("symmetry", "entries"), [("mirror", ["SEAOTTERS", "POLARBEARCUBS"]), ("none", ["SEAOTTER"])]
)
def test_other_symmetries(symmetry, entries):
    [design] = first_designs(entries, symmetry=symmetry, size=(11, 13))
    rows = rows_of(design, symmetry)
    assert (len(rows), len(rows[0])) == (11, 13)
    assert set(entries) <= set(runs(rows))


def test_a_themeless_has_at_most_72_words():
    [design] = first_designs()
    rows_of(design)
    assert len(design.fill.entries) <= 72


def test_several_minis_differ():
    designs = first_designs(size=5, count=2)
    assert len({tuple(rows_of(design)) for design in designs}) == len(designs) > 1


@pytest.mark.parametrize(
    ("symmetry", "size"), [*product(TURNS, [(3, 3), (4, 9), (12, 11)]), ("turn", (32, 32))]
)
def test_every_annealed_pattern_is_legal_and_within_its_limits(symmetry, size):
    words, blocks = max_words(*size), max_blocks(*size)
    request = Request(
        entries=(),
        words=crossword.load_words(),
        size=size,
        grid=None,
        seed=0,
        symmetry=symmetry,
        max_words=words,
        max_blocks=blocks,
        threads=1,
    )
    brief, random = Brief(request), Random(1)
    annealer = Annealer(brief, random, deadline_after(None))
    pattern = annealer.anneal(brief.random_sketch(random, is_usual=True))
    rows = re.findall("." * size[1], pattern.blocks)
    assert_legal(rows, symmetry)
    assert pattern.blocks.count("#") <= blocks
    assert len(runs(rows) + runs(columns(rows))) <= words


SMALL = ["...#...", "...#...", ".......", "##...##", ".......", "...#...", "...#..."]


def test_a_drawn_grid_that_fills_is_kept_with_its_clues_and_marks():
    grid = Grid(["z..#...", *SMALL[1:]], shaded=[(2, 2)])
    grid = grid.with_cells({(0, 1): Cell(letters="A"), (0, 2): Cell(letters="P", circled=True)})
    start = Crossword(grid, {"1A": "Microwave", "4A": "Too early"}, "Mine")
    [design] = crossword.design(grid=start, timeout=100).designs
    assert [re.sub("[A-Z]", ".", row) for row in rows_of(design)] == SMALL
    assert (design.crossword.title, design.crossword.clues) == ("Mine", {"1A": "Microwave"})
    assert design.crossword.grid.shaded == {(2, 2)}
    assert design.crossword.grid[0, 2] == Cell(letters="P", circled=True)


def test_several_designs_of_a_drawn_grid_that_fills_all_keep_its_pattern():
    designs = crossword.design(grid=SMALL, count=2, threads=1, timeout=100).designs
    patterns = [[re.sub("[A-Z]", ".", row) for row in rows_of(design)] for design in designs]
    assert patterns == [SMALL, SMALL]
    finished = designs[0].crossword
    [same] = crossword.design(grid=finished, count=2, timeout=600).designs  # It stops by itself.
    assert same.crossword == finished


def test_a_drawn_grid_that_cannot_fill_gains_blocks_and_keeps_its_letters():
    drawn = ["CAT#...", "...#...", ".......", "#.....#", ".......", "...#...", "...#..."]
    words = WordList({w: s for w, s in crossword.load_words().items() if len(w) != 5})
    assert crossword.fill(drawn, words).status == "unfillable"
    [design] = first_designs((), words, grid=drawn)
    rows = rows_of(design)
    assert rows[0].startswith("CAT#")
    assert all(rows[r][c] == "#" for r in range(7) for c in range(7) if drawn[r][c] == "#")


@pytest.mark.parametrize(
    ("entries", "options", "reason"),
    [
        (["A" * 16], {}, "16 letters, and a row has 15"),
        (["AT", "TO"], {}, "AT is too short"),
        (["A" * 10], {}, "Add an entry of 10 letters, or give it 9 or 11"),
        (["A" * 9], {"size": (14, 15)}, "no middle row"),
        (["A" * 9, "B" * 10, "C" * 12], {}, r"add entries of 10 and 12 letters \(A+ can take"),
        (["A" * 9, "B" * 11], {}, "With mirror symmetry"),
        (["A" * 10, "B" * 10], {"symmetry": "mirror"}, "Give it 9 or 11 letters"),
        (["\u043a\u043e\u0442"], {}, "no word of the list has the \u041a of"),
        ([], {"grid": ["CAT#.", ".....", ".X..."]}, "opposite a letter"),
    ],
)
def test_an_impossible_request_says_why(entries, options, reason):
    result = crossword.design(entries, **options)
    assert (result.status, result.designs) == ("impossible", ())
    assert re.search(reason, result.reason)


def test_failing_to_find_a_design_proves_nothing():
    assert crossword.design([], WordList(["cat"]), size=3, timeout=0.05).status == "timeout"


@pytest.mark.parametrize(
    "options",
    [
        {"entries": ["cat", "CAT"]},
        {"entries": ["R2D2"]},
        {"style": "swedish"},
        {"symmetry": "spiral"},
        {"size": 2},
        {"size": 33},
        {"size": 5, "grid": SMALL},
        {"grid": Grid(SMALL, bars=[(2, 2, "A")])},
        {"count": 0},
        {"timeout": -1},
        {"timeout": None},
        {"max_words": 10**30},
    ],
)
def test_bad_arguments(options):
    with pytest.raises(InputError):
        crossword.design(**options)


def test_the_limits_pass_through_the_newspapers():
    assert [max_words(15, 15), max_words(15, 15, True), max_words(21, 21)] == [78, 72, 140]
    assert max_blocks(15, 15) == 42
