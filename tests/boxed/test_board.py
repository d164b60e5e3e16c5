import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

import oracle
from cases import board_and_words, cases
from wordlace import Board, InputError


@pytest.mark.parametrize(
    "typed",
    [
        "abc-def-ghi-jkl",
        "ABC DEF GHI JKL",
        "abc,def,ghi,jkl",
        " Abc, dEf, ghI,  jkl\n",
        "abc/def/ghi/jkl",
        "abcdefghijkl",
        "a b c d e f g h i j k l",
        "a,b,c,d,e,f,g,h,i,j,k,l",
        "a b c - d e f - g h i - j k l",
        "a b c, d e  f, g h i,j k l",
        "a,b,c d,e,f g,h,i j,k,l",
        "abc\u2013def\u2014ghi\u2212jkl",
        "abc\u00a0def\tghi\u200b jkl",
        '["ABC", "DEF", "GHI", "JKL"]',
        "\u201cabc-def-ghi-jkl\u201d",
        "àbç-déf-ghî-jkł",
        "ａｂｃ－ｄｅｆ－ｇｈｉ－ｊｋｌ",
    ],
)
def test_boards_as_people_type_them(typed):
    assert Board.parse(typed) == Board(("ABC", "DEF", "GHI", "JKL"))


@pytest.mark.parametrize("typed", ["A-B", "AB-C-DEFG", "A-B-C-D-E-F-G-H-I-J-K-L", "АБВ-ГДЁ-ЕЙИ"])
def test_other_shapes_and_alphabets(typed):
    assert str(Board.parse(typed.lower())) == typed


def test_accents_can_be_kept():
    assert Board.parse("eé-ñn", keep_accents=True).sides == ("EÉ", "ÑN")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("abc-def-ghi-jka", "has A more than once"),
        ("abc-def-ghi-jk1", "the digit '1'"),
        ("abcdefghijk0", "the digit '0'"),
        ("abc-d?f", r"a stray '\?'"),
        ("abc-\x1b[31m", r"a stray '\\x1b'"),
        ("abcdefghijk", "has 11 letters"),
        ("", "two or more sides"),
        ("abcdefghijklm-nopqrstuvwxyzя", "27 letters, and the limit is 26"),
        ("abc-deß", "SS in words"),
        ("a" * 5000, "too long"),
    ],
)
def test_a_malformed_board_raises_a_specific_error(typed, message):
    with pytest.raises(InputError, match=message):
        Board.parse(typed)


@given(st.text())
def test_any_text_is_a_board_or_an_input_error(text):
    with contextlib.suppress(InputError):
        board = Board.parse(text)
        assert Board.parse(str(board)) == board


@given(cases())
def test_a_word_has_a_fault_exactly_when_it_cannot_be_played(case):
    board, _ = board_and_words(case)
    assert sorted(w for w in case.scores if not board.fault(w)) == oracle.playable(case)
