"""Rescores the near-solutions of a grid with evidence that is too slow for the first pass.

Each round weighs the edits that the local search found nearly as good, by a log-linear model of the
answers that they change, and makes those that gain. With a `Scorer`, the model also has each
answer's probability under a language model, as in the Berkeley Crossword Solver (Wallace and
others, 2022).
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from wordlace.crossword.clues.decode.decoder import Decoding
from wordlace.crossword.clues.decode.local_search import Edit
from wordlace.crossword.clues.model.arrays import encode, logsumexp, to_text
from wordlace.crossword.clues.model.distribution import AnswerDistribution
from wordlace.crossword.clues.model.spacing import spellings
from wordlace.crossword.clues.model.weights import Features, Weights, weighted_sum
from wordlace.crossword.clues.scorer import MIN_LOG_PROBABILITY, Question, Scorer
from wordlace.timing import check_cancelled

# The most log probability that an edit may lose and still be weighed, without and with a scorer.
MAX_LOSS, _MAX_SCORER_LOSS = 15, 8.5
_MAX_EDITS = 2000
_MAX_ROUNDS = 5
# A language model is slow, so it reads at most this many answers in a round, and in all.
_ANSWERS_A_ROUND, _ANSWERS_IN_ALL = 200, 400
# An answer may appear twice only if that gains more than this, as it can in a theme.
_REPEAT_PENALTY = 10

# An entry's index, and an answer for it.
Choice = tuple[int, str]


class Rescorer:
    """Improves the letters of `decoding.search`."""

    def __init__(self, decoding: Decoding, weights: Weights) -> None:
        self._decoding, self._search, self._weights = decoding, decoding.search, weights
        self._features: dict[Choice, dict[str, float]] = {}
        self._model_logs: dict[Choice, float] = {}

    def run(self, scorer: Scorer | None = None) -> dict[Edit, float]:
        """Make edits until none gains. Returns the gain of each edit that is left."""
        for _ in range(_MAX_ROUNDS):
            gains, touched = self.gains(scorer), set[int]()
            for edit in sorted(gains, key=lambda edit: -gains[edit]):
                entries = self._search.entries_at(cell for cell, _ in edit)
                if gains[edit] > 0 and touched.isdisjoint(entries) and self._is_read(edit, scorer):
                    touched.update(entries)
                    self._search.apply(edit)
            if not touched:
                return gains
        return self.gains(scorer)

    def near_solutions(self) -> list[Edit]:
        return list(self._search.alternatives(MAX_LOSS))[:_MAX_EDITS]

    def gains(self, scorer: Scorer | None = None) -> dict[Edit, float]:
        """The log odds of each near-solution against the current grid."""
        gains = self._weigh(self.near_solutions(), self._weights.rescoring, with_model=False)
        if scorer is not None:
            gains |= self._weigh(self.read(gains, scorer), self._weights.model_rescoring, True)
        return gains

    def read(self, gains: Mapping[Edit, float], scorer: Scorer) -> list[Edit]:
        """Have the scorer read the answers of the best edits. Returns the edits that are read."""
        room = min(_ANSWERS_A_ROUND, _ANSWERS_IN_ALL - len(self._model_logs))
        wanted: dict[Choice, None] = {}
        for edit in (edit for edit, gain in gains.items() if gain > -_MAX_SCORER_LOSS):
            new = dict.fromkeys(
                each for each in self._choices(edit) if each not in self._model_logs
            )
            if len(wanted | new) <= room:
                wanted |= new
        vocabulary = self._decoding.entries[0].prior.candidates.index.vocabulary
        texts = {answer: spellings(answer, vocabulary) for _, answer in wanted}
        by_entry = _by_entry(wanted)
        questions = [
            Question(self._prior(entry).clue, [text for each in answers for text in texts[each]])
            for entry, answers in by_entry.items()
        ]
        for (entry, answers), logs in zip(by_entry.items(), scorer.score(questions), strict=True):
            ends = np.cumsum([len(texts[answer]) for answer in answers])
            for answer, own in zip(
                answers, np.split(np.fmax(logs, MIN_LOG_PROBABILITY), ends[:-1]), strict=True
            ):
                self._model_logs[entry, answer] = float(logsumexp(own))
        return [edit for edit in gains if self._is_read(edit, scorer)]

    def differences(self, edits: Sequence[Edit], with_model: bool) -> Features:
        """For each edit, the change in each feature's total over the grid."""
        changes = [self._changes(edit) for edit in edits]
        choices = list(dict.fromkeys(each for rows in changes for pair in rows for each in pair))
        self._describe(each for each in choices if each not in self._features)
        rows = [self._features_of(choice, with_model) for choice in choices]
        values = dict(zip(choices, np.array([list(row.values()) for row in rows]), strict=True))
        totals = [sum(values[new] - values[old] for old, new in pairs) for pairs in changes]
        rarity = np.array([self._search.cell_gain(edit) for edit in edits])
        return {**dict(zip(rows[0], np.array(totals).T, strict=True)), "letter_rarity": rarity}

    def _weigh(
        self, edits: Sequence[Edit], weights: dict[str, float], with_model: bool
    ) -> dict[Edit, float]:
        if not edits:
            return {}
        gains = weighted_sum(weights, self.differences(edits, with_model), float)
        counts = Counter(map(self._decoding.answer, range(len(self._decoding.entries))))
        gains -= [_REPEAT_PENALTY * _added_repeats(counts, self._changes(edit)) for edit in edits]
        return {edits[i]: float(gains[i]) for i in np.argsort(-gains, kind="stable")}

    def _changes(self, edit: Edit) -> list[tuple[Choice, Choice]]:
        """The old and the new answer of each entry that the edit changes."""
        letters, decoding = self._search.edited(edit), self._decoding
        return [
            ((i, decoding.answer(i)), (i, to_text(letters[decoding.entries[i].cells])))
            for i in self._search.entries_at(cell for cell, _ in edit)
        ]

    def _choices(self, edit: Edit) -> list[Choice]:
        return [choice for pair in self._changes(edit) for choice in pair]

    def _is_read(self, edit: Edit, scorer: Scorer | None) -> bool:
        return scorer is None or all(choice in self._model_logs for choice in self._choices(edit))

    def _prior(self, entry: int) -> AnswerDistribution:
        return self._decoding.entries[entry].prior

    def _describe(self, choices: Iterable[Choice]) -> None:
        for entry, answers in _by_entry(choices).items():
            check_cancelled()
            features = self._prior(entry).rescoring_features(encode(answers))
            for i, answer in enumerate(answers):
                self._features[entry, answer] = {name: row[i] for name, row in features.items()}

    def _features_of(self, choice: Choice, with_model: bool) -> dict[str, float]:
        features = self._features[choice]
        if not with_model:
            return features
        log = self._model_logs[choice]
        return features | {"model": log, "model_if_unseen": log * features["is_unseen"]}


def _by_entry(choices: Iterable[Choice]) -> dict[int, list[str]]:
    answers = defaultdict(list)
    for entry, answer in choices:
        answers[entry].append(answer)
    return answers


def _added_repeats(counts: Counter[str], changes: list[tuple[Choice, Choice]]) -> int:
    """How many more entries would repeat another, given how often each answer appears now."""
    shifts = Counter(new for _, (_, new) in changes)
    shifts.subtract(old for (_, old), _ in changes)
    return sum(
        max(counts[answer] + shift - 1, 0) - max(counts[answer] - 1, 0)
        for answer, shift in shifts.items()
    )
