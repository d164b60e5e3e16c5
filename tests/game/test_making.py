import random
from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import oracle
import wordlace
from cases import board_and_words, random_case
from wordlace import IllegalWordError, InputError, NoBoardError, WordList, make
from wordlace.game.layout import lay_out, why_no_layout
from wordlace.game.rng import RandomGenerator
from wordlace.game.word_pool import outward_from, word_pools

both_rules = pytest.mark.parametrize("doubles", [False, True])


@pytest.fixture
def words():
    return wordlace.load_words()


def solves(puzzle, scores=None):
    scores = dict.fromkeys(puzzle.reference) if scores is None else scores
    return oracle.is_solution(
        puzzle.reference, oracle.Case(puzzle.board.sides, scores, puzzle.board.doubles)
    )


def partitions(letters, shape):
    """Every partition of the letters into sides of these sizes, without regard to order."""
    if not shape:
        yield ()
    for size in set(shape):
        rest = list(shape)
        rest.remove(size)
        for others in combinations(letters[1:], size - 1):
            for more in partitions([c for c in letters[1:] if c not in others], rest):
                yield (frozenset([letters[0], *others]), *more)


@pytest.mark.parametrize(("shape", "total"), [((3, 3, 3, 3), 15_400), ((1, 2, 2, 4), 1890)])
def test_the_layout_search_agrees_with_brute_force(shape, total):
    letters = "ABCDEFGHIJKL"[: sum(shape)]
    layouts = [
        frozenset(pair for side in sides for pair in combinations(sorted(side), 2))
        for sides in partitions(letters, shape)
    ]
    assert len(layouts) == total
    rng, verdicts = random.Random(0), []
    for _ in range(150):
        weights = [rng.random() ** 2 for _ in letters]
        word = "".join(rng.choices(letters, weights, k=rng.randint(10, 70))) + letters
        touching = {tuple(sorted(pair)) for pair in pairwise(word)}
        sides = lay_out((word,), shape, RandomGenerator(0))
        verdicts.append(any(touching.isdisjoint(layout) for layout in layouts))
        assert bool(sides) == verdicts[-1]
        if sides:
            assert tuple(map(len, sides)) == shape
            assert oracle.is_solution((word,), oracle.Case(sides, {word: 1}, doubles=True))
        else:
            assert why_no_layout((word,), shape)
    assert 25 < sum(verdicts) < 125


def test_a_chain_without_a_layout_says_why():
    with pytest.raises(NoBoardError, match="only O and P could share a side with E") as raised:
        make("sequence", "extempore")
    assert raised.value.proved


@both_rules
@pytest.mark.slow
def test_every_reference_of_400_seeded_boards_is_two_everyday_words(words, doubles):
    everyday = set(words.at_least(60))
    puzzles = [make(words=words, seed=seed, doubles=doubles) for seed in range(400)]
    assert all(solves(puzzle, everyday) and len(puzzle.reference) == 2 for puzzle in puzzles)
    assert len({puzzle.board for puzzle in puzzles}) == 400
    assert not any(wordlace.count_solutions(each, words, max_words=1).total for each in puzzles)
    assert (
        any(a == b for p in puzzles for word in p.reference for a, b in pairwise(word)) == doubles
    )


def test_companions_are_tried_outward_from_the_percentile():
    assert list(outward_from(9, 25)) == [2, 1, 3, 0, 4, 5, 6, 7, 8]
    assert list(outward_from(3, 100)) == [2, 1, 0]
    assert list(outward_from(0, 25)) == []


@both_rules
@pytest.mark.parametrize("first", ["GEAR", "SEQUENCE", "JUKEBOX", "THOUSAND"])
@pytest.mark.parametrize("percentile", [0, 25, 50])
def test_the_companion_is_the_one_that_the_rule_gives(words, first, percentile, doubles):
    own = words.at_least(65).search(f"{first[-1]}*")
    candidates = sorted(
        (len(word), word)
        for word, _ in own
        if len(set(first + word)) == 12
        and len(word) > 2
        and (doubles or all(a != b for a, b in pairwise(word)))
    )
    t = len(candidates) * percentile // 100
    order = sorted(range(len(candidates)), key=lambda i: (abs(i - t), i))[:25]
    pairs = [(first, candidates[i][1]) for i in order if len(set(candidates[i][1])) < 12]
    expected = next((pair for pair in pairs if lay_out(pair, (3,) * 4, RandomGenerator(0))), None)
    # Whatever their scores, all the words of a user's list are candidates.
    arguments = {
        "words": WordList({word: 0 for word, _ in own}),
        "doubles": doubles,
        "percentile": percentile,
    }
    if expected:
        assert make(first, **arguments).reference == expected
    else:
        with pytest.raises(NoBoardError):
            make(first, **arguments)


def test_the_cap_on_attempts_proves_nothing():
    own = WordList(["extempore", "exportmustom"])
    with pytest.raises(NoBoardError, match="1 of its 2") as raised:
        make("sequence", words=own, percentile=0, attempts=1)
    assert not raised.value.proved
    assert make("sequence", words=own, percentile=0).reference[1] == "EXPORTMUSTOM"


@pytest.mark.parametrize("chain", [("gear", "reproduction"), ("ambidextrous",)])
@pytest.mark.parametrize("setting", ["percentile", "attempts"])
def test_settings_for_a_companion_are_refused_where_none_is_needed(chain, setting):
    with pytest.raises(InputError, match="this board needs none"):
        make(*chain, **{setting: 25})


def test_unfit_words_are_never_chosen():
    pools = word_pools(wordlace.load_words(allow_offensive=True), False, 3)
    everyday, familiar = (set(pool.words) for pool in pools)
    unfit = {"SHIT", "LYNCHING", "RECTA", "STRIPT", "COLOUR", "NUMBEST", "PETER"}
    assert not unfit & familiar
    assert {"SHIP", "NEWT", "CHAOS", "GRAPE"} <= everyday
    assert {"SHIPS", "BOXES", "CITIES", "ABEYANCE"} <= familiar - everyday


def test_a_familiar_companion_serves_where_no_everyday_one_does(words):
    everyday, familiar = word_pools(words, False, 3)
    first = next(
        word
        for word in familiar.with_letter_count(3)
        if not everyday.companions((word,), 12) and len(familiar.companions((word,), 12)) > 2
    )
    assert make(first, words=words).reference[1] in familiar.words


def test_a_companion_never_solves_the_board_alone():
    with pytest.raises(NoBoardError, match="no companion") as raised:
        make("orc", words=WordList(["considerably"]))
    assert raised.value.proved
    assert make("orc", "considerably").reference == ("ORC", "CONSIDERABLY")


def test_a_board_with_a_companion_is_laid_out_so_that_no_word_solves_it():
    own = WordList(["fghijkl", "acebdfhjlgik"])
    for seed in range(60):
        puzzle = make("abcdef", words=own, seed=seed)
        assert wordlace.count_solutions(puzzle, own, max_words=1).counts[1] == 0
    with pytest.raises(NoBoardError, match="no layout that needs two words") as raised:
        make("abcdef", words=WordList(["fghijkl", "lkjihgfedcba"]))
    assert not raised.value.proved


@both_rules
@pytest.mark.slow
def test_unique_one_word_and_difficulty(words, doubles):
    for seed in range(5):
        common = {"words": words, "seed": seed, "doubles": doubles}
        assert wordlace.count_solutions(make(unique=True, **common), words).counts[2] == 1
        assert len((puzzle := make(one_word=True, **common)).reference) == 1
        assert solves(puzzle, words)
        for level in ("easy", "medium", "hard"):
            assert wordlace.assess(make(difficulty=level, **common), words).difficulty == level


@pytest.mark.parametrize(
    ("shape", "sizes"),
    [
        ("2x2", [2, 2]),
        ("3x3", [3] * 3),
        ("2,3,4,5", [2, 3, 4, 5]),
        ("5x4", [4] * 5),
        ("13x2", [2] * 13),
    ],
)
def test_other_shapes(words, shape, sizes):
    puzzle = make(words=words, shape=shape, seed=0)
    assert [len(side) for side in puzzle.board.sides] == sizes
    assert solves(puzzle, words)


def test_given_words_keep_their_board_unless_a_seed_changes_it():
    assert make("gear", "reproduction") == make("GEAR", "REPRODUCTION")
    assert len({make("gear", "reproduction", seed=seed).board for seed in range(5)}) == 5


@pytest.mark.parametrize(
    ("chain", "options", "error", "message"),
    [
        ("gear production", {}, IllegalWordError, "must start with R"),
        ("puzzle", {}, IllegalWordError, "double letter"),
        ("go organism", {}, IllegalWordError, "too short"),
        ("gear red", {}, InputError, "has 5 different letters, and the board needs 12"),
        ("gear reproduction nod", {}, IllegalWordError, "complete before NOD"),
        ("gear", {"one_word": True}, InputError, "has 4 different letters"),
        ("iraq", {"words": WordList(["quit"])}, NoBoardError, "no companion"),
        ("gear reproduction", {"unique": True}, NoBoardError, "no such board"),
        ("", {"shape": "9x9"}, InputError, "at most 26"),
        ("", {"shape": "square"}, InputError, "not a shape"),
        ("", {"difficulty": "evil"}, InputError, "easy, medium, hard"),
    ],
)
def test_what_cannot_be_made_says_why(chain, options, error, message, monkeypatch):
    monkeypatch.setattr("wordlace.game.making.MAX_TRIES", 20)
    with pytest.raises(error, match=message):
        make(*chain.split(), **options)


@given(st.integers(0, 2**32), st.integers(2, 26))
def test_a_code_carries_any_board_with_its_rules_and_reference(seed, size):
    case = random_case(random.Random(seed), size, 6)
    puzzle = wordlace.Puzzle(board_and_words(case)[0], reference=oracle.playable(case))
    assert wordlace.Puzzle.from_code(puzzle.code) == puzzle
    assert wordlace.Puzzle.from_code(f" {puzzle.code.upper().replace('0', 'O')}\n") == puzzle


CODE = "wl14gx65esbvm9v2zm40acjmzpv73bq4e6wx4rakyj"


def test_a_code_of_version_1_still_opens():
    puzzle = wordlace.Puzzle.from_code(CODE)
    assert (str(puzzle.board), puzzle.reference) == ("URN-TDE-IPA-CGO", ("GEAR", "REPRODUCTION"))
    assert wordlace.solve(CODE).board == puzzle.board


def test_a_mistyped_code_is_refused():
    typos = [CODE[:i] + "yz"[CODE[i] == "y"] + CODE[i + 1 :] for i in range(3, len(CODE))]
    for code in [*typos, *(CODE[:i] for i in range(len(CODE))), CODE + "!", "wl1" + "z" * 6000]:
        with pytest.raises(InputError, match="mistyped"):
            wordlace.Puzzle.from_code(code)
    with pytest.raises(InputError, match="newer wordlace"):
        wordlace.Puzzle.from_code("wl2abc")


def test_the_length_of_a_code_does_not_give_away_its_reference():
    board = wordlace.Board.parse("eou-rdc-apt-gin")
    chains = {len("".join(chain)): chain for chain in wordlace.list_solutions(board)}
    codes = [wordlace.Puzzle(board, reference=chains[length]).code for length in range(14, 22)]
    assert len(set(map(len, codes))) == 1


def test_a_required_difficulty_tries_other_companions(words):
    puzzle = make("quick", words=words, difficulty="easy")
    assert puzzle.reference != make("quick", words=words).reference
    assert wordlace.assess(puzzle, words).difficulty == "easy"


def test_an_authors_own_words_count_on_their_board(words):
    code = make("zyxq", "qjvkwbfgh").code
    assert wordlace.solve(code, words).solution == ("ZYXQ", "QJVKWBFGH")
    assert wordlace.assess(code, words).par
    assert wordlace.solve(code, words, exclude=["zyxq"]).status == "unsolvable"


def test_out_of_time_proves_nothing(words):
    with pytest.raises(NoBoardError, match="in 0 s") as raised:
        make(words=words, timeout=0)
    assert not raised.value.proved


@pytest.mark.parametrize(("score", "par"), [(50, 5), (40, 5), (39, 6)])
def test_only_a_rare_word_adds_to_the_par(score, par):
    own = WordList({"foxglove": score, "equity": 80})
    assert wordlace.assess("vyq-fig-ote-xlu", own).par == par
