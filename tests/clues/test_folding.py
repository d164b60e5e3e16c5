"""A few new clues, or a change of word list, reach the index without training it again."""

import numpy as np
import pytest

from clue_cases import LISTED, PAST, TABLE
from wordlace import WordList
from wordlace.crossword import ClueLibrary
from wordlace.crossword.clues.model.folding import fold_in
from wordlace.crossword.clues.model.index import Index

NEW = [("AARDVARK", "Burrower in an album", 0), ("MAIL", "Post, to a quokka", 0)]
MORE = "answer,clue\nQUOKKA,Smiling marsupial\n"


def build(uses):
    return Index.build(sorted(uses), LISTED, lambda share: None)


def neighbours(index, clue):
    similar, cosines = index.neighbours.search(
        index.terms.parse(clue, index.vocabulary), index.terms
    )
    words = index.vocabulary.strings()
    return sorted(zip([words[i] for i in index.neighbours.answers[similar]], cosines, strict=True))


def test_folding_gives_the_words_and_neighbours_that_training_does():
    past = [(*pair, 0) for pair in PAST]
    old, trained = build(past), build(past + NEW)
    folded = fold_in(old, NEW, LISTED)
    for name in ("letters", "uses", "recent_uses", "mentions", "scores"):
        assert getattr(folded.vocabulary, name) == pytest.approx(getattr(trained.vocabulary, name))
    for clue in ("Quokka burrower", "Picture in an album", "What the post brings"):
        found, expected = (zip(*neighbours(each, clue), strict=True) for each in (folded, trained))
        assert next(found) == next(expected)
        assert next(found) == pytest.approx(next(expected), 1e-4)

    def learned(index):
        words, clue = (
            np.array(index.vocabulary.strings()),
            index.terms.parse("post", index.vocabulary),
        )
        return (
            words[index.associations.answers[clue.stems[0]][0]].tolist(),
            words[index.embedding.word_rows > 0].tolist(),
            index.embedding.affinities([clue.terms]).tolist(),
        )

    assert learned(folded) == learned(old)


@pytest.fixture
def trainings(few_listed, write, monkeypatch):
    """The arguments of each training after the library's first."""
    ClueLibrary().add(write(TABLE))
    calls, train = [], Index.build
    monkeypatch.setattr(Index, "build", lambda *given: calls.append(given) or train(*given))
    return calls


def test_one_clue_is_folded_in_and_many_are_trained_on(trainings, write):
    ClueLibrary().add(write(MORE))
    assert ClueLibrary().search("Smiling marsupial", 6)[0].answer == "QUOKKA"
    assert not trainings
    ClueLibrary().add(write("answer,clue\n" + "".join(f"CAT,Pet {n}\n" for n in range(30))))
    assert len(trainings) == 1


def test_an_import_that_missed_the_index_is_not_lost(trainings, write, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("wordlace.crossword.clues.indexing.save_index", lambda *given: None)
        ClueLibrary().add(write(MORE))
    ClueLibrary().add(write("answer,clue\nEMU,Tall bird\n"))
    assert ClueLibrary().search("Smiling marsupial", 6)[0].answer == "QUOKKA"


def test_the_users_own_list_adds_candidates(trainings, monkeypatch):
    def best():
        return ClueLibrary().search("Something", "ZQ?XJ")[0].answer

    assert best() != "ZQKXJ"
    own = WordList(["zqkxj"])
    monkeypatch.setattr(
        "wordlace.crossword.clues.indexing.load_words", lambda personal: own if personal else LISTED
    )
    assert (best(), trainings) == ("ZQKXJ", [])
