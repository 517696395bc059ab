"""The models on offer, and where their files are."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

from longthread.errors import ModelError
from longthread.paths import models_folder


@dataclass(frozen=True)
class CatalogueModel:
    """`size` is roughly the bytes to download. A `converted` model's `file` is made here from safetensors."""

    name: str
    title: str
    repository: str
    file: str
    size: int
    trained_window: int
    calls_tools: bool
    converted: bool = False


RECOMMENDED = CatalogueModel(
    name="qwen3-4b",
    title="Qwen3 4B Instruct",
    repository="unsloth/Qwen3-4B-Instruct-2507-GGUF",
    file="Qwen3-4B-Instruct-2507-Q4_K_M.gguf",
    size=2_500_000_000,
    trained_window=262_144,
    calls_tools=True,
)
_LIGHT = CatalogueModel(
    name="qwen3-1.7b",
    title="Qwen3 1.7B",
    repository="unsloth/Qwen3-1.7B-GGUF",
    file="Qwen3-1.7B-Q4_K_M.gguf",
    size=1_100_000_000,
    trained_window=32_768,
    calls_tools=True,
)
STARTER = CatalogueModel(
    name="smollm2-135m",
    title="SmolLM2 135M Instruct",
    repository="HuggingFaceTB/SmolLM2-135M-Instruct",
    file="SmolLM2-135M-Instruct-Q8_0.gguf",
    size=271_000_000,
    trained_window=8_192,
    calls_tools=False,
    converted=True,
)
CATALOGUE = (RECOMMENDED, _LIGHT, STARTER)

DEFAULT_EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
DEFAULT_EMBEDDER_SIZE = 485_000_000


def catalogue_model(name: str) -> CatalogueModel | None:
    """The entry with this name or this file name."""
    return next((model for model in CATALOGUE if name.lower() in (model.name, model.file.lower())), None)


def search_folders() -> list[Path]:
    """The models folder, then the models shipped inside a frozen app."""
    bundle = getattr(sys, "_MEIPASS", None)
    return [models_folder(), *([Path(bundle) / "models"] if bundle else [])]


def model_path(name_or_path: str | Path) -> Path:
    """The file for a catalogue name, a path, or a path within the models folder."""
    name = str(name_or_path)
    known = catalogue_model(name)
    kept = [folder / (known.file if known else name) for folder in search_folders()]
    # Unlike pathlib's, these two do not raise for an unknown ~user, a locked folder or too long a name.
    for path in (Path(os.path.expanduser(name)), *kept):  # noqa: PTH111
        if os.path.isfile(path):  # noqa: PTH113
            return path.absolute()
    if known:
        raise ModelError(f"The model {known.name} is not downloaded. Run: longthread models get {known.name}")
    raise ModelError(
        f"There is no model file at {name}. Give the path of a GGUF file, or fetch one with: "
        f"longthread models get {' | '.join(model.name for model in CATALOGUE)}"
    )


def embedder_folder(repository: str) -> Path | None:
    """The folder of a downloaded embedder. An absolute folder stands for itself."""
    folders = (folder / repository for folder in search_folders())
    return next((folder for folder in folders if (folder / "modules.json").is_file()), None)
