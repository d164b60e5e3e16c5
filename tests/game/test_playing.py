import random
from itertools import combinations, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import oracle
import wordlace
from cases import board_and_words, cases
from wordlace import Game, IllegalWordError, InputError, Puzzle, WordList, hint, rate, review
from wordlace.game.surveying import random_boards

BOARD = "eou-rdc-apt-gin"
REFERENCE = ["gear", "reproduction"]


def test_a_move_returns_a_new_game_and_can_be_undone():
    game = Game.start(BOARD)
    after = game.play("Gear")
    assert (game.chain, after.chain, after.next_letter, after.characters) == ((), ("GEAR",), "R", 4)
    assert after.undo() == game == game.undo()
    assert after.play("reproduction").is_solved


@pytest.mark.parametrize(
    ("played", "message"),
    [
        ("gaze", "Z is not on the board"),
        ("tap", "T and A are on the same side"),
        ("good", "O may follow itself only with doubles"),
        ("go", "at least 3 letters"),
        ("gear dog", "DOG cannot follow GEAR: it must start with R"),
        ("gorpe zzz", "GORPE is not in the word list"),
        ("gear reproduction nod", "REPRODUCTION completes the board"),
    ],
)
def test_the_first_fault_is_named(played, message):
    with pytest.raises(IllegalWordError, match=message):
        Game.start(BOARD, played=played)


def test_a_free_chain_needs_no_links():
    assert Game.start(BOARD, played="reproduction gear", free_chain=True).is_solved


def test_the_reference_is_accepted_even_if_the_list_lacks_its_words():
    game = Game.start(wordlace.make(*REFERENCE), WordList(["gear"]))
    assert hint(game).words_left == 2
    assert review(game.play("gear").play("reproduction")).solutions == 1


@pytest.mark.parametrize("doubles", [False, True])
def test_real_chains_of_14_to_18_characters_get_the_five_messages(doubles):
    board = wordlace.Board.parse(BOARD, doubles=doubles)
    by_length = {len("".join(chain)): chain for chain in wordlace.list_solutions(board)}
    expected = {
        14: ("Efficiency Engineer", "2 characters shorter"),
        15: ("Dead Reckoner", "1 character under"),
        16: ("Dead Reckoner", "exactly as long"),
        17: ("Dead Reckoner", "1 character over"),
        18: ("Vocabulary Wrangler", "2 characters more"),
    }
    for length, (title, phrase) in expected.items():
        rating = rate(Game.start(board, played=by_length[length], reference=REFERENCE))
        assert (rating.title, rating.characters, rating.delta) == (title, length, length - 16)
        assert rating.message.startswith(title)
        assert phrase in rating.message


def test_without_a_reference_two_words_are_outstanding():
    assert rate(Game.start(BOARD, played=REFERENCE)).title == "Outstanding"
    rating = rate(Game.start(BOARD, played=["dog", *REFERENCE]))
    assert (rating.title, rating.delta, rating.message) == (None, None, "Solved in 3 words.")


def test_an_unfinished_chain_or_a_bad_reference_is_not_rated():
    with pytest.raises(InputError, match="has no C, D, I"):
        rate(Game.start(BOARD, played="gear"))
    for reference, message in [("gear", "no solution"), ("gear dog", "in the reference, DOG")]:
        with pytest.raises(IllegalWordError, match=message):
            Game.start(BOARD, reference=reference)


@given(case=cases(max_size=6, max_words=25), seed=st.integers())
def test_a_review_agrees_with_brute_force(case, seed):
    if solutions := oracle.solutions(case, 4, bridges=True):
        chain = random.Random(seed).choice(solutions)
        found = review(Game.start(*board_and_words(case), played=chain))
        plain = oracle.solutions(case, 4, bridges=False)
        peers = [
            each for each in (plain if chain in plain else solutions) if len(each) == len(chain)
        ]
        assert found.solutions == len(peers)
        assert found.most_familiar == min(peers, key=oracle.by_words(case))
        assert found.shortest == min(peers, key=lambda each: (oracle.characters(each), each))


def test_hints_reveal_one_level_at_a_time():
    game = Game.start("vyq-fig-ote-xlu", played=["foxglove"])
    hints = [hint(game, level) for level in range(1, 9)]
    assert [each.text for each in hints] == [
        "It can be finished in 1 more word.",
        *["E - Y(6)", "EQ____", "EQU___", "EQUI__", "EQUIT_", "EQUITY", "EQUITY"],
    ]
    assert [each.is_last for each in hints] == [False] * 6 + [True] * 2
    assert not any("EQUITY" in repr(each) for each in hints[:6])
    assert hints[0].outline is hints[1].prefix is None


def test_a_dead_end_says_how_far_to_go_back():
    words = WordList(["abc", "cde", "cac", "cad", "dad"])
    assert "Take back 2 words" in hint(Game.start("a-b-c-d-e", words, played="abc cad dad")).text
    assert hint(Game.start("a-b-c-d-z", words, played="abc")).text == "This board has no solution."


def test_a_rare_word_already_played_does_not_make_the_hints_rare():
    words = WordList({"ABC": 10, "CDE": 20, "CADAE": 90})
    assert hint(Game.start("a-b-c-d-e", words, played="abc"), None).word == "CADAE"


# After ABC, the shortest finish is CDE, and the familiar one is CAD DAE.
RARE_FINISH = {"ABC": 90, "CDE": 20, "CAD": 80, "DAE": 50}


def after_abc(scores):
    return Game.start("a-b-c-d-e", WordList(scores), played="abc")


def test_every_level_says_that_a_finish_is_rare_and_spoils_no_more():
    game = after_abc(RARE_FINISH)
    hints = [hint(game, level) for level in range(1, 5)]
    offer = "A familiar finish takes 2 words."
    assert [(each.text, each.note) for each in hints] == [
        ("It can be finished in 1 more word.", f"That needs a rare word. {offer}"),
        ("C - E(3)", f"That needs a rare word. {offer}"),
        ("CD_", f"This word is rare. {offer}"),
        ("CDE", f"This word is rare. {offer}"),
    ]
    facts = {(each.words_left, each.needs_rare_word, each.familiar_words_left) for each in hints}
    assert facts == {(1, True, 2)}
    assert [hint(game, level, familiar=True).text for level in range(1, 5)] == [
        "It can be finished in 2 more familiar words.",
        *["C - D(3), D - E(3)", "CA_", "CAD"],
    ]
    assert hint(game, familiar=True).note is None


@pytest.mark.parametrize("familiar", [False, True])
def test_a_hint_says_when_no_finish_is_familiar(familiar):
    found = hint(after_abc({"ABC": 90, "CAD": 80, "DAE": 39}), None, familiar=familiar)
    assert (found.word, found.familiar_words_left) == ("CAD", None)
    assert found.note == "A later word is rare. No finish from here avoids rare words."


def test_a_hint_survives_a_search_for_familiar_words_that_runs_out_of_time(monkeypatch):
    def time_out(position):
        raise wordlace.OutOfTimeError

    monkeypatch.setattr("wordlace.game.hints._Position.familiar_completion", time_out)
    assert hint(after_abc(RARE_FINISH)).note == "That needs a rare word."


def test_a_rare_reference_word_that_the_list_hides_is_not_familiar():
    words = WordList(RARE_FINISH).at_least(40)
    game = Game.start("a-b-c-d-e", words, played="abc", reference="abc cde")
    assert (hint(game).needs_rare_word, hint(game, None, familiar=True).word) == (True, "CAD")
    assert hint(game, None, exclude=["cde"]).word == "CAD"


def test_hints_avoid_excluded_words():
    game = after_abc(RARE_FINISH)
    assert hint(game, exclude="dae").familiar_words_left is None
    assert hint(game, exclude="cde dae").text.endswith("no solution without the excluded words.")
    with pytest.raises(InputError, match="ABC is both played and excluded"):
        hint(game, exclude=["abc"])


def test_an_unlisted_word_can_be_allowed_but_must_fit_the_board():
    game = Game.start("a-b-c-d-e", WordList(RARE_FINISH), played="bcad", allow_unlisted=True)
    assert (hint(game, None).word, hint(game).unlisted) == ("DAE", ("BCAD",))
    with pytest.raises(IllegalWordError, match="DEA is not in the word list"):
        game.play("dea")
    with pytest.raises(IllegalWordError, match="Z is not on the board"):
        game.play("daze", allow_unlisted=True)


@given(case=cases(max_size=6), seed=st.integers())
def test_the_familiar_finish_agrees_with_brute_force(case, seed):
    rng = random.Random(seed)
    case = case._replace(scores={word: rng.choice([20, 45, 80, 80]) for word in case.scores})
    game = Game.start(*board_and_words(case))

    def fewest_words(floor):
        scores = {word: score for word, score in case.scores.items() if score >= floor}
        return len(oracle.best(case._replace(scores=scores), oracle.by_words) or ()) or None

    shortest, familiar = fewest_words(0), fewest_words(50) or fewest_words(40)
    found = hint(game)
    assert found.needs_rare_word == (fewest_words(40) != shortest)
    assert found.familiar_words_left == (familiar if found.needs_rare_word else None)
    assert hint(game, familiar=True).words_left == (familiar or shortest)


def follow_hints(game):
    promised = hint(game).words_left
    for left in range(promised, 0, -1):
        given = hint(game, None)
        assert given.words_left == left
        game = game.play(given.word)
    assert game.is_solved
    return promised


def play_random_words(game, words, rng, steps):
    for _ in range(steps):
        options = [word for word in words if game.next_letter in (None, word[0])]
        if options and not game.is_solved:
            game = game.play(rng.choice(options))
    return game


@given(case=cases(max_size=6), seed=st.integers(), steps=st.sampled_from([0, 1, 2, 3, 80]))
def test_following_the_hints_finishes_in_the_fewest_words(case, seed, steps):
    game = play_random_words(
        Game.start(*board_and_words(case)), oracle.playable(case), random.Random(seed), steps
    )
    if best := oracle.best(case, oracle.by_words, game.chain):
        assert follow_hints(game) == len(best) - len(game.chain)
    else:
        assert hint(game).words_left is None


@given(case=cases(max_size=6, max_words=12), seed=st.integers())
def test_hints_in_a_free_chain_give_a_smallest_cover(case, seed):
    words = oracle.playable(case)
    game = play_random_words(
        Game.start(*board_and_words(case), free_chain=True), words, random.Random(seed), seed % 2
    )
    covers = (
        len(some)
        for n in range(7)
        for some in combinations(words, n)
        if set(game.missing) <= set("".join(some))
    )
    fewest = next(covers, None)
    assert (follow_hints(game) if fewest else hint(game).words_left) == fewest


@pytest.mark.parametrize("doubles", [False, True])
def test_following_the_hints_on_made_boards(doubles):
    words = wordlace.load_words()
    for seed in range(100):
        game = Game.start(wordlace.make(words=words, seed=seed, doubles=doubles), words)
        assert follow_hints(game) <= 2
        game = play_random_words(game, game._problem().graph().words(), random.Random(seed), 1)
        if hint(game).words_left:
            follow_hints(game)


def test_the_share_text_spoils_nothing_and_opens_the_same_board():
    game = Game.start(BOARD, played=REFERENCE, reference=REFERENCE)
    text = game.share_text(hints=1)
    assert "Solved in 2 words, with 1 hint\n🟦🟦🟦🟦\n🟧🟧🟧🟧🟧🟧🟧🟧\n" in text
    assert not any(secret in text.upper() for secret in ["GEAR", "REPRO", "RECKONER", "16 "])
    assert Puzzle.from_code(text.split()[-1]) == game.puzzle


def test_fewer_and_rarer_solutions_make_a_board_harder():
    words = wordlace.load_words()
    rich, poor = (wordlace.assess(board, words) for board in ("aoc-tgb-ein-mrl", "vyq-fig-ote-xlu"))
    assert (rich.difficulty, poor.difficulty) == ("easy", "hard")
    assert rich.par < poor.par
    familiar, rare = (wordlace.assess("a-b-c", WordList({"ABC": score})) for score in (90, 10))
    assert rare.par == familiar.par + 1
    assert wordlace.assess("qxz-jkv", words).difficulty is None
    assert wordlace.assess("aeiuy-rstnb-lmdpk-ocghw-z", words).par


def test_a_survey_agrees_with_the_solver_on_one_core_or_two():
    words = wordlace.load_words().at_least(30)
    boards = [wordlace.Board(sides) for sides in islice(random_boards(words, seed=1), 70)]
    rows = list(wordlace.survey(boards, words))
    assert list(wordlace.survey(iter(boards), words, workers=2)) == rows
    for board, row in zip(boards[::3], rows[::3], strict=True):
        assert row.fewest_words == (len(wordlace.solve(board, words).solution or ()) or None)
        assert row.one_word + row.two_words == len(list(wordlace.list_solutions(board, words)))
        assert (
            row.familiar_two_words == wordlace.count_solutions(board, words.at_least(50)).counts[2]
        )
        assert row.par == wordlace.assess(board, words).par
