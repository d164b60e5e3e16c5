"""`wordlace crossword design`."""

import json
import re
from pathlib import Path

import pytest

from wordlace.crossword import read_crossword

RIVER = ["--style", "freeform", "otter", "beaver", "trout", "heron"]


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_json_names_the_words_that_were_left_out(cli):
    result = json.loads(cli("crossword", "design", *RIVER, "fizz", "--json").stdout)
    assert result["status"] == "filled"
    assert sorted(result["entries"].values()) == ["BEAVER", "HERON", "OTTER", "TROUT"]
    assert result["unplaced"] == ["FIZZ"]
    assert result["designs"][0]["grid"] == result["grid"]


def test_several_designs_get_a_file_each_with_their_clues(cli, write):
    table = write("pike: Toothy fish\n")
    cli("crossword", "design", *RIVER, "--from", table, "--count", "2", "-o", "river.ipuz")
    one, other = read_crossword("river-1.ipuz"), read_crossword("river-2.ipuz")
    assert one.grid != other.grid
    assert list(one.clues.values()) == ["Toothy fish"]


def test_a_drawn_grid_is_not_replaced_unasked(cli, write):
    grid = write("...\n...\n...\n")
    assert "--force" in cli("crossword", "design", "--grid", grid, "-o", grid, status=2).stderr


def test_statuses(cli, write):
    refused = cli("crossword", "design", "abcdefghij", "--size", "15x14", status=1)
    assert "no middle row" in refused.stderr
    few = ["--words", write("cat"), "--size", "3", "--timeout", "0.05"]
    assert json.loads(cli("crossword", "design", *few, "--json", status=3).stdout)["grid"] is None
    assert "16x15" in cli("crossword", "design", "--size", "big", status=2).stderr


@pytest.mark.parametrize(
    "arguments",
    ["at", "--style british --size 2", "--style british --max-words 1", "--style freeform a"],
)
def test_a_reason_ends_in_one_full_stop(cli, arguments):
    message = cli("crossword", "design", *arguments.split(), status=1).stderr
    assert re.fullmatch(r"Impossible: .*\w\.\n", message)


def test_an_output_that_cannot_be_written_is_refused_before_the_search(cli):
    refused = cli("crossword", "design", *RIVER, "-o", "missing/river.ipuz", status=2)
    assert "its folder does not exist" in refused.stderr


@pytest.mark.parametrize("extension", [".ipuz", ".ipuz.gz"])
def test_a_design_is_numbered_just_before_its_extension(cli, extension):
    cli("crossword", "design", *RIVER, "--count", "2", "-o", f"St. Ives{extension}")
    assert Path(f"St. Ives-2{extension}").exists()


def test_an_entry_that_is_given_again_is_used_once_with_its_clue(cli, write):
    table = write("Fish\nTrout: Spotted fish\npike: Toothy fish\n")
    result = cli("crossword", "design", *RIVER, "OTTER", "--from", table, "-o", "river.ipuz")
    assert "line 1 is taken as a title, and not as a word.\n" in result.stderr
    assert "OTTER is given twice" in result.stderr
    puzzle = read_crossword("river.ipuz")
    clues = {puzzle.entries[slot]: clue for slot, clue in puzzle.clues.items()}
    assert clues == {"TROUT": "Spotted fish", "PIKE": "Toothy fish"}
