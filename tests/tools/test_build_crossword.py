"""The crossword-list build, on tiny made-up sources, and the files it ships."""

import gzip
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

import build_crossword
from build_english import SPELLINGS

SHIPPED = Path(__file__).resolve().parents[2] / "src/wordlace/words/data"

# GLIP and ZORB stand in for offensive words.
SOURCES = {
    "english-words.10": "give gives giving gave given up ice cream creams see seed saw off man",
    "english-words.35": "café cat's a goose point points of view glip glips about glipabout men",
    "english-words.80": "zax",
    "english-words.95": "aortostenosis",
    "english-upper.35": "Canada Man Canada's",
    "english-proper-names.35": "Ada Zorb",
    "english-abbreviations.35": "U.S.A. B2B",
    "english-contractions.35": "o'er",
    "special-roman-numerals.35": "xii",
    "data.noun": """\
00000001 10 n 01 ethnic_slur 0 000 | a label
00000002 13 n 01 ice_cream 0 000 | a dessert
00000003 05 n 03 Canada_goose 0 Branta_canadensis 0 genus_Branta 0 000 | a bird
00000004 09 n 01 point_of_view 0 000 | an outlook
00000005 18 n 01 goose_man 0 001 ;u 00000001 n 0000 | a labelled phrase
00000006 18 n 03 glip_man 0 Glip_Ada 0 Zorb_Ada 0 000 | phrases with a marked part
00000007 26 n 03 Ada's 0 unlisted 0 a_phrase_of_over_twenty-five_letters 0 000 | left out
""",
    "data.verb": """\
00000001 40 v 02 give_up 0 see_off 0 000 | irregular verbs
00000002 40 v 01 glip_about 0 000 | spelt like an innocent word
""",
    "data.adj": "",
    "data.adv": "",
    "cntlist.rev": "give_up%2:40:00:: 1 4\n",
    "verb.exc": "gave give\ngiven give\nsaw see\n",
    "noun.exc": "",
    "offensive_words.txt": "mark GLIP\n",
    "offensive_entries.txt": "mark ZORB\nkeep GLIPADA\n",
    "new_words.txt": "",
    "new_names.txt": "A: lol\n",
    "phrases.txt": "A: point of view, oh no\nB: canada goose\n",
    "entries.txt": "K: zax\nW: oer\nX: cream\n",
}


@pytest.fixture
def root(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    zipf = {"zax": None, "cafe": 3.0, "canada": 3.0}
    frequencies = SimpleNamespace(of_word=lambda word: zipf.get(word, 4.25), of_phrase=lambda _: 2)
    monkeypatch.setattr(build_crossword, "Frequencies", lambda: frequencies)
    for spelling in SPELLINGS:
        (tmp_path / f"{spelling}-words.10").touch()
    for name, text in SOURCES.items():
        is_scowl = name[-1].isdigit()
        (tmp_path / name).write_text(text.replace(" ", "\n") if is_scowl else text, "utf-8")
    return tmp_path


def build(root: Path) -> Path:
    paths = {
        "scowl": root,
        "wordnet": root,
        "labels": root,
        "output": root / "out",
    }
    build_crossword.main([f"--{flag}={path}" for flag, path in paths.items()])
    return root / "out"


def read_text(folder: Path) -> str:
    return gzip.decompress((folder / "crossword.txt.gz").read_bytes()).decode("ascii")


def read_scores(folder: Path) -> dict[str, int]:
    pairs = (line.split(";") for line in read_text(folder).splitlines())
    return {entry: int(score) for entry, score in pairs}


def read_marked(folder: Path, name: str = "crossword-offensive.txt") -> set[str]:
    return {line for line in (folder / name).read_text().splitlines() if line[0] != "#"}


def test_names_and_abbreviations_score_below_ordinary_words(root: Path) -> None:
    expected = {"MAN": 90, "CAFE": 65, "CANADA": 60, "USA": 65, "XII": 45, "LOL": 50}
    assert expected.items() <= read_scores(build(root)).items()


def test_phrases_rank_by_their_grades_and_lengths(root: Path) -> None:
    scores = read_scores(build(root))
    phrases = ("POINTOFVIEW", "POINTSOFVIEW", "CANADAGOOSE", "OHNO", "GIVEUP", "GAVEUP")
    assert [scores[entry] for entry in phrases] == [70, 60, 55, 55, 35, 25]


def test_grades_overrule_scores_and_a_distasteful_word_taints_its_phrases(root: Path) -> None:
    scores = read_scores(build(root))
    assert [scores[entry] for entry in ("ZAX", "OER", "CREAM", "ICECREAM")] == [55, 35, 5, 5]


def test_phrases_are_inflected(root: Path) -> None:
    entries = read_scores(build(root)).keys()
    assert entries >= {"GIVESUP", "GIVINGUP", "GIVENUP", "SAWOFF", "ICECREAMS", "POINTSOFVIEW"}
    assert entries.isdisjoint({"GIVEDUP", "SEEDOFF"})


def test_what_is_left_out(root: Path) -> None:
    entries = read_scores(build(root)).keys()
    assert entries.isdisjoint({"CATS", "CANADAS", "ADAS"})  # possessives
    assert entries.isdisjoint({"BRANTACANADENSIS", "GENUSBRANTA"})
    assert entries.isdisjoint({"A", "B2B", "BB", "AORTOSTENOSIS", "UNLISTED"})
    assert max(map(len, entries)) <= 25


def test_marks_reach_phrases_and_inflections_but_not_innocent_words(root: Path) -> None:
    assert read_marked(build(root)) == {
        *("GLIP", "GLIPMAN", "GLIPMEN", "GLIPSABOUT"),
        *("GOOSEMAN", "GOOSEMEN"),
        *("ZORB", "ZORBADA"),
    }


def test_the_gzip_holds_no_time_or_name(root: Path) -> None:
    assert (build(root) / "crossword.txt.gz").read_bytes()[3:8] == bytes(5)


def test_a_stale_label_stops_the_build(root: Path, capsys: pytest.CaptureFixture[str]) -> None:
    (root / "offensive_entries.txt").write_text("mark MISSING\n")
    with pytest.raises(SystemExit):
        build(root)
    assert "MISSING" in capsys.readouterr().err
    assert not (root / "out").exists()


@pytest.mark.slow
def test_the_shipped_files() -> None:
    lines = read_text(SHIPPED).splitlines()
    assert all(map(re.compile("[A-Z]{2,25};[1-9][0-9]?").fullmatch, lines))
    entries = [line.partition(";")[0] for line in lines]
    known, marked = set(entries), read_marked(SHIPPED)
    assert entries == sorted(entries)
    assert len(entries) == len(known)
    assert read_marked(SHIPPED, "offensive.txt") <= marked <= known
    assert {"GAVEUP", "ICECREAMS", "ERIE", "NASA", "DOOWOP", "TITFORTAT"} <= known - marked
    scores, earlier = read_scores(SHIPPED), read_scores(SHIPPED / "edition1")
    assert scores.keys() >= earlier.keys()
    assert min(scores[entry] for entry in ("NOIDEA", "OHNO", "LOL", "OSLO")) >= 50
    assert max(scores[entry] for entry in ("RAPE", "NAZI", "ASSR", "LINENY", "TATT")) <= 20
