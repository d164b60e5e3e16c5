import pickle

import pytest

from wordlace import InputError, WordList, load_words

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
