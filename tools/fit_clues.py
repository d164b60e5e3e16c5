"""Fit the clue solver's weights, on clues and puzzles that are held out of the library.

    python tools/fit_clues.py TABLE PUZZLE... --since 2013-03 --until 2013-09 --cache FOLDER

TABLE has dated clues. Indexes are trained on all, a tenth, a hundredth and none of the days before
--since, so that the weights suit a library of any size. The clues from then to --until fit the
stages `answers`, `segments` and `phrases`. The puzzles, which must be later still, are solved to
fit `rescoring` and `confidence`, and with a language model the two that start with `model_`. Each
stage replaces its part of the weights.

The cache keeps the indexes, the first pass of each solve, and the language model's scores. Delete
what a change of code makes stale.
"""

import argparse
import functools
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from clue_network import fit_network, sample_examples
from clue_phrases import fit_phrases, fit_segments
from clue_regressions import CachedScorer, Case, fit_confidence, fit_rescoring
from wordlace.crossword import load_language_model, load_words
from wordlace.crossword.clues import model
from wordlace.crossword.clues.index_cache import load_index, save_index
from wordlace.crossword.clues.ingest.records import Record
from wordlace.crossword.clues.ingest.sources import find_sources
from wordlace.crossword.clues.model.index import Index
from wordlace.crossword.clues.model.weights import Network, Weights, load_weights
from wordlace.files.writing import write_atomically

STAGES = (
    "answers",
    "segments",
    "phrases",
    "rescoring",
    "confidence",
    "model_rescoring",
    "model_confidence",
)
HIDDEN_UNITS = 40
# Besides the whole library, the indexes have every tenth day, every hundredth, and none.
SMALL_STEPS = (10, 100, 0)
# Each of those is tried on one clue in this many, and one puzzle in this many.
CLUE_STEP, PUZZLE_STEP = 18, 24

Shares = list[tuple[Sequence[Record], Index]]


def index_of(past: Sequence[Record], step: int, cache: Path) -> Index:
    """The index of every `step`th day's clues, or of none if it is 0."""
    path = str(cache / f"{step}.index")
    if (index := load_index(path, "fit")) is None:
        days = set(sorted({each.date for each in past})[::step] if step else ())
        uses = sorted((answer, clue, int(date[:4])) for answer, clue, date in past if date in days)
        index = Index.build(uses, load_words(personal=False), lambda _share: None)
        save_index(index, path, "fit")
    return index


def shares_of(records: Sequence[Record], indexes: dict[int, Index]) -> Shares:
    """Each index, with the clues to try on it. The whole library is last."""
    shares = [(records[2 * i :: CLUE_STEP], indexes[step]) for i, step in enumerate(SMALL_STEPS)]
    return [*shares, (records, indexes[1])]


def fit_answers(shares: Shares) -> Network:
    """A first, rough network picks the hard negatives for the second."""
    few = [(records[::10], index) for records, index in shares]
    rough = fit_network(*sample_examples(few, None), HIDDEN_UNITS)
    return fit_network(*sample_examples(shares, rough), HIDDEN_UNITS)


def cases_of(puzzles: Sequence[Path], indexes: dict[int, Index], cache: Path) -> list[Case]:
    shares = {step: puzzles[i::PUZZLE_STEP] for i, step in enumerate(SMALL_STEPS)} | {1: puzzles}
    return [
        Case(path, indexes[step], cache / f"{step}-{'-'.join(path.parts[-3:])}.pickle", step == 1)
        for step, paths in shares.items()
        for path in paths
    ]


def to_json(weights: Weights) -> str:
    """The weights to three decimals, with a line for each feature."""
    parts = {k: v._asdict() if isinstance(v, Network) else v for k, v in weights._asdict().items()}
    rounded = json.loads(json.dumps(parts), parse_float=lambda x: round(float(x), 3))
    text = json.dumps(rounded, indent=2)
    return re.sub(r"\[[^]]*]", lambda match: json.dumps(json.loads(match[0])), text) + "\n"


def main() -> None:
    """Fit, and write the weights after each stage."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("puzzles", type=Path, nargs="+")
    parser.add_argument("--since", required=True)
    parser.add_argument("--until", required=True)
    parser.add_argument("--cache", type=Path, required=True)
    parser.add_argument("--stages", nargs="+", choices=STAGES, default=STAGES)
    shipped = str(Path(model.__file__).with_name("weights.json"))
    parser.add_argument("--output", default=shipped, help="by default, the shipped weights")
    given = parser.parse_args()
    given.cache.mkdir(parents=True, exist_ok=True)
    records = [each for source in find_sources([given.table], print) for each in source.read()]
    past = [each for each in records if each.date < given.since]
    held_out = [each for each in records if given.since <= each.date < given.until]
    if not past or not held_out:
        parser.error("the table needs clues from before --since, and from then to --until")
    for source in find_sources(given.puzzles, print):
        if any(each.date < given.until for each in source.read()):
            parser.error(f"{source.name} is not dated --until or later, so it may be in the table")
    indexes = {step: index_of(past, step, given.cache) for step in (1, *SMALL_STEPS)}
    weights, cases = load_weights(), cases_of(given.puzzles, indexes, given.cache)
    shares = shares_of(held_out, indexes)
    language_model = functools.cache(
        lambda: CachedScorer(load_language_model(), given.cache / "scores")
    )
    for stage in sorted(given.stages, key=STAGES.index):
        print(f"Fitting {stage}", flush=True)
        if stage == "answers":
            weights = weights._replace(answers=fit_answers(shares))
        elif stage == "segments":
            weights = weights._replace(segments=fit_segments(held_out, indexes[1]))
        elif stage == "phrases":
            weights = fit_phrases(shares, weights)
        else:
            fit = fit_rescoring if stage.endswith("rescoring") else fit_confidence
            scorer = language_model() if stage.startswith("model") else None
            fitted: dict[str, Any] = {stage: fit(cases, weights, scorer)}
            weights = weights._replace(**fitted)
        write_atomically(given.output, to_json(weights).encode())


if __name__ == "__main__":
    main()
