import json
import re

import pytest

BOARD = "vyq-fig-ote-xlu"


def lines_of_json(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_solve_prints_the_chain_and_explains_on_standard_error(cli):
    result = cli("solve", "vyq", "FIG", "ote", "xlu")
    assert result.stdout == "FOXGLOVE EQUITY\n"
    assert "2 words, 14 characters: proved" in result.stderr


def test_solve_as_json(cli):
    [answer] = lines_of_json(cli("solve", BOARD, "--json"))
    assert answer["sides"] == ["VYQ", "FIG", "OTE", "XLU"]
    assert (answer["status"], answer["optimal"]) == ("solved", True)
    assert answer["solution"] == ["FOXGLOVE", "EQUITY"]


def test_constraints_and_rules(cli, write):
    words = ["--words", write("abc;20\nabbc\ncde\nab\nbcde\ncdce\n")]
    for options, expected in [
        ([], "ABC CDE"),
        (["--doubles"], "ABBC CDE"),
        (["--doubles", "--minimize", "letters"], "ABC CDE"),
        (["--min-length", "2"], "AB BCDE"),
        (["--min-length", "2", "--exclude", "ab,cde"], "ABC CDCE"),
        (["--start", "aba,abc"], "ABA ABC CDE"),
        (["--include", "cdce"], "ABC CDCE"),
    ]:
        assert cli("solve", "a-b-c-d-e", *words, *options).stdout == expected + "\n"
    assert "Rare: ABC" in cli("solve", "a-b-c-d-e", *words).stderr
    cli("solve", "a-b-c-d-e", *words, "--min-score", "21", status=1)


def test_an_unsolvable_board(cli):
    result = cli("solve", "qxz-aei-rst-lno", "--min-score", "50", status=1)
    assert result.stdout == ""
    assert result.stderr == "No solution: no playable word that scores 50 or more has Q.\n"
    [answer] = lines_of_json(cli("solve", "qxz-jkv-bcd-fgh", "--json", status=1))
    assert (answer["status"], answer["solution"], answer["optimal"]) == ("unsolvable", None, False)


@pytest.mark.parametrize("command", ["solve", "list", "count"])
def test_out_of_time(cli, command):
    more = ["--max-words", "5"] if command == "list" else []
    arguments = [command, "aeiu-rstn-lmdp-ocgh", "--timeout", "0", *more]
    assert "Raise --timeout" in cli(*arguments, status=3).stderr
    assert json.loads(cli(*arguments, "--json", status=3).stdout)["status"] == "timeout"


def test_a_named_method_reports_its_bound_and_its_work(cli):
    result = cli("solve", "gjh-nvy-eid-orp", "--method", "greedy")
    assert "not proved. The lower bound is 2 words, a gap of" in result.stderr
    [answer] = lines_of_json(cli("solve", BOARD, "--method", "astar", "--bound", "lp", "--json"))
    assert (answer["method"], answer["lower_bound"], answer["gap"]) == ("astar", 2, 0)
    assert answer["expanded"] > 0


def test_certify_and_trace(cli):
    assert "CP-SAT confirms" in cli("solve", BOARD, "--certify").stderr
    assert (
        "not the optimum"
        in cli("solve", "gjh-nvy-eid-orp", "--method", "greedy", "--certify").stderr
    )
    result = cli("solve", BOARD, "--method", "astar", "--trace")
    assert result.stdout == "FOXGLOVE EQUITY\n"
    assert re.search(r"expand +FOXGLOVE +f=2  needs IQTUY", result.stderr)


def test_compare(cli):
    table = cli("compare", BOARD, "--method", "bfs", "--method", "greedy", "--top-k", "9").stdout
    assert re.search(r"bfs +2 +no +2 +\d+ +[\d.]+ ms", table)
    assert re.search(r"maximal masks only +\d+ +\d+%", table)
    [answer] = lines_of_json(cli("compare", BOARD, "--method", "bfs", "--json"))
    assert answer["methods"][0]["optimal"]
    assert "No word can be played" in cli("compare", "qxz-jkv", status=1).stderr


def test_a_russian_list_with_a_russian_board(cli, write):
    words = write("край\nйод\nдом\n".encode("utf-16"))
    assert cli("solve", "кй-рд-ам-о", "--words", words).stdout == "КРАЙ ЙОД ДОМ\n"


def test_skipped_lines_are_reported(cli, write):
    result = cli("solve", "a-b-c", "--words", write("abc\nit's\n\x1b[2J\n"))
    assert "skipped 2 lines with more than letters in the word (first at line 2" in result.stderr


def test_svg(cli, tmp_path):
    cli("solve", BOARD, "--svg", str(tmp_path / "a.svg"))
    assert (tmp_path / "a.svg").read_text() == cli("solve", BOARD, "--svg", "-").stdout
    assert "cannot write" in cli("solve", BOARD, "--svg", str(tmp_path), status=2).stderr


def test_a_puzzle_file_brings_its_words_and_its_answer(cli, day, write):
    path = write(day, "day.json")
    assert "This is the official answer" in cli("solve", path).stderr
    assert "Official answer: FOXGLOVE EQUITY" in cli("list", path).stderr
    assert json.loads(cli("count", "-", "--json", input=json.dumps(day)).stdout)["playable"] == 8
    assert json.loads(cli("count", path, "--json", "--words", write("fox")).stdout)["playable"] == 1


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_count_spoils_nothing(cli, day, write, form):
    output = cli("count", write(day, "day.json"), *form).output
    assert not any(word in output for word in day["dictionary"])


def test_only_a_day_is_fetched(cli, times):
    cli("solve", BOARD)
    assert not times.requests
    assert cli("solve", "2024-03-09").stdout == cli("solve", "today").stdout == "FOXGLOVE EQUITY\n"
    assert len(times.requests) == 2


def test_list_as_lines_and_as_json(cli):
    lines = cli("list", BOARD, "--max-words", "3").stdout.splitlines()
    [answer] = lines_of_json(cli("list", BOARD, "--max-words", "3", "--json"))
    assert lines[0] == "FOXGLOVE EQUITY"
    assert answer["solutions"] == [line.split() for line in lines]
    assert (answer["count"], answer["ranked"]) == (len(lines), True)
    assert cli("list", BOARD, "--max-words", "3", "--limit", "2").stdout.splitlines() == lines[:2]


def test_groups_are_lists_in_json(cli, write):
    result = cli("list", "a-b-c-d", "--words", write("abc\nabac\ncad"), "--grouped", "--json")
    assert json.loads(result.stdout)["solutions"] == [[["ABC", "ABAC"], ["CAD"]]]


def test_an_uneven_board_is_shown_as_it_was_read(cli):
    assert "Read as 3 sides: MRF-SNA-OPUGCI" in cli("count", "mrf-sna-opugci").stderr


def test_a_streamed_list_is_valid_json(cli):
    [answer] = lines_of_json(cli("list", "mrf-sna-opu-gci", "--max-words", "3", "--json"))
    assert (len(answer["solutions"]), answer["ranked"]) == (answer["count"], False)


def test_an_empty_list_names_the_shortest_length(cli, write):
    arguments = ["list", "abc-def-ghi-jkl", "--words", write("adgjbe\nead\ndhkcfil")]
    result = cli(*arguments)
    assert result.stdout == ""
    assert "The shortest has 3 words: try --max-words 3 --bridges" in result.stderr
    assert "try --bridges" in cli(*arguments, "--max-words", "3").stderr
    assert json.loads(cli(*arguments, "--json").stdout)["fewest_words"] == 3
    assert "No solution of any length" in cli("list", "qxz-jkv-bcd-fgh").stderr


def test_count(cli):
    assert cli("count", BOARD, "--max-words", "2").stdout == "1\t0\n2\t1\n"
    counts = json.loads(cli("count", "aeiu-rstn-lmdp", "--json", "--bridges").stdout)["counts"]
    assert list(counts) == [str(length) for length in range(1, 13)]
    assert isinstance(counts["12"], int)
    assert counts["12"] > 2**64


@pytest.mark.parametrize("command", ["solve", "list", "count"])
def test_a_batch_answers_line_for_line(cli, command, day, write):
    path = write(f"# boards\r\n{BOARD}\r\n\r\nabc-dea\r\n{json.dumps(day)}\r\n{{oops\r\n")
    result = cli(command, "--batch", path, "--json", status=2)
    first, bad, puzzle, broken = lines_of_json(result)
    alone = json.loads(cli(command, BOARD, "--json").stdout)
    assert first | {"seconds": 0} == alone | {"seconds": 0}
    assert puzzle["date"] == "2024-03-09"
    assert [(each["status"], each["line"]) for each in (bad, broken)] == [
        ("error", 4),
        ("error", 6),
    ]
    assert "file.txt, line 4: the board has A more than once" in result.stderr
    rows = cli(command, "--batch", path, status=2).stdout.splitlines()
    assert [row.count("\t") for row in rows] == [2] * 4


def test_a_batch_may_have_a_heading_but_must_have_lines(cli, day, write):
    assert cli("count", "--batch", write(f"Board\n{BOARD}\n")).stdout.count("\n") == 1
    assert "has no boards" in cli("count", "--batch", write("\n"), status=2).stderr
    assert "on each line" in cli("count", "--batch", write([day, day]), status=2).stderr


def test_a_batch_from_standard_input(cli):
    result = cli("solve", "--batch", "-", input=f"{BOARD}\nqxz-jkv\n", status=1)
    assert result.stdout == "VYQ-FIG-OTE-XLU\tFOXGLOVE EQUITY\tsolved\nQXZ-JKV\t\tunsolvable\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve"], "Give a BOARD"),
        (["solve", BOARD, "--batch", "x"], "Give either a BOARD"),
        (["survey", "--random", "9" * 30], "not in the range"),
        (["solve", "abc-de5"], "the digit '5'"),
        (["solve", "absent.json"], "cannot read absent.json"),
        (["solve", BOARD, "--words", "\x1b[2J"], r"cannot read \x1b[2J"),
        (["solve", BOARD, "--start", "fig"], "same side"),
        (["solve", BOARD, "--timeout", "-1"], "0 or more"),
        (["list", BOARD, "--json", "--timeout", "-1"], "0 or more"),
        (["solve", BOARD, "--json", "--svg", "-"], "cannot both"),
        (["words", "--json", "info"], "No such option"),
        (["count", "2025-13-01"], "not a date"),
        (["words", "add", "x1"], "not a word"),
    ],
)
def test_bad_input(cli, arguments, message):
    result = cli(*arguments, status=2)
    assert message in result.stderr
    assert result.stdout == ""


def test_words_search(cli, write):
    assert (
        cli("words", "c?r").stdout == cli("words", "search", "c?r").stdout == "CAR\t95\nCUR\t65\n"
    )
    words = ["--words", write("a;10\nbb;20\ncc;30\ndd;40\nee;50")]
    result = cli(
        "words", *words, "--length", "2", "--min-score", "30", "--max-score", "40", "--json"
    )
    assert [row["word"] for row in json.loads(result.stdout)["words"]] == ["DD", "CC"]


def test_words_ban_add_and_forget(cli, write):
    arguments = ["solve", "a-b-c", "--words", write("abc;60\ncba")]
    cli("words", "ban", "abc")
    assert cli(*arguments).stdout == "CBA\n"
    assert cli(*arguments, "--no-personal").stdout == "ABC\n"
    cli("words", "add", "bac", "--score", "70")
    assert cli(*arguments).stdout == "BAC\n"
    cli("words", "forget", "abc", "bac")
    assert cli(*arguments).stdout == "ABC\n"


def test_words_learn(cli, day, write):
    assert "From 1 puzzle, 8 words" in cli("words", "learn", write(day)).stdout
    assert json.loads(cli("words", "info", "--json").stdout)["accepted"]["words"] == 8
    assert cli("words", "oxflog").stdout == "OXFLOG\t10\n"
    cli("words", "forget", "--learned")
    assert cli("words", "oxflog").stdout == ""
