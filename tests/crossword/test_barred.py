"""Barred grids: their text, and their fills on every engine."""

import json
import random
import sqlite3
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordlace import InputError, WordList
from wordlace.crossword import Bar, Grid, Problem, count_fills, export, fill, list_fills, suggest
from wordlace.crossword.checking.flaws import find_flaws

BARRED = "...|.\n.=...\n....\n"
WORDS = WordList(["cat", "oboe", "herd", "co", "abe", "tor", "bed"])


@st.composite
def barred(draw):
    """Rows of text, the bars between their open cells, and words of A and B."""
    rng = random.Random(draw(st.integers(0, 2**32)))
    height, width = rng.choice([(1, 5), (2, 2), (2, 3), (2, 4), (3, 3)])
    rows = ["".join(rng.choices(".#A", [12, 1, 1], k=width)) for _ in range(height)]
    bars = {each for each in product(range(height), range(width), "AD") if rng.random() < 0.25}
    spellings = ["".join(word) for n in range(2, 6) for word in product("AB", repeat=n)]
    return rows, bars, {word for word in spellings if rng.random() < 0.8}


def brute_force(rows, bars, words, allow_repeats):
    """Try every letter in every cell of a slot. It shares no code with wordlace."""
    white = {(r, c): x for r, row in enumerate(rows) for c, x in enumerate(row) if x != "#"}
    runs = []
    for way, down, across in (("A", 0, 1), ("D", 1, 0)):
        run_of = {}
        for r, c in white:
            before = (r - down, c - across)
            if before not in white or (*before, way) in bars:
                runs.append([])
            run_of[r, c] = (
                runs[-1] if before not in white or (*before, way) in bars else run_of[before]
            )
            run_of[r, c].append((r, c))
    slots = [run for run in runs if len(run) > 1]
    free = sorted({at for slot in slots for at in slot if white[at] == "."})
    chosen = [slot for slot in slots if any(at in free for at in slot)]
    for letters in product("AB", repeat=len(free)):
        cells = white | dict(zip(free, letters, strict=True))
        entries = ["".join(map(cells.get, slot)) for slot in slots]
        new = ["".join(map(cells.get, slot)) for slot in chosen]
        if all(word in words and (allow_repeats or entries.count(word) == 1) for word in new):
            yield [
                "".join(cells.get((r, c), "#") for c in range(len(rows[0])))
                for r in range(len(rows))
            ]


@pytest.mark.parametrize("engine", ["native", "sql", "sat"])
@settings(max_examples=settings().max_examples // 3)
@given(case=barred(), allow_repeats=st.booleans())
def test_fills_agree_with_brute_force(engine, case, allow_repeats):
    rows, bars, spellings = case
    expected = {Grid(each, bars=bars) for each in brute_force(*case, allow_repeats)}
    problem = Problem.of(Grid(rows, bars=bars)).with_rules(allow_repeats=allow_repeats)
    words = WordList(spellings)
    assert {each.grid for each in list_fills(problem, words, engine=engine)} == expected
    assert count_fills(problem, words, engine=engine).count == len(expected)
    found = fill(problem, words, engine=engine).fill
    assert found.grid in expected if expected else found is None


@given(barred())
def test_text_round_trips(case):
    grid = Grid(case[0], bars=case[1])
    assert Grid(str(grid)) == grid


def test_marks_follow_any_kind_of_cell():
    grid = Grid("[AE]|= {IN}= *\né=| . .\n. . .")
    assert str(grid) == "[AE]=|{IN}=*\nÉ=|..\n..."
    assert grid.bars == {(0, 0, "A"), (0, 0, "D"), (0, 1, "D"), (1, 0, "A"), (1, 0, "D")}
    assert Grid("A|,B\nC=,D\nE,F").bars == {Bar(0, 0, "A"), Bar(1, 0, "D")}


@pytest.mark.parametrize(
    "text",
    [
        "| C | A |\n|---|---|\n| . | . |",
        "|C|A|\n|.|.|",
        "C | A\n. | .",
        "C|A\n-|-\n.|.",
        "C|A|T\n.|.|.",
        "C|A|\n.|.|",
        "C||T\n.|.",
        "C|#|T\n.|.|.",
        "CAT|ONE|WED",
        "..|..\n..|..",
        "CAT\n===\n...",
        "..\n.=.",
    ],
)
def test_separators_are_never_read_as_bars(text):
    with pytest.raises(InputError):
        Grid(text)


def test_a_slot_of_a_json_problem_has_no_bars():
    with pytest.raises(InputError, match="needs a length"):
        Problem.from_json({"slots": ["..¦.."]})


def test_bars_can_cut_cells_off():
    def cut_off(text):
        return [flaw.cells for flaw in find_flaws(Grid(text)) if flaw.kind == "disconnected"]

    assert cut_off(".=|..\n...") == [[(0, 0)]]
    assert cut_off(".|..\n...") == []


def test_suggestions_and_exports_end_entries_at_bars():
    found = suggest(BARRED, "1A", WORDS)
    assert (found.candidates[0].word, found.grid.bars) == ("CAT", Grid(BARRED).bars)

    *setup, query, _end = filter(
        str.strip, "".join(export(BARRED, WORDS, format="sql")).split(";\n")
    )
    database = sqlite3.connect(":memory:")
    database.executescript(";\n".join(setup))
    assert {"CAT", "CO", "HERD"} <= set(database.execute(query).fetchone())
    database.close()


def test_a_checkpoint_knows_its_bars(tmp_path):
    assert count_fills(BARRED, WORDS, checkpoint=tmp_path / "count").count == 1
    with pytest.raises(InputError, match="another grid"):
        count_fills("....\n....\n....", WORDS, checkpoint=tmp_path / "count")


def test_the_command_shows_bars(cli, write, monkeypatch):
    command = ["crossword", "fill", write(BARRED), "--words", write("\n".join(WORDS), "words")]
    assert cli(*command).stdout == "CAT|B\nO=BOE\nHERD\n"
    answer = json.loads(cli(*command, "--json").stdout)
    assert answer["grid"] == ["CATB", "OBOE", "HERD"]
    assert answer["bars"] == [[0, 2, "A"], [1, 0, "D"]]
    monkeypatch.setattr("wordlace.cli.crossword.showing.in_terminal", lambda: True)
    assert cli(*command).stdout.splitlines() == [
        "┏━━━━━━━━━━━┳━━━┓",
        "┃ C   A   T ┃ B ┃",
        "┃           ╹   ┃",
        "┃ O   B   O   E ┃",
        "┣━━━╸           ┃",
        "┃ H   E   R   D ┃",
        "┗━━━━━━━━━━━━━━━┛",
    ]
