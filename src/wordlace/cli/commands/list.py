"""`wordlace list`: streams a board's solutions as lines, batch rows or JSON."""

import time
from collections.abc import Callable, Iterator
from typing import Any

import click

from wordlace.boxed.listing import MAX_RANKED, Block, Solutions, list_solutions
from wordlace.boxed.problem import MAX_WORDS, Chain
from wordlace.cli import options
from wordlace.cli.boards import Job, answer_each
from wordlace.cli.output import Exit, emit, in_terminal, note, plural, to_json
from wordlace.errors import OutOfTimeError

# How long to look for the shortest solution when a list is empty.
_EXPLAIN_SECONDS = 10


@click.command("list", epilog=options.BOARD_HELP)
@options.number(
    "--max-words", "Maximum words in a solution.", high=MAX_WORDS, default=2, show_default=True
)
@options.number("--limit", "Print only the best N.")
@options.bridges
@click.option("--no-padding", is_flag=True, help="Omit chains that have a redundant word.")
@click.option("--grouped", is_flag=True, help="Join interchangeable words, as FARES/FEARS.")
@options.constraints
@options.board
@options.timeout()
def command(no_padding: bool, grouped: bool, **given: Any) -> int:
    """List every solution up to a length, one per line.

    Shorter chains come first. Those of one length come best first, unless more than 100,000 of
    them are requested, in which case they are printed as they are found.

    \b
    Examples:
      wordlace list mrf-sna-opu-gci
      wordlace list mrf-sna-opu-gci --max-words 3 --limit 20
      wordlace list mrf-sna-opu-gci --max-words 3 --include scrap --grouped
      wordlace list --batch boards.txt --json
    """
    constraints = {name: given[name] for name in ("start", "include", "exclude")}

    def answer(job: Job) -> int:
        stop_at = time.monotonic() + given["timeout"]
        solutions = list_solutions(job.puzzle, job.words, padding=not no_padding, **job.options)
        listing = _Listing(solutions, grouped)
        if job.as_json:
            _print_json(job, listing, lambda: solutions._fewest_words(_seconds_to_explain(stop_at)))
        elif job.in_batch:
            _print_row(job, listing)
        else:
            _print_lines(job, listing)
            if not listing.count and listing.status == "complete":
                note(_why_empty(job, given["max_words"], constraints, stop_at))
        return Exit.DONE if listing.status == "complete" else Exit.OUT_OF_TIME

    return answer_each(answer, **given)


class _Listing:
    """One pass over the solutions. It counts them, and records a timeout instead of raising."""

    def __init__(self, solutions: Solutions, grouped: bool) -> None:
        self.grouped = grouped
        self.solutions = solutions
        self.count = 0
        self.ranked = True
        self.status = "complete"

    def __iter__(self) -> Iterator[Block]:
        try:
            for block in self.solutions._blocks(self.grouped):
                self.count += block.lines
                self.ranked &= block.ranked
                yield block
        except OutOfTimeError:
            self.status = "timeout"


def _print_lines(job: Job, listing: _Listing) -> None:
    is_terminal = in_terminal()
    reference = job.puzzle.reference
    if is_terminal:
        from wordlace.cli.picture import show_board

        show_board(job.board)
    for block in listing:
        if is_terminal and reference and block.length == len(reference):
            emit(_mark_reference(block.text, reference, job.reference_name), end="")
        else:
            emit(block.text, end="")
    if listing.status == "timeout":
        note(f"Out of time after {plural(listing.count, 'line')}. Raise --timeout.")
    elif is_terminal and listing.count:
        too_many = f"too many to rank (the limit is {MAX_RANKED:,} per length; try --limit)"
        note(f"{plural(listing.count, 'line')}, {'best first' if listing.ranked else too_many}.")
    if reference and not is_terminal:
        note(f"{job.reference_name.capitalize()}: {' '.join(reference)}")


def _mark_reference(text: str, reference: Chain, name: str) -> str:
    def marked(line: str) -> str:
        pairs = zip(reference, line.split(), strict=True)
        is_reference = all(word in group.split("/") for word, group in pairs)
        return f"{line}  ← {name}\n" if is_reference else f"{line}\n"

    return "".join(map(marked, text.splitlines()))


def _print_row(job: Job, listing: _Listing) -> None:
    emit(f"{job.board}\t", end="")
    for number, block in enumerate(listing):
        emit(", " * bool(number) + block.text[:-1].replace("\n", ", "), end="")
    emit(f"\t{listing.status}")


def _print_json(job: Job, listing: _Listing, fewest_words: Callable[[], int | None]) -> None:
    # The object is streamed like the plain list. Words are letters, so none needs escaping, and
    # the JSON encoder would take as long as solving the board.
    emit(_json_head(job), end=', "solutions": [')
    before, after = ('["', '"]') if listing.grouped else ('"', '"')
    for number, block in enumerate(listing):
        chains = block.text[:-1].replace(" ", f"{after}, {before}").replace("/", '", "')
        chains = chains.replace("\n", f"{after}], [{before}")
        emit(", " * bool(number) + f"[{before}{chains}{after}]", end="")
    tail = f'"status": "{listing.status}", "count": {listing.count}, '
    tail += f'"ranked": {"true" if listing.ranked else "false"}'
    if not listing.count and listing.status == "complete":
        tail += f', "fewest_words": {fewest_words() or "null"}'
    emit(f"], {tail}}}")


def _json_head(job: Job) -> str:
    """The object up to its solutions."""
    puzzle, board = job.puzzle, str(job.board)
    if puzzle.date or puzzle.reference or not board.isascii():
        return to_json(job.fields() | {"reference": puzzle.reference})[:-1]
    sides = board.replace("-", '", "')
    return f'{{"board": "{board}", "sides": ["{sides}"], "reference": null'


def _seconds_to_explain(stop_at: float) -> float:
    return min(max(0.0, stop_at - time.monotonic()), _EXPLAIN_SECONDS)


def _why_empty(job: Job, max_words: int, constraints: dict[str, Any], stop_at: float) -> str:
    from wordlace.boxed.solving import solve

    result = solve(job.puzzle, job.words, timeout=_seconds_to_explain(stop_at), **constraints)
    fewest = len(result.solution) if result.solution and result.optimal else None
    if result.reason:
        return f"No solution of any length: {result.reason}."
    none = f"No solution in up to {plural(max_words, 'word')}."
    if fewest is None:
        return f"{none} Try wordlace solve."
    shortest = f"The shortest has {plural(fewest, 'word')}"
    if fewest <= max_words:
        return f"{shortest}, but needs one that adds no letter: try --bridges."
    if fewest > MAX_WORDS:
        return f"{none} {shortest}: try wordlace solve."
    timeout = _seconds_to_explain(stop_at)
    unbridged = list_solutions(
        job.puzzle, job.words, max_words=fewest, limit=1, timeout=timeout, **constraints
    )
    try:
        bridges = "" if unbridged else " --bridges"
    except OutOfTimeError:
        bridges = " --bridges"
    return f"{none} {shortest}: try --max-words {fewest}{bridges}."
