"""Split WordNet's phrases into words, and inflect them by rule: GIVE UP to GAVE UP."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass

from build_english import fold_accents
from offensive import plurals

Parts = tuple[str, ...]  # The upper-case words of a phrase: ("GAVE", "UP").
Scores = Mapping[str, int]

# WordNet's topics, by number.
NOUN_TOPICS = range(3, 29)
VERB_TOPICS = range(29, 44)
LIVING_TOPICS = frozenset({5, 20})
# Acts, animals, artifacts, people and the like. States and substances seldom have plurals.
COUNTABLE_TOPICS = frozenset({4, 5, 6, 8, 9, 10, 11, 13, 14, 15, 17, 18, 20, 21, 23, 25, 28})

TAXON = re.compile("(sub|super)?(genus|family|order|class|phylum|division|kingdom|tribe)_[A-Z]")
# Latin epithets that English has borrowed are mostly rarer than this.
PLAIN_ENGLISH_SCORE = 20

PARTICLE = re.compile(
    "ABOUT|ACROSS|AFTER|AGAINST|ALONG|APART|AROUND|ASIDE|AT|AWAY|BACK|BY|DOWN|FOR|FORTH|FROM"
    "|IN|INTO|OF|OFF|ON|OUT|OVER|THROUGH|TO|TOGETHER|UNDER|UP|UPON|WITH"
)
# WordNet lists neither a past that is the verb itself nor a regular one beside an irregular one.
UNCHANGED_PAST = frozenset({"BURST", "CAST", "COST", "HURT", "READ", "SPREAD", "THRUST"})
ALSO_REGULAR_PAST = frozenset({"BURN", "DREAM", "LEAN", "LIGHT", "SHOW", "SPELL", "SPILL", "WORK"})


def split(text: str) -> Parts:
    """Split at spaces and hyphens, and drop accents, periods and apostrophes."""
    return tuple(re.findall("[^-_ ]+", re.sub("[.']", "", fold_accents(text)).upper()))


def is_possessive(text: str) -> bool:
    """Only the end counts: "cat's cradle" is a phrase in its own right."""
    return text.endswith(("'s", "s'"))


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
class Inflector:
    """Inflects phrases, given the ordinary words and WordNet's tag counts and irregular forms."""

    words: Scores
    tags: Counter[tuple[str, int]]
    irregular_verbs: Mapping[str, Set[str]]
    irregular_nouns: Mapping[str, Set[str]]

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
