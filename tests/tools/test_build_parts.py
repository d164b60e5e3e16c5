"""The table of word parts, on a tiny made-up WordNet."""

import pytest

from build_parts import Morphology, read_names

WORDS = (
    "EAT ATE EATS EATER CAR PET CARPET PURE IMPURE LOCK SET LOCKSET LOCKSETS PICK PICKUP UP SALE"
)
SOURCES = {
    "data.noun": """\
00000001 06 n 01 carpet 0 000 | a floor covering; "the pet sat on it"
00000002 18 n 01 eater 0 001 + 00000001 v 0101 | one who consumes
00000003 06 n 01 pickup 0 000 | the act of picking
""",
    "data.verb": "00000001 34 v 01 eat 0 001 + 00000002 n 0101 | take in food\n",
    "data.adj": """\
00000001 00 a 01 pure 0 000 | unmixed
00000002 00 a 01 impure 0 001 ! 00000001 a 0101 | mixed
""",
    "verb.exc": "ate eat\n",
    **dict.fromkeys(["data.adv", "noun.exc", "adj.exc", "adv.exc"], ""),
}


@pytest.mark.parametrize(
    ("word", "parts"),
    [
        ("ATE", "eat"),
        ("SALE", "sell"),
        ("EATER", "eat"),
        ("EAT", ""),
        ("IMPURE", "pure"),
        ("LOCKSETS", "lockset lock set"),
        ("PICKUP", "pick UP"),
        ("CARPET", ""),
    ],
)
def test_a_word_is_taken_apart_only_on_evidence(word, parts, tmp_path):
    for name, text in SOURCES.items():
        (tmp_path / name).write_text(text)
    morphology = Morphology(dict.fromkeys(WORDS.split(), 60), tmp_path, [["SELL", "SALE"]])
    assert morphology.parts(word) == set(parts.split())


def test_a_missing_scowl_is_an_error_and_not_a_table_without_names(tmp_path):
    with pytest.raises(FileNotFoundError, match="no files of names"):
        read_names(tmp_path / "scowl", tmp_path)
