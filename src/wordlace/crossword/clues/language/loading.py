"""Finds a language model in a folder or on Hugging Face, and loads it as a `Scorer`."""

import os
import re
from collections.abc import Callable
from glob import glob
from typing import Any

from wordlace.crossword.clues.scorer import Question, Scorer
from wordlace.errors import InputError, quoted
from wordlace.extras import require
from wordlace.files.reading import AnyPath

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-360M"

_NAME = re.compile(r"(?:\w[\w.-]*/)?\w[\w.-]*", re.ASCII)
# A repository may hold the same weights in several other forms, and in subfolders.
_FILES: dict[str, Any] = {
    "allow_patterns": ["*.json", "*.safetensors", "merges.txt", "tokenizer.model"],
    "ignore_patterns": ["*/*"],
}
_NOT_FOUND = (
    "there is no folder {name}, and Hugging Face gave no such model: {error}. "
    "Check the name and your connection."
)
_DOWNLOAD_FAILED = (
    "the download of {name} failed: {error}. "
    "Check your connection and free disk space, and try again."
)
# Rounding alone moves a log probability by less than this.
_MAX_BATCHING_ERROR = 1


def load_language_model(
    model: AnyPath = DEFAULT_MODEL, *, on_download: Callable[[int], None] | None = None
) -> Scorer:
    """Return a `Scorer` for the causal language model in a folder, or with a name on Hugging Face.

    A named model is downloaded once, to Hugging Face's cache. Before that, `on_download` is called
    with the number of bytes, and may raise an exception to refuse. Raises InputError if the model
    cannot be found or used, and MissingExtraError without the extra `model`.
    """
    require("model", "a language model")
    name = os.fspath(model)
    folder = name if os.path.isdir(name) else _cached(name) or _download(name, on_download)
    if not _has_model(folder):
        raise InputError(f"{name} is not a model: it needs config.json and .safetensors weights.")
    from wordlace.crossword.clues.language.causal import CausalScorer

    try:
        scorer = CausalScorer(folder)
        _check_batching(scorer)
    except Exception as error:  # Each kind of model, and of damage, fails in its own way.
        raise InputError(
            f"cannot use {name} as a language model: {_first_line(error)}. "
            f"Choose a causal model, such as {DEFAULT_MODEL}."
        ) from error
    return scorer


def download_size(model: AnyPath = DEFAULT_MODEL) -> int:
    """How many bytes loading a model would download. Raises InputError if it cannot be found."""
    name = os.fspath(model)
    if os.path.isdir(name) or _cached(name):
        return 0
    files = _snapshot(name, dry_run=True)
    if not any(each.filename.endswith(".safetensors") for each in files):
        raise InputError(f"{name} has no .safetensors weights, and wordlace loads no other kind.")
    return sum(each.file_size for each in files if each.will_download)


def _cached(name: str) -> str | None:
    """The folder of a model that has been downloaded, found without using the network."""
    if not _NAME.fullmatch(name):
        raise InputError(f"{quoted(name)} is neither a folder, nor a name like {DEFAULT_MODEL}.")
    try:
        folder: str = _snapshot(name, local_files_only=True)
    except InputError:
        return None
    return folder if _has_model(folder) else None


def _download(name: str, on_download: Callable[[int], None] | None) -> str:
    size = download_size(name)
    if on_download:
        on_download(size)
    return str(_snapshot(name, _DOWNLOAD_FAILED))


def _snapshot(name: str, complaint: str = _NOT_FOUND, **options: Any) -> Any:
    from huggingface_hub import snapshot_download

    try:
        return snapshot_download(name, **_FILES, **options)
    except Exception as error:  # The errors of the hub, of HTTP and of the disk share no class.
        raise InputError(complaint.format(name=name, error=_first_line(error))) from error


def _has_model(folder: str) -> bool:
    return all(glob(pattern, root_dir=folder) for pattern in ("config.json", "*.safetensors"))


def _check_batching(scorer: Scorer) -> None:
    """A model that ignores the attention mask or the positions would score a batch wrongly."""
    question = Question("Feline", ["Cat"])
    _, [together] = scorer.score([Question("Canine", ["A Big Dog", "Wolf"]), question])
    [[alone]] = scorer.score([question])
    if not abs(alone - together) < _MAX_BATCHING_ERROR:
        raise ValueError("its scores change when answers are batched")


def _first_line(error: Exception) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")
