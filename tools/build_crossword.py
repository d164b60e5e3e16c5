"""Build the bundled crossword list from SCOWL and WordNet, and mark its offensive entries.

    python tools/build_crossword.py    # It needs what build_english.py does.

An *entry* is a word, name, abbreviation or phrase as a grid holds it: letters only. Ordinary
words score as in the English list. Names and abbreviations mix their SCOWL grade with their
frequency, less a penalty. A phrase scores by its grade in labels/phrases.txt and its frequency,
and WordNet's ungraded phrases score as rare. An entry with several sources takes its best score,
and labels/entries.txt has the last word.

The output is committed, so the same input must always give the same bytes. The notices that
build_english.py writes cover these sources too.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from pathlib import Path
from typing import NamedTuple

from build_english import (
    ENTRY_GRADES,
    SPELLINGS,
    as_lines,
    fold_accents,
    pack_scores,
    run_build,
    score_words,
    sized_files,
    write_files,
)
from familiarity import LOWEST, frequency_score, mix, rounded
from frequency import Frequencies
from grades import read_grades
from offensive import Labels, matching, offensive_words, read_labels
from phrases import Inflector, Parts, is_latin, is_possessive, split
from wordnet import (
    PARTS_OF_SPEECH,
    Sense,
    read_irregular_forms,
    read_senses,
    read_synsets,
    read_tag_counts,
)

Scores = Mapping[str, int]

ENTRY = re.compile("[A-Z]{2,25}")

# Points off for each kind of SCOWL file. "upper" holds the names that dictionaries list, and
# "proper-names" the rest. Of "words" only oddities such as OK'd count here. Solvers think Roman
# numerals poor fill.
PENALTIES = {
    "words": 10,
    "contractions": 10,
    "upper": 5,
    "proper-names": 5,
    "abbreviations": 15,
    "roman-numerals": 35,
}
# By grade: what a new name scores, and the least that a phrase does. Its frequency adds a bonus.
NAME_SCORES = {"A": 50, "B": 40}
PHRASE_SCORES, PHRASE_BONUS = {"A": 65, "B": 50}, 15
# The Zipf value from which a phrase earns that bonus. Phrases are far rarer than words.
PHRASE_ZIPF = 1.5
# A short phrase is glue, where a long one is a feature.
LONG_PHRASE, SHORT_PHRASE_PENALTY = 8, 15
# The grade of a single name that only WordNet has.
WORDNET_NAME_GRADE = 20
# An ungraded phrase scores this share of its rarest word, which keeps it rare.
UNGRADED_SHARE = 0.4
INFLECTION_PENALTY = 10
# What each grade in labels/entries.txt does to a score.
FLOORS = {"K": 55, "C": 50}
WEAK_CEILING, DISTASTEFUL_SCORE = 35, 5

OFFENSIVE_HEADER = """\
# Entries of crossword.txt.gz that are, or contain as a word, a slur, obscenity or strong vulgarity.
# From WordNet's usage labels and the model-labelled lists in tools/labels/offensive_*.txt.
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


def best_scores(candidates: Iterable[Candidate]) -> dict[str, int]:
    """Give each entry the best score of its sources."""
    return {each.entry: each.score for each in sorted(candidates, key=lambda each: each.score)}


def scowl_candidates(scowl: Path, frequencies: Frequencies) -> Iterator[Candidate]:
    """Yield SCOWL's names, abbreviations, contractions and numerals."""
    for spelling, for_spelling in (SPELLINGS | {"special": 0}).items():
        for kind, penalty in PENALTIES.items():
            for size, path in sized_files(scowl, f"{spelling}-{kind}"):
                for text in path.read_text(encoding="utf-8").splitlines():
                    if not is_possessive(text) and not (
                        kind == "words" and text.islower() and text.isalpha()
                    ):
                        score = mix(100 - size, frequencies.of_word(fold_accents(text).lower()))
                        parts = split(text)
                        yield Candidate(parts, parts, rounded(score - penalty - for_spelling))


def graded_candidates(labels: Path, frequencies: Frequencies) -> Iterator[Candidate]:
    """Yield the model-labelled names and phrases."""
    for text, grade in read_grades(labels / "new_names.txt", "AB").items():
        yield Candidate(split(text), split(text), NAME_SCORES[grade])
    for text, grade in read_grades(labels / "phrases.txt", "AB").items():
        gain = frequency_score(frequencies.of_phrase(text.split())) - frequency_score(PHRASE_ZIPF)
        score = PHRASE_SCORES[grade] + min(max(gain / 2, 0), PHRASE_BONUS)
        score -= SHORT_PHRASE_PENALTY * (len("".join(split(text))) < LONG_PHRASE)
        yield Candidate(split(text), split(text), rounded(score))


def wordnet_candidates(
    wordnet: Path, words: Scores, known: Scores, frequencies: Frequencies
) -> Iterator[Candidate]:
    """Yield WordNet's names, phrases and inflected phrases. `known` scores the other sources."""
    irregular = (read_irregular_forms(wordnet, part) for part in ("verb", "noun"))
    inflector = Inflector(words, read_tag_counts(wordnet), *irregular)
    synsets = (synset for part in PARTS_OF_SPEECH for synset in read_synsets(wordnet, part))
    for text, topic in ((text, synset.topic) for synset in synsets for text in synset.words):
        base = split(text)
        if is_possessive(text) or is_latin(text, topic, words):
            continue
        if len(base) == 1:
            if not text.islower():  # Single plain words are left to SCOWL.
                zipf = None if base[0] in known else frequencies.of_word(text.lower())
                yield Candidate(base, base, mix(WORDNET_NAME_GRADE, zipf))
            continue
        score = rounded(UNGRADED_SHARE * min(known.get(part, 0) for part in base))
        yield Candidate(base, base, score)
        score = max(score, known.get("".join(base), 0) * ("".join(base) not in words))
        for parts in inflector.inflections(text, topic):
            # A rare form does not inherit the score of a common phrase.
            rarest = min(known.get(part, LOWEST) for part in parts)
            yield Candidate(parts, base, rounded(min(score, rarest) - INFLECTION_PENALTY))


def apply_grades(
    scores: Scores, candidates: Sequence[Candidate], grades: Mapping[str, str]
) -> dict[str, int]:
    """Overrule scores by labels/entries.txt. A distasteful word taints the phrases that have it."""
    graded = {
        grade: {text.upper() for text in grades if grades[text] == grade} for grade in ENTRY_GRADES
    }
    if unknown := set().union(*graded.values()) - scores.keys():
        raise ValueError(f"grades of unknown entries: {' '.join(sorted(unknown))}")
    tainted = {
        each.entry
        for each in candidates
        if scores[each.entry] == each.score and not graded["X"].isdisjoint(each.parts)
    }
    return (
        dict(scores)
        | {entry: max(scores[entry], FLOORS[grade]) for grade in FLOORS for entry in graded[grade]}
        | {entry: min(scores[entry], WEAK_CEILING) for entry in graded["W"]}
        | dict.fromkeys(tainted, DISTASTEFUL_SCORE)
    )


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


def build(scowl: Path, wordnet: Path, labels: Path, output: Path) -> str:
    """Write the data files and return a summary. Bad input leaves the old files as they were."""
    frequencies = Frequencies()
    words = score_words(scowl, wordnet, labels, frequencies)
    candidates = [Candidate((word,), (word,), score) for word, score in words.items()]
    candidates += [*scowl_candidates(scowl, frequencies), *graded_candidates(labels, frequencies)]
    candidates += wordnet_candidates(wordnet, words, best_scores(candidates), frequencies)
    candidates = [each for each in candidates if ENTRY.fullmatch(each.entry)]
    grades = read_grades(labels / "entries.txt", ENTRY_GRADES)
    scores = apply_grades(best_scores(candidates), candidates, grades)
    offensive = scores.keys() & offensive_entries(
        candidates,
        words.keys(),
        list(read_senses(wordnet)),
        read_labels(labels / "offensive_words.txt"),
        read_labels(labels / "offensive_entries.txt"),
    )
    files = {
        "crossword.txt.gz": pack_scores(scores),
        "crossword-offensive.txt": (OFFENSIVE_HEADER + as_lines(sorted(offensive))).encode(),
    }
    write_files(files, output)
    return f"{len(scores):,} entries, {len(offensive):,} marked offensive, written to {output}"


def main(argv: Sequence[str] | None = None) -> None:
    """Run the build."""
    run_build(build, "crossword", argv)


if __name__ == "__main__":
    main()
