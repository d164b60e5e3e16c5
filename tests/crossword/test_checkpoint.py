import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings

import wordlace
from fill_cases import expected, problem_and_words, puzzles
from wordlace import InputError, StorageError, WordList, _native, crossword
from wordlace.crossword import Problem, count_fills, list_fills
from wordlace.crossword.engines.native import checkpoint, counting
from wordlace.crossword.engines.native.model import Model
from wordlace.crossword.engines.native.subproblems import SubproblemSolver
from wordlace.crossword.engines.native.work_queue import WorkQueue
from wordlace.crossword.engines.task import Task

RING, WORDS = "...\n.#.\n...", WordList(["cat", "cow", "ten", "win"])
STAR = Problem.from_json({"slots": [2] * 3, "crossings": ["W0[0]=W1[0]", "W1[0]=W2[0]"]})


@pytest.fixture
def file(tmp_path):
    return tmp_path / "count.json"


def run_slices(queue, problem, words, slices, method="count"):
    """Time slices of no length, each of which splits its subproblem."""
    search = getattr(SubproblemSolver(Model(Task.of(problem, words))), method)
    while slices and queue.waiting:
        claim, slices = queue.claim(worker=slices), slices - 1
        queue.complete(claim, [search(claim.subproblems[0], 0, _native.Deadline(60))])


@pytest.mark.parametrize("method", ["count", "find"])
@settings(max_examples=settings().max_examples // 3)
@given(puzzle=puzzles())
def test_splitting_loses_no_fill_and_doubles_none(puzzle, method):
    run_slices(queue := WorkQueue(), *problem_and_words(puzzle), slices=-1, method=method)
    assert (queue.is_complete, queue.found) == (True, len(expected(puzzle)))
    assert queue.done == pytest.approx(1)


@pytest.mark.parametrize("method", ["count", "find"])
@settings(max_examples=15)
@given(puzzle=puzzles())
def test_a_count_resumes_with_the_subproblems_that_were_claimed(puzzle, method, file, monkeypatch):
    monkeypatch.setattr(counting, "_SLICE_SECONDS", 0)
    file.unlink(missing_ok=True)
    with checkpoint.open_checkpoint(file, Task.of(*problem_and_words(puzzle))) as kept:
        run_slices(kept.queue, *problem_and_words(puzzle), slices=4, method=method)
        if kept.queue.waiting:
            kept.queue.claim(limit=2)
    for _ in range(2):
        result = count_fills(*problem_and_words(puzzle), threads=3, checkpoint=file)
        assert (result.status, result.count) == ("complete", len(expected(puzzle)))


def test_a_problem_that_is_no_grid_resumes(file):
    words = WordList(["ab", "ac", "ad", "ae", "be"])
    with checkpoint.open_checkpoint(file, Task.of(STAR, words)) as kept:
        run_slices(kept.queue, STAR, words, slices=5)
    assert 0 < json.loads(file.read_text())["count"] < 24
    assert count_fills(STAR, words, checkpoint=file).count == 24


@pytest.mark.slow
def test_a_count_that_is_always_out_of_time_still_ends(file):
    grid, words = "h...\n....\n....\n....", wordlace.load_words().at_least(55)
    with checkpoint.open_checkpoint(file, Task.of(Problem.of(grid), words)) as kept:
        run_slices(kept.queue, Problem.of(grid), words, slices=1)
    runs = 1
    while (result := count_fills(grid, words, checkpoint=file, timeout=0)).status == "timeout":
        runs += 1
    assert runs > 1
    assert result.count == sum(1 for _ in list_fills(grid, words))


def test_ctrl_c_saves(file):
    def interrupt(progress):
        if progress.share:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        count_fills(".....\n" * 5, checkpoint=file, progress=interrupt)
    assert 0 < json.loads(file.read_text())["done"] < 1


def test_words_are_compared_by_content_and_without_scores(file):
    count_fills(RING, WORDS, checkpoint=file)
    file.write_text(json.dumps(json.loads(file.read_text()), indent=2), encoding="utf-16")
    same = WordList({"WIN": 90, "TEN": 60, "COW": 70, "CAT": 80, "EMU": 10}).at_least(50)
    assert count_fills(RING, same, checkpoint=file).count == 2


@pytest.mark.slow
def test_a_count_begun_on_the_first_edition_of_the_bundled_list_ends_on_it(file):
    shutil.copy(Path(__file__).with_name("first_edition_checkpoint.json"), file)
    grid, words = "ca.\n...\n...", crossword.load_words()
    with pytest.raises(InputError, match="other words"):
        count_fills(grid, words.at_least(50), checkpoint=file)
    assert count_fills(grid, words.at_least(60), checkpoint=file).count == 696
    assert count_fills(grid, words.at_least(60)).count != 696


def signed(**changes):
    def change(text):
        fields = json.loads(text) | changes
        del fields["checksum"]
        return json.dumps(fields | {"checksum": checkpoint._digest(fields)})

    return change


@pytest.mark.parametrize(
    ("problem", "words", "change", "message"),
    [
        ("c..\n.#.\n...", WORDS, str, "another grid"),
        (Problem.of(RING).with_rules(allow_repeats=True), WORDS, str, "other rules"),
        (Problem.of(RING).with_rules(exclude=["cat"]), WORDS, str, "other rules"),
        (Problem.of(RING).with_rules(allow_related=False), WORDS, str, "other rules"),
        (RING, WordList(["cat", "cow", "ten", "won"]), str, "other words"),
        (RING, WORDS, lambda text: text[:-20], "damaged"),
        (RING, WORDS, lambda text: text.replace('"count": 2', '"count": 3'), "damaged"),
        (RING, WORDS, signed(pieces=[{"99": "A"}]), "damaged"),
        (RING, WORDS, signed(pieces=[{"0": ""}]), "damaged"),
        (RING, WORDS, signed(count="2"), "damaged"),
        (RING, WORDS, signed(version=2), "newer wordlace"),
        (RING, WORDS, lambda _: RING, "not a checkpoint"),
        (RING, WORDS, lambda _: "[]", "not a checkpoint"),
        (RING, WORDS, lambda _: "", "not a checkpoint"),
    ],
)
def test_a_file_that_is_refused_is_left_intact(file, problem, words, change, message):
    count_fills(RING, WORDS, checkpoint=file)
    file.write_text(text := change(file.read_text()))
    with pytest.raises(InputError, match=message):
        count_fills(problem, words, checkpoint=file)
    assert file.read_text() == text


def test_one_run_at_a_time(file):
    with (
        checkpoint.open_checkpoint(file, Task.of(Problem.of(RING), WORDS)),
        pytest.raises(StorageError, match="another count"),
    ):
        count_fills(RING, WORDS, checkpoint=file)


def test_places_that_cannot_hold_a_checkpoint(cli, write, tmp_path):
    for place in ("-", "", tmp_path, tmp_path / "absent" / "count.json"):
        result = cli("crossword", "count", write("..."), "--checkpoint", str(place), status=2)
        assert result.stderr.startswith("Error: ")


def test_a_very_deep_count_leaves_little_behind_and_stays_exact():
    """A chain of slots from AA, AB and BB spells some As and then some Bs."""
    slots = 2000
    crossings = [f"W{at}[1] = W{at + 1}[0]" for at in range(slots - 1)]
    problem = Problem.from_json({"slots": [2] * slots, "crossings": crossings})
    task = Task.of(problem.with_rules(allow_repeats=True), WordList(["aa", "ab", "bb"]))
    solver, deadline = SubproblemSolver(Model(task)), _native.Deadline(60)
    found, rest, *_ = solver.count({}, 0.0008, deadline)
    assert 100_000 < sum(map(len, rest)) < 150_000
    assert found + sum(solver.count(each, 1, deadline)[0] for each in rest) == slots + 2


def test_a_count_with_no_time_to_set_up_is_out_of_time():
    result = count_fills("........\n" * 8, timeout=0)
    assert (result.status, result.count) == ("timeout", 0)


def test_a_huge_problem_gets_few_threads():
    small = Model(Task.of(Problem.of(RING), WORDS))
    huge = Model(Task.of(Problem.from_json({"slots": [8] * 2000}), crossword.load_words()))
    assert (small.threads_that_fit(3), huge.threads_that_fit(3)) == (3, 1)
