"""A published page and the library give the same answers, move by move, on seeded games."""

import datetime
import json
import random
import re

import pytest

import wordlace
from scripts import run_script
from wordlace.errors import InputError
from wordlace.web.publishing.items import prepared_board

HINT_KEYS = "level text is_last words_left outline prefix familiar_words_left note"
GAMES_PER_BOARD = 5
SHAPES = ("3x3", "4x3", "5x3", "3,3,4", "4x4")


def board_and_words(number, bundled):
    """In turn: a daily board, a made one, bare sides, and one with few words and dead ends."""
    rng, kind = random.Random(number), number % 4
    doubles = rng.random() < 0.4
    if kind == 1:
        shape = SHAPES[number // 4 % len(SHAPES)]
        return wordlace.make(words=bundled, seed=number, shape=shape, doubles=doubles), bundled
    day = datetime.date(2027, 1, 1) + datetime.timedelta(rng.randrange(3000))
    puzzle = wordlace.daily(day, doubles=doubles)
    if kind == 0:
        return puzzle, bundled
    if kind == 2:
        board = wordlace.Board(puzzle.board.sides, doubles, min_length=rng.choice([2, 3, 4]))
        return wordlace.Puzzle(board), bundled
    playable = wordlace.Game.start(puzzle, bundled)._problem().graph().words()
    few = rng.sample(playable, rng.choice([8, 25, 60]))
    return puzzle, wordlace.WordList({word: rng.choice([10, 39, 40, 50, 80]) for word in few})


def attempt(rng, game, playable):
    """What a player might type: mostly a word that fits, and otherwise one with some fault."""
    fitting = [word for word in playable if game.next_letter in (None, word[0])]
    word, roll = rng.choice(fitting or playable), rng.random()
    if roll < 0.35:
        return wordlace.hint(game, None, familiar=roll < 0.1).word or word
    if roll < 0.7:
        return word.lower()
    noise = "".join(rng.choices(game.board.letters, k=rng.randint(1, 3)))
    faults = [word + noise, word[:2], word + word[-1], rng.choice(playable), word + "Q", f"{word}1"]
    return rng.choice(
        [*faults, f" {word.replace('E', 'é')} ", word.replace("A", "ａ"), f"{word}'s"]
    )


def moves(rng, game):
    """Yield the route, the fields and the library's answer of each request in one game."""
    playable = game._problem().graph().words()

    def ask(route, answer, **fields):
        request = {"board": "", "played": game.chain, "free_chain": game.free_chain, **fields}
        return route, request, answer

    for turn in range(60):
        level, familiar = rng.choice([1, 2, 2, 3, 5, 99]), rng.random() < 0.3
        hint = wordlace.hint(game, level, familiar=familiar)
        shown = {key: getattr(hint, key) for key in HINT_KEYS.split()}
        yield ask("hint", shown, level=level, familiar=familiar)
        if game.is_solved:
            break
        if hint.words_left is None and (turn >= 8 or rng.random() < 0.6):
            game = game.undo()
            continue
        word = attempt(rng, game, playable) if turn < 8 else wordlace.hint(game, None).word
        yield ask("check", {"fault": game._prefix_fault(word)}, draft=word)
        try:
            after, refusal = game.play(word), None
        except InputError as error:
            after, refusal = game, str(error)
        keys = ("chain", "missing", "next_letter", "characters", "is_solved")
        state = {key: getattr(after, key) for key in keys} | {"refusal": refusal}
        yield ask("play", state, word=word)
        game = after
    hints, date = rng.randrange(3), game.puzzle.date and str(game.puzzle.date)
    rating = vars(wordlace.rate(game)) | {"share_text": game.share_text(hints)}
    yield ask("rate", rating, hints=hints, date=date)
    if len(game.chain) <= 5:
        review = vars(wordlace.review(game, timeout=None))
        yield ask("review", review | {"solutions": str(review["solutions"])})


def compare(boards, games_per_board):
    """Play the games through both, and return the library's answers as one text."""
    bundled, sent, expected = wordlace.load_words(), [], []
    for number in boards:
        puzzle, words = board_and_words(number, bundled)
        played = []
        for seed in range(games_per_board):
            rng = random.Random(f"{number} {seed}")
            played += moves(rng, wordlace.Game.start(puzzle, words, free_chain=seed % 4 == 1))
        packed = prepared_board(puzzle, words).packed
        sent.append({"packed": packed, "requests": [move[:2] for move in played]})
        expected += [(str(puzzle.board), *move) for move in played]
    answers = run_script("replay.js", sent)
    for (*asked, answer), given in zip(json.loads(json.dumps(expected)), answers, strict=True):
        given.pop("best", None)
        assert given == answer, asked
    return json.dumps(answers)


def test_a_few_games():
    assert "Solved in" in compare(range(4), 2)


@pytest.mark.slow
def test_500_games():
    said = compare(range(500 // GAMES_PER_BOARD), GAMES_PER_BOARD)
    assert len(re.findall('"share_text"', said)) == 500
    cases = (
        "Take back 1 word|Take back 2 words|A later word is rare|This word is rare|avoids rare"
        "|familiar words|same side|only with doubles|not on the board|not in the word list"
        "|at least|cannot follow|not a letter|Dead Reckoner|Engineer|Wrangler|Outstanding"
    )
    assert [case for case in cases.split("|") if case not in said] == []


@pytest.mark.parametrize(
    ("sides", "word", "keep", "drafts"),
    [
        ("ao-ñn", "añon", "Ñ", ["año", "añó", "ano", "an\u0303o", "añn", "øa"]),
        ("aé-ñn", "añén", True, ["añé", "añe", "añe\u0301"]),
        ("ко-тй", "ктой", False, ["ктой", "кто\u0301", "ктои", "кот", "ктои\u0306"]),
    ],
)
def test_accents_and_other_alphabets(sides, word, keep, drafts):
    game = wordlace.Game.start(sides, wordlace.WordList([word], keep_accents=keep))
    request = {"board": "", "played": [], "free_chain": False}
    requests = [("check", request | {"draft": draft}) for draft in drafts]
    packed = prepared_board(game.puzzle, game.words).packed
    answers = run_script("replay.js", [{"packed": packed, "requests": requests}])
    assert answers == [{"fault": game._prefix_fault(draft)} for draft in drafts]
