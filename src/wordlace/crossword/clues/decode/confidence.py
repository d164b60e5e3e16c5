"""Computes the features from which each letter's confidence is estimated, and suspects tricks."""

from collections.abc import Mapping

import numpy as np

from wordlace.crossword.clues.decode.decoder import Decoding
from wordlace.crossword.clues.decode.local_search import Edit
from wordlace.crossword.clues.decode.rescoring import MAX_LOSS
from wordlace.crossword.clues.model.arrays import Bools
from wordlace.crossword.clues.model.weights import Features

# Nearly every entry up to this length is a known word, unless the puzzle has a trick.
_MAX_SHORT_LENGTH = 7
_MIN_TRICK_ENTRIES, _MIN_TRICK_SHARE = 3, 0.035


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


def may_have_trick(decoding: Decoding) -> bool:
    """Whether the grid is guesswork, or several short entries are no known word."""
    is_odd = _odd_entries(decoding)
    limit = max(_MIN_TRICK_ENTRIES, _MIN_TRICK_SHARE * len(is_odd))
    return not decoding.is_settled or bool(is_odd.sum() >= limit)


def _odd_entries(decoding: Decoding) -> Bools:
    vocabulary, letters = (
        decoding.entries[0].prior.candidates.index.vocabulary,
        decoding.search.letters,
    )
    return np.array(
        [
            len(cells) <= _MAX_SHORT_LENGTH and vocabulary.find(letters[cells][None])[0] < 0
            for cells, _ in decoding.entries
        ]
    )
