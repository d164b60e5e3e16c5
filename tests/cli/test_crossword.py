import json

import pytest

from wordlace.crossword import Problem

RING = "...\n.#.\n...\n"


@pytest.fixture
def run(cli, write):
    words = write("cat;60\ncow\nten\nw-in\n", "words.txt")

    def run(command, grid, *options, status=0):
        return cli(
            "crossword", command, write(grid, "grid"), "--words", words, *options, status=status
        )

    return run


def test_fill(run):
    assert run("fill", RING, "--pin", "1a=cat").stdout == "CAT\nO#E\nWIN\n"
    answer = json.loads(run("fill", RING, "--pin", "1-down=cat", "--json").stdout)
    assert (answer["status"], answer["grid"]) == ("filled", ["COW", "A#I", "TEN"])


def test_fill_says_when_time_cut_its_quality_pass_short(run, monkeypatch):
    assert json.loads(run("fill", RING, "--json").stdout)["cut_short"] is False
    monkeypatch.setattr(
        "wordlace.crossword.engines.native.quality.polish",
        lambda _model, letters, _seed, deadline: deadline.cancel() or letters,
    )
    assert "Raise --timeout for a better one" in run("fill", RING).stderr


def test_only_takes_one_name_as_it_takes_several():
    assert Problem.of(RING, only="1-across") == Problem.of(RING, only=["1A"])


def test_all_fills_and_their_count(run):
    assert sorted(run("fill", RING, "--all").stdout.strip().split("\n\n")) == [
        "CAT\nO#E\nWIN",
        "COW\nA#I\nTEN",
    ]
    assert len(run("fill", RING, "--limit", "1", "--json").stdout.splitlines()) == 1
    assert run("count", RING).stdout == "2\n"
    assert json.loads(run("count", RING, "--allow-repeats", "--json").stdout) == {
        "status": "complete",
        "count": 4,
    }


def test_an_unfillable_grid_says_where(run):
    assert "no word fits 1A (X..)" in run("fill", "x..", status=1).stderr
    answer = json.loads(run("fill", RING, "--exclude", "win", "--json", status=1).stdout)
    assert (answer["status"], answer["grid"]) == ("unfillable", None)
    assert len(answer["conflict"]) > 1


def test_suggest(run):
    result = run("suggest", RING, "1A", "--limit", "3")
    assert result.stdout == "CAT\t60\tfills\nCOW\t50\tfills\nTEN\t50\tdead end\n"
    assert "Any fill has C.. there" in result.stderr


def test_a_problem_in_json(run):
    problem = {"slots": {"a": 3, "b": "w.."}, "crossings": ["a[2] = b[0]"]}
    assert run("fill", problem).stdout == "a\tCOW\nb\tWIN\n"


def test_a_finished_file_is_filled_anew_and_never_overwritten(run, cli, tmp_path, write):
    saved = str(tmp_path / "out.puz")
    run("fill", RING, "--pin", "1A=cat", "-o", saved)
    arguments = ["crossword", "fill", saved, "--words", write("aba\naca\nada\naea")]
    assert cli(*arguments).stdout.startswith("A")
    assert cli(*arguments, "--keep-letters").stdout == "CAT\nO#E\nWIN\n"
    assert "is the input" in cli(*arguments, "-o", saved, status=2).stderr


def test_a_registered_list_is_the_default(cli, write, tmp_path):
    grid = write("..........", "grid")
    assert "1 entries" in cli("crossword", "words", write("Ice cream CO.;70", "mine.txt")).stdout
    assert cli("crossword", "fill", grid).stdout == "ICECREAMCO\n"
    (tmp_path / "mine.txt").unlink()
    assert "is gone" in cli("crossword", "fill", grid, status=2).stderr
    assert "bundled" in cli("crossword", "words", "--reset").stdout


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--pin", "9A=cat"], "no slot '9A'"),
        (["--pin", "1A=cats"], "CATS has 4 letters"),
        (["--pin", "1A=cat", "--pin", "1D=ten"], "does not fit 1D (C..)"),
        (["--pin", "cat"], "17A=OREO"),
        (["--all", "--improve", "1"], "--improve is for one fill"),
        (["--threads", "0"], "from 1 to"),
    ],
)
def test_bad_options(run, options, message):
    assert message in run("fill", RING, *options, status=2).stderr


def test_the_word_list_is_never_overwritten(run, tmp_path):
    assert "is the input" in run("fill", RING, "-o", str(tmp_path / "words.txt"), status=2).stderr


def test_phrases_are_preferred_and_banned_whole(run):
    result = run("fill", "xy.", "--prefer", "x yz")
    assert (result.stdout, "Filled 1 slot" in result.stderr) == ("XYZ\n", True)
    assert "neither excluded" in run("fill", "ca.", "--exclude", "c at", status=1).stderr
