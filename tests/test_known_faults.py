"""Cases that other solvers and fillers have been reported to get wrong."""

import wordlace
from wordlace import WordList, crossword


def listed(cli, *arguments):
    return cli("list", *arguments).stdout.splitlines()


def test_a_word_is_listed_beside_its_own_extension(cli):
    chains = listed(cli, "mna-leu-xdw-pig", "--max-words=3", "--start=exuding")
    assert {"EXUDING GAWP PALM", "EXUDING GAWP PALMING"} <= set(chains)


def test_no_padding_removes_only_padded_chains(cli):
    every, unpadded = (
        listed(cli, "vyq-fig-ote-xlu", "--max-words=4", *more) for more in ([], ["--no-padding"])
    )
    assert every[0] == unpadded[0] == "FOXGLOVE EQUITY"
    assert "ELF FOXGLOVE EQUITY" in set(every) - set(unpadded)
    assert "FOG GLOVE EXILE EQUITY" in unpadded


def test_one_word_can_solve_a_board():
    assert len(wordlace.solve("acg-ehr-iln-opt").solution) == 1


def test_a_grid_and_its_transpose_are_two_fills():
    assert crossword.count_fills("...\n.#.\n...", WordList(["cat", "cow", "ten", "win"])).count == 2


def test_a_word_must_have_both_the_length_and_the_letters():
    assert crossword.fill("C....", WordList(["hello", "cat"])).status == "unfillable"


def test_a_banned_word_is_not_used():
    problem = crossword.Problem.of("CA.").with_rules(exclude=["cat"])
    assert crossword.fill(problem, WordList({"cat": 90, "car": 10})).fill.entries == {"1A": "CAR"}


def test_a_placed_word_is_not_suggested_again():
    found = crossword.suggest("CAT\n###\nCA.", "2A", WordList(["cat", "car"]))
    assert [candidate.word for candidate in found.candidates] == ["CAR"]


def test_a_personal_score_overrides_the_lists(write):
    path = write("CAT;90\nCAR;60\n")
    wordlace.add_words("cat", score=5)
    assert wordlace.load_words(path).score("cat") == 5
    assert crossword.fill("CA.", crossword.load_words(path)).fill.entries == {"1A": "CAR"}
