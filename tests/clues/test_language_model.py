"""Loads a real language model, as a user would. It needs the extra `model`, and Hugging Face."""

from importlib.util import find_spec
from types import SimpleNamespace

import pytest

import programs
from clue_cases import PUZZLE, ROWS, TABLE
from wordlace import InputError
from wordlace.crossword import ClueLibrary, Question, load_language_model, write_crossword

pytestmark = pytest.mark.slow

SMALLEST = "HuggingFaceTB/SmolLM2-135M"


@pytest.fixture(scope="module", autouse=True)
def extra():
    if not find_spec("transformers"):
        programs.lacking('the extra is not installed: pip install ".[model]"')


@pytest.fixture(scope="module")
def scorer():
    return load_language_model(SMALLEST)


def test_it_prefers_what_a_reader_would(scorer):
    questions = [
        Question("Founder of Amazon", ["Jeff Bezos", "Jeff Sezos"]),
        Question("Capital of France", ["Paris", "Parts", "Rome"]),
        Question("Ж ___ " * 500, ["Long"]),
    ]
    assert all(logs[0] == max(logs) < 0 for logs in scorer.score(questions))


def test_it_proposes_first_words(scorer):
    words, [france, italy] = scorer.first_words(["Capital of France", "Capital of Italy"])
    assert [words[logs.argmax()] for logs in (france, italy)] == ["PARIS", "ROME"]


def test_a_packed_batch_scores_as_plain_text_does(scorer, monkeypatch):
    import torch

    monkeypatch.setattr("wordlace.crossword.clues.language.causal._BATCH_TOKENS", 60)
    questions = [
        Question(clue, ["Here We Are", "Here We Go", "Cat"]) for clue in ("Pet", "Arrived")
    ]
    expected = []
    for prompt, answer in scorer._texts(questions):
        with torch.inference_mode():
            logits = scorer._model(torch.tensor([prompt + answer])).logits[0, len(prompt) - 1 : -1]
        expected.append(float(logits.float().log_softmax(1)[range(len(answer)), answer].sum()))
    found = [log for logs in scorer.score(questions) for log in logs]
    assert found == pytest.approx(expected, abs=0.6)


def test_the_size_is_told_before_anything_is_downloaded(tmp_path, monkeypatch):
    def refuse(size):
        assert 250e6 < size < 300e6
        raise KeyboardInterrupt

    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    with pytest.raises(KeyboardInterrupt):
        load_language_model(SMALLEST, on_download=refuse)
    assert not list(tmp_path.rglob("*.safetensors"))


def test_the_command_takes_a_folder(scorer, cli, write, few_listed, tmp_path):
    ClueLibrary().add(write(TABLE))
    write_crossword(PUZZLE, path := str(tmp_path / "puzzle.ipuz"))
    result = cli("crossword", "solve", path, "--model", scorer._model.name_or_path)
    assert (result.stdout.split(), "Downloading" in result.stderr) == (ROWS, False)


def test_what_is_not_a_model_is_refused(tmp_path):
    with pytest.raises(InputError, match="neither a folder"):
        load_language_model(tmp_path / "absent")
    with pytest.raises(InputError, match="not a model"):
        load_language_model(tmp_path)
    (tmp_path / "config.json").write_text("{")
    (tmp_path / "model.safetensors").write_text("")
    with pytest.raises(InputError, match="cannot use"):
        load_language_model(tmp_path)


def test_a_model_that_lacks_weights_is_refused(scorer, tmp_path):
    from transformers import LlamaConfig, LlamaModel

    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
    config = LlamaConfig(vocab_size=len(scorer._tokenizer), num_hidden_layers=1, **sizes)
    LlamaModel(config).save_pretrained(tmp_path)
    scorer._tokenizer.save_pretrained(tmp_path)
    with pytest.raises(InputError, match="lacks weights, such as lm_head"):
        load_language_model(tmp_path)


def test_the_command_says_the_size_and_why_a_download_failed(cli, monkeypatch, tmp_path):
    def hub(name, dry_run=False, **_):
        if not dry_run:
            raise OSError("No space left on device")
        return [SimpleNamespace(filename="a.safetensors", file_size=7e8, will_download=True)]

    monkeypatch.setattr("huggingface_hub.snapshot_download", hub)
    write_crossword(PUZZLE, path := str(tmp_path / "puzzle.ipuz"))
    said = " ".join(cli("crossword", "solve", path, "--model", "a/b", status=2).stderr.split())
    assert said.index("once: 700 MB") < said.index("download of a/b failed: No space left")
