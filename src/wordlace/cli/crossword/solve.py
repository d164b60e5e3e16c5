"""`wordlace crossword solve`: solves a puzzle from its clues, or reveals one entry."""

from dataclasses import replace
from typing import Any

import click

from wordlace.cli import options
from wordlace.cli.crossword import saving
from wordlace.cli.crossword.clues import library_option, percent
from wordlace.cli.crossword.showing import grid_fields, grid_text
from wordlace.cli.output import emit, emit_json, note, plural
from wordlace.cli.progress import progress_bar
from wordlace.crossword.clues.checking import Comparison, compare, require_solution
from wordlace.crossword.clues.language.loading import DEFAULT_MODEL, load_language_model
from wordlace.crossword.clues.library import ClueLibrary, check_solvable_with_model
from wordlace.crossword.clues.results import ClueSolveResult
from wordlace.crossword.clues.scorer import Scorer
from wordlace.crossword.formats.files import read
from wordlace.crossword.problem import slot_named

_LOW_CONFIDENCE, _MAX_ENTRIES_SHOWN = 0.9, 8
_TRICK_WARNING = (
    "The grid looks wrong. The puzzle may have a trick, such as answers that turn or "
    "drop letters, or be too hard for this library."
)


def _parse_pins(
    _ctx: click.Context, _param: click.Parameter, given: tuple[str, ...]
) -> dict[str, str]:
    pins = dict(pin.partition("=")[::2] for pin in given)
    if not all(pins.values()) or len(pins) < len(set(given)):
        raise click.BadParameter("give each slot once, with its letters, as 17A=OR?O.")
    return pins


@click.command("solve")
@click.argument("puzzle", type=options.FILE)
@click.option(
    "--pin",
    "pins",
    metavar="SLOT=LETTERS",
    multiple=True,
    callback=_parse_pins,
    help="Letters that you are sure of, as 17A=OREO or 4D=??X?. Repeatable.",
)
@click.option("--hint", metavar="SLOT", help="Reveal this entry alone, such as 17A.")
@click.option("--check", "checks", is_flag=True, help="Compare with the file's solution.")
@click.option(
    "--model",
    metavar="[NAME|FOLDER]",
    is_flag=False,
    flag_value=DEFAULT_MODEL,
    help="Rescore doubtful entries with a language model, from Hugging Face or a folder. "
    f"Alone, it means {DEFAULT_MODEL}.",
)
@library_option
@saving.output_options
@options.as_json
def command(
    puzzle: str,
    pins: dict[str, str],
    hint: str | None,
    checks: bool,
    model: str | None,
    library: str | None,
    as_json: bool,
    **given: Any,
) -> None:
    """Solve a crossword from its clues, without looking at its solution.

    It needs a library of past clues: see wordlace crossword clues import. With --model it is
    slower and more accurate, and can run without one. Put --model after PUZZLE.

    \b
    Examples:
      wordlace crossword solve puzzle.puz --check
      wordlace crossword solve puzzle.puz --pin '1A=M???' --hint 2D
      wordlace crossword solve puzzle.puz -o solved.ipuz
    """
    target = saving.Target(**given)
    if hint is not None and target.is_wanted:
        raise click.UsageError("--hint reveals one entry, so it cannot go with a file to write.")
    target.check(puzzle, ClueLibrary(library).path, as_json=as_json)
    crossword, _, warnings = read(puzzle)
    saving.warn(warnings)
    slot = None if hint is None else slot_named(hint, [name for name, _ in crossword.grid.slots])
    if checks:
        require_solution(crossword.grid)
    if model is not None:
        check_solvable_with_model(ClueLibrary(library), crossword, pins)
        if not ClueLibrary(library):
            note(
                "With no clue library, expect many wrong letters. "
                "See wordlace crossword clues import."
            )
    scorer = None if model is None else _load_model(model)
    with progress_bar() as progress:
        solution = ClueLibrary(library, progress=progress).solve(crossword, pins=pins, model=scorer)
    checked = compare(solution.grid, crossword.grid) if checks else None
    if slot:
        _print_hint(solution, slot, checked, as_json)
        return
    if target.is_wanted:
        target.save(replace(crossword, grid=solution.grid))
    elif not as_json:
        emit(grid_text(solution.grid))
    if as_json:
        emit_json(
            {
                **grid_fields(solution.grid),
                "confidence": solution.confidence,
                "entries": {name: guess.answer for name, guess in solution.entries.items()},
                "rebuses": [[*at, letters] for at, letters in solution.rebuses.items()],
                "may_have_trick": solution.may_have_trick,
                **({"check": checked._asdict()} if checked else {}),
            }
        )
    else:
        if solution.rebuses:
            note(_describe_rebuses(solution))
        if solution.may_have_trick:
            note(_TRICK_WARNING)
        note(_describe_doubts(solution))
        if checked:
            note(_describe_check(checked))


def _load_model(name: str) -> Scorer:
    def announce(size: int) -> None:
        note(f"Downloading {name} from Hugging Face, once: {size / 1e6:,.0f} MB. Ctrl-C stops it.")

    return load_language_model(name, on_download=announce)


def _print_hint(
    solution: ClueSolveResult, slot: str, checked: Comparison | None, as_json: bool
) -> None:
    guess = solution.entries[slot]
    verdict = {"right": slot not in checked.wrong} if checked else {}
    if as_json:
        emit_json({"slot": slot, **guess._asdict(), **verdict})
        return
    emit(guess.answer)
    note(f"Confidence in its weakest letter: {percent(guess.confidence)}.")
    if checked:
        note(f"The file's solution {'agrees' if verdict['right'] else 'differs'}.")


def _describe_rebuses(solution: ClueSolveResult) -> str:
    cells = [f"{run} at row {r + 1}, column {c + 1}" for (r, c), run in solution.rebuses.items()]
    return f"A rebus in {plural(len(cells), 'cell')}: {_abbreviate(cells, '; ')}."


def _describe_doubts(solution: ClueSolveResult) -> str:
    entries = sorted(solution.entries.items(), key=lambda entry: entry[1].confidence)
    doubtful = [f"{name} {word}" for name, (word, level) in entries if level < _LOW_CONFIDENCE]
    if not doubtful:
        return f"Every letter has a confidence of {_LOW_CONFIDENCE:.0%} or more."
    return f"Least sure of {_abbreviate(doubtful)}."


def _describe_check(checked: Comparison) -> str:
    if not checked.wrong:
        return "Checked: every letter is right."
    return (
        f"Checked: {checked.right_letters} of {plural(checked.letters, 'letter')} and "
        f"{checked.entries - len(checked.wrong)} of {checked.entries} entries are right. "
        f"Wrong: {_abbreviate(list(checked.wrong))}."
    )


def _abbreviate(names: list[str], separator: str = ", ") -> str:
    shown, hidden = names[:_MAX_ENTRIES_SHOWN], names[_MAX_ENTRIES_SHOWN:]
    return separator.join(shown) + (f" and {len(hidden)} more" if hidden else "")
