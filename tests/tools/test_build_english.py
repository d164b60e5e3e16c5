"""The word-list build, on tiny made-up sources, and the files it ships."""

import gzip
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

import build_english

SHIPPED = Path(__file__).resolve().parents[2] / "src/wordlace/words/data"

# GLIP, SNARG and ZORB stand in for offensive words.
NOUNS = """\
  1 Made-up licence.\x20\x20
  2\x20\x20\x20
  3 1999 terms apply.
00000001 10 n 01 ethnic_slur 0 000 | a label
00000002 10 n 01 slang 0 000 | a harmless label
00000003 18 n 03 glip 0 queen 1 tool 1 001 ;u 00000001 n 0000 | labelled throughout
00000004 18 n 01 queen 0 000 | a monarch
00000005 18 n 02 plain 0 Snarg 0 001 ;u 00000001 n 0200 | labelled on its second word
00000006 18 n 01 dude 0 001 ;u 00000002 n 0000 | only slang
00000007 18 n 01 snargs 0 000 | an innocent word that looks like a plural
"""
VERBS = "00000001 35 v 01 tool 0 000 01 + 08 00 | work with a tool\n"
ADJECTIVES = "00000001 00 s 01 zorbish(p) 0 001 ;u 00000001 n 0000 | a labelled adjective\n"
README = "Intro\n\nCOPYRIGHT, SOURCES, and CREDITS:\n\nFirst.\n\nLast.\n\nFUTURE PLANS:\n\nNone.\n"


ZIPF = {"stript": None, "thumbtack": 2.5, "thumbtacks": 2.4}


@pytest.fixture
def root(tmp_path, monkeypatch):
    """A folder of valid sources, with no words and no labels yet."""
    frequencies = SimpleNamespace(of_word=lambda word: ZIPF.get(word, 4.25))
    monkeypatch.setattr(build_english, "Frequencies", lambda: frequencies)
    for spelling in build_english.SPELLINGS:
        (tmp_path / f"{spelling}-words.10").touch()
    for part, text in {"noun": NOUNS, "verb": VERBS, "adj": ADJECTIVES, "adv": ""}.items():
        (tmp_path / f"data.{part}").write_text(text)
    (tmp_path / "README.gz").write_bytes(gzip.compress(README.encode()))
    for name in ("offensive_words", "new_words", "entries"):
        (tmp_path / f"{name}.txt").touch()
    return tmp_path


def add_words(root, words, name="english-words.10"):
    (root / name).write_text("\n".join(words.split()) + "\n", encoding="utf-8")


def build(root):
    paths = {
        "scowl": root,
        "scowl-readme": root / "README.gz",
        "wordnet": root,
        "labels": root,
        "output": root / "out",
    }
    build_english.main([f"--{option}={path}" for option, path in paths.items()])
    return root / "out"


def word_lines(folder):
    return gzip.decompress((folder / "english.txt.gz").read_bytes()).decode().split("\n")[:-1]


def marked(folder):
    lines = (folder / "offensive.txt").read_text().splitlines()
    return [line for line in lines if not line.startswith("#")]


def test_words_are_folded_filtered_and_sorted(root):
    add_words(root, "smørbrød café ox a cat's Paris pH")
    assert word_lines(build(root)) == ["A;90", "CAFE;90", "OX;90", "SMORBROD;90"]


def test_score_comes_from_the_smallest_size(root):
    add_words(root, "cafe rare", "american-words.80")
    add_words(root, "café", "british-words.35")
    assert word_lines(build(root)) == ["CAFE;65", "RARE;55"]


def test_frequency_spelling_and_inflection_move_a_score(root):
    add_words(root, "color thumbtack thumbtacks", "english-words.35")
    add_words(root, "colour", "british-words.35")
    add_words(root, "stript", "variant_2-words.20")
    add_words(root, "sal snarg", "english-words.70")
    add_words(root, "Sal", "english-upper.35")
    scores = ["COLOR;80", "COLOUR;65", "SAL;35", "SNARG;60", "STRIPT;30", "THUMBTACK;60"]
    assert word_lines(build(root)) == [*scores, "THUMBTACKS;55"]


def test_labels_add_new_words_and_lift_known_ones(root):
    add_words(root, "stript", "english-words.70")
    (root / "new_words.txt").write_text("# A note\nA: upvoted, unibrow\nB: yuzu\n")
    (root / "entries.txt").write_text("K: stript\n")
    assert word_lines(build(root)) == ["STRIPT;50", "UNIBROW;55", "UPVOTED;55", "YUZU;45"]


@pytest.mark.parametrize("name", ["english-words.95", "variant_3-words.10", "english-upper.10"])
def test_other_files_are_ignored(root, name):
    add_words(root, "stray", name)
    assert word_lines(build(root)) == []


def test_gzip_header_has_no_name_time_or_platform(root):
    header = (build(root) / "english.txt.gz").read_bytes()[:10]
    assert header == bytes.fromhex("1f8b08 00 00000000 02 ff")


def test_wordnet_marks_words_with_only_offensive_senses(root):
    add_words(root, "glip queen queens tool plain snarg dude zorbish")
    out = build(root)
    assert marked(out) == ["GLIP", "SNARG", "ZORBISH"]
    assert "GLIP;90" in word_lines(out)


def test_plurals_are_marked_but_lookalikes_are_not(root):
    add_words(root, "glips glipes gliped glipy snargs")
    assert marked(build(root)) == ["GLIPS"]


def test_labels_add_and_overrule(root):
    add_words(root, "glip zorb zorbed absorb queen")
    (root / "offensive_words.txt").write_text(
        "# note\nkeep GLIP ABSORB  # why\n\nmark *ORB* QUEEN\n"
    )
    assert marked(build(root)) == ["QUEEN", "ZORB", "ZORBED"]


def test_licences_are_copied(root):
    out = build(root)
    assert (out / "SCOWL-LICENSE.txt").read_text().endswith("CREDITS:\n\nFirst.\n\nLast.\n")
    assert (out / "WORDNET-LICENSE.txt").read_text() == "Made-up licence.\n\n1999 terms apply.\n"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("offensive_words.txt", b"mark TYPO", "match no word: TYPO"),
        ("offensive_words.txt", b"\nban GLIP", "offensive_words.txt:2: expected 'mark' or 'keep'"),
        ("new_words.txt", b"Z: yuzu", "new_words.txt:1: expected one of the grades"),
        ("README.gz", gzip.compress(b"Intro", mtime=0), "no copyright section"),
        ("data.noun", NOUNS[NOUNS.index("00000001") :].encode(), "no licence"),
        ("english-words.10", "café\n".encode("latin-1"), "utf-8"),
        ("british-words.10", None, "no british-words.SIZE files"),
    ],
    ids=[
        "stale label",
        "bad label",
        "bad grade",
        "no notice",
        "no licence",
        "latin-1",
        "missing list",
    ],
)
def test_bad_input_is_explained_and_writes_nothing(root, capsys, name, content, message):
    if content is None:
        (root / name).unlink()
    else:
        (root / name).write_bytes(content)
    with pytest.raises(SystemExit, match="1"):
        build(root)
    assert message in capsys.readouterr().err
    assert not (root / "out").exists()


@pytest.fixture(scope="module")
def shipped_words():
    return [line.partition(";")[0] for line in word_lines(SHIPPED)]


def test_shipped_files_are_well_formed(shipped_words):
    assert all(re.fullmatch(r"[A-Z]+;[1-9][05]", line) for line in word_lines(SHIPPED))
    assert shipped_words == sorted(set(shipped_words))
    assert marked(SHIPPED) == sorted(set(marked(SHIPPED)))
    assert set(marked(SHIPPED)) < set(shipped_words)


def test_shipped_scores_mean_familiarity():
    scores = {line[:-3]: int(line[-2:]) for line in word_lines(SHIPPED)}
    assert max(scores[word] for word in ("STRIPT", "RECTA", "TRANSFIXT", "ANGLEWORMS")) < 40
    assert min(scores[word] for word in ("UPVOTED", "UNIBROW", "EMOJI", "TROUNCE")) >= 50
    assert scores["YUZU"] >= 40


def test_shipped_list_keeps_ordinary_words(shipped_words):
    ordinary = """
        QUEEN TOOL COCKTAIL SPICE SPICES SPICED SPICY ASSESS TITER RACCOON NIGGLE SNIGGER CRACKER
        FAIRY FRUIT BALLS SCREW SCREWING PRICKLE PENIS LESBIAN GAY BUCKRAM MILFOIL MISHIT SHITAKE
        CRAPS JAPES RETARDANT SQUAWK
    """
    assert set(ordinary.split()) - (set(shipped_words) - set(marked(SHIPPED))) == set()


def test_shipped_list_marks_slurs_and_obscenities_with_their_inflections():
    offensive = "KIKE KIKES WOP WOPS SPIC SPICS DAGO DAGOES FAGGOT FAGGOTS FUCK FUCKED SHITTY"
    assert set(offensive.split()) - set(marked(SHIPPED)) == set()
