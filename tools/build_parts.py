"""Build the table of the words that each bundled word is made from, for finding related entries.

    python tools/build_parts.py    # after build_english.py and build_crossword.py

A line has an entry and then its parts: `ATE eat`, `IMPURE pure`, `PICKUP pick UP`. An upper-case
part is a little word, which two entries may share. A familiar name always has a line, so
that it is not mistaken for a phrase. Parts that the Snowball stemmer finds anyway are left out.

Inflections and derivations come from WordNet and labels/families.txt. A split into two words, or
into an affix and a word, needs evidence, since CARPET is no CAR PET: a part must occur in WordNet's
account of the whole.
"""

import functools
import gzip
import re
from collections.abc import Iterator, Mapping, Sequence, Set
from pathlib import Path

import Stemmer

from build_english import pack_lines, run_build, sized_files, write_files
from familiarity import regular_bases
from grades import read_grades
from phrases import split
from wordnet import PARTS_OF_SPEECH, read_irregular_forms, read_relatives

PREFIXES = re.compile(
    "ANTI|BE|BI|CO|DE|DIS|EM|EN|IL|IM|IN|INTER|IR|MID|MIS|NON|PRE|RE|SEMI|SUB|TRI|UN|A"
)
SUFFIXES = re.compile(
    "ABLE|AGE|AL|DOM|EE|ER|ERY|ESS|ETTE|FUL|IE|ISH|ISM|IST|LESS|LET|LY|MENT|NESS|Y"
)
PARTICLES = frozenset({"BY", "IN", "OFF", "ON", "OUT", "UP"})
DEMONYM_ENDINGS = ("N", "NS", "AN", "IAN", "I", "ESE")
MIN_PART_SCORE, MIN_NAME_SCORE = 45, 45
# Two words of this length seldom meet by accident, and need no evidence.
SAFE_LENGTH = 4


@functools.cache
def stem(word: str) -> str:
    """The Snowball stem."""
    found: str = Stemmer.Stemmer("english").stemWord(word.lower())
    return found


class Morphology:
    """Takes upper-case words apart."""

    def __init__(
        self, words: Mapping[str, int], wordnet: Path, families: Sequence[list[str]]
    ) -> None:
        self._words = words
        self._derived, context = read_relatives(wordnet)
        self._context = {word: set(map(stem, near)) for word, near in context.items()}
        self._lemmas: dict[str, set[str]] = {}
        self._irregular: dict[str, set[str]] = {}
        for part in PARTS_OF_SPEECH:
            for lemma, forms in read_irregular_forms(wordnet, part).items():
                for form in forms if lemma in words else ():
                    self._lemmas.setdefault(form, set()).add(lemma)
                    self._irregular.setdefault(form, set()).add(lemma)
        for root, *derived in families:
            for form in derived:
                self._lemmas.setdefault(form, set()).add(root)
        for word in words:  # WordNet leaves this plural to a rule.
            if word.endswith("MEN") and len(word) > 4 and (man := word[:-2] + "AN") in words:
                self._lemmas.setdefault(word, set()).add(man)
        self._parts: dict[str, set[str]] = {}

    def parts(self, word: str) -> set[str]:
        """The words that it comes from, and theirs in turn."""
        if word not in self._parts:
            self._parts[word] = set()  # WordNet's links can form a circle.
            direct = set(self._direct_parts(word))
            inherited = (part for each in direct for part in self._inherited(word, each.upper()))
            self._parts[word] = direct.union(inherited)
        return self._parts[word]

    def _inherited(self, word: str, part: str) -> set[str]:
        """The parts of `part` that `word` has too.

        An irregular form is not inflected again, so ROSES is from the flower, and not from RISE.
        """
        lemmas = self._irregular.get(part, set()) - self._derived.get(part, set()) - {part}
        is_inflected = part in self._lemmas.get(word, ()) or part in regular_bases(word, {part})
        if not is_inflected:
            return self.parts(part)
        unwanted = {each.lower() for each in lemmas}.union(*map(self.parts, lemmas))
        return self.parts(part) - unwanted

    def _direct_parts(self, word: str) -> Iterator[str]:
        lemmas = self._lemmas.get(word, set()) - {word}
        if not lemmas:
            bases = list(regular_bases(word, self._words.keys()))
            same_stem = [base for base in bases if stem(base) == stem(word)]
            # CANED is from CANE, and not from CAN. CORNER has a sense of its own.
            if same_stem or word in self._context:
                bases = same_stem
            lemmas = set(sorted(bases, key=lambda base: -self._words[base])[:1])
        yield from map(str.lower, lemmas)
        if lemmas and word not in self._context:
            return
        sources = self._derived.get(word, set()) & self._words.keys()
        yield from (each.lower() for each in sources if (len(each), each) < (len(word), word))
        splits = [each for each in self._splits(word) if self._is_credible(word, each)]
        best = max(splits, key=lambda each: min(map(self._words.__getitem__, each)), default=())
        yield from (part if part in PARTICLES else part.lower() for part in best)

    def _splits(self, word: str) -> Iterator[tuple[str, ...]]:
        for head, tail in ((word[:at], word[at:]) for at in range(1, len(word))):
            if self._is_part(head) and self._is_part(tail):
                yield head, tail
            elif PREFIXES.fullmatch(head) and self._is_part(tail) and tail not in PARTICLES:
                yield (tail,)
            elif SUFFIXES.fullmatch(tail) and self._is_part(head) and head not in PARTICLES:
                yield (head,)

    def _is_part(self, text: str) -> bool:
        return text in PARTICLES or (len(text) >= 3 and self._words.get(text, 0) >= MIN_PART_SCORE)

    def _is_credible(self, word: str, parts: Sequence[str]) -> bool:
        main = [part for part in parts if part not in PARTICLES]
        if word not in self._context:
            return len(word) > SAFE_LENGTH
        if len(parts) == 2 and min(map(len, main), default=0) >= SAFE_LENGTH and "IN" not in parts:
            return len(main) == 2 or parts[0] in ("OUT", "UP") or parts[1] != "ON"
        return any(stem(part) in self._context[word] for part in main)


def read_names(scowl: Path, labels: Path) -> Set[str]:
    """The capitalised entries and abbreviations that are one word."""
    files = (
        path for kind in ("upper", "names", "abbr*") for _, path in sized_files(scowl, f"*{kind}")
    )
    texts = [text for path in files for text in path.read_text(encoding="utf-8").splitlines()]
    if not texts:
        raise FileNotFoundError(f"no files of names in {scowl}")
    texts += read_grades(labels / "new_names.txt", "AB")
    return {parts[0] for text in texts if "'" not in text and len(parts := split(text)) == 1}


def read_families(path: Path) -> list[list[str]]:
    """Read groups of words, parted by semicolons or line ends."""
    lines = (line.partition("#")[0] for line in path.read_text(encoding="utf-8").splitlines())
    return [group.upper().split() for line in lines for group in line.split(";") if group]


def name_line(name: str, names: Set[str]) -> str:
    """A name, with the place that it may come from: ASIAN from ASIA."""
    places = (name.removesuffix(ending) for ending in DEMONYM_ENDINGS if name.endswith(ending))
    return " ".join([name, *(each.lower() for each in places if len(each) > 3 and each in names)])


def read_scores(path: Path) -> dict[str, int]:
    """Read a bundled list."""
    rows = (line.split(";") for line in gzip.decompress(path.read_bytes()).decode().splitlines())
    return {word: int(score) for word, score in rows}


def build(scowl: Path, wordnet: Path, labels: Path, output: Path) -> str:
    """Write the table beside the two lists in `output`, and return a summary."""
    words, entries = (read_scores(output / f"{name}.txt.gz") for name in ("english", "crossword"))
    morphology = Morphology(words, wordnet, read_families(labels / "families.txt"))
    names = {name for name in read_names(scowl, labels) if entries.get(name, 0) >= MIN_NAME_SCORE}
    lines = {name: name_line(name, names) for name in names - words.keys()}
    for word in words:
        by_stem = {
            stem(part): part
            for part in sorted(morphology.parts(word), key=lambda part: (-len(part), part))
        }
        by_stem.pop(stem(word), None)
        if by_stem:
            lines[word] = " ".join([word, *sorted(by_stem.values())])
    write_files({"word-parts.txt.gz": pack_lines(sorted(lines.values()))}, output)
    return f"{len(lines):,} entries written to {output}"


def main(argv: Sequence[str] | None = None) -> None:
    """Run the build."""
    run_build(build, "word-parts", argv)


if __name__ == "__main__":
    main()
