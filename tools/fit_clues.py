"""Fit the clue solver's weights, on clues and puzzles that are held out of the library.

    python tools/fit_clues.py TABLE PUZZLE... --since 2013-03 --until 2013-09 --cache FOLDER

TABLE has dated clues. Indexes are trained on all, a tenth, a hundredth and none of the days before
--since, so that the weights suit a library of any size. The clues from then to --until fit the
stages `network` and `segments`. The puzzles, which must be later still, are solved to fit
`rescoring`, and with a language model to fit `model`. Each stage replaces its part of the weights.

The cache keeps the indexes, the first pass of each solve, and the language model's scores. Delete
what a change of code makes stale.
"""

import argparse
import json
import re
from collections.abc import Sequence
from pathlib import Path

from clue_network import fit_network, fit_segments, sample_examples
from clue_regressions import CachedScorer, Case, fit_regressions
from wordlace.crossword import load_language_model, load_words
from wordlace.crossword.clues import model
from wordlace.crossword.clues.index_cache import load_index, save_index
from wordlace.crossword.clues.ingest.records import Record
from wordlace.crossword.clues.ingest.sources import find_sources
from wordlace.crossword.clues.model.index import Index
from wordlace.crossword.clues.model.weights import Weights, load_weights

STAGES = ("network", "segments", "rescoring", "model")
# Besides the whole library, the indexes have every tenth day, every hundredth, and none.
SMALL_STEPS = (10, 100, 0)
# Each of those is tried on one clue in this many, and one puzzle in this many.
CLUE_STEP, PUZZLE_STEP = 18, 24


def index_of(past: Sequence[Record], step: int, cache: Path) -> Index:
    """The index of every `step`th day's clues, or of none if it is 0."""
    path = str(cache / f"{step}.index")
    if (index := load_index(path, "fit")) is None:
        days = set(sorted({each.date for each in past})[::step] if step else ())
        uses = sorted((answer, clue, int(date[:4])) for answer, clue, date in past if date in days)
        index = Index.build(uses, load_words(personal=False), lambda _share: None)
        save_index(index, path, "fit")
    return index


def refit_network(records: Sequence[Record], indexes: dict[int, Index], old: Weights) -> Weights:
    """A first, rough network picks the hard negatives for the second."""
    shares = [(records[2 * i :: CLUE_STEP], indexes[step]) for i, step in enumerate(SMALL_STEPS)]
    shares.append((records[1::2], indexes[1]))
    rough = fit_network(*sample_examples([(part[::10], ix) for part, ix in shares], None), old)
    return fit_network(*sample_examples(shares, rough), old)


def cases_of(puzzles: Sequence[Path], indexes: dict[int, Index], cache: Path) -> list[Case]:
    shares = {step: puzzles[i::PUZZLE_STEP] for i, step in enumerate(SMALL_STEPS)} | {1: puzzles}
    return [
        Case(path, indexes[step], cache / f"{step}-{'-'.join(path.parts[-3:])}.pickle", step == 1)
        for step, paths in shares.items()
        for path in paths
    ]


def to_json(weights: Weights) -> str:
    """The weights to three decimals, with a line for each feature."""
    rounded = json.loads(json.dumps(weights._asdict()), parse_float=lambda x: round(float(x), 3))
    text = json.dumps(rounded, indent=2)
    return re.sub(r"\[[^]]*]", lambda match: json.dumps(json.loads(match[0])), text) + "\n"


def main() -> None:
    """Fit, and replace the shipped weights."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("puzzles", type=Path, nargs="+")
    parser.add_argument("--since", required=True)
    parser.add_argument("--until", required=True)
    parser.add_argument("--cache", type=Path, required=True)
    parser.add_argument("--stages", nargs="+", choices=STAGES, default=STAGES)
    given = parser.parse_args()
    given.cache.mkdir(parents=True, exist_ok=True)
    records = [each for source in find_sources([given.table], print) for each in source.read()]
    past = [each for each in records if each.date < given.since]
    held_out = [each for each in records if given.since <= each.date < given.until]
    indexes = {step: index_of(past, step, given.cache) for step in (1, *SMALL_STEPS)}
    weights, cases = load_weights(), cases_of(given.puzzles, indexes, given.cache)
    for stage in sorted(given.stages, key=STAGES.index):
        if stage == "network":
            weights = refit_network(held_out, indexes, weights)
        elif stage == "segments":
            weights = weights._replace(segments=fit_segments(held_out, indexes[1]))
        elif stage == "rescoring":
            weights = fit_regressions(cases, weights, None)
        else:
            scorer = CachedScorer(load_language_model(), given.cache / "scores")
            weights = fit_regressions(cases, weights, scorer)
        Path(model.__file__).with_name("weights.json").write_text(to_json(weights), "utf-8")


if __name__ == "__main__":
    main()
