"""Makes the distribution of each clue's answer, and shares the work between clues and lengths."""

from collections import defaultdict
from collections.abc import Iterable

from wordlace.crossword.clues.model.distribution import AnswerDistribution
from wordlace.crossword.clues.model.features import Candidates, ClueEvidence, gather_evidence
from wordlace.crossword.clues.model.index import Index
from wordlace.crossword.clues.model.phrases import PhraseModel
from wordlace.crossword.clues.model.proposals import Proposals
from wordlace.crossword.clues.model.weights import Weights


class Priors:
    """A cache of distributions, for one puzzle."""

    def __init__(self, index: Index, weights: Weights, proposals: Proposals | None = None) -> None:
        self.index, self.weights, self._proposals = index, weights, proposals
        self._candidates: dict[int, Candidates] = {}
        self._distributions: dict[tuple[str, int], AnswerDistribution] = {}
        self._phrases: dict[str, PhraseModel] = {}

    def of(self, clue: str, length: int) -> AnswerDistribution:
        self.prepare([(clue, length)])
        return self._distributions[clue, length]

    def prepare(self, wanted: Iterable[tuple[str, int]]) -> None:
        """Make the distributions of these clues and lengths together, which is quicker."""
        lengths = defaultdict(set)
        for clue, length in wanted:
            if (clue, length) not in self._distributions:
                lengths[clue].add(length)
        for evidence in gather_evidence(self.index, list(lengths)):
            for length in lengths[evidence.text]:
                self._distributions[evidence.text, length] = self._make(evidence, length)

    def _make(self, evidence: ClueEvidence, length: int) -> AnswerDistribution:
        if length not in self._candidates:
            self._candidates[length] = Candidates(self.index, length)
        if evidence.text not in self._phrases:
            self._phrases[evidence.text] = PhraseModel.boosted(
                self.index.segments, length, evidence.segment_features(), self.weights.segments
            )
        candidates, same_clue = self._candidates[length], self._phrases[evidence.text]
        log_odds = self.weights.answers.scores(candidates.features(evidence))
        if self._proposals:
            log_odds = self._proposals.reweigh(evidence.text, candidates.words, log_odds)
        phrases = PhraseModel(same_clue.segments, length, same_clue.potentials)
        return AnswerDistribution(evidence.text, candidates, log_odds, phrases, self.weights)
