"""Damaged input to any parser gives a result or an InputError, and nothing else.

For a longer run, give pytest --hypothesis-profile thorough.
"""

import contextlib
import gzip
import io
import json
import random
import zipfile
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import settings

from crossword_cases import EVERY_FEATURE
from wordlace import _native
from wordlace.boxed import codes
from wordlace.boxed.batch_rows import board_rows
from wordlace.boxed.board import Board
from wordlace.boxed.puzzle import Puzzle
from wordlace.boxed.puzzle_files import parse_line, parse_puzzles
from wordlace.crossword.clues.ingest.sources import _unpack
from wordlace.crossword.clues.sheet.applying import apply_clue_sheet
from wordlace.crossword.clues.sheet.writing import render_sheet
from wordlace.crossword.engines.native import checkpoint
from wordlace.crossword.engines.task import Task
from wordlace.crossword.formats.files import FORMATS, parse, render_crossword
from wordlace.crossword.formats.problem_files import parse_json_problem
from wordlace.crossword.problem import Problem
from wordlace.errors import InputError
from wordlace.files.text import decode
from wordlace.game.shape import parse_shape
from wordlace.words import cache
from wordlace.words.merging import merge
from wordlace.words.sources import Source
from wordlace.words.wordlist import WordList, compile_table

CASES = Path(__file__).parent / "crossword/cases"
JUNK = [
    *(
        char.encode()
        for char in "\"',;|#*.?_-[]{}<>&\\:~=^ \t\n\r\0\x0b\x1b\x85\xa0éßŉǰ²٣\u0301\u2028"
    ),
    *rb"null true [] {} -1 0 99999999999999999999 1e999 NaN \ud800 \u0000 &#0; wl1".split(),
    *(b"", b"\xff", b"\xef\xbb\xbf", b"9" * 5000),
]
CODE = Puzzle(Board.parse("vyq-fig-ote-xlu"), reference=("FOXGLOVE", "EQUITY")).code
DAY = '{"sides": ["AB", "CD"], "ourSolution": ["ACBD"], "dictionary": ["ACA"], "par": 4}'
XD = (
    "Title: Pets\nRebus: 1=EAGL\nSpecial: circle\n\n\nCaT\nA#O\nB1E\n\n\n"
    "A1. Tom ~ CAT\nA3. {/Ship/} ~ BEAGLE\n\nD1. Hack ~ CAB\nD2. Piggy ~ TOE\n\n\nA note"
)
XD_4 = (
    "<!-- a -->\n## Metadata\nrebus: 1=O 1=A 2=PH/F\nsplitcharacter: |\n## Grid\n1*.\n2B.\n"
    "## Clues\nA1. {@a|b@} {\\~\\} ~ O|X ~ AX\nA1 ^alt: OY\n2. {!a|b!} ~ XB\n"
    "## Design\nO { background: circle }\nO..\n...\n## Start\n...\n.B."
)
XWORD_INFO = (
    '{"size": {"cols": 2, "rows": 2}, "grid": ["A", "B/C", "DE", "."], "gridnums": [1, 0, 0, 0], '
    '"circles": [0, 1, 0, 0], "bbars": [0, 1], "date": "1/2/2003", "title": "&amp;", '
    '"clues": {"across": ["1. <i>a</i>"], "down": []}, "answers": {"across": ["AB"]}}'
)
CROSSWORD = parse(XD.encode()).crossword
CLUES = 'Mine\ndate,answer,clue\n2024-01-02,CAT,"Tom, for one"\n1/3/2024,DOG,Spot &amp; co\n'
WORDS = WordList(["cat", "café"])
TASK = Task.of(Problem.from_json({"slots": [3]}), WORDS)
TABLE = compile_table({"CAT": 60, "DOG": 50, "ЁЖ": 10})


def mutate(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 3, 8])):
        at, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        new = [rng.choice(JUNK), rng.choice(JUNK), rng.randbytes(1), data[other : other + 12]]
        data[at : at + rng.choice([0, 0, 1, 1, 2, 5, 20])] = rng.choice(new)
    return bytes(data)


def as_argument(data):
    """Decode as Python does an argument, with a surrogate for each byte that is not UTF-8."""
    return data.decode(errors="surrogateescape")


def word_list(data):
    source = Source("f.csv", data, "list", has_phrases=len(data) % 2 == 0)
    table = _native.WordTable(merge([source], keep_accents=len(data) % 3 == 0)[0])
    assert len(table.text().split()) == len(table)


def word_table(data):
    """The checksum keeps such damage out, but the kernel must be safe without it."""
    with contextlib.suppress(ValueError):
        table = _native.WordTable(data)
        table.score("DOG"), table.scores(), table.text()


def board(data):
    typed_board = Board.parse(as_argument(data), keep_accents=len(data) % 2 == 0)
    assert Puzzle.from_code(Puzzle(typed_board).code).board == typed_board


def code_with_a_valid_checksum(data):
    number = int.from_bytes(data[:2000])
    digits = codes._MixedRadixReader(number * codes._CHECKSUM_RADIX + codes._checksum(number))
    Puzzle.from_code("wl1" + digits.rest(codes._DIGITS)[::-1])


def number_in(code):
    digits = [codes._DIGITS.index(char) for char in reversed(code[3:])]
    number = sum(digit << 5 * i for i, digit in enumerate(digits)) // codes._CHECKSUM_RADIX
    return number.to_bytes(number.bit_length() // 8 + 1)


def batch(data):
    for _, line in board_rows(decode(data, "f"))[0]:
        with contextlib.suppress(InputError):
            parse_line(line, keep_accents=False)


def puzzles(data):
    for puzzle in parse_puzzles(decode(data, "f"), "f"):
        assert Puzzle.from_code(puzzle.code).reference == puzzle.reference


def crossword(data):
    parsed = parse(data).crossword
    quick = [name for name in FORMATS if name != "pdf"]  # test_pdf.py has its own random cases.
    with contextlib.suppress(InputError):  # Some formats refuse bars.
        render_crossword(parsed, quick[len(data) % len(quick)])


def clues(data):
    for source in _unpack("f.csv", lambda: data, lambda warning: None, 3, [2**20]):
        list(source.read())


def clue_sheet(data):
    with mock.patch("wordlace.crossword.clues.sheet.reading.read_bytes", return_value=data):
        apply_clue_sheet(EVERY_FEATURE, "f.csv")


def zipped(data, method):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo("a.csv"), data, method)
    return packed.getvalue()


def resume(data):
    """If the data is still a JSON object, give it a valid checksum, so that its content is read."""
    text = decode(data, "f")
    with contextlib.suppress(ValueError, TypeError):
        fields = {"format": "wordlace-checkpoint", "version": 1, **checkpoint._fingerprint(TASK)}
        fields |= json.loads(text)
        text = json.dumps(fields | {"checksum": checkpoint._digest(fields)})
    with mock.patch.object(checkpoint, "read_text", return_value=text):
        checkpoint.Checkpoint(__file__, TASK)


def puz_with_any_checksum(data):
    with mock.patch("puz.data_cksum", return_value=0):
        crossword(data)


def written(format):
    return render_crossword(CROSSWORD, format)[0]


def rich(format):
    return render_crossword(EVERY_FEATURE, format)[0]


def puz_with_no_checksum():
    with mock.patch("puz.data_cksum", return_value=0):
        return written("puz")


def unzipped(data):
    return zipfile.ZipFile(io.BytesIO(data)).read("crossword.xml")


PARSERS = {
    "word list": (
        word_list,
        'sep=,\nword,clue,score\ncafé,"A,\nb",45.5 # x\nice cream,,',
        "cat;60\ndog 5\n".encode("utf-16"),
        gzip.compress(b"cat\ndog\n", mtime=0),
    ),
    "word table": (word_table, TABLE),
    "pattern": (lambda data: WORDS.search(as_argument(data)), "c?[a-e]*[^xé]"),
    "board": (board, "abc-def-ghi-jkl", "a b c, d é f", "абв/где"),
    "shape": (lambda data: parse_shape(as_argument(data)), "5x3", "3,3,4"),
    "code": (lambda data: Puzzle.from_code(as_argument(data)), CODE),
    "code's content": (
        code_with_a_valid_checksum,
        number_in(CODE),
        number_in(Puzzle(Board.parse("абв-где")).code),
    ),
    "batch": (batch, f'Mine\nday;board\n1;"ab-cd"\n2;{CODE}', f"ab-cd-ef-gh,x # y\n{DAY}\n{CODE}"),
    "puzzle": (puzzles, DAY, f"[{DAY}]", f"<p>window.gameData = {DAY}", json.dumps({"code": CODE})),
    "problem": (
        lambda data: parse_json_problem(decode(data, "f"), "f"),
        '{"slots": {"a": 3, "b": "c[ae]."}, "crossings": ["a[0] = b[1]"], "version": 1}',
    ),
    "text grid": (crossword, "C[AE]#\n.{HEART}*\n", '"C",.,#\n.,.,.\n,,', "\tC\t.\n\t#\t.\n"),
    "clue table": (clues, CLUES, "CAT\tTom, for one\nDOG\tA best friend\n"),
    "clue sheet": (clue_sheet, render_sheet(EVERY_FEATURE)),
    "clue zip": (
        clues,
        zipped(zipped(CLUES, zipfile.ZIP_STORED), zipfile.ZIP_STORED),
        zipped(CLUES, zipfile.ZIP_DEFLATED),
    ),
    "checkpoint": (resume, '{"count": 2, "done": 0.5, "pieces": [{"0": "C", "1": "AB"}]}'),
    "puz's content": (puz_with_any_checksum, puz_with_no_checksum()),
    "xd": (crossword, XD, XD_4, render_crossword(EVERY_FEATURE, "xd")[0]),
    "xwordinfo": (crossword, XWORD_INFO),
    "cfp": (crossword, written("cfp")),
    "gzipped puz": (crossword, gzip.compress(written("puz"), mtime=0)),
    "jpz": (crossword, written("jpz"), unzipped(written("jpz"))),
    "rich ipuz": (crossword, *map(Path.read_bytes, sorted(CASES.glob("*.ipuz"))), rich("ipuz")),
    "rich jpz": (crossword, (CASES / "link.jpz").read_bytes(), unzipped(rich("jpz"))),
    **{format: (crossword, written(format)) for format in ("puz", "acrosslite", "ipuz")},
}


def fuzz(name, seed, rounds):
    read, *samples = PARSERS[name]
    samples = [each.encode() if isinstance(each, str) else each for each in samples]
    for sample in samples:
        read(sample)
    rng = random.Random(seed)
    for _ in range(rounds):
        data = mutate(rng.choice(samples), rng)
        try:
            read(data)
        except InputError:
            pass
        except Exception as error:
            error.add_note(f"on {data!r}")
            raise


@pytest.mark.parametrize("name", PARSERS)
def test_damaged_input_gives_a_result_or_an_input_error(name):
    fuzz(name, seed=name, rounds=5 * settings.default.max_examples)


def test_a_damaged_cache_file_is_treated_as_missing(monkeypatch, tmp_path):
    monkeypatch.setenv("WORDLACE_HOME", str(tmp_path))
    cache.store("key", TABLE, b"notes")
    [path] = tmp_path.rglob("*.table")
    intact, rng = path.read_bytes(), random.Random(0)
    for _ in range(5 * settings.default.max_examples):
        path.write_bytes(data := mutate(intact, rng))
        assert (cache.load("key") is not None) == (data == intact)
