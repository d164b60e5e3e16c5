"""`wordlace words`: searches the word list, and adds, bans, learns and forgets words."""

import os
from typing import Any

import click

from wordlace.boxed.puzzle import Puzzle
from wordlace.cli import options
from wordlace.cli.boards import is_day
from wordlace.cli.output import emit, emit_json, note, plural
from wordlace.cli.word_choice import WordChoice
from wordlace.errors import InputError
from wordlace.words import personal, sources
from wordlace.words.scores import MAX_SCORE
from wordlace.words.spelling import MAX_WORD_LENGTH

_PERSONAL_FILES = {
    "added": sources.ADDED,
    "banned": sources.BANNED,
    "accepted": sources.ACCEPTED,
    "refused": sources.REFUSED,
}


class _SearchByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        first = next((arg for arg in args if not arg.startswith("-")), None)
        is_search = args and first not in self.commands and args[0] not in ctx.help_option_names
        return super().parse_args(ctx, ["search", *args] if is_search else args)


@click.group("words", cls=_SearchByDefault)
def command() -> None:
    """Search the word list, add and ban words, and learn words from Times puzzles.

    \b
    Examples:
      wordlace words 'c?r'                 short for: wordlace words search 'c?r'
      wordlace words add yeet --score 70
      wordlace words ban scrumping
      wordlace words learn puzzle.json yesterday
    """


@command.command()
@click.argument("pattern", default="*")
@options.number("--length", "Exactly N letters.", high=MAX_WORD_LENGTH)
@options.number("--min-length", "At least N letters.", high=MAX_WORD_LENGTH, default=1)
@options.number("--max-length", "At most N letters.", high=MAX_WORD_LENGTH)
@options.number("--max-score", "Leave out scores above N.", 0, MAX_SCORE)
@options.number("--limit", "Print only the first N.")
@options.word_list
@options.as_json
def search(
    pattern: str,
    length: int | None,
    min_length: int,
    max_length: int | None,
    max_score: int | None,
    limit: int | None,
    as_json: bool,
    **word_options: Any,
) -> None:
    """Print the words that match PATTERN, with their scores, most familiar first.

    ? or . is any letter, * any run of letters, [aei] one of these and [^aei] any other. Quote the
    pattern, or the shell will expand it. The output is itself a word list.

    \b
    Examples:
      wordlace words search 'c?r'
      wordlace words search 'q[^u]*' --length 5 --min-score 30
    """
    if length is not None:
        min_length, max_length = max(min_length, length), min(max_length or length, length)
    words = WordChoice(**word_options).words
    found = words.search(pattern, min_length=min_length, max_length=max_length)
    found = [pair for pair in found if max_score is None or pair[1] <= max_score][:limit]
    if as_json:
        emit_json({"words": [{"word": word, "score": score} for word, score in found]})
    elif found:
        emit("\n".join(f"{word}\t{score}" for word, score in found))
    else:
        note("No word fits.")


@command.command()
@click.argument("words", nargs=-1, required=True, callback=options.split_words)
@options.number("--score", "Their score, from 0 to 100.", 0, MAX_SCORE)
def add(words: list[str], score: int | None) -> None:
    """Add words to every list, or give them a score of your own.

    Without --score, a word keeps the score that the list gives it, or gets 50 if it is new.
    """
    personal.add_words(*words, score=score)
    note(f"Added {plural(len(words), 'word')} to {sources.personal_path(sources.ADDED)}")


@command.command()
@click.argument("words", nargs=-1, required=True, callback=options.split_words)
def ban(words: list[str]) -> None:
    """Remove words from every list."""
    personal.ban_words(*words)
    note(f"Banned {plural(len(words), 'word')} in {sources.personal_path(sources.BANNED)}")


@command.command()
@click.argument("words", nargs=-1, callback=options.split_words)
@click.option("--learned", is_flag=True, help="Forget every verdict learned from the Times.")
def forget(words: list[str], learned: bool) -> None:
    """Undo the adding, banning or learning of words."""
    if not words and not learned:
        raise click.UsageError("Give some words, or --learned.")
    if words:
        note(f"Forgot {plural(len(personal.forget_words(*words)), 'word')}.")
    if learned:
        personal.forget_verdicts()
        note("Forgot every learned verdict.")


@command.command("learn")
@click.argument("files", nargs=-1, required=True, type=options.FILE, metavar="FILE...")
@options.as_json
def learn_command(files: tuple[str, ...], as_json: bool) -> None:
    """Learn from Times puzzles which words the game accepts and refuses.

    Each FILE is JSON, JSON Lines or the game's saved page; today, yesterday or a date fetches one.
    From then on the bundled list has the accepted words, and lacks the refused ones.
    """
    from wordlace.boxed.learning import learn

    puzzles = [puzzle for file in files for puzzle in _puzzles_in(file)]
    new = learn(*puzzles)
    if as_json:
        emit_json({"puzzles": len(puzzles), "accepted": new.accepted, "refused": new.refused})
    else:
        emit(
            f"From {plural(len(puzzles), 'puzzle')}, {plural(new.accepted, 'word')} newly known "
            f"to be accepted and {new.refused:,} to be refused."
        )


@command.command()
@options.word_list
@options.as_json
def info(as_json: bool, **word_options: Any) -> None:
    """Show the size of the word list, and where your own words are kept."""
    words = WordChoice(**word_options).words
    stored = {
        kind: (len(personal.stored_words(file)), os.path.abspath(sources.personal_path(file)))
        for kind, file in _PERSONAL_FILES.items()
    }
    if as_json:
        files = {kind: {"words": count, "file": path} for kind, (count, path) in stored.items()}
        skipped = [report._asdict() for report in words.skipped]
        emit_json({"words": len(words), "skipped": skipped, **files})
        return
    emit(f"{len(words):>9,}  words in the list")
    for kind, (count, path) in stored.items():
        emit(f"{count:>9,}  {kind:<8}  {path}")


def _puzzles_in(file: str) -> list[Puzzle]:
    if is_day(file):
        from wordlace.boxed.times import fetch_puzzle

        return [fetch_puzzle(file)]

    from wordlace.boxed.puzzle_files import read_puzzles

    puzzles = read_puzzles(file)
    if not all(puzzle.accepted for puzzle in puzzles):
        raise InputError(f'{file} has a puzzle with no "dictionary". Save the whole puzzle.')
    return puzzles
