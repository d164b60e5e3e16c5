"""British designs, judged from their text by a checker that shares no code with the designer."""

import re
from dataclasses import replace
from random import Random

import pytest

from wordlace import InputError, OutOfTimeError, WordList
from wordlace.crossword import Grid, load_words
from wordlace.crossword.designing.british.blocks import BlockLayer
from wordlace.crossword.designing.british.lattice import lattices
from wordlace.crossword.designing.british.match_counts import MatchCounts
from wordlace.crossword.designing.designer import design
from wordlace.crossword.designing.lattice_rules import checking_fault
from wordlace.timing import Cancellation, deadline_after

IMAGES = {
    "turn": lambda rows: [row[::-1] for row in rows[::-1]],
    "mirror": lambda rows: [row[::-1] for row in rows],
    "flip": lambda rows: rows[::-1],
    "none": lambda rows: rows,
}
LATTICE = [".......", ".#.#.#.", ".......", ".#.#.#.", ".......", ".#.#.#.", "......."]


def first_design(entries=(), *, until=lambda each: not each.unplaced, **options):
    """The first design that meets a condition. The search is cancelled there, to take no longer."""
    cancellation = Cancellation()

    def found(each):
        if until(each):
            cancellation.cancel()

    with cancellation:
        options = {"threads": 1, "timeout": 60, **options}
        return design(entries, style="british", found=found, **options).designs[0]


def pattern_of(each):
    return [re.sub("[^#]", ".", row) for row in rows_of(each)]


def rows_of(each):
    rows = each.crossword.grid.rows
    return ["".join("#" if cell.is_wall else cell.letters for cell in row) for row in rows]


def checked_entries(each, symmetry="turn"):
    """A design's entries, once it has passed every rule."""
    rows, entries = rows_of(each), []
    assert pattern_of(each) == IMAGES[symmetry](pattern_of(each))
    for lines in (rows, ["".join(column) for column in zip(*rows, strict=True)]):
        padded = ["#" * len(lines[0]), *lines, "#" * len(lines[0])]
        for above, line, below in zip(padded, lines, padded[2:], strict=False):
            for run in re.finditer("[^#]{2,}", line):
                cells = range(*run.span())
                checks = "".join("u" if above[i] == below[i] == "#" else "c" for i in cells)
                assert len(checks) >= 3
                assert not re.search("uuu|^uu|uu$|ccc", checks)
                assert checks.count("u") <= checks.count("c") + 1
                entries.append(run[0])
    white = {(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x != "#"}
    reached = [white.pop()]
    for r, c in reached:
        near = white & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
        white -= near
        reached += near
    assert not white
    assert len(set(entries)) == len(entries)
    words = load_words()
    assert all(entry in words or entry in each.theme.values() for entry in entries)
    return entries


def test_a_plain_cryptic_grid():
    best = first_design(threads=2)
    entries = checked_entries(best)
    assert (len(rows_of(best)), len(rows_of(best)[0])) == (15, 15)
    assert 24 <= len(entries) <= 32
    assert sum(len(entry) == 3 for entry in entries) <= 4


def test_it_holds_the_entries_and_names_those_that_cannot_fit():
    fitting = ["MERCURY", "VENUS", "WORDLACE"]
    best = first_design([*fitting, "IO", "A" * 12], size=11, until=lambda x: len(x.theme) == 3)
    assert set(fitting) <= set(checked_entries(best))
    assert best.unplaced == ("IO", "A" * 12)


@pytest.mark.parametrize(
    ("size", "symmetry"),
    [((3, 3), "turn"), ((8, 10), "turn"), ((7, 9), "mirror"), ((9, 6), "flip"), ((6, 7), "none")],
)
def test_sizes_and_symmetries(size, symmetry):
    best = first_design(size=size, symmetry=symmetry)
    assert checked_entries(best, symmetry)
    assert (len(rows_of(best)), len(rows_of(best)[0])) == size


def test_limits_on_words_and_blocks():
    assert len(checked_entries(first_design(size=11, max_words=14))) <= 14
    assert "".join(rows_of(first_design(size=11, max_blocks=29))).count("#") <= 29


@pytest.mark.parametrize(("row", "column"), [(0, 0), (0, 1), (1, 0), (1, 1)])
def test_drawn_letters_choose_the_parity(row, column):
    rows = [["."] * 9 for _ in range(9)]
    rows[row][column : column + 2], rows[row + 1][column] = "ST", "E"
    best = first_design(grid=["".join(each) for each in rows])
    assert checked_entries(best)
    assert rows_of(best)[row][column : column + 2] == "ST"
    assert rows_of(best)[row + 1][column : column + 2] == "E#"


def test_a_drawn_grid_that_fills_is_kept_with_its_marks():
    grid = replace(Grid(["LATTICE", *LATTICE[1:]]), shaded=[(2, 2)])
    [best] = design(grid=grid, style="british", timeout=600).designs  # It stops by itself.
    assert "LATTICE" in checked_entries(best)
    assert pattern_of(best) == LATTICE
    assert best.crossword.grid.shaded == {(2, 2)}


def test_only_the_blocks_needed_are_changed():
    def changes(each):
        return sum(a != b for a, b in zip("".join(pattern_of(each)), "".join(LATTICE), strict=True))

    best = first_design(["GAZEBO"], grid=LATTICE, until=lambda x: x.theme and changes(x) == 2)
    assert "GAZEBO" in checked_entries(best)
    assert changes(best) == 2


def test_a_stray_block_is_removed_or_mirrored():
    assert checked_entries(first_design(grid=["#......", *LATTICE[1:]]))
    assert checked_entries(first_design(grid=[*LATTICE[:2], "..#....", *LATTICE[3:]]))


def test_a_list_that_fills_nothing_is_no_proof():
    assert design(words=WordList(["CAT"]), style="british", timeout=0.05).status == "timeout"


@pytest.mark.parametrize("options", [{"size": (2, 9)}, {"max_words": 1}])
def test_proofs(options):
    assert design(style="british", **options).status == "impossible"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_blocks": 40}, "at least 49 blocks"),
        ({"size": 50}, "at most 35"),
        ({"grid": ["AB...", "CD...", ".....", ".....", "....."]}, "fit no lattice"),
        ({"grid": Grid(LATTICE, bars=[(0, 2, "A")])}, "no bars"),
    ],
)
def test_what_a_lattice_cannot_honour(options, message):
    with pytest.raises(InputError, match=message):
        design(style="british", **options)


@pytest.mark.parametrize(
    ("marks", "fault"),
    [
        ("cucuc", None),
        ("ucucu", None),
        ("cuuc", None),
        ("cuuuccc", "has three unchecked letters in a row"),
        ("uucc", "starts or ends with two unchecked letters"),
        ("ucuucu", "has only 2 of its 6 letters checked"),
    ],
)
def test_the_rules_on_checked_letters(marks, fault):
    assert checking_fault([mark == "c" for mark in marks]) == fault


def test_a_drawn_grid_that_fills_gives_several_fills_of_its_own_pattern():
    lines = [".....#.....", "...#.......", ".....#.....", ".....#.....", ".......#..."]
    drawn = [row for line in lines for row in (line, ".#.#.#.#.#.")] + [lines[0]]
    designs = design(grid=drawn, style="british", count=2, threads=1, timeout=30).designs
    assert [pattern_of(each) for each in designs] == [drawn, drawn]


def test_laying_blocks_stops_at_the_deadline():
    lattice = next(lattices(7, 7, "turn"))
    layer = BlockLayer(MatchCounts(WordList(["CAT"])), 99, 99, is_strict=True)
    draft = list("".join(LATTICE))
    with pytest.raises(OutOfTimeError):
        layer.anneal(lattice, draft, lattice.blocks, {}, 1, Random(0), deadline_after(0))
