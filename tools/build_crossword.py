"""Build the bundled crossword list from SCOWL and WordNet, and mark its offensive entries.

    apt-get install scowl wordnet-base
    python tools/build_crossword.py

An *entry* is a word, name, abbreviation or phrase as a grid holds it: letters only. Ordinary
words score as in the English list, 100 minus their SCOWL size, and SCOWL's other kinds score
that less a penalty. WordNet adds phrases and names. Few of those have a measured frequency, so
the rest are ranked by their least familiar part. An entry with several sources takes its best
score.

The output is committed, so the same input must always give the same bytes. The notices that
build_english.py writes cover both sources.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from build_english import (
    MAX_SIZE,
    SPELLINGS,
    TOOLS,
    as_lines,
    fold_accents,
    pack_scores,
    read_scores,
    run_build,
    write_files,
)
from offensive import Labels, matching, offensive_words, plurals, read_labels
from wordnet import (
    PARTS_OF_SPEECH,
    Sense,
    read_irregular_forms,
    read_senses,
    read_synsets,
    read_tag_counts,
)

Parts = tuple[str, ...]  # The upper-case words of a phrase: ("GAVE", "UP").
Scores = Mapping[str, int]

ENTRY = re.compile("[A-Z]{2,25}")

# Points off for each kind of SCOWL file. "upper" holds the names that dictionaries list, and
# "proper-names" the rest. Roman numerals all have size 35, but solvers think them poor fill.
PENALTIES = {
    "words": 0,
    "contractions": 5,
    "upper": 10,
    "proper-names": 15,
    "abbreviations": 15,
    "roman-numerals": 40,
}

# A phrase is far rarer than its rarest part: one made of the commonest words scores 40.
PHRASE_PERCENT = 45
LOWEST_SCORE = 5
# A phrase tagged once, the gain for each doubling, and a ceiling below the size-35 words.
TAGGED_SCORE, TAGGED_STEP, TAGGED_CEILING = 45, 5, 60
NAME_PENALTY = PENALTIES["upper"]
INFLECTION_PENALTY = 3

# WordNet's topics, by number.
NOUN_TOPICS = range(3, 29)
VERB_TOPICS = range(29, 44)
LIVING_TOPICS = frozenset({5, 20})
# Acts, animals, artifacts, people and the like. States and substances seldom have plurals.
COUNTABLE_TOPICS = frozenset({4, 5, 6, 8, 9, 10, 11, 13, 14, 15, 17, 18, 20, 21, 23, 25, 28})

TAXON = re.compile("(sub|super)?(genus|family|order|class|phylum|division|kingdom|tribe)_[A-Z]")
# Latin epithets that English has borrowed are mostly rarer than this.
PLAIN_ENGLISH_SCORE = 50

PARTICLE = re.compile(
    "ABOUT|ACROSS|AFTER|AGAINST|ALONG|APART|AROUND|ASIDE|AT|AWAY|BACK|BY|DOWN|FOR|FORTH|FROM"
    "|IN|INTO|OF|OFF|ON|OUT|OVER|THROUGH|TO|TOGETHER|UNDER|UP|UPON|WITH"
)
# WordNet lists neither a past that is the verb itself nor a regular one beside an irregular one.
UNCHANGED_PAST = frozenset({"BURST", "CAST", "COST", "HURT", "READ", "SPREAD", "THRUST"})
ALSO_REGULAR_PAST = frozenset({"BURN", "DREAM", "LEAN", "LIGHT", "SHOW", "SPELL", "SPILL", "WORK"})

OFFENSIVE_HEADER = """\
# Entries of crossword.txt.gz that are, or contain as a word, a slur, obscenity or strong vulgarity.
# From WordNet's usage labels and the model-labelled lists in tools/*_labels.txt.
# Written by tools/build_crossword.py: edit the labels, not this file.
"""


class Candidate(NamedTuple):
    """One source of an entry. `base` is the uninflected form: GIVE UP for GAVE UP."""

    parts: Parts
    base: Parts
    score: int

    @property
    def entry(self) -> str:
        """The letters that go in the grid."""
        return "".join(self.parts)


def split(text: str) -> Parts:
    """Split at spaces and hyphens, and drop accents, periods and apostrophes."""
    return tuple(re.findall("[^-_ ]+", re.sub("[.']", "", fold_accents(text)).upper()))


def is_possessive(text: str) -> bool:
    """Only the end counts: "cat's cradle" is a phrase in its own right."""
    return text.endswith(("'s", "s'"))


def best_scores(candidates: Iterable[Candidate]) -> dict[str, int]:
    """Give each entry the best score of its sources."""
    return {each.entry: each.score for each in sorted(candidates, key=lambda each: each.score)}


def scowl_candidates(scowl: Path) -> Iterator[Candidate]:
    """Yield SCOWL's entries of every kind, up to the English list's largest size."""
    for spelling in (*SPELLINGS, "special"):
        for kind, penalty in PENALTIES.items():
            for path in scowl.glob(f"{spelling}-{kind}.[0-9][0-9]"):
                if (size := int(path.suffix[1:])) > MAX_SIZE:
                    continue
                for text in path.read_text(encoding="utf-8").splitlines():
                    if not is_possessive(text):
                        yield Candidate(split(text), split(text), 100 - size - penalty)


def verb_forms(verb: str, irregular: Set[str]) -> set[str]:
    """Guess a verb's forms. An irregular form displaces the regular one: SEE has no SEED."""
    present = {form for form in irregular if form.endswith("S")}
    participle = {form for form in irregular if form.endswith("ING")}
    past = set(irregular) - present - participle
    stem = verb.removesuffix("E")
    doubles = f"{verb}{verb[-1]}ING" in participle
    if verb in ALSO_REGULAR_PAST or not (past or doubles or verb in UNCHANGED_PAST):
        past.add(stem + "ED")
    present = present or ({verb + "ES"} if verb.endswith("O") else plurals(verb))
    participle = participle or {(verb if verb == "BE" or verb.endswith("EE") else stem) + "ING"}
    return present | participle | past


def noun_forms(noun: str, irregular: Set[str]) -> set[str]:
    """Guess a noun's plurals."""
    if noun.endswith("MAN") and noun != "HUMAN":
        return {noun.removesuffix("MAN") + "MEN"}
    return set(irregular) or plurals(noun)


def is_latin(text: str, topic: int, words: Scores) -> bool:
    """Tell "genus Branta" and "Branta canadensis" from "Canada goose"."""
    if TAXON.match(text):
        return True
    plain_english = words.get(split(text)[-1], 0) >= PLAIN_ENGLISH_SCORE
    return topic in LIVING_TOPICS and text[0].isupper() and not plain_english


@dataclass(frozen=True)
class Lexicon:
    """What is needed to score and inflect WordNet's phrases."""

    words: Scores  # Ordinary words only.
    familiarity: Scores  # All of SCOWL.
    tags: Counter[tuple[str, int]]
    irregular_verbs: Mapping[str, Set[str]]
    irregular_nouns: Mapping[str, Set[str]]

    def score(self, parts: Parts, tags: int, is_name: bool) -> int:
        """Score by the count of tagged uses, or failing that by the least familiar part."""
        if tags:
            doublings = tags.bit_length() - 1
            score = min(TAGGED_SCORE + TAGGED_STEP * doublings, TAGGED_CEILING)
            return score - NAME_PENALTY * is_name
        rarest = min(self.familiarity.get(part, 0) for part in parts)
        return max(rarest * PHRASE_PERCENT // 100, LOWEST_SCORE)

    def is_mostly_verb(self, word: str) -> bool:
        """True of TAKE, as in "take place", but not of ICE, as in "ice skate"."""
        as_verb = sum(self.tags[word.lower(), topic] for topic in VERB_TOPICS)
        return as_verb > sum(self.tags[word.lower(), topic] for topic in NOUN_TOPICS)

    def head(self, text: str, topic: int) -> int | None:
        """Return the index of the part that inflects, or None if in doubt."""
        parts = split(text)
        particles = [index for index, part in enumerate(parts) if PARTICLE.fullmatch(part)]
        if topic in VERB_TOPICS:
            if "_" not in text and not particles:
                return len(parts) - 1  # double-checked
            return 0 if 1 in particles or self.is_mostly_verb(parts[0]) else None
        if topic not in COUNTABLE_TOPICS or not text.islower():
            return None
        if not particles:
            return len(parts) - 1  # ice creams
        return 0 if particles == [1] and len(parts) > 2 else None  # points of view

    def inflections(self, text: str, topic: int) -> Iterator[Parts]:
        """Yield a phrase's other forms, wherever SCOWL confirms the guessed word."""
        parts = split(text)
        if len(parts) == 1 or (head := self.head(text, topic)) is None:
            return
        word = parts[head]
        if topic in VERB_TOPICS:
            forms = verb_forms(word, self.irregular_verbs.get(word, set()))
        else:
            forms = noun_forms(word, self.irregular_nouns.get(word, set()))
        for form in forms:
            if form != word and form in self.words:
                yield (*parts[:head], form, *parts[head + 1 :])

    def candidates(self, text: str, topic: int) -> Iterator[Candidate]:
        """Yield a phrase or name with its inflections. Single plain words are left to SCOWL."""
        base, is_name = split(text), not text.islower()
        if (len(base) == 1 and not is_name) or is_possessive(text):
            return
        if is_latin(text, topic, self.words):
            return
        tags = self.tags[text.lower(), topic]
        score = self.score(base, tags, is_name)
        yield Candidate(base, base, score)
        for parts in self.inflections(text, topic):
            # A rare form does not inherit the score of a common phrase.
            rarest = min(self.familiarity.get(part, 0) for part in parts)
            inflected = min(score, self.score(parts, tags, is_name), rarest) - INFLECTION_PENALTY
            yield Candidate(parts, base, max(inflected, LOWEST_SCORE))


def wordnet_candidates(wordnet: Path, words: Scores, familiarity: Scores) -> Iterator[Candidate]:
    """Yield WordNet's phrases and names."""
    lexicon = Lexicon(
        words,
        familiarity,
        read_tag_counts(wordnet),
        read_irregular_forms(wordnet, "verb"),
        read_irregular_forms(wordnet, "noun"),
    )
    for part in PARTS_OF_SPEECH:
        for synset in read_synsets(wordnet, part):
            for text in synset.words:
                yield from lexicon.candidates(text, synset.topic)


def offensive_entries(
    candidates: Sequence[Candidate],
    words: Set[str],
    senses: Sequence[Sense],
    word_labels: Labels,
    entry_labels: Labels,
) -> set[str]:
    """Return the marked entries, their inflections, and the phrases with a marked part.

    Ordinary `words` keep the English list's verdict, even if a phrase has the same letters.
    """
    entries = {each.entry for each in candidates}
    joined = [Sense("".join(split(word)), usages) for word, usages in senses]
    marked = offensive_words(entries, joined, word_labels) | matching(entry_labels.mark, entries)
    kept = matching(entry_labels.keep, entries)
    marked = (marked - kept - words) | offensive_words(words, senses, word_labels)
    return marked | {
        each.entry
        for each in candidates
        if each.entry not in words
        and kept.isdisjoint((each.entry, "".join(each.base)))
        and not marked.isdisjoint((*each.parts, *each.base, "".join(each.base)))
    }


def build(scowl: Path, wordnet: Path, labels: Path, crossword_labels: Path, output: Path) -> str:
    """Write the data files and return a summary. Bad input leaves the old files as they were."""
    words = read_scores(scowl)
    candidates = list(scowl_candidates(scowl))
    candidates += wordnet_candidates(wordnet, words, best_scores(candidates))
    candidates = [each for each in candidates if ENTRY.fullmatch(each.entry)]
    scores = best_scores(candidates)
    offensive = scores.keys() & offensive_entries(
        candidates,
        words.keys(),
        list(read_senses(wordnet)),
        read_labels(labels),
        read_labels(crossword_labels),
    )
    files = {
        "crossword.txt.gz": pack_scores(scores),
        "crossword-offensive.txt": (OFFENSIVE_HEADER + as_lines(sorted(offensive))).encode(),
    }
    write_files(files, output)
    return f"{len(scores):,} entries, {len(offensive):,} marked offensive, written to {output}"


def main(argv: Sequence[str] | None = None) -> None:
    """Run the build."""
    labels = TOOLS / "crossword_labels.txt", "labels of names and phrases"
    run_build(build, "crossword", argv, crossword_labels=labels)


if __name__ == "__main__":
    main()
