"""What `fill` and `design` say about a fill."""

from collections.abc import Sequence

from wordlace.cli.output import note
from wordlace.crossword.filling import Fill
from wordlace.crossword.wordlists import uses_bundled_list


def describe_scores(found: Fill) -> str:
    """The mean score and the worst entry, of a fill that has scores."""
    worst = min(found.scores, key=found.scores.__getitem__)
    lowest = f"{found.scores[worst]} ({worst} {found.entries[worst]})"
    return f"mean score {found.mean_score:.1f}, lowest {lowest}"


def note_related(found: Fill, advice: str = "") -> None:
    """Name the related entries, if there are any."""
    pairs = [
        " and ".join(f"{slot} {found.entries[slot]}" for slot in pair) for pair in found.related
    ]
    if pairs:
        note(f"Related entries that it did not avoid: {'; '.join(pairs)}.{advice}")


def note_bundled_list(paths: Sequence[str], no_personal: bool) -> None:
    """Mention the Nexus list, if the options chose the bundled one."""
    if uses_bundled_list(*paths, personal=not no_personal):
        note("For a larger list that constructors made: wordlace crossword words --get nexus")
