import pickle

import pytest

from wordlace import InputError, WordList, crossword, load_words
from wordlace.words.wordlist import is_bundled

WORDS = WordList({"car": 90, "cur": 60, "cor": 60, "care": 95, "scar": 70, "ёж": 50})


@pytest.mark.parametrize(
    ("pattern", "limits", "expected"),
    [
        ("c?r", {}, "CAR COR CUR"),
        ("C.R", {}, "CAR COR CUR"),
        ("*car*", {}, "CARE CAR SCAR"),
        ("c[ou]r", {}, "COR CUR"),
        ("c[^a-o]r", {}, "CUR"),
        ("*", {"min_length": 4}, "CARE SCAR"),
        ("*", {"max_length": 2}, "ЁЖ"),
        ("ё?", {}, "ЁЖ"),
        ("*a" * 200, {}, ""),
    ],
    ids=range(9),
)
def test_search_gives_the_most_familiar_first(pattern, limits, expected):
    assert [word for word, _ in WORDS.search(pattern, **limits)] == expected.split()


@pytest.mark.parametrize("pattern", ["c[ar", "c(a)r", "c3r", "[]"])
def test_a_bad_pattern_is_explained(pattern):
    with pytest.raises(InputError, match="stray"):
        WORDS.search(pattern)


def test_at_least_applies_to_iteration_length_and_lookup():
    familiar = WORDS.at_least(90)
    assert (list(familiar), len(familiar), len(WORDS)) == (["CAR", "CARE"], 2, 6)
    assert ("car" in familiar, "cur" in familiar, familiar.score("cur")) == (True, False, None)


@pytest.mark.parametrize("words", [["two words"], [""], {"cat": 101}, {"cat": 1.5}])
def test_bad_words_and_scores_are_refused(words):
    with pytest.raises(InputError):
        WordList(words)


def test_phrases_are_joined_as_in_a_crossword_file(write):
    entries = {"ice cream": 70, "Ice-cream": 60, "don't": 50, "café au lait": 40}
    path = write("".join(f"{text};{score}\n" for text, score in entries.items()))
    expected = [("CAFEAULAIT", 40), ("DONT", 50), ("ICECREAM", 70)]
    assert list(WordList(entries, phrases=True).items()) == expected
    assert list(crossword.load_words(path).items()) == expected


@pytest.mark.parametrize("text", ["ice cream", "don't"])
def test_the_error_for_a_phrase_names_the_argument(text):
    with pytest.raises(InputError, match="phrases=True"):
        WordList([text])


@pytest.mark.parametrize("phrases", [False, True])
@pytest.mark.parametrize("text", ["route 66", "-", "a" * 65])
def test_the_argument_is_not_suggested_where_it_would_not_help(text, phrases):
    with pytest.raises(InputError, match=r"letters only|the limit"):
        WordList([text], phrases=phrases)


def test_lists_merge_as_their_files_do(write):
    paths = write("cat;90\ndog;90\nit's", "a"), write("cat;10\nelk\ndon't".encode("utf-16"), "b")
    merged, loaded = load_words(paths[0]) | load_words(paths[1]), load_words(*paths)
    assert dict(merged.items()) == dict(loaded.items()) == {"CAT": 10, "DOG": 90, "ELK": 50}
    assert merged.skipped == loaded.skipped


def test_at_least_filters_only_its_own_side_of_a_merge():
    first, second = WordList({"cat": 90, "dog": 20}), WordList({"cat": 10, "elk": 60})
    assert dict((first.at_least(50) | second).items()) == {"CAT": 10, "ELK": 60}
    assert dict((first | second.at_least(50)).items()) == {"CAT": 90, "DOG": 20, "ELK": 60}


def test_merged_lists_must_agree_on_accents():
    accented = WordList(["café"], keep_accents=True)
    merged = accented | WordList(["cafe"], keep_accents=True)
    assert (list(merged), merged.keep_accents) == (["CAFE", "CAFÉ"], True)
    with pytest.raises(InputError, match="keep_accents"):
        accented | WORDS
    assert "CAFE" in list(WordList(accented) | WORDS)


def test_only_word_lists_merge():
    with pytest.raises(TypeError):
        WORDS | ["cat"]


def test_a_merge_with_the_bundled_list_keeps_its_filters_for_making_boards():
    assert is_bundled(WORDS | load_words().at_least(90))
    assert not is_bundled(WORDS | WORDS)


def test_copies_keep_their_scores(write):
    mapped = load_words(write("car;90\ncur;10")).at_least(20)
    for copy in (WordList(mapped), WordList(mapped.search()), pickle.loads(pickle.dumps(mapped))):
        assert list(copy.items()) == [("CAR", 90)]


def test_the_bundled_list_is_complete_and_scored_by_familiarity():
    words = load_words()
    assert len(words) > 250_000
    assert words.skipped == ()
    assert words.score("the") > words.score("foxglove") > words.score("scrumping")
    assert all(word in words for word in ["queen", "tool", "color", "colour", "cafe"])
    assert "London" not in words


def test_offensive_words_are_left_out_of_the_bundled_list_only(write):
    assert "fucking" not in load_words()
    assert "fucking" in load_words(allow_offensive=True)
    assert load_words(write("fucking")).score("fucking") == 50
