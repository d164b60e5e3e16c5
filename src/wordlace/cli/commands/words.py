"""`wordlace words`: searches the word list, and adds, bans, learns and forgets words."""

import os
import re
from collections.abc import Sequence
from typing import Any

import click

from wordlace.boxed.puzzle import Puzzle
from wordlace.cli import options
from wordlace.cli.boards import is_day
from wordlace.cli.output import emit, emit_json, note, plural
from wordlace.cli.word_choice import WordChoice
from wordlace.errors import InputError
from wordlace.words import personal, sources
from wordlace.words.pattern import join_pattern
from wordlace.words.scores import MAX_SCORE
from wordlace.words.spelling import MAX_WORD_LENGTH
from wordlace.words.wordlist import WordList

_PERSONAL_FILES = {
    "added": sources.ADDED,
    "banned": sources.BANNED,
    "accepted": sources.ACCEPTED,
    "refused": sources.REFUSED,
}
_MAX_WORDS_NAMED = 8

_crossword = click.option(
    "--crossword", is_flag=True, help="Use the crossword list, which has names and phrases."
)
_keep_accents = options.keep_accents("Leave alone words that differ by accents, as É from E.")


def _split_entries(_ctx: click.Context, _param: click.Parameter, given: Sequence[str]) -> list[str]:
    """A click callback that parses entries. A space does not end one, since it may be a phrase."""
    entries = personal.parse_entries(filter(str.strip, re.split(r"[,\t\r\n]", ",".join(given))))
    if given and not entries:
        raise click.UsageError("Give some words: there are only spaces or commas here.")
    return entries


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
      wordlace words 'osl?' --crossword
      wordlace words add yeet --score 70
      wordlace words ban scrumping 'ice cream'
      wordlace words learn puzzle.json yesterday
    """


@command.command()
@click.argument("pattern", default="*")
@options.number("--length", "Exactly N letters.", high=MAX_WORD_LENGTH)
@options.number("--min-length", "At least N letters.", high=MAX_WORD_LENGTH, default=1)
@options.number("--max-length", "At most N letters.", high=MAX_WORD_LENGTH)
@options.number("--max-score", "Leave out scores above N.", 0, MAX_SCORE)
@options.number("--limit", "Print only the first N.")
@_crossword
@options.word_list
@options.as_json
def search(
    pattern: str,
    length: int | None,
    min_length: int,
    max_length: int | None,
    max_score: int | None,
    limit: int | None,
    crossword: bool,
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
      wordlace words search 'ice cr*' --crossword
    """
    if length is not None:
        min_length, max_length = max(min_length, length), min(max_length or length, length)
    words = _chosen_list(crossword, word_options)
    if crossword:
        pattern = join_pattern(pattern)
    found = words.search(pattern, min_length=min_length, max_length=max_length)
    found = [pair for pair in found if max_score is None or pair[1] <= max_score][:limit]
    if as_json:
        emit_json({"words": [{"word": word, "score": score} for word, score in found]})
    elif found:
        emit("\n".join(f"{word}\t{score}" for word, score in found))
    elif crossword or word_options["paths"]:
        note("No word fits.")
    else:
        note("No word fits. For names and phrases, add --crossword.")


@command.command()
@click.argument("words", nargs=-1, required=True, callback=_split_entries)
@options.number("--score", "Their score, from 0 to 100.", 0, MAX_SCORE)
@_keep_accents
def add(words: list[str], score: int | None, keep_accents: bool | str) -> None:
    """Add words to every list, or give them a score of your own.

    Without --score, a word keeps the score that the list gives it, or gets 50 if it is new.
    A phrase in quotes is one entry, and a comma separates entries.
    """
    files = [sources.BANNED] if score is None else [sources.BANNED, sources.ADDED]
    others = personal.other_spellings(words, files, keep_accents)
    personal.add_words(*words, score=score, keep_accents=keep_accents)
    note(f"Added {_counted(words)} to {sources.personal_path(sources.ADDED)}")
    _note_other_spellings(others)


@command.command()
@click.argument("words", nargs=-1, required=True, callback=_split_entries)
def ban(words: list[str]) -> None:
    """Remove words from every list.

    A phrase in quotes is one entry, and a comma separates entries.
    """
    personal.ban_words(*words)
    note(f"Banned {_counted(words)} in {sources.personal_path(sources.BANNED)}")


@command.command()
@click.argument("words", nargs=-1, callback=_split_entries)
@click.option("--learned", is_flag=True, help="Forget every verdict learned from the Times.")
@_keep_accents
def forget(words: list[str], learned: bool, keep_accents: bool | str) -> None:
    """Undo the adding, banning or learning of words.

    A phrase in quotes is one entry, and a comma separates entries.
    """
    if not words and not learned:
        raise click.UsageError("Give some words, or --learned.")
    if words:
        others = personal.other_spellings(words, _PERSONAL_FILES.values(), keep_accents)
        note(f"Forgot {_counted(personal.forget_words(*words, keep_accents=keep_accents))}.")
        _note_other_spellings(others)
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
@_crossword
@options.word_list
@options.as_json
def info(crossword: bool, as_json: bool, **word_options: Any) -> None:
    """Show the size of the word list, and where your own words are kept."""
    words = _chosen_list(crossword, word_options)
    stored = {
        kind: (len(personal.stored_words(file)), os.path.abspath(sources.personal_path(file)))
        for kind, file in _PERSONAL_FILES.items()
    }
    if as_json:
        files = {kind: {"words": count, "file": path} for kind, (count, path) in stored.items()}
        skipped = [report._asdict() for report in words.skipped]
        emit_json({"words": len(words), "skipped": skipped, **files})
        return
    emit(f"{len(words):>9,}  words in the {'crossword list' if crossword else 'list'}")
    for kind, (count, path) in stored.items():
        emit(f"{count:>9,}  {kind:<8}  {path}")


def _chosen_list(crossword: bool, word_options: dict[str, Any]) -> WordList:
    if not crossword:
        return WordChoice(**word_options).words

    from wordlace.crossword.wordlists import load_words

    return WordChoice(load=load_words, **word_options).words


def _counted(words: Sequence[str]) -> str:
    """Such as "2 words (TEA, ICECREAM)", which shows how the arguments were read."""
    names = f" ({', '.join(words)})" if 0 < len(words) <= _MAX_WORDS_NAMED else ""
    return plural(len(words), "word") + names


def _note_other_spellings(others: list[str]) -> None:
    if others:
        note(f"Without --keep-accents, this also applies to {', '.join(others)}.")


def _puzzles_in(file: str) -> list[Puzzle]:
    if is_day(file):
        from wordlace.boxed.times import fetch_puzzle

        return [fetch_puzzle(file)]

    from wordlace.boxed.puzzle_files import read_puzzles

    puzzles = read_puzzles(file)
    if not all(puzzle.accepted for puzzle in puzzles):
        raise InputError(f'{file} has a puzzle with no "dictionary". Save the whole puzzle.')
    return puzzles
