"""The GGUF files on this computer: ours, and other chat clients', which are used where they lie."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from platformdirs import user_data_path

from longthread.errors import ModelError
from longthread.inference.catalogue import catalogue_model, search_folders
from longthread.inference.header import read_header

# The cache at the default window, the embedder, the app and the operating system.
MEMORY_BESIDE_WEIGHTS = 3_000_000_000

OWN_SOURCE = "Longthread"
FILE_SOURCE = "File"

_SHARD = re.compile(r"-\d{5}-of-(\d{5})\.gguf$")


@dataclass(frozen=True)
class ModelFile:
    """`source` is the app whose folder holds it, or `FILE_SOURCE`. `fits` says whether memory is enough."""

    name: str
    path: Path
    size: int
    trained_window: int
    source: str
    fits: bool


def fits_in_memory(size: int) -> bool:
    return size + MEMORY_BESIDE_WEIGHTS <= psutil.virtual_memory().total


def shards(file: str) -> list[str]:
    """The names of all parts of a GGUF, in order. Most have one."""
    match = _SHARD.search(file)
    if not match:
        return [file]
    stem, count = file[: match.start()], int(match[1])
    return [f"{stem}-{number:05}-of-{count:05}.gguf" for number in range(1, count + 1)] or [file]


def describe(path: Path) -> ModelFile:
    """Raises `ModelError` naming the cause if the file is not a whole chat model."""
    parts = [path.absolute().with_name(name) for name in shards(path.name)] if path.name else [path]
    header, *_ = (read_header(part) for part in parts)
    if header.is_embedder or not header.trained_window:
        raise ModelError(f"{path} is a GGUF file but not a chat model.")
    size = sum(part.stat().st_size for part in parts)
    source = next((app for app, folder in _folders() if parts[0].is_relative_to(folder)), FILE_SOURCE)
    return ModelFile(_name(parts[0]), parts[0], size, header.trained_window, source, fits_in_memory(size))


def installed_models() -> list[ModelFile]:
    """Every usable chat model, ours first."""
    found: dict[Path, ModelFile] = {}
    for _, folder in _folders():
        for path in sorted(folder.rglob("*.[gG][gG][uU][fF]")):
            with suppress(ModelError):
                model = describe(path)
                found.setdefault(model.path.resolve(), model)
    return list(found.values())


def _name(path: Path) -> str:
    if known := catalogue_model(path.name):
        return known.name
    # Jan calls every file model.gguf, and names the folder.
    return path.parent.name if path.stem == "model" else path.stem


def _folders() -> list[tuple[str, Path]]:
    jan = user_data_path("Jan", appauthor=False, roaming=True) / "data"
    return [
        *((OWN_SOURCE, folder) for folder in search_folders()),
        ("LM Studio", Path.home() / ".lmstudio" / "models"),
        ("LM Studio", Path.home() / ".cache" / "lm-studio" / "models"),
        ("Jan", jan / "llamacpp" / "models"),
        ("Jan", jan / "models"),
        ("GPT4All", user_data_path("nomic.ai", appauthor=False) / "GPT4All"),
    ]
