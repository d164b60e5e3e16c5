"""Build the bundled English word list from SCOWL, and mark its offensive words.

    apt-get install scowl wordnet-base
    python tools/build_english.py

SCOWL grades its words by *size*: the size-10 files hold the commonest words and each larger
size adds rarer ones. A word's *score* is 100 minus its smallest size, so higher is commoner.

The output is committed, so the same input must always give the same bytes.
"""

import argparse
import gzip
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from offensive import offensive_words, read_labels
from wordnet import read_licence, read_senses

TOOLS = Path(__file__).resolve().parent

# American and British spellings with their accepted variants; variant_3 is the seldom-used ones.
SPELLINGS = (
    "english",
    "american",
    "british",
    "british_z",
    "variant_1",
    "variant_2",
    "british_variant_1",
    "british_variant_2",
)

# Size 80 brings in the word-game lists (ENABLE, UKACD). Size 95 is mostly too obscure to play.
MAX_SIZE = 80

OFFENSIVE_HEADER = """\
# Words of english.txt.gz whose main sense is a slur, an obscenity or a strong vulgarity.
# From WordNet's usage labels and the model-labelled list in tools/offensive_labels.txt.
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


def word_files(scowl: Path) -> Iterator[tuple[int, Path]]:
    """Yield each chosen file with its size."""
    for spelling in SPELLINGS:
        paths = list(scowl.glob(f"{spelling}-words.[0-9][0-9]"))
        if not paths:
            raise FileNotFoundError(f"no {spelling}-words.SIZE files in {scowl}")
        for path in paths:
            if (size := int(path.suffix[1:])) <= MAX_SIZE:
                yield size, path


def read_scores(scowl: Path) -> dict[str, int]:
    """Score every word. Small sizes are read first, so a word keeps its best score."""
    scores: dict[str, int] = {}
    for size, path in sorted(word_files(scowl)):
        for word in read_words(path):
            scores.setdefault(word, 100 - size)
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
    """Gzip `WORD;SCORE` lines in word order, with no time, name or platform in the header."""
    text = as_lines(f"{word};{scores[word]}" for word in sorted(scores))
    packed = io.BytesIO()
    # Not gzip.compress, whose header differs between platforms and Python versions.
    with gzip.GzipFile(fileobj=packed, mode="wb", mtime=0) as file:
        file.write(text.encode("ascii"))
    return packed.getvalue()


def write_files(files: Mapping[str, bytes], output: Path) -> None:
    """Write each content under its name, in a folder that need not exist."""
    output.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (output / name).write_bytes(content)


def build(scowl: Path, scowl_readme: Path, wordnet: Path, labels: Path, output: Path) -> str:
    """Write the data files and return a summary. Bad input leaves the old files as they were."""
    scores = read_scores(scowl)
    offensive = offensive_words(scores.keys(), read_senses(wordnet), read_labels(labels))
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
        "labels": (TOOLS / "offensive_labels.txt", "additions and exceptions to WordNet"),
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
