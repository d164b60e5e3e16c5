"""The choice of which accented letters stay."""

import json

import pytest

import wordlace
from wordlace import InputError, WordList, crossword, load_words
from wordlace.words.spelling import normalize

GRID, LIST = "AÑO\n.#.\n...\n", "año\nave\nosó\neco\n"


@pytest.mark.parametrize(
    ("text", "kept", "expected"),
    [
        ("añoró", "ñ", "AÑORO"),
        ("an\u0303oro\u0301", "n\u0303", "AÑORO"),
        ("añoró", "", "ANORO"),
        ("smørrebrød æblé", "Æ, Ø, Å", "SMØRREBRØD ÆBLE"),
        ("việt", "Ê", "VIÊT"),
        ("мо\u0301й", "Ñ", "МОЙ"),
    ],
)
def test_only_the_named_letters_keep_their_accents(text, kept, expected):
    assert normalize(text, kept) == expected


@pytest.mark.parametrize("kept", ["N", "true", "Ñ1", "äöüß"])
def test_a_choice_has_only_accented_letters(kept, write):
    with pytest.raises(InputError, match="not a choice of accented letters"):
        load_words(write("cat"), keep_accents=kept)


def test_each_choice_has_its_own_compiled_list(write):
    path = write("añoró")
    for _ in range(2):
        lists = [load_words(path, keep_accents=kept) for kept in (False, "Ñ", "Ó", True)]
        assert [word for words in lists for word in words] == ["ANORO", "AÑORO", "ANORÓ", "AÑORÓ"]


def test_lists_merge_if_they_keep_the_same_letters():
    words = WordList(["año"], keep_accents="üñ") | WordList(["osó"], keep_accents="ÑÜ")
    assert (list(words), words.keep_accents, words.search("?ñó")) == (
        ["AÑO", "OSO"],
        "ÑÜ",
        [("AÑO", 50)],
    )
    with pytest.raises(InputError, match="different"):
        words | WordList(["osó"], keep_accents=True)


def test_personal_words_are_compared_as_they_load(cli, write):
    wordlace.ban_words("año", "osó")
    cli("words", "forget", "ano", "oso", "--keep-accents-on", "Ñ")
    assert list(load_words(write(LIST), keep_accents="Ñ")) == ["AVE", "ECO", "OSO"]


def test_a_grid_is_read_in_the_spelling_of_its_list():
    words = WordList(LIST.split(), keep_accents="Ñ")
    assert crossword.fill("AÑÓ\n.#.\n...", words).status == "filled"


def test_spanish_keeps_its_tilde_and_loses_its_acute(cli, write):
    given = ["crossword", "fill", write(GRID, "es.txt"), "--words", write(LIST, "es.dict")]
    result = cli(*given, "--keep-accents-on", "ñ", "--json")
    assert json.loads(result.stdout)["grid"] == ["AÑO", "V#S", "ECO"]
    assert "was read as" not in result.stderr
    assert "es.txt: Ñ was read as N. To fill with Ñ, give --keep-accents-on Ñ" in cli(*given).stderr
    assert "not both" in cli(*given, "--keep-accents", "--keep-accents-on=Ñ", status=2).stderr


@pytest.mark.parametrize(
    ("grid", "pins", "warning"),
    [
        ("...", ["--pin=1A=osó"], "--pin 1A: Ó was read as O"),
        ("OS[ÓA]", [], "give --keep-accents-on ÑÓ"),
        ("Oß", [], "ß was read as SS"),
        ('{"slots": {"W0": "OSÓ"}}', [], "Ó was read as O"),
    ],
)
def test_a_typed_letter_never_changes_silently(grid, pins, warning, cli, write):
    given = [write(grid), "--words", write(LIST, "es.dict"), "--keep-accents-on=Ñ", *pins]
    assert warning in cli("crossword", "count", *given).stderr


def test_a_board_keeps_the_named_letters(cli, write):
    given = ["aó-ñ", "--words", write("añó"), "--keep-accents-on=Ñ", "--json"]
    assert json.loads(cli("solve", *given).stdout)["solution"] == ["AÑO"]


def test_a_letter_that_the_list_spells_as_two_is_not_a_choice_of_them():
    words = ["aeon", "aon", "eon", "æon"]
    with pytest.raises(InputError, match="1A has Æ, which the word list spells as AE"):
        crossword.fill("Æ..", WordList(words))
    assert crossword.fill("{AE}..", WordList(words)).fill.entries == {"1A": "AEON"}
    assert crossword.fill("Æ..", WordList(words, keep_accents="Æ")).fill.entries == {"1A": "ÆON"}
    assert crossword.fill("ÆON", WordList(words)).status == "filled"


@pytest.mark.parametrize("grid", ["[ÆO]..", "[ßT].."])
def test_a_set_cannot_hold_a_letter_that_is_read_as_two(grid):
    with pytest.raises(InputError, match="a set holds only single letters"):
        crossword.parse_crossword(grid.encode())
