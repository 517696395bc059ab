"""Which files make up a model or an embedder, and where they go when it is fetched."""

import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event

from longthread.context.items import Progress
from longthread.errors import ModelError
from longthread.inference import hub
from longthread.inference.catalogue import (
    CATALOGUE,
    CatalogueModel,
    catalogue_model,
    embedder_folder,
    model_path,
)
from longthread.inference.installed import shards
from longthread.paths import models_folder

_PART = r"\w[\w.+-]*"
_REPOSITORY = re.compile(rf"{_PART}/{_PART}")
_GGUF_ADDRESS = re.compile(rf"({_REPOSITORY.pattern})/((?:{_PART}/)*{_PART}\.gguf)", re.IGNORECASE)
_EMBEDDER_FILE = re.compile(rf"(\d+_\w+/)?({_PART}\.(json|model)|vocab\.txt|merges\.txt|model\.safetensors)")


def fetch_model(
    name: str, progress: Progress, stop: Event, on_convert: Callable[[], None] = lambda: None
) -> Path:
    """The file of a catalogue model or of `owner/repository/file.gguf`, downloaded if it is missing.

    Raises `Cancelled` once `stop` is set; the next call goes on from there.
    """
    known = catalogue_model(name)
    repository, file = (known.repository, known.file) if known else _address(name)
    with suppress(ModelError):
        return model_path(name)
    folder = models_folder() if known else models_folder() / repository
    with hub.downloading(repository, stop):
        if known and known.converted:
            _fetch_and_convert(known, progress, stop, on_convert)
        else:
            # The first part comes last, since its presence means "downloaded".
            hub.fetch(repository, shards(file)[::-1], folder, progress, stop)
    return folder / file


def fetch_embedder(repository: str, progress: Progress, stop: Event) -> Path:
    """The folder of a sentence-transformers model, downloaded if it is missing."""
    if folder := embedder_folder(repository):
        return folder
    if not _REPOSITORY.fullmatch(repository):
        raise ModelError(f"{repository} is neither an embedder's folder nor an owner/repository name.")
    with hub.downloading(repository, stop):
        hub.fetch(repository, _embedder_files(repository, stop), models_folder() / repository, progress, stop)
    return models_folder() / repository


def _address(name: str) -> tuple[str, str]:
    if match := _GGUF_ADDRESS.fullmatch(name):
        return match[1], match[2]
    names = ", ".join(model.name for model in CATALOGUE)
    raise ModelError(f"Unknown model {name}. Choose one of {names}, or give owner/repository/file.gguf.")


def _embedder_files(repository: str, stop: Event) -> list[str]:
    """Leaves out the copies for other runtimes. modules.json comes last: it marks the folder as complete."""
    files = [file for file in hub.list_files(repository, stop) if _EMBEDDER_FILE.fullmatch(file)]
    if not {"modules.json", "model.safetensors"} <= set(files):
        raise ModelError(f"{repository} is not a sentence-transformers model with safetensors weights.")
    return sorted(files, key=lambda file: file == "modules.json")


def _fetch_and_convert(
    model: CatalogueModel, progress: Progress, stop: Event, on_convert: Callable[[], None]
) -> None:
    from longthread.inference.convert import SOURCE_FILES, convert

    target = models_folder() / model.file
    if target.exists():
        return
    source = target.with_suffix(".source")
    hub.fetch(model.repository, SOURCE_FILES, source, progress, stop)
    on_convert()
    convert(source, source / model.file, model.title, stop)
    (source / model.file).replace(target)
    shutil.rmtree(source)
