"""`wordlace count`: prints the number of solutions of each length."""

from typing import Any

import click

from wordlace.boxed.counting import CountResult, count_solutions
from wordlace.boxed.problem import MAX_WORDS
from wordlace.cli import options
from wordlace.cli.boards import Job, answer_each
from wordlace.cli.output import Exit, emit, emit_json, in_terminal, note, plural


@click.command("count", epilog=options.BOARD_HELP)
@options.number(
    "--max-words", "Maximum words in a solution.  [default: the number of letters]", high=MAX_WORDS
)
@options.bridges
@options.exclude
@options.board
@options.timeout()
def command(**given: Any) -> int:
    """Count the solutions of every length, with no spoilers.

    The counts are exact, on boards of up to 20 letters.

    \b
    Examples:
      wordlace count mrf-sna-opu-gci
      wordlace count today --max-words 2
      wordlace count mrf-sna-opu-gci --bridges --json
    """

    def answer(job: Job) -> int:
        result = count_solutions(job.puzzle, job.words, **job.options)
        if job.as_json:
            fields = {"status": result.status, "playable": result.playable, "counts": result.counts}
            emit_json(job.fields() | fields)
        elif job.in_batch:
            emit(f"{job.board}\t{' '.join(map(str, result.counts.values()))}\t{result.status}")
        else:
            _show(result)
        return Exit.DONE if result.status == "complete" else Exit.OUT_OF_TIME

    return answer_each(answer, **given)


def _show(result: CountResult) -> None:
    if in_terminal():
        from wordlace.cli.picture import show_board

        show_board(result.board)
        rows = [(str(length), f"{count:,}") for length, count in result.counts.items()]
        rows = [("Words", "Solutions"), *rows, ("Total", f"{result.total:,}")]
        width = max(len(count) for _, count in rows)
        emit("".join(f"  {length:>5}  {count:>{width}}\n" for length, count in rows))
        note(f"From {plural(result.playable, 'playable word')}.")
    else:
        emit("".join(f"{length}\t{count}\n" for length, count in result.counts.items()), end="")
    if result.status == "timeout":
        note(f"Out of time after {plural(len(result.counts), 'length')}. Raise --timeout.")
