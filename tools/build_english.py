"""Build the bundled English word list from SCOWL, and mark its offensive words.

    apt-get install scowl wordnet-base
    pip install pocketsphinx==5.1.1 symspellpy==6.10.1
    python tools/build_english.py

SCOWL sorts its words by *size*: the size-10 files hold the commonest words and each larger size
adds rarer ones. A word's *grade* is 100 minus its size, and its *score* mixes that grade with its
frequency (familiarity.py). labels/new_words.txt adds words of today that SCOWL lacks.

The output is committed, so the same input must always give the same bytes.
"""

import argparse
import gzip
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from familiarity import below_bases, mix, regular_bases, rounded
from frequency import Frequencies
from grades import read_grades
from offensive import offensive_words, read_labels
from wordnet import PARTS_OF_SPEECH, read_licence, read_senses, read_synsets

TOOLS = Path(__file__).resolve().parent

# The spellings that are taken, with the points off for each. Newspaper puzzles are mostly
# American. variant_1 is nearly as usual as the standard spelling, and variant_2 merely acceptable.
SPELLINGS = {
    "english": 0,
    "american": 0,
    "british": 15,
    "british_z": 15,
    "variant_1": 10,
    "variant_2": 25,
    "british_variant_1": 20,
    "british_variant_2": 25,
}
# A word that is also a commoner name or abbreviation may gain only this much by its frequency.
HOMOGRAPH_GAIN = 5
# WordNet is a second opinion. A rare word gains if WordNet defines it too, and any word loses if
# WordNet has it only with a capital, as it has Eucharistic.
RARE_BELOW, DEFINED_GAIN, CAPITALISED_LOSS = 40, 5, 10
NEW_WORD_SCORES = {"A": 55, "B": 45, "C": 25}
# labels/entries.txt explains its grades. A word with a K is familiar, whatever its frequency.
ENTRY_GRADES, FAMILIAR_SCORE = "KCWX", 50

# Size 80 brings in the word-game lists (ENABLE, UKACD). Size 95 is mostly too obscure to play.
MAX_SIZE = 80

OFFENSIVE_HEADER = """\
# Words of english.txt.gz whose main sense is a slur, an obscenity or a strong vulgarity.
# From WordNet's usage labels and the model-labelled list in tools/labels/offensive_words.txt.
# Written by tools/build_english.py: edit the labels, not this file.
"""


def fold_accents(entry: str) -> str:
    """Strip accents. Unicode counts ø as a letter of its own, so it needs its own rule."""
    decomposed = unicodedata.normalize("NFD", entry.replace("ø", "o"))
    return "".join(char for char in decomposed if not unicodedata.combining(char))


def read_words(path: Path) -> Iterator[str]:
    """Yield a SCOWL file's playable words: no capitals (names) and no apostrophes."""
    # Debian recodes SCOWL as UTF-8. Upstream's Latin-1 files fail here rather than lose words.
    for entry in path.read_text(encoding="utf-8").splitlines():
        word = fold_accents(entry)
        if re.fullmatch("[a-z]+", word):
            yield word.upper()


def sized_files(scowl: Path, pattern: str) -> Iterator[tuple[int, Path]]:
    """Yield SCOWL's files with a name like `pattern`, up to the largest size that is taken."""
    for path in sorted(scowl.glob(f"{pattern}.[0-9][0-9]")):
        if (size := int(path.suffix[1:])) <= MAX_SIZE:
            yield size, path


def read_homograph_sizes(scowl: Path) -> dict[str, int]:
    """The smallest size of each name and abbreviation, in upper case."""
    files = [
        each for kind in ("upper", "names", "abbr*") for each in sized_files(scowl, f"*{kind}")
    ]
    return {
        fold_accents(text).upper(): size
        for size, path in sorted(files, reverse=True)
        for text in path.read_text(encoding="utf-8").splitlines()
    }


def consult_wordnet(scores: Mapping[str, int], wordnet: Path) -> dict[str, int]:
    """Adjust the scores of all but everyday words by how WordNet spells them."""
    texts = {
        text
        for part in PARTS_OF_SPEECH
        for synset in read_synsets(wordnet, part)
        for text in synset.words
    }
    defined = {text.upper() for text in texts if text.islower()}
    adjusted = dict(scores)
    for word, score in scores.items():
        if word in defined or any(regular_bases(word, defined)):
            adjusted[word] += DEFINED_GAIN * (score + DEFINED_GAIN < RARE_BELOW)
        elif word.capitalize() in texts and score <= FAMILIAR_SCORE:
            adjusted[word] = rounded(score - CAPITALISED_LOSS)
    return adjusted


def score_words(
    scowl: Path, wordnet: Path, labels: Path, frequencies: Frequencies
) -> dict[str, int]:
    """Score every word. One that is in several files keeps its best score."""
    homograph_sizes = read_homograph_sizes(scowl)
    scores: dict[str, int] = {}
    zipf: dict[str, float | None] = {}
    for spelling, penalty in SPELLINGS.items():
        if not (files := list(sized_files(scowl, f"{spelling}-words"))):
            raise FileNotFoundError(f"no {spelling}-words.SIZE files in {scowl}")
        for size, path in files:
            for word in read_words(path):
                zipf[word] = frequencies.of_word(word.lower())
                score = mix(100 - size, zipf[word])
                if homograph_sizes.get(word, size) < size:
                    score = min(score, 100 - size + HOMOGRAPH_GAIN)
                scores[word] = max(rounded(score - penalty), scores.get(word, 0))
    scores = below_bases(consult_wordnet(scores, wordnet), zipf)
    for text, grade in read_grades(labels / "new_words.txt", "ABC").items():
        scores.setdefault(text.upper(), NEW_WORD_SCORES[grade])
    for text, grade in read_grades(labels / "entries.txt", ENTRY_GRADES).items():
        if grade == "K" and (word := text.upper()) in scores and word not in homograph_sizes:
            scores[word] = max(scores[word], FAMILIAR_SCORE)
    return scores


def read_scowl_notice(readme: Path) -> str:
    """Cut the copyright section out of SCOWL's gzipped README.

    Debian's `copyright` file is an older copy of that section, and lacks the VarCon notices.
    """
    text = gzip.decompress(readme.read_bytes()).decode("utf-8")
    section = re.search(r"^COPYRIGHT, SOURCES.*?(?=^FUTURE PLANS:)", text, re.DOTALL | re.MULTILINE)
    if section is None:
        raise ValueError(f"no copyright section in {readme}")
    return section[0].rstrip() + "\n"


def as_lines(items: Iterable[str]) -> str:
    """End every item with LF, on any platform."""
    return "".join(f"{item}\n" for item in items)


def pack_scores(scores: Mapping[str, int]) -> bytes:
    """Gzip `WORD;SCORE` lines in word order."""
    return pack_lines(f"{word};{scores[word]}" for word in sorted(scores))


def pack_lines(lines: Iterable[str]) -> bytes:
    """Gzip lines, with no time, name or platform in the header."""
    packed = io.BytesIO()
    # Not gzip.compress, whose header differs between platforms and Python versions.
    with gzip.GzipFile(fileobj=packed, mode="wb", mtime=0) as file:
        file.write(as_lines(lines).encode("ascii"))
    return packed.getvalue()


def write_files(files: Mapping[str, bytes], output: Path) -> None:
    """Write each content under its name, in a folder that need not exist."""
    output.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (output / name).write_bytes(content)


def build(scowl: Path, scowl_readme: Path, wordnet: Path, labels: Path, output: Path) -> str:
    """Write the data files and return a summary. Bad input leaves the old files as they were."""
    scores = score_words(scowl, wordnet, labels, Frequencies())
    offensive = offensive_words(
        scores.keys(), read_senses(wordnet), read_labels(labels / "offensive_words.txt")
    )
    files = {
        "english.txt.gz": pack_scores(scores),
        "offensive.txt": (OFFENSIVE_HEADER + as_lines(sorted(offensive))).encode(),
        "SCOWL-LICENSE.txt": read_scowl_notice(scowl_readme).encode(),
        "WORDNET-LICENSE.txt": read_licence(wordnet).encode(),
    }
    write_files(files, output)
    return f"{len(scores):,} words, {len(offensive):,} marked offensive, written to {output}"


def run_build(
    build: Callable[..., str], name: str, argv: Sequence[str] | None, **own: tuple[Path, str]
) -> None:
    """Give `build` its paths from the command line. The defaults are where Debian has them."""
    paths = {
        "scowl": (Path("/usr/share/dict/scowl"), "folder of SCOWL's word files"),
        "wordnet": (Path("/usr/share/wordnet"), "folder of WordNet's data files"),
        "labels": (TOOLS / "labels", "folder of model-labelled lists"),
        "output": (TOOLS.parent / "src/wordlace/words/data", "folder to write to"),
    }
    parser = argparse.ArgumentParser(
        description=f"Build the bundled {name} list.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    for key, (default, meaning) in (paths | own).items():
        flag = f"--{key.replace('_', '-')}"
        parser.add_argument(flag, type=Path, default=default, metavar="PATH", help=meaning)
    try:
        print(build(**vars(parser.parse_args(argv))))
    except (OSError, ValueError) as error:
        parser.exit(1, f"{parser.prog}: {error}\n")


def main(argv: Sequence[str] | None = None) -> None:
    """Run the build."""
    readme = Path("/usr/share/doc/scowl/README.gz"), "source of SCOWL's notice"
    run_build(build, "English", argv, scowl_readme=readme)


if __name__ == "__main__":
    main()
