"""Read WordNet's words, labels, tag counts, irregular forms and licence (`man 5 wndb`).

A *synset* is one meaning and the words that share it. A *sense* is one word in one synset.
A usage label is itself a noun synset, such as "ethnic slur", to which other synsets point.
A *topic* is the number of a synset's lexicographer file, such as 5 for animals (`man 5 lexnames`).
"""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")

# A usage pointer: the label's offset, then the number of the word it covers (0 for all).
USAGE_POINTER = re.compile(r";u (\d{8}) n ([0-9a-f]{2})")
# Pointers to an antonym (!), a hypernym (@), a derived form (+) and what an adjective is of (\).
LINK = re.compile(r" ([!@+\\]) (\d{8}) ([nvasr]) ([0-9a-f]{2})([0-9a-f]{2})")
_FILES = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}


class Sense(NamedTuple):
    """One meaning of an upper-case word, with the names of its usage labels."""

    word: str
    usages: frozenset[str]


class Link(NamedTuple):
    """A pointer to another synset. Its ends are numbers of words, or 0 for whole synsets."""

    kind: str
    synset: tuple[str, str]
    source: int
    target: int


class Synset(NamedTuple):
    """One line of a data file; `usages` holds (label offset, word number) pairs."""

    offset: str
    topic: int
    words: list[str]
    usages: list[tuple[str, int]]
    links: list[Link]
    gloss: str


def parse_synset(line: str) -> Synset:
    """Parse a line, dropping the position marks of adjectives: `galore(ip)`."""
    head, _, gloss = line.partition("|")
    offset, topic, _, count, *rest = head.split()
    words = [word.partition("(")[0] for word in rest[: 2 * int(count, 16) : 2]]
    usages = [(label, int(number, 16)) for label, number in USAGE_POINTER.findall(head)]
    links = [
        Link(kind, (to, _FILES[part]), int(source, 16), int(target, 16))
        for kind, to, part, source, target in LINK.findall(head)
    ]
    return Synset(offset, int(topic), words, usages, links, gloss.partition('"')[0])


def read_lines(wordnet: Path, part: str) -> list[str]:
    """Return a data file's lines: the indented licence, then the synsets."""
    return (wordnet / f"data.{part}").read_text(encoding="utf-8").splitlines()


def read_synsets(wordnet: Path, part: str) -> list[Synset]:
    """Return the synsets of one part of speech."""
    return [parse_synset(line) for line in read_lines(wordnet, part) if not line.startswith(" ")]


def read_senses(wordnet: Path) -> Iterator[Sense]:
    """Yield every sense. A label goes by its synset's first word, such as `ethnic_slur`."""
    synsets = {part: read_synsets(wordnet, part) for part in PARTS_OF_SPEECH}
    names = {noun.offset: noun.words[0] for noun in synsets["noun"]}
    for part in PARTS_OF_SPEECH:
        for synset in synsets[part]:
            for number, word in enumerate(synset.words, start=1):
                usages = (names[label] for label, covers in synset.usages if covers in (0, number))
                yield Sense(word.upper(), frozenset(usages))


def read_relatives(wordnet: Path) -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    """For each plain word: its derived forms, and the words of its definitions and neighbours."""
    synsets = {
        (each.offset, part): each
        for part in PARTS_OF_SPEECH
        for each in read_synsets(wordnet, part)
    }
    derived: dict[str, set[str]] = {}
    context: dict[str, set[str]] = {}
    for synset in synsets.values():
        linked = [word for link in synset.links for word in synsets[link.synset].words]
        near = re.findall("[A-Z]+", " ".join([synset.gloss, *synset.words, *linked]).upper())
        for word in filter(str.islower, synset.words):
            context.setdefault(word.upper(), set()).update(near)
        for link in synset.links:
            if link.kind == "+":
                other = synsets[link.synset].words[link.target - 1]
                derived.setdefault(synset.words[link.source - 1].upper(), set()).add(other.upper())
    return derived, context


def read_tag_counts(wordnet: Path) -> Counter[tuple[str, int]]:
    """Count the uses of each (lower-case word, topic) in the texts that WordNet's makers tagged."""
    counts: Counter[tuple[str, int]] = Counter()
    for line in (wordnet / "cntlist.rev").read_text(encoding="utf-8").splitlines():
        sense_key, _, count = line.split()
        word, _, place = sense_key.partition("%")
        counts[word, int(place.split(":")[1])] += int(count)
    return counts


def read_sense_order(wordnet: Path, part: str) -> dict[str, list[str]]:
    """Map each lower-case word to the offsets of its synsets, the commonest sense first."""
    lines = (wordnet / f"index.{part}").read_text(encoding="utf-8").splitlines()
    rows = (line.split() for line in lines if not line.startswith(" "))
    return {row[0]: row[-int(row[2]) :] for row in rows}


def read_irregular_forms(wordnet: Path, part: str) -> dict[str, set[str]]:
    """Map upper-case words to their irregular forms: GIVE to GAVE and GIVEN."""
    forms: dict[str, set[str]] = {}
    for line in (wordnet / f"{part}.exc").read_text(encoding="utf-8").upper().splitlines():
        form, *bases = line.split()
        for base in bases:
            forms.setdefault(base, set()).add(form)
    return forms


def read_licence(wordnet: Path) -> str:
    """Return the licence that heads each data file, without its line numbers."""
    header = [line for line in read_lines(wordnet, "noun") if line.startswith(" ")]
    if not header:
        raise ValueError(f"no licence at the top of {wordnet / 'data.noun'}")
    return "".join(line.strip().partition(" ")[2] + "\n" for line in header)
