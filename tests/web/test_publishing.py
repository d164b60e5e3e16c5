"""What `publish` writes, keeps and refuses. test_published_pages.py plays the results."""

import base64
import datetime
import gzip
import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import wordlace
from clue_cases import PUZZLE
from published import MADE
from wordlace.crossword import Crossword, render_crossword
from wordlace.web.publishing.bundling import wrap_module

DAY = datetime.date(2027, 3, 9)


def unpacked(text):
    """All the data in a published file."""
    blocks = re.findall(r'(?<=[>"])H4sI[\w+/=]+', text)
    return [json.loads(gzip.decompress(base64.b64decode(block))) for block in blocks]


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("board", [MADE, "aei-rst-lno-cdp"])
def test_a_board_is_one_small_file_that_spoils_nothing(board):
    text = Path(wordlace.publish("a.html", board).page).read_text("utf-8")
    assert len(text.encode()) < 200_000
    assert not [word for word in wordlace.solve(board).solution if word in text.upper()]
    assert re.findall(r"https?://[^\s\"']+", text) == ["http://www.w3.org/2000/svg"]


def test_a_dailys_file_does_not_show_its_sides():
    text = Path(wordlace.publish("a.html", daily=(DAY, DAY)).page).read_text("utf-8")
    assert f"<title>Board of {DAY}</title>" in text
    assert str(wordlace.daily(DAY).board) not in text


def test_the_times_words_stay_out(cli, write, day, api):
    path = write(day, "times.json")
    cli("words", "learn", path)
    assert "OXFLOG" in wordlace.load_words()
    assert "not published" in cli("publish", "a.html", path).stderr
    served = api("publish/board", {"board": MADE.code, "accepted": day["dictionary"]})
    for text in (Path("a.html").read_text("utf-8"), served["html"]):
        data = unpacked(text)[1]
        assert "OXFLOG" not in json.dumps(data)
        assert (data["reference"], data["board"]["date"]) == (None, None)
        assert data["board"]["code"] == wordlace.Puzzle(MADE.board).code


def test_publishing_again_adds_and_deletes_nothing(tmp_path):
    site = tmp_path / "site"
    first = wordlace.publish(site, [MADE, PUZZLE], daily=(DAY, DAY), title="Ours")
    (site / "CNAME").write_text("mine")
    before = snapshot(site)
    corrected = replace(PUZZLE, clues={**PUZZLE.clues, "1A": "Letters"})
    second = wordlace.publish(site, [corrected, "mrf-sna-opu-gci"])
    assert second.links[0] == first.links[1]
    changed = {path.name for path, content in before.items() if path.read_bytes() != content}
    assert changed == {"index.html", "wordlace-offline.js", "wordlace-site.json", first.links[1]}
    index = (site / "index.html").read_text("utf-8")
    assert ("<title>Ours</title>" in index, len(unpacked(index)[0]["entries"])) == (True, 5)
    (site / first.links[1]).unlink()
    wordlace.publish(site, MADE)
    assert len(unpacked((site / "index.html").read_text("utf-8"))[0]["entries"]) == 4


@pytest.mark.parametrize(
    ("name", "content", "out", "message"),
    [
        ("site/index.html", "mine", "site", "not written by wordlace"),
        ("site/a.html", "mine", "site/a.html", "not written by wordlace"),
        ("site/a.puz", "mine", "site/a.puz", "is a file"),
        ("site/wordlace-site.json", '{"version": 2}', "site", "newer wordlace"),
        ("site/wordlace-site.json", "<<<<<<< HEAD", "site", "damaged"),
        ("site/wordlace-site.json", '{"version": 1, "entries": [{"id": ".."}]}', "site", "damaged"),
    ],
)
def test_other_files_are_never_replaced(cli, tmp_path, name, content, out, message):
    Path("site").mkdir()
    Path(name).write_text(content, encoding="utf-8")
    before = snapshot(tmp_path)
    assert message in cli("publish", out, MADE.code, status=2).stderr
    assert snapshot(tmp_path) == before


def test_a_folders_page_is_not_replaced_by_a_single_file_nor_the_owners_by_it(cli, tmp_path):
    cli("publish", "site", MADE.code)
    refusal = cli("publish", "site/index.html", MADE.code, status=2).stderr
    assert "part of a published folder" in refusal
    Path("site/index.html").write_text("mine", encoding="utf-8")
    before = snapshot(tmp_path)
    assert "not written by wordlace" in cli("publish", "site", "mrf-sna-opu-gci", status=2).stderr
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a.html", "Give OUT and then"),
        ("a.html mrf-sna-opu-gci vyq-fig-ote-xlu", "can hold one puzzle"),
        ("site --daily 2027-01-02..2027-01-01", "is before the first"),
        ("site --daily 2027-01-01..2047-01-01", "at most 3,654"),
        ("site --daily 2027-02-30", "not a range of days"),
        ("site mrf-sna-opu-gci qxz-jkv", "has no solution"),
        ("site abcdef-ghijkl-mnopqr", "at most 16 letters"),
        ("site missing.puz", "missing.puz"),
        ("site grid.txt", "grid.txt, line 1.*format that has clues"),
    ],
)
def test_bad_requests_write_nothing(cli, tmp_path, arguments, message):
    Path("grid.txt").write_text("C..\n...\n", encoding="utf-8")
    assert re.search(message, cli("publish", *arguments.split(), status=2).stderr)
    assert [path.name for path in tmp_path.iterdir()] == ["grid.txt"]


def test_files_of_every_kind(cli, write):
    boards = write(f"# Ours\r\nmrf sna opu gci\r\n{MADE.code}\r\n".encode("utf-16"), "boards.txt")
    crosswords = [write(render_crossword(PUZZLE, kind)[0], kind) for kind in ("puz", "ipuz", "jpz")]
    links = json.loads(cli("publish", "site", boards, *crosswords, "--json").stdout)["links"]
    assert (len(links), len(set(links))) == (5, 3)
    assert links[1] == f"index.html#board={MADE.code}"


def test_a_daily_under_other_rules_is_not_taken_for_the_times():
    daily = wordlace.daily(DAY)
    stricter = replace(daily, board=wordlace.Board(daily.board.sides, min_length=4))
    result = wordlace.publish("site", [daily, stricter])
    assert result.warnings == ()
    assert result.links == (f"index.html#daily={DAY}", f"index.html#board={stricter.code}")


def test_a_crossword_that_loses_its_link_to_another_is_named():
    easy, hard = (replace(PUZZLE, title=title) for title in ("Easy", "Hard"))
    (warning,) = wordlace.publish("site", [easy, hard, hard]).warnings
    assert warning.startswith("'Easy' is left out")


def test_an_unfinished_crossword_is_named():
    with pytest.raises(wordlace.InputError, match="no clues"):
        wordlace.publish("a.html", Crossword(PUZZLE.grid))
    blank = replace(PUZZLE.without_letters(), clues={"1A": "Post"})
    no_clue, no_solution = wordlace.publish("a.html", blank).warnings
    assert ("no clue: '5A" in no_clue, "cannot be checked" in no_solution) == (True, True)


def test_the_first_format_is_still_added_to(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "stored" / "published-1", tmp_path / "site")
    earlier = json.loads(Path("site/wordlace-site.json").read_bytes())["entries"]
    wordlace.publish("site", [MADE, PUZZLE], daily=(DAY, DAY))
    now = json.loads(Path("site/wordlace-site.json").read_bytes())["entries"]
    assert [entry["id"] for entry in now[:2]] == [entry["id"] for entry in earlier]
    assert len(now) == 4


@pytest.mark.parametrize(
    "source",
    ["export let a;", "export default 1;", 'import a from "./a.js";', 'const a = "</script>";'],
)
def test_a_module_that_would_change_its_meaning_is_not_bundled(source):
    with pytest.raises(ValueError, match="cannot be bundled"):
        wrap_module("page.js", source)
