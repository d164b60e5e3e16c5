"""Chooses a letter for each cell: belief propagation first, and then local search from there."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from wordlace.crossword.clues.decode.belief_propagation import BeliefPropagation, Entry
from wordlace.crossword.clues.decode.local_search import LocalSearch
from wordlace.crossword.clues.decode.shortlists import shortlist
from wordlace.crossword.clues.model.arrays import ALPHABET_SIZE, Floats, logsumexp, to_text
from wordlace.timing import check_cancelled

_ITERATIONS, _ITERATIONS_BEFORE_REVISING = 13, 8
_MIN_SETTLED_MARGINAL = 0.8
_SHORTLIST_SIZE = 150
# How much of Bethe's correction is made. The rescoring fits its own weight for it.
RARITY_WEIGHT = 0.7
# Loopy belief propagation is overconfident, so the shortlists temper its messages by this power.
_MESSAGE_EXPONENT = 0.6
# The local search tries the likeliest shortlisted answers as kicks, within these two limits.
_KICKS_PER_ENTRY = 4
_MIN_KICK_LOG_PROBABILITY = -9


class Decoding(NamedTuple):
    """The outcome of decoding. `search.letters` has the likeliest letters found, with 0 for A."""

    entries: Sequence[Entry]
    search: LocalSearch
    marginals: Floats
    incoming: list[Floats]
    """For each entry, its cells' tempered beliefs in each letter, from the crossings alone."""

    @property
    def mean_marginal(self) -> float:
        """The mean probability of each cell's likeliest letter."""
        return float(self.marginals.max(1).mean())

    @property
    def is_settled(self) -> bool:
        """Whether most letters are probable. If not, the grid is largely guesswork."""
        return self.mean_marginal > _MIN_SETTLED_MARGINAL

    def answer(self, entry: int) -> str:
        return to_text(self.search.letters[self.entries[entry].cells])

    def scores(self) -> Floats:
        """The log probability of each entry's answer."""
        entries = range(len(self.entries))
        return np.array([self.search.score(entry, self.search.letters) for entry in entries])

    def corrected_scores(self) -> Floats:
        """The same, with the phrase network's correction for each unseen answer."""
        letters = self.search.letters[None]
        corrections = [prior.corrections(letters[:, cells])[0] for cells, prior in self.entries]
        scores: Floats = self.scores() + np.array(corrections)
        return scores


def allowed_letters(pins: list[str]) -> Floats:
    """A row for each cell, with 1 for its pinned letter, or for every letter if its pin is ""."""
    alphabet = to_text(np.arange(ALPHABET_SIZE))
    return np.array([[letter in (pin or letter) for letter in alphabet] for pin in pins], float)


def cell_potentials(entries: Sequence[Entry], allowed: Floats) -> Floats:
    """Each allowed letter's weight in each cell, which favours rare letters where entries cross.

    Each entry's prior has already paid for a letter's rarity, so their product pays twice, and
    would prefer TEN GARDEN to ZEN GARDEN. Dividing by the letter's frequency is Bethe's correction.
    """
    crossings = np.bincount(np.concatenate([cells for cells, _ in entries]), minlength=len(allowed))
    surprisals = entries[0].prior.candidates.index.vocabulary.letter_surprisals
    potentials: Floats = allowed * np.exp(RARITY_WEIGHT * (crossings[:, None] > 1) * surprisals)
    return potentials


def decode(
    entries: Sequence[Entry],
    allowed: Floats,
    revise: Callable[[Floats], Sequence[Entry]] | None = None,
) -> Decoding:
    """Find the likeliest letters. It is deterministic.

    Part of the way through, `revise` gets the marginals, and returns the entries to go on with.
    """
    potentials = cell_potentials(entries, allowed)
    propagation, rng = BeliefPropagation(entries, potentials), np.random.default_rng(0)
    propagation.run(range(_ITERATIONS_BEFORE_REVISING))
    if revise:
        propagation.entries = entries = revise(propagation.marginals())
    propagation.run(range(_ITERATIONS_BEFORE_REVISING, _ITERATIONS))
    marginals = propagation.marginals()
    shortlists, kicks, messages = [], [], []
    for entry, (cells, prior) in enumerate(entries):
        check_cancelled()
        incoming = propagation.incoming_messages(entry) ** _MESSAGE_EXPONENT * allowed[cells]
        answers = shortlist(prior, incoming, _SHORTLIST_SIZE, rng)
        logs = prior.log_probabilities(answers)
        totals = logs + np.log(incoming.clip(1e-300))[np.arange(len(cells)), answers].sum(1)
        shortlists.append((answers, logs))
        messages.append(incoming)
        for log_posterior, answer in zip(totals - logsumexp(totals), answers, strict=True):
            if log_posterior > _MIN_KICK_LOG_PROBABILITY:
                kicks.append((-log_posterior, entry, answer))
    letters = (marginals * allowed).argmax(1).astype(np.uint8)
    search = LocalSearch(entries, potentials, letters, shortlists)
    kicks.sort(key=lambda kick: kick[0])
    search.run(kick[1:] for kick in kicks[: _KICKS_PER_ENTRY * len(entries)])
    return Decoding(entries, search, marginals, messages)
