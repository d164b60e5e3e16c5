import pytest

from wordlace.words.families import related_pairs


@pytest.mark.parametrize(
    "pair",
    [
        *("SEE SEES", "HOPE HOPING", "ELSA ELSAS"),  # one stem
        *("ATE EATS", "ATE EATEN", "MICE MOUSE", "WAS ARE", "SALES SELL"),  # irregular forms
        *("LENS LENSES", "SHOTS SHOOT", "CANED CANE"),
        *("DOES DID", "GOES WENT", "WOMEN WOMAN", "ASIA ASIAN", "EAST EASTERN"),
        *("PURE IMPURE", "SETS LOCKSET", "TIED UNTIE", "EAT EATER"),  # one inside another
        *("OUT EATOUT", "ATE EATSOUT", "ICECREAM ICEAGE", "IDEAS NOIDEA"),  # phrases
    ],
)
def test_related_entries(pair):
    assert related_pairs(pair.split()) == [tuple(pair.split())]


@pytest.mark.parametrize(
    "pair",
    [
        *("ART PARTY", "EAR HEART", "ATE LATE", "ONE MONEY", "CAR CARPET", "ALLY REALLY"),
        *("FOOD FEE", "CANED CAN", "ROSES RISE", "ARES WAS", "WOUNDS WIND"),
        *("CORN CORNER", "NIT ANITA", "EATOUT FAROUT", "ATSEA ATHOME", "CAT CAT", "ДОМ ДОМА"),
    ],
)
def test_unrelated_entries(pair):
    assert related_pairs(pair.split()) == []
