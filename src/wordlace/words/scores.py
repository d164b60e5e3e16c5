"""The scale of word scores, which measure familiarity."""

from wordlace.errors import InputError, quoted

MAX_SCORE = 100
# For a word that comes without a score.
DEFAULT_SCORE = 50
# Words below this are marked as rare.
RARE_BELOW = 40
# From this score up, a well-read person knows a word.
FAMILIAR_SCORE = 50
# For a word that the Times accepts and the bundled list lacks. It is below every bundled score.
OBSCURE_SCORE = 10


def is_rare(score: int | None) -> bool:
    return score is not None and score < RARE_BELOW


def check_score(score: int) -> int:
    """Return `score`, or raise InputError unless it is an integer from 0 to 100."""
    if not isinstance(score, int) or not 0 <= score <= MAX_SCORE:
        raise InputError(f"a score is a whole number from 0 to {MAX_SCORE}, not {quoted(score)}.")
    return score
