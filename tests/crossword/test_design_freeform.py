"""Freeform layouts, judged from their letters alone, and the tables that their words come from."""

import random
import re

import pytest

from wordlace import InputError, WordList
from wordlace.crossword.designing.designer import design
from wordlace.crossword.designing.entry_table import parse_entries, read_entries
from wordlace.crossword.designing.freeform import searching
from wordlace.timing import Cancellation

PLANETS = ["MERCURY", "VENUS", "EARTH", "MARS", "JUPITER", "SATURN", "URANUS", "NEPTUNE"]


@pytest.fixture(autouse=True)
def _little_effort(monkeypatch):
    monkeypatch.setattr("wordlace.crossword.designing.freeform.searching._MAX_TRIES", 1500)


def lay_out(entries, **options):
    """The best design, checked: cropped, connected, and with the placed words as its only runs."""
    best = design(entries, style="freeform", **options).designs[0]
    grid = best.crossword.grid
    assert {cell.kind for _, cell in grid.items() if not cell.letters} <= {"void"}
    rows = ["".join(cell.letters or " " for cell in row) for row in grid.rows]
    columns = ["".join(column) for column in zip(*rows, strict=True)]
    assert all(line.strip() for line in (rows[0], rows[-1], columns[0], columns[-1]))
    runs = [run for line in rows + columns for run in re.findall(r"\S{2,}", line)]
    assert sorted([*runs, *best.unplaced]) == sorted(entries)
    letters = {at for at, cell in grid.items() if cell.letters}
    reached = [letters.pop()]
    for r, c in reached:
        near = letters & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
        letters -= near
        reached += near
    assert not letters
    return best


def random_words(count, alphabet, seed):
    rng = random.Random(seed)
    return sorted({"".join(rng.choices(alphabet, k=rng.randint(2, 9))) for _ in range(count)})


def test_a_seed_gives_one_compact_layout():
    first, again = lay_out(PLANETS, seed=1), lay_out(PLANETS, seed=1)
    grid = first.crossword.grid
    assert not first.unplaced
    assert grid.height <= grid.width
    assert grid.height * grid.width <= 120
    assert grid == again.crossword.grid
    assert lay_out(PLANETS, seed=1, timeout=0) != lay_out(PLANETS, seed=2, timeout=0)


@pytest.mark.parametrize("alphabet", ["AB", "ETAOINS", "АБВГДЕЙ", "אבגדהו"])
def test_crowded_words_of_any_alphabet_make_no_accidental_word(alphabet):
    assert len(lay_out(random_words(25, alphabet, 0)).theme) > 20


def test_two_hundred_words_all_find_a_place():
    assert not lay_out(random_words(200, "ETAOINSHRDLU", 1)).unplaced


def test_the_search_finds_the_square_of_four_words():
    grid = lay_out(["CAT", "COW", "TEN", "WIN"]).crossword.grid
    assert (grid.height, grid.width) == (3, 3)


def test_words_that_cannot_cross_are_named():
    assert str(lay_out(["ALONE"]).crossword.grid) == "ALONE"
    assert lay_out(["XYZZY", "CAT", "A", "TEN"]).unplaced == ("XYZZY", "A")


@pytest.mark.parametrize("size", [(7, 7), (9, 4), (1, 6), (6, 1)])
def test_the_size_is_a_limit(size):
    best = lay_out(PLANETS, size=size)
    assert best.unplaced
    assert best.crossword.grid.height <= size[0]
    assert best.crossword.grid.width <= size[1]


def test_count_word_limit_and_no_time():
    designs = design(PLANETS, style="freeform", count=3).designs
    assert len({each.crossword.grid for each in designs}) == 3
    assert len(lay_out(PLANETS, max_words=5).theme) == 5
    assert lay_out(PLANETS, timeout=0).theme


def test_clues_and_accents_are_kept():
    spanish = WordList([], keep_accents=True)
    [best] = design({"año": "Year", "niño": "Child"}, spanish, style="freeform").designs
    clued = {best.theme[slot]: clue for slot, clue in best.crossword.clues.items()}
    assert clued == {"AÑO": "Year", "NIÑO": "Child"}


def test_no_entry_that_fits_is_a_proof():
    assert design(PLANETS, style="freeform", size=3).status == "impossible"


@pytest.mark.parametrize(
    ("entries", "options", "message"),
    [
        ([], {}, "at least one"),
        (PLANETS, {"grid": ["..."]}, "drawn grid"),
        (PLANETS, {"max_blocks": 3}, "no blocks"),
        (PLANETS, {"symmetry": "mirror"}, "no symmetry"),
    ],
)
def test_options_of_other_styles_are_refused(entries, options, message):
    with pytest.raises(InputError, match=message):
        design(entries, style="freeform", **options)


CLUES = {"cat": "Small, furry pet", "x-ray": "Scan: of bones", "ice cream": "A cold - sweet food"}


@pytest.mark.parametrize(
    ("heading", "line"),
    [
        ("", '{word},"{clue}"'),
        ("", "{word},{clue}"),
        ("", "{word}\t{clue}"),
        ("", "{word};{clue};noun"),
        ("", '{number},{word},"{clue}"'),
        ("", "{word}: {clue}"),
        ("", "{word} - {clue}"),
        ("", "{number}. {word} \u2013 {clue}"),
        ("# Week 3\n", "\u2022 {word} = {clue}\n"),
        ("Word: Clue\n", "{word}: {clue}"),
        ("Word,Clue\n", "{word},{clue}"),
        ("```csv\n", "{word},{clue}"),
        ("Week 3,,\nNo.,Definition,Term\n", '{number},"{clue}",{word}'),
        ("Questions\tAnswers\n", "{clue}\t{word}"),
    ],
)
def test_tables_as_people_save_them(heading, line):
    lines = [line.format(number=n, word=w, clue=c) for n, (w, c) in enumerate(CLUES.items(), 1)]
    data = (heading + "\n".join(lines)).replace("\n", "\r\n").encode("utf-8-sig")
    assert parse_entries(data, "t.csv") == (CLUES, [])


@pytest.mark.parametrize(
    "text",
    ["solution\nword\nsea lion\n", "solution, word, sea lion", "1) solution\n2) word\n- sea lion"],
)
def test_bare_lists_keep_words_that_could_be_headings(text):
    assert parse_entries(text.encode(), "t") == ({"solution": "", "word": "", "sea lion": ""}, [])


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Words\ncat\ndog", "line 1 is taken as a heading"),
        ("Our pets\ncat,Purrer\ndog,Barker", "line 1 is taken as a title"),
        ("Pets\ncat,Purrer\ndog,Barker", "line 1 is taken as a title"),
        ("Pets:\ncat: Purrer\ndog: Barker", "line 1 is taken as a title"),
        ("It likes to purr,cat\nIt likes to bark,dog", "clues seem to come first"),
        ("cat\nR2D2\ndog", "line 2 is skipped: 'R2D2' is not a word"),
        ("cat\ndog\nCAT", "line 3 is skipped: CAT is already on line 1"),
    ],
)
def test_guesses_and_skipped_lines_are_reported(text, warning):
    clues, [message] = parse_entries(text.encode(), "t.csv")
    assert list(clues) == ["cat", "dog"]
    assert message.startswith("t.csv: ")
    assert warning in message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no words"),
        ("12\n34", "has no words .line 1"),
        ("\n".join(random_words(600, "ABCDEFGHIJ", 0)), "more than 500"),
        ("cat\n" * 2**19, "more than 1 MB"),
    ],
    ids=["empty", "numbers", "many", "large"],
)
def test_unusable_files_are_refused(text, message, tmp_path):
    (path := tmp_path / "t.txt").write_text(text)
    with pytest.raises(InputError, match=message):
        read_entries(path)


def test_a_short_list_gives_many_designs_without_a_run_for_each():
    cancellation, seen = Cancellation(), []

    def found(each):
        seen.append(each)
        if len(seen) == 10:
            cancellation.cancel()

    runs, words = [], ["otter", "beaver", "trout", "heron"]
    run = searching._Annealer.run
    with cancellation, pytest.MonkeyPatch.context() as patch:
        patch.setattr(searching._Annealer, "run", lambda *given: runs.append(1) or run(*given))
        designs = design(words, style="freeform", count=100, timeout=600, found=found).designs
    assert len({each.crossword.grid for each in designs}) >= 10 > len(runs)
