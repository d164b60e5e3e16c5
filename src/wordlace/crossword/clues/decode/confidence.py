"""Computes the features from which each letter's confidence is estimated, and suspects tricks."""

from collections.abc import Mapping

import numpy as np

from wordlace.crossword.clues.decode.decoder import Decoding
from wordlace.crossword.clues.decode.local_search import Edit
from wordlace.crossword.clues.decode.rescoring import MAX_LOSS
from wordlace.crossword.clues.model.arrays import Bools, Floats
from wordlace.crossword.clues.model.weights import Features

# Nearly every entry up to this length is a known word, unless the puzzle has a trick.
_MAX_SHORT_LENGTH = 7
# An unseen answer is a surprise, or a shock, if its clue gave all such answers less than this log
# probability. It is doubtful if one of its letters has less confidence than the last.
_MAX_SURPRISING_LOG, _MAX_SHOCKING_LOG, _MAX_DOUBTFUL_CONFIDENCE = -2.5, -4, 0.9
# The least number, and share, of such entries that suggests a trick. A hard puzzle has fewer.
_MIN_ODD, _MIN_SURPRISING, _MIN_SHOCKING, _MIN_DOUBTFUL = (
    (5, 0.06),
    (3, 0.025),
    (2, 0.02),
    (6, 0.07),
)


def cell_features(decoding: Decoding, gains: Mapping[Edit, float]) -> Features:
    """`gains` has the log odds of each near-solution against the grid."""
    entries, search, marginals, _ = decoding
    belief = marginals[np.arange(len(marginals)), search.letters].clip(1e-3, 1 - 1e-7)
    log_odds, scores = np.log(belief / (1 - belief)), decoding.scores().clip(-40)
    against = np.full(len(marginals), -float(MAX_LOSS))
    for edit, gain in gains.items():
        changed = [cell for cell, _ in edit]
        against[changed] = np.logaddexp(against[changed], gain)
    margins, is_odd = (-against).clip(-2), _odd_entries(decoding)
    # These have a column for each of a cell's two entries. An unchecked cell keeps one NaN.
    entry_scores, entry_margins, odd = np.full((3, len(marginals), 2), np.nan)
    for entry, (cells, _) in enumerate(entries):
        column = np.where(np.isnan(entry_scores[cells, 0]), 0, 1)
        entry_scores[cells, column] = scores[entry]
        entry_margins[cells, column] = margins[cells].mean()
        odd[cells, column] = is_odd[entry]
    return {
        "intercept": 1.0,
        "log_odds": log_odds,
        "margin": margins,
        "log_margin": np.log1p(margins.clip(0)),
        "min_entry_score": np.nanmin(entry_scores, 1),
        "max_entry_score": np.nanmax(entry_scores, 1),
        "min_entry_margin": np.nanmin(entry_margins, 1),
        "max_entry_margin": np.nanmax(entry_margins, 1),
        "odd_entries": np.nansum(odd, 1),
        "grid_odd_share": float(np.sqrt(is_odd.mean())),
        "grid_margin": float(margins.mean()),
    }


def may_have_trick(decoding: Decoding, confidence: Floats) -> bool:
    """Whether the grid is guesswork, or has too many unknown words. `confidence` is by cell."""
    weakest = np.array([confidence[cells].min() for cells, _ in decoding.entries])
    is_doubtful = _unseen_entries(decoding) & (weakest < _MAX_DOUBTFUL_CONFIDENCE)
    return (
        not decoding.is_settled
        or _are_many(_odd_entries(decoding), *_MIN_ODD)
        or _are_many(_unexpected_entries(decoding, _MAX_SURPRISING_LOG), *_MIN_SURPRISING)
        or _are_many(is_doubtful, *_MIN_DOUBTFUL)
    )


def may_have_rebus(decoding: Decoding) -> bool:
    """Whether a grid that is otherwise solved has no known word in several entries that should."""
    return decoding.is_settled and (
        _are_many(_odd_entries(decoding), *_MIN_ODD)
        or _are_many(_unexpected_entries(decoding, _MAX_SHOCKING_LOG), *_MIN_SHOCKING)
    )


def _are_many(marked: Bools, count: int, share: float) -> bool:
    return bool(marked.sum() >= max(count, share * len(marked)))


def _unexpected_entries(decoding: Decoding, max_log: float) -> Bools:
    expects_known = [prior.log_unseen < max_log for _, prior in decoding.entries]
    return _unseen_entries(decoding) & np.array(expects_known, np.bool_)


def _odd_entries(decoding: Decoding) -> Bools:
    is_short = [len(cells) <= _MAX_SHORT_LENGTH for cells, _ in decoding.entries]
    return _unseen_entries(decoding) & np.array(is_short, np.bool_)


def _unseen_entries(decoding: Decoding) -> Bools:
    vocabulary = decoding.entries[0].prior.candidates.index.vocabulary
    letters = decoding.search.letters
    return np.array([vocabulary.find(letters[cells][None])[0] < 0 for cells, _ in decoding.entries])
