"""Build definitions.zip from WordNet. crossword/clues/definitions.py describes its layout."""

import argparse
import io
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from wordlace.crossword.clues.definitions import FILE_NAME, GLOSSES_PER_MEMBER, entry_of
from wordnet import read_irregular_forms, read_sense_order, read_synsets

LETTERS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}


def collect(wordnet: Path) -> tuple[dict[str, list[str]], list[str]]:
    """Return the senses of each word, and the glosses that they number."""
    senses: dict[str, list[str]] = {}
    glosses: list[str] = []
    for part, letter in LETTERS.items():
        synsets = {synset.offset: synset for synset in read_synsets(wordnet, part)}
        numbers = {offset: number for number, offset in enumerate(synsets, start=len(glosses))}
        glosses += [synset.gloss.strip(" ;:,") for synset in synsets.values()]
        for lemma, offsets in read_sense_order(wordnet, part).items():
            for offset in offsets:
                word = next(each for each in synsets[offset].words if each.lower() == lemma)
                senses.setdefault(word.replace("_", " "), []).append(f"{letter}{numbers[offset]}")
        for base, forms in sorted(read_irregular_forms(wordnet, part).items()):
            for form in forms - {base}:
                word = form.lower().replace("_", " ")
                senses.setdefault(word, []).append(f"{letter}={entry_of(base)}")
    return senses, glosses


def pack(senses: Mapping[str, Sequence[str]], glosses: Sequence[str]) -> bytes:
    """Zip them, with no time or platform in the headers. A plain word precedes a name."""
    members: dict[str, list[str]] = {}
    for word in sorted(senses, key=lambda word: (entry_of(word), not word.islower(), word)):
        if (entry := entry_of(word)).isalpha():
            members.setdefault(f"words/{entry[:2]}", []).append(f"{word}\t{' '.join(senses[word])}")
    for number, gloss in enumerate(glosses):
        members.setdefault(f"glosses/{number // GLOSSES_PER_MEMBER}", []).append(gloss)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, lines in members.items():
            info = zipfile.ZipInfo(name)
            info.create_system = 0
            archive.writestr(info, "".join(f"{line}\n" for line in lines), zipfile.ZIP_DEFLATED, 9)
    return packed.getvalue()


def main(argv: Sequence[str] | None = None) -> None:
    """Run the build. The default input is where Debian's wordnet-base has it."""
    parser = argparse.ArgumentParser(description="Build the bundled definitions.")
    data = Path(__file__).parents[1] / "src/wordlace/words/data"
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"), metavar="PATH")
    parser.add_argument("--output", type=Path, default=data, metavar="PATH")
    paths = parser.parse_args(argv)
    try:
        senses, glosses = collect(paths.wordnet)
        (paths.output / FILE_NAME).write_bytes(pack(senses, glosses))
    except OSError as error:
        parser.exit(1, f"{parser.prog}: {error}\n")
    print(f"{len(glosses):,} definitions written to {paths.output}")


if __name__ == "__main__":
    main()
