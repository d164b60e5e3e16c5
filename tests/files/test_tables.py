"""The table reader, and the word lists, batches, clue tables and grids that stand on it."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordlace import InputError, WordList, ban_words, crossword, load_words
from wordlace.boxed.puzzle_files import read_lines
from wordlace.crossword.clues.ingest.tables import read_table
from wordlace.crossword.formats.text import format_grid, parse_grid
from wordlace.files.tables import Table

BOARD = "mrf-sna-opu-gci"


def clues_in(text):
    warnings = []
    return [record[:2] for record in read_table(text, "t", warnings.append)], warnings


def words_in(path, load=load_words):
    words = load(path)
    return dict(words.items()), [each.first_line for each in words.skipped]


CELL = st.text('ab #/,;|\t"\n', max_size=8).map(lambda text: f"x{text}x".replace('" ', '"'))


@given(st.lists(st.tuples(CELL, CELL), max_size=5), st.sampled_from("\t;,|"), st.booleans())
def test_what_csv_writes_is_read_back(rows, separator, quote_all):
    text = io.StringIO()
    quoting = csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    writer = csv.writer(text, delimiter=separator, quoting=quoting, lineterminator="\n")
    writer.writerows([("a", "b"), *rows])
    table = Table(text.getvalue(), {"a": ["a"], "b": ["b"]}, has_prose=False)
    assert [tuple(row.cells) for row in table] == rows


def test_rows_keep_their_line_numbers_across_blocks_and_quoted_cells():
    text = 'sep=,\na,b\n"x\ny",z\n' + "long enough,row\n" * 10_000
    assert [row.line for row in Table(text, {"a": ["a"]})] == [3, *range(5, 10_005)]


@pytest.mark.parametrize(
    "text",
    [
        "word,scrabble points,score\ncat,5,90\n",
        "word,points,score\ncat,5,90\n",
        "word,Score (old),score\ncat,5,90\n",
        "word,length,My score\ncat,3,90\n",
        "#,word,score\n1,cat,90\n",
        "rank,word,score\n#1,cat,90\n",
        "rank,word,score\n# pets, mostly\n1,cat,90\n",
        "word,clue,score\ncat,Route 66 # 1,90 # checked\n",
        'word,"Score\n(0-100)"\n# pets,\ncat,90\n',
        '"word"\t"score"\n"cat"\t90\n',
        'clue,word,score\n"Two\nlines" ,cat,90\n',
    ],
)
def test_the_right_column_has_the_score(text, write):
    assert words_in(write(text)) == ({"CAT": 90}, [])


def test_one_separator_holds_for_a_file(write):
    text = "Definition\tWord\nbig, furry, loyal\tdog\nsly\tfox\nshort, row\n"
    assert words_in(write(text)) == ({"DOG": 50, "FOX": 50}, [4])


@pytest.mark.parametrize("header", ["", "word,score\n"])
def test_lists_that_were_joined_still_load(header, write):
    text = header + "cat,60\ndog,70\nelk;80\nemu 90\n"
    assert words_in(write(text)) == ({"CAT": 60, "DOG": 70, "ELK": 80, "EMU": 90}, [])


@pytest.mark.parametrize("title", ["Words,,", "Words,by Ann", "Words,2024"])
def test_a_title_that_names_a_column_is_not_the_header(title, write):
    assert words_in(write(f"{title}\nid,word,score\n1,cat,90\n", "a.csv")) == ({"CAT": 90}, [1])


def test_a_row_that_was_commented_out_is_reported_and_stays_out(write):
    path = write("word,score\n#dog,70\ncat,90\n")
    assert words_in(path, crossword.load_words) == ({"CAT": 90}, [2])


def test_a_stray_quote_swallows_no_clue():
    rows, [warning] = clues_in('answer,clue\nDOG,"Fido\nCOW,Moo maker\nEEL,Say "hi"\nFOX,Sly one\n')
    assert rows == [("DOG", "Fido"), ("COW", "Moo maker"), ("EEL", 'Say "hi"'), ("FOX", "Sly one")]
    assert "line 2: a quotation is never closed" in warning


def test_two_stray_quotes_that_pair_up_are_reported():
    _, [warning] = clues_in('answer,clue\nDOG,"Fido\nCOW,Moo maker\nFOOT,12"\n')
    assert "line 2: a quoted cell runs on" in warning


@pytest.mark.parametrize(
    ("text", "clue"),
    [
        ("clue,answer\n# mine\n# of pins,TEN\n", "# of pins"),
        ('answer,clue\nTEN,"Hello, Dolly" rating\n', '"Hello, Dolly" rating'),
        ('answer\tclue\nTEN\t"Perfect"\n', '"Perfect"'),
        ('answer,clue\nTEN,"Five\nand five, too"\n', "Five and five, too"),
        ("Answer (3);Clue:\nTEN;Five, and five\n", "Five, and five"),
    ],
)
def test_a_clue_keeps_its_text(text, clue):
    assert clues_in(text) == ([("TEN", clue)], [])


def test_a_clue_above_the_header_is_reported():
    rows, [warning] = clues_in("DOG,Fido\nanswer,clue\nCAT,Pet\n")
    assert rows == [("CAT", "Pet")]
    assert "line 1, for being above the header" in warning


@pytest.mark.parametrize(
    "text",
    [
        f"Weekly boards,,\ndate,board,note\n2025-07-29,{BOARD},x\n",
        f"Boards,,\ndate,board,note\n2025-07-29,{BOARD},x\n",
        f"no,board\n# week 2, hard\n#1,{BOARD}\n",
        f"board,note\n#abc-def-ghi-jkl,too hard\n{BOARD},x\n",
    ],
)
def test_a_batch_has_no_titles_or_comments(text, write):
    warnings = []
    assert (read_lines(write(text), warnings.append), warnings) == ([(3, BOARD)], [])


def test_a_title_that_could_be_a_board_is_reported(cli, write):
    result = cli("count", "--batch", write(f"abc-def\nboard\n{BOARD}\n"))
    assert result.stdout.count("\n") == 1
    assert "line 1: 'abc-def' is above the header" in result.stderr


def test_a_title_is_not_a_row_of_a_grid():
    with pytest.raises(InputError, match="line 1: this row looks like a title"):
        parse_grid("Mon\t\t\n.\t#\t.\n.\t.\t.")


def test_a_set_is_not_split_at_its_commas():
    assert format_grid(parse_grid('[A,E],.\n"[I,O]",#')) == ["[AE].", "[IO]#"]


@pytest.mark.parametrize("load", [load_words, crossword.load_words])
@pytest.mark.parametrize("text", ["3\nwalk/DGS\ncat/12,7\tpo:noun\nthe\n", "walk/DGS\n" * 30])
def test_a_hunspell_dictionary_is_refused_with_the_remedy(text, load, write):
    with pytest.raises(InputError, match=r"en.dic is a Hunspell dictionary.*unmunch"):
        load(write(text, "en.dic"))


def test_crossword_entries_lose_all_punctuation(write):
    path = write("AT&T;60\nAC/DC;70\nM*A*S*H;80\nOh, no…;90\n“Hi—ho”;40\nKE$HA;50\n")
    expected = {"ATT": 60, "ACDC": 70, "MASH": 80, "OHNO": 90, "HIHO": 40}
    assert words_in(path, crossword.load_words) == (expected, [6])
    ban_words("AC/DC")
    assert "ACDC" not in crossword.load_words(path)
    assert list(WordList(["R&B"], phrases=True)) == ["RB"]
    assert crossword.Problem.of("...").pin("1A", "AT&T").pattern("1A") == "ATT"


def test_a_checkpoint_resumes_on_the_entries_that_it_began_with(write, tmp_path):
    checkpoint = tmp_path / "count.json"
    crossword.count_fills("...", WordList(["cat", "ino"]), checkpoint=checkpoint)
    words = crossword.load_words(write("cat;50\nI no;50\nAT&T;50\nO, no;50\n"))
    assert crossword.count_fills("...", words).count == 4
    assert crossword.count_fills("...", words, checkpoint=checkpoint).count == 2


@pytest.mark.parametrize("title", ["Animals", "Animals;", "My list\nby Ann", "MY LIST\n"])
def test_a_title_above_scored_words_is_reported_and_is_no_word(title, write):
    path = write(f"{title}\ncat;60\ndog;70\nemu;80\n")
    assert words_in(path, crossword.load_words) == ({"CAT": 60, "DOG": 70, "EMU": 80}, [1])


@pytest.mark.parametrize(
    "text",
    [
        "ice cream\ncat;60\ndog;70\nemu;80",
        "ICE CREAM\n# pets\ncat;60\ndog;70\nemu;80",
        "Ice cream\ncat;60\ndog;70\nemu;80\nelk",
        "Ice cream\ncat;60",
    ],
)
def test_a_first_word_with_no_score_is_still_a_word(text, write):
    words, skipped = words_in(write(text), crossword.load_words)
    assert (words["ICECREAM"], skipped) == (50, [])


@pytest.mark.parametrize("text", [f"My boards\n{BOARD}", f"Weekly boards,,\n1,{BOARD},x"])
def test_a_title_above_boards_is_reported_and_is_no_board(text, write):
    warnings = []
    assert read_lines(write(text), warnings.append) == [(2, BOARD)]
    assert "line 1" in warnings[0]


@pytest.mark.parametrize("first", ["Abc def ghi jkk", "ab cde fg", "Abc-de", "Ab - cd - ef"])
def test_an_odd_or_mistyped_first_board_is_no_title(first, write):
    assert read_lines(write(f"{first}\n{BOARD}"), pytest.fail) == [(1, first), (2, BOARD)]


def test_a_title_above_clues_is_reported_and_is_no_clue():
    rows, [warning] = clues_in("My clues,week one\nDOG,A pet\nEMU,Big bird\nEEL,A fish\nOX,A bull")
    assert [answer for answer, _ in rows] == ["DOG", "EMU", "EEL", "OX"]
    assert "line 1, for looking like a title" in warning


@pytest.mark.parametrize("cell", ["41824", "41824.5", "20140704", "2014-07-04"])
def test_a_date_may_be_a_number_as_spreadsheets_save_it(cell):
    [record] = read_table(f"answer,clue,date\nDOG,Fido,{cell}", "t", pytest.fail)
    assert record.date == "2014-07-04"


def test_a_date_that_cannot_be_read_is_reported():
    rows, [warning] = clues_in("answer,clue,date\nOX,Bull,\nDOG,Fido,7/4/14\nCAT,Pet,99999")
    assert len(rows) == 3
    assert "kept 2 of its clues with no date, the first on line 3, as '7/4/14'" in warning


def test_a_markdown_fence_is_no_word(write):
    assert words_in(write("```txt\ncat\n```\n"), crossword.load_words) == ({"CAT": 50}, [])
