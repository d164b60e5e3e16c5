import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from wordlace import (
    InputError,
    StorageError,
    add_words,
    ban_words,
    crossword,
    forget_words,
    load_words,
)


@pytest.fixture
def base(write):
    return write("cat;90\ndog;20\n")


def scores(path, **options):
    return dict(load_words(path, **options).items())


def test_added_and_banned_words_amend_a_list(base):
    add_words("Elk", "cat")
    ban_words("dog")
    assert scores(base) == {"CAT": 90, "ELK": 50}
    assert scores(base, personal=False) == {"CAT": 90, "DOG": 20}


def test_a_personal_score_overrides_the_list(base):
    add_words("cat", score=70)
    add_words("cat", score=0)
    assert scores(base)["CAT"] == 0


def test_the_latest_edit_wins_and_can_be_forgotten(base):
    ban_words("cat", "dog")
    add_words("cat", "café")
    assert scores(base) == {"CAFE": 50, "CAT": 90}
    assert "CAFÉ" in scores(base, keep_accents=True)
    assert forget_words("dog", "emu", "café") == ("DOG", "CAFÉ")
    assert scores(base) == {"CAT": 90, "DOG": 20}


def test_adding_again_loses_neither_a_score_nor_another_spelling(base):
    add_words("año", score=70)
    add_words("ano", "año")
    assert scores(base, keep_accents=True).items() >= {"AÑO": 70, "ANO": 50}.items()


def test_a_phrase_is_one_entry(write):
    path = write("ice\ncream\nicecream\n")
    ban_words("ice cream")
    add_words("It's on me!", score=70)
    for load in (load_words, crossword.load_words):
        assert dict(load(path).items()) == {"CREAM": 50, "ICE": 50, "ITSONME": 70}
    assert forget_words("Ice-cream", "its on me") == ("ICECREAM", "ITSONME")
    assert list(load_words(path)) == ["CREAM", "ICE", "ICECREAM"]


def test_a_phrase_that_the_user_wrote_in_a_file_can_be_edited(home, base):
    (home / "banned.txt").write_text("ice cream\n")
    (home / "added.txt").write_text("hot dog;90\n")
    add_words("icecream", "hot dog", score=30)
    words = crossword.load_words(base)
    assert (words.score("icecream"), words.score("hotdog")) == (30, 30)


@pytest.mark.parametrize("undo", [add_words, forget_words])
@pytest.mark.parametrize(
    ("banned", "undone"), [("café", "cafe"), ("cafe", "café"), ("œuf", "oeuf"), ("café", "cafè")]
)
def test_a_ban_is_undone_by_any_spelling_that_loads_alike(write, undo, banned, undone):
    path = write("cafe\noeuf\n")
    ban_words(banned)
    assert undone not in load_words(path)
    undo(undone)
    assert undone in load_words(path)


def test_every_stored_spelling_is_rescored_or_forgotten(home, base):
    (home / "added.txt").write_text("CAFÉ;70\nCAFÈ;80\n", encoding="utf-8")
    add_words("cafe", score=20)
    assert scores(base)["CAFE"] == scores(base, keep_accents=True)["CAFÉ"] == 20
    assert forget_words("cafe") == ("CAFE",)
    assert scores(base) == {"CAT": 90, "DOG": 20}


def test_with_keep_accents_an_edit_leaves_other_spellings_alone(write):
    path = write("cana\ncaña\n")
    ban_words("caña")
    add_words("año", score=70)
    add_words("cana", "ano", score=20, keep_accents=True)
    assert forget_words("cána", keep_accents=True) == ()
    ban_words("ano")
    assert scores(path, keep_accents=True) == {"AÑO": 70, "CANA": 20}
    assert scores(path) == {}


def test_the_commands_say_how_they_read_their_words(cli):
    banned = cli("words", "ban", "ice cream", "tea,café", "emu\nyak\n").stderr
    assert "Banned 5 words (ICECREAM, TEA, CAFÉ, EMU, YAK)" in banned
    assert "CAFÉ" not in cli("words", "add", "cafe", "--keep-accents").stderr
    assert "also applies to CAFÉ" in cli("words", "add", "cafe").stderr
    assert "Forgot 1 word (ICECREAM)" in cli("words", "forget", "ice cream").stderr


def test_the_crossword_list_can_be_searched(cli, write):
    assert "add --crossword" in cli("words", "oslo").stderr
    assert cli("words", "oslo", "--crossword").stdout.startswith("OSLO\t")
    crossword.register_words(write("ice cream;60\nice\n"))
    assert cli("words", "--crossword", "ice c*").stdout == "ICECREAM\t60\n"
    assert json.loads(cli("words", "info", "--crossword", "--json").stdout)["words"] == 2


def test_an_edit_keeps_what_the_user_wrote(home, base):
    (home / "added.txt").write_bytes("# mine\r\nelk;70 # big\r\nit's\r\nemu".encode("utf-16"))
    ban_words("emu")
    add_words("yak")
    assert (home / "added.txt").read_text() == "# mine\nelk;70 # big\nit's\nYAK\n"


def test_an_edit_does_not_write_back_a_guessed_encoding(home):
    mixed = "café\n".encode() + "résumé\n".encode("cp1252")
    (home / "added.txt").write_bytes(mixed)
    with pytest.raises(InputError, match=r"added\.txt.*Save it as UTF-8"):
        add_words("yak")
    assert (home / "added.txt").read_bytes() == mixed


def test_files_of_format_1_still_open(home, base):
    (home / "added.txt").write_text("# wordlace: added words (format 1)\nELK;70\nEMU\n")
    (home / "banned.txt").write_text("# wordlace: banned words (format 1)\nDOG\n")
    assert scores(base) == {"CAT": 90, "ELK": 70, "EMU": 50}


def test_concurrent_edits_lose_nothing(base):
    words = ["Z" * length for length in range(1, 9)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(add_words, words))
    assert set(words) <= set(scores(base))


def test_one_bad_word_changes_nothing(home):
    with pytest.raises(InputError, match="'b4d' is not a word"):
        add_words("good", "b4d")
    assert not (home / "added.txt").exists()


def test_an_unwritable_home_is_explained(base, monkeypatch):
    monkeypatch.setenv("WORDLACE_HOME", f"{base}/under-a-file")
    with pytest.raises(StorageError, match="WORDLACE_HOME"):
        add_words("cat")


@pytest.mark.parametrize("verb", ["add", "ban", "forget"])
def test_an_argument_with_no_word_is_bad_input(verb, cli):
    assert "Give some words" in cli("words", verb, " ", ",", status=2).stderr


@pytest.mark.parametrize("pattern", ["x-ra?", "x\u2013r[a-c]y!", "'x' r*"])
def test_a_crossword_pattern_loses_its_punctuation_as_entries_do(pattern, cli, write):
    result = cli("words", "search", pattern, "--crossword", "--words", write("X-ray\nxylem"))
    assert result.stdout == "XRAY\t50\n"
