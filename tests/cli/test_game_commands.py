import csv
import json

import pytest

BOARD = "vyq-fig-ote-xlu"


def test_a_code_carries_its_rules_and_reference_to_other_commands(cli):
    made = json.loads(cli("make", "puzzle", "--doubles", "--json").stdout)
    assert (made["reference"][0], len(made["sides"])) == ("PUZZLE", 4)
    rating = json.loads(cli("rate", made["code"], *made["reference"], "--json").stdout)
    assert (rating["title"], rating["delta"]) == ("Dead Reckoner", 0)
    assert " ".join(made["reference"]) in cli("list", made["code"]).stdout


def test_make_hides_a_random_reference_unless_asked(cli):
    rows = cli("make", "--seed", "1", "--count", "3").stdout.splitlines()
    revealed = cli("make", "--seed", "1", "--count", "3", "--reveal").stdout.splitlines()
    assert len(set(rows)) == 3
    assert [row.rsplit("\t", 1)[0] for row in revealed] == rows


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_the_output_of_make_is_valid_batch_input(cli, form):
    made = cli("make", "--doubles", "--count", "2", *form).stdout
    answers = cli("solve", "--batch", "-", "--json", input=made).stdout.splitlines()
    assert [len(json.loads(line)["reference"]) for line in answers] == [2, 2]


def test_the_daily_board(cli):
    assert cli("make", "--daily", "2026-12-25").stdout.startswith("EIR-NMB-SAP-OTD\t")
    today = cli("make", "--daily").stdout.split()[0]
    assert json.loads(cli("count", "daily", "--json").stdout)["board"] == today
    assert "same for everyone" in cli("make", "--daily", "--seed", "1", status=2).stderr
    assert "same for everyone" in cli("make", "gear", "--daily", status=2).stderr


def test_the_statuses_of_make(cli, monkeypatch):
    monkeypatch.setattr("wordlace.game.making.MAX_TRIES", 20)
    assert "no layout" in cli("make", "sequence", "extempore", status=1).stderr
    assert "no such board" in cli("make", "gear", "reproduction", "--unique", status=3).stderr


def test_hint_shows_only_its_level(cli):
    assert cli("hint", BOARD).stdout == "It can be finished in 2 words.\n"
    assert cli("hint", BOARD, "--level", "2").stdout == "F - E(8), E - Y(6)\n"
    assert cli("hint", BOARD, "foxglove", "--reveal").stdout == "EQUITY\n"
    assert "FOX" not in cli("hint", BOARD, "--level", "3", "--json").stdout
    cli("hint", "qxz-jkv", status=1)


def test_hint_warns_of_a_rare_word_and_offers_a_familiar_finish(cli, write):
    game = ["hint", "a-b-c-d-e", "--words", write("abc;90\ncde;20\ncad;80\ndae;50\n")]
    rare = cli(*game, "abc", "--reveal")
    assert rare.stdout == "CDE\n"
    assert rare.stderr.endswith(
        "This word is rare. A familiar finish takes 2 words. For its hints, add --familiar.\n"
    )
    for option in ("--familiar", "--exclude=cde"):
        other = cli(*game, "abc", "--reveal", option)
        assert (other.stdout, "rare" in other.stderr) == ("CAD\n", False)
    fields = json.loads(cli(*game, "bac", "--json").stdout)
    assert (fields["needs_rare_word"], fields["familiar_words_left"]) == (True, 2)
    assert fields["unlisted"] == ["BAC"]
    assert "not in the word list: BAC." in cli(*game, "bac").stderr
    assert "Z is not on the board" in cli(*game, "baz", status=2).stderr


def test_rate(cli, day, write):
    assert "Outstanding" in cli("rate", BOARD, "foxglove", "equity").stdout
    result = cli("rate", write(day, "day.json"), "elf", "foxglove", "equity", "--review")
    assert "Vocabulary Wrangler! You found room for 3 characters more" in result.stdout
    assert "Reference      FOXGLOVE EQUITY (14)" in result.stdout
    assert "F and I are on the same side" in cli("rate", BOARD, "fig", status=2).stderr
    assert cli("rate", BOARD).stdout.startswith("Hard, par ")


def test_play(cli):
    typed = ["fig", "fox", "-", "?", "?", "/what", "foxglove", "?", "equity", "y"]
    shown = cli("play", BOARD, input="\n".join(typed)).stdout
    expected = ["same side", "with X first", "in 2 words", "F - E(8)", "no '/what'", "1 more word"]
    expected += ["Outstanding", "with 3 hints", "has 1 linked solution in 2 words"]
    positions = [shown.index(text) for text in expected]
    assert positions == sorted(positions)


def test_play_ends_quietly(cli):
    for typed in ("", "/quit\n"):
        assert "Solved" not in cli("play", input=typed).stdout


def test_survey(cli, write):
    result = cli("survey", "--random", "10", "--seed", "1", "--shape", "3x3")
    rows = list(csv.DictReader(result.stdout.splitlines()))
    assert [len(row["board"]) for row in rows] == [11] * 10
    assert "Of 10 boards" in result.stderr
    path = write(f"{BOARD}\nqxz-jkv\n")
    first, second = map(json.loads, cli("survey", path, "--json").stdout.splitlines())
    assert (first["two_words"], second["fewest_words"]) == (1, None)
    assert "line 2" in cli("survey", write(f"{BOARD}\nq1\n"), status=2).stderr
