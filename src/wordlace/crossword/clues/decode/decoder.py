"""Chooses a letter for each cell: belief propagation first, and then local search from its result.

It also computes the features from which each letter's confidence is estimated.
"""

from collections.abc import Iterable, Sequence
from functools import cache, partial

import numpy as np

from wordlace.crossword.clues.decode.belief_propagation import BeliefPropagation, Entry
from wordlace.crossword.clues.decode.local_search import LocalSearch
from wordlace.crossword.clues.decode.shortlists import shortlist
from wordlace.crossword.clues.model.arrays import ALPHABET_SIZE, Floats, Ints, logsumexp, to_text
from wordlace.crossword.clues.model.distribution import AnswerDistribution
from wordlace.crossword.clues.model.features import Candidates
from wordlace.crossword.clues.model.index import Index
from wordlace.crossword.clues.model.weights import Features, Weights
from wordlace.timing import check_cancelled

_SHORTLIST_SIZE = 150
# Loopy belief propagation is overconfident, so the shortlists temper its messages by this power.
_MESSAGE_EXPONENT = 0.6
# The local search tries the likeliest shortlisted answers as kicks, within these two limits.
_KICKS_PER_ENTRY = 4
_MIN_KICK_LOG_PROBABILITY = -9


def build_entries(
    slots: Iterable[tuple[Sequence[int], str]], index: Index, weights: Weights
) -> list[Entry]:
    candidates_of_length = cache(partial(Candidates, index))
    entries = []
    for cells, clue in slots:
        check_cancelled()
        prior = AnswerDistribution(clue, candidates_of_length(len(cells)), weights)
        entries.append(Entry(np.array(cells), prior))
    return entries


def allowed_letters(pins: list[str]) -> Floats:
    """A row for each cell, with 1 for its pinned letter, or for every letter if its pin is ""."""
    alphabet = to_text(np.arange(ALPHABET_SIZE))
    return np.array([[letter in (pin or letter) for letter in alphabet] for pin in pins], float)


def decode(entries: Sequence[Entry], allowed: Floats) -> tuple[Ints, Features]:
    """The likeliest letters found, with 0 for A, and their features. It is deterministic."""
    propagation, rng = BeliefPropagation(entries, allowed), np.random.default_rng(0)
    propagation.run()
    marginals = propagation.marginals()
    shortlists, kicks = [], []
    for entry, (cells, prior) in enumerate(entries):
        check_cancelled()
        incoming = propagation.incoming_messages(entry) ** _MESSAGE_EXPONENT * allowed[cells]
        answers = shortlist(prior, incoming, _SHORTLIST_SIZE, rng)
        logs = prior.log_probabilities(answers)
        totals = logs + np.log(incoming.clip(1e-300))[np.arange(len(cells)), answers].sum(1)
        shortlists.append((answers, logs))
        for log_posterior, answer in zip(totals - logsumexp(totals), answers, strict=True):
            if log_posterior > _MIN_KICK_LOG_PROBABILITY:
                kicks.append((-log_posterior, entry, answer))
    letters = (marginals * allowed).argmax(1).astype(np.uint8)
    search = LocalSearch(entries, allowed, letters, shortlists)
    kicks.sort(key=lambda kick: kick[0])
    search.run(kick[1:] for kick in kicks[: _KICKS_PER_ENTRY * len(entries)])
    return search.letters, _cell_features(entries, marginals, search)


def _cell_features(entries: Sequence[Entry], marginals: Floats, search: LocalSearch) -> Features:
    belief = marginals[np.arange(len(marginals)), search.letters].clip(1e-3, 1 - 1e-7)
    log_odds = np.log(belief / (1 - belief))
    margins = search.margins().clip(0, 20)
    # These have a column for each of a cell's two entries. An unchecked cell keeps one NaN.
    entry_scores, entry_log_odds = np.full((2, len(marginals), 2), np.nan)
    for entry, (cells, _) in enumerate(entries):
        column = np.where(np.isnan(entry_scores[cells, 0]), 0, 1)
        entry_scores[cells, column] = max(search.score(entry, search.letters), -40)
        entry_log_odds[cells, column] = log_odds[cells].mean()
    return {
        "intercept": 1.0,
        "log_odds": log_odds,
        "margin": margins,
        "log_margin": np.log1p(margins),
        "min_entry_score": np.nanmin(entry_scores, 1),
        "max_entry_score": np.nanmax(entry_scores, 1),
        "min_entry_log_odds": np.nanmin(entry_log_odds, 1),
        "max_entry_log_odds": np.nanmax(entry_log_odds, 1),
    }
