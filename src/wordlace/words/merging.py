"""Parses a list's sources and merges them, in order, into one table. Only a cache miss needs it."""

from collections.abc import Sequence

from wordlace.files.text import decode
from wordlace.words import reader
from wordlace.words.sources import Source
from wordlace.words.wordlist import Skipped, compile_table

# The skipped lines and the warnings of one source.
SourceNotes = tuple[list[Skipped], list[str]]


def merge(sources: Sequence[Source], keep_accents: bool | str) -> tuple[bytes, list[SourceNotes]]:
    """Return the compiled table's buffer, and the notes on each source."""
    scores: dict[str, int] = {}
    notes = []
    for source in sources:
        warnings: list[str] = []
        text = decode(source.data, source.name, warnings, encoding=source.encoding)
        parsed = reader.parse(
            text,
            source.name,
            keep_accents=keep_accents,
            is_table=source.is_table,
            has_phrases=source.has_phrases,
            may_have_title=source.role == "list",
            first_edition=source.first_edition,
        )
        notes.append((parsed.skipped, warnings + parsed.warnings))
        if source.role == "list":
            reader.require_words(parsed, source.name)
        scores = _apply(source, parsed.scores, scores)
    return compile_table(scores), notes


def _apply(source: Source, entries: dict[str, int], scores: dict[str, int]) -> dict[str, int]:
    if source.role == "removals":
        for word in entries:
            scores.pop(word, None)
        return scores
    earlier = scores if source.role == "additions" else {}
    if reader.UNSCORED in entries.values():
        for word, score in entries.items():
            if score == reader.UNSCORED:
                entries[word] = earlier.get(word, source.default_score)
    if not scores:  # The first list is usually the largest, so avoid copying it.
        return entries
    scores.update(entries)
    return scores
