"""`check` finds each planted fault, and nothing in a sound puzzle."""

import json
from dataclasses import replace

import pytest

from wordlace import InputError, WordList
from wordlace.crossword import Cell, Crossword, Grid, check, write_crossword
from wordlace.crossword.designing.patterns import PATTERNS

BLOCK = Cell("block")
DAILY = Grid(PATTERNS["Daily"])
SOUND = Crossword(
    ["cab", "ore", "wed"],
    {"1A": "Taxi", "4A": "Mine find", "5A": "Marry", "1D": "Moo maker", "2D": "Exist", "3D": "Cot"},
)
SCORES = dict.fromkeys(SOUND.entries.values(), 60)
LATTICE = Grid([".......", ".#.#.#.", ".......", ".#.#.#.", ".......", ".#.#.#.", "......."])
FREEFORM = Grid(["planet#", "###o###", "###v###", "#star##"])
BARRED = Grid(["......"] * 6, bars=[(0, 1, "D"), (4, 4, "D"), (1, 0, "A"), (4, 4, "A")])


def found(crossword, kind, words=SCORES, **options):
    words = words if isinstance(words, WordList) else WordList(words)
    findings = check(crossword, words, **options).findings
    return [(each.level, *each.slots) for each in findings if each.kind == kind]


def rows(*entries):
    """A grid with an across slot for each entry, and no other."""
    width = max(map(len, entries))
    return Grid([row for entry in entries for row in (entry.ljust(width, "#"), "#" * width)])


def clued(**clues):
    return replace(SOUND, clues={**SOUND.clues, **{name[1:]: c for name, c in clues.items()}})


def test_a_sound_puzzle_has_no_finding():
    assert check(SOUND, WordList(SCORES)).findings == ()


@pytest.mark.parametrize(
    ("grid", "style"),
    [
        *((pattern, "american") for pattern in (PATTERNS["Mini"], DAILY, PATTERNS["Themeless"])),
        (LATTICE, "british"),
        (FREEFORM, "freeform"),
        (["star", "###u", "###g"], "freeform"),
        (["planet"], "freeform"),
        (BARRED, "barred"),
    ],
)
def test_each_style_is_recognized_and_held_to_its_own_rules(grid, style):
    result = check(grid, WordList(["planet", "nova", "star"]))
    assert result.style == style
    assert [each for each in result.findings if each.level != "note"] == []


def test_a_given_style_overrides_the_likely_one():
    assert found(LATTICE, "unchecked", style="american")[0][0] == "error"
    with pytest.raises(InputError, match="Choose from american"):
        check(LATTICE, style="swedish")


def test_asymmetry_names_the_odd_block_or_bar():
    [error] = check(DAILY.with_cells({(0, 0): BLOCK})).errors
    assert (error.kind, error.cells) == ("asymmetric", ((0, 0),))
    assert "row 1, column 1" in error.message
    [error] = check(replace(BARRED, bars=BARRED.bars | {(2, 2, "A")})).errors
    assert (error.kind, error.cells) == ("asymmetric", ((2, 2),))
    assert check(["#...#", *["....."] * 4]).statistics.symmetry == "mirror"


def test_blocks_and_bars_can_both_cut_a_region_off():
    assert found(["...#..."] * 3, "disconnected") == [
        ("error", "4A", "8A", "10A", "4D", "5D", "6D")
    ]
    barred = Grid(["......"] * 3, bars=[(row, 2, "A") for row in range(3)])
    assert len(found(barred, "disconnected")) == 1
    assert found(["cat#s"], "disconnected") == [("error",)]
    assert found(["#"], "word-count") == [("error",)]


def test_unchecked_cells_and_short_slots():
    ring = [".....", ".....", "..#..", ".....", "....."]
    assert found(ring, "short-slot") == [("error", "7A", "8A", "3D", "10D")]
    [error] = check(["##.##", *["....."] * 3, "##.##"]).errors
    assert (error.kind, error.slots, error.cells) == ("unchecked", ("1D",), ((0, 2), (4, 2)))


def test_lattices_and_barred_grids_need_enough_checked_letters():
    sparse = [".....", ".###.", ".###.", ".###.", "....."]
    assert [slot for _, slot in found(sparse, "unchecked")] == ["1A", "3A", "1D", "2D"]
    barred = Grid(["......"] * 6, bars=[(0, column, "D") for column in (1, 2, 3)])
    assert found(barred, "unchecked") == [("warning", "1A")]


def test_too_many_words_and_blocks():
    crowded = ["#" * 15 if row % 4 == 3 else "...#...#...#..." for row in range(15)]
    assert found(crowded, "word-count") == found(crowded, "block-count") == [("warning",)]


def test_repeated_related_and_offensive_entries():
    def about(kind, *entries):
        return found(rows(*entries), kind, style="american")

    assert about("repeated-entry", "cat", "dog", "cat") == [("error", "1A", "3A")]
    assert about("repeated-entry", "ca.", "ca.") == []
    assert about("related-entries", "ate", "dog", "eats") == [("warning", "1A", "3A")]
    assert about("related-entries", "hotwater", "waterslide") == [("note", "1A", "2A")]
    assert about("offensive", "dog", "arse") == [("warning", "2A")]


def test_low_scores_follow_the_list_and_its_least_score():
    scores = {**SCORES, "CAB": 10, "ORE": 35, "WED": 45}
    assert found(SOUND, "low-score", scores) == [("warning", "1A"), ("note", "4A")]
    strict = WordList(scores).at_least(50)
    assert found(SOUND, "low-score", strict) == [("warning", name) for name in ("1A", "4A", "5A")]
    assert found(SOUND, "low-score", scores, style="barred") == []


def test_two_obscure_entries_crossing():
    result = check(SOUND, WordList({**SCORES, "ORE": 10, "BED": 20}))
    [crossing] = [each for each in result.findings if each.kind == "obscure-crossing"]
    assert (crossing.level, crossing.slots, crossing.cells) == ("warning", ("4A", "3D"), ((1, 2),))
    lacking = {word: 60 for word in SCORES if word not in ("ORE", "BED")}
    assert found(SOUND, "obscure-crossing", lacking) == [("note", "4A", "3D")]
    assert found(SOUND, "unlisted", lacking) == [("note", "4A", "3D")]
    assert found(SOUND, "obscure-crossing", ["chien"]) == []


def test_a_missing_clue_is_an_error_only_once_the_grid_is_full_and_cluing_has_begun():
    gap = clued(_4A=" ")
    assert found(gap, "missing-clue") == [("error", "4A")]
    unfinished = replace(gap, grid=gap.grid.with_cells({(0, 0): Cell()}))
    assert found(unfinished, "missing-clue") == [("note", "4A")]
    assert found(unfinished, "unfilled") == [("note", "1A", "1D")]
    assert found(SOUND.grid, "missing-clue")[0][0] == "note"
    assert found(replace(gap, links={"1A": ["4A"]}), "missing-clue") == []


def test_repeated_clues_and_broken_references():
    assert found(clued(_3D="taxi  (3)"), "repeated-clue") == [("warning", "1A", "3D")]
    assert found(clued(_2D="See 1-Across", _3D="See 1-Across"), "repeated-clue") == []
    assert found(clued(_2D="With 1-, 4- and 5-Across, a saying"), "cross-reference") == []
    assert found(clued(_2D="With 2- and 5-Across, a saying"), "cross-reference") == [
        ("warning", "2D")
    ]


@pytest.mark.parametrize(
    ("answer", "clue", "level"),
    [
        ("cab", "Yellow cab", "error"),
        ("cab", "A cab's cousin", "error"),
        ("cafe", "Small café", "error"),
        ("hotwater", "Hot water, so to speak", "error"),
        ("hotwater", "Water for tea", "warning"),
        ("eats", "What one ate", "warning"),
        ("cab", "Some cabbage for a taxi", None),
        ("down", "See 1-Down", None),
        ("inamess", "In a bad way", None),
    ],
)
def test_giveaways(answer, clue, level):
    assert found(Crossword([answer], {"1A": clue}), "giveaway") == [(level, "1A")] * bool(level)


def test_another_entry_in_a_clue():
    assert found(clued(_1A="Ride home to bed"), "entry-in-clue") == [("note", "1A", "3D")]
    puzzle = Crossword(rows("tea", "icecream"), {"1A": "Ice cream flavor"})
    assert found(puzzle, "entry-in-clue") == [("warning", "1A", "2A")]


@pytest.mark.parametrize(
    ("enumeration", "level"),
    [("3,5", None), ("8", None), ("8, 2 words", None), ("3,4", "error"), ("2,6", "warning")],
)
def test_enumerations_whether_stated_or_in_the_clue(enumeration, level):
    stated = Crossword(["hotwater"], {"1A": "Trouble"}, enumerations={"1A": enumeration})
    written = Crossword(["hotwater"], {"1A": f"Trouble ({enumeration})"})
    for puzzle in (stated, written):
        assert found(puzzle, "enumeration") == [(level, "1A")] * bool(level)


def test_enumerations_count_linked_slots_and_rebuses():
    grid, clue = rows("hot", "water"), {"1A": "Trouble (3,5)"}
    assert found(Crossword(grid, clue), "enumeration") == [("error", "1A")]
    assert found(Crossword(grid, clue, links={"1A": ["2A"]}), "enumeration") == []
    assert found(Crossword(grid, {**clue, "2A": "See 1"}), "enumeration") == []
    assert found(Crossword(["{hot}water"], clue), "enumeration") == []
    assert found(clued(_1A="Route (66)"), "enumeration") == [("warning", "1A")]


def test_entries_need_not_be_english_or_even_letters():
    assert found(Crossword(["кот"], {"1A": "Рыжий кот"}), "giveaway") == [("error", "1A")]
    symbols = Crossword([[Cell(letters=each) for each in "1&\ud800"]], {"1A": "Anything"})
    assert check(symbols, style="american").statistics.words == 1


def test_statistics():
    figures = check(["#cab", "....", "....", "...#"], WordList({"cab": 70})).statistics
    assert (figures.words, figures.blocks, figures.cheaters, figures.empty_cells) == (8, 2, 2, 11)
    assert (figures.lengths, figures.mean_length) == ({3: 4, 4: 4}, 3.5)
    assert (figures.letters, figures.mean_score) == ({"A": 1, "B": 1, "C": 1}, 70)
    assert check(PATTERNS["Small"]).statistics.cheaters == 0


def test_the_command(cli, tmp_path):
    path = str(tmp_path / "puzzle.ipuz")
    write_crossword(SOUND, path)
    assert "     3       6 ######\n" in cli("crossword", "check", path).stdout
    write_crossword(clued(_1A="Yellow cab"), path)
    text = cli("crossword", "check", path, status=1).stdout
    assert "error    The clue for 1A has its answer, CAB.\n" in text
    result = json.loads(cli("crossword", "check", path, "--json", status=1).stdout)
    assert result["findings"][0] == {
        "kind": "giveaway",
        "level": "error",
        "slots": ["1A"],
        "cells": [[0, 0], [0, 1], [0, 2]],
        "message": "The clue for 1A has its answer, CAB.",
    }
    assert result["statistics"]["lengths"] == {"3": 6}
    cli("crossword", "check", str(tmp_path / "absent.puz"), status=2)
