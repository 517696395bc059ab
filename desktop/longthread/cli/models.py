"""`models`: fetching, listing and choosing them. Only the two downloads here use the network."""

from contextlib import closing
from pathlib import Path
from threading import Event

import click

from longthread.assistant.models import (
    CATALOGUE,
    DEFAULT_EMBEDDER_SIZE,
    CatalogueModel,
    ModelFile,
    default_model,
    fetch_embedder,
    fetch_model,
    find_model,
    fits_in_memory,
    has_embedder,
    installed_models,
    with_model,
)
from longthread.assistant.settings import Settings, load_settings
from longthread.cli import options, terminal
from longthread.cli.opening import opened
from longthread.cli.progress import Meter
from longthread.paths import data_folder

MEGABYTE = 1_000_000


@click.group(no_args_is_help=False)
def models() -> None:
    """Fetch, list or choose models."""


@models.command()
@click.argument("name", required=False)
def get(name: str | None) -> None:
    """Fetch a model, and the embedder if it is missing.

    NAME is a catalogue name or owner/repository/file.gguf. With none, only the embedder is fetched.
    """
    settings = load_settings(data_folder())
    if name:
        terminal.show(f"{name} is at {download(name)}")
    terminal.show(f"The embedder is at {download_embedder(settings)}")


@models.command("list")
@options.as_json
def list_models(as_json: bool) -> None:
    """List the models on this computer, and those on offer."""
    settings = load_settings(data_folder())
    in_use, files = find_model(default_model(settings)), installed_models()
    records = [
        _record(file, file.path, file.source, bool(in_use and file.path == in_use.path)) for file in files
    ]
    records += [
        _record(model, None, "not downloaded", False) for model in CATALOGUE if not find_model(model.name)
    ]
    terminal.show_records(records, ("name", "default", "megabytes", "window", "fits", "source"), as_json, "")


@models.command()
@click.argument("name")
def use(name: str) -> None:
    """Make NAME the model of the window and of `ask`. It is a name from `models list`, or a path."""
    listed = find_model(name) is None and next(
        (file.path for file in installed_models() if file.name == name), None
    )
    with opened() as assistant:
        assistant.configure(with_model(assistant.settings, listed or name))
        terminal.show(f"The model is now {assistant.settings.model}.")


def download(name: str) -> Path:
    if file := find_model(name):
        return file.path
    if known := next((model for model in CATALOGUE if model.name == name), None):
        terminal.note(f"Fetching {name} ({known.size // MEGABYTE:,} MB) from huggingface.co.")
    with closing(Meter("Fetching the model")) as meter:
        return fetch_model(name, meter, Event(), lambda: terminal.note(f"Converting {name} to GGUF."))


def download_embedder(settings: Settings) -> Path:
    if not has_embedder(settings):
        terminal.note(
            f"Fetching the embedder (about {DEFAULT_EMBEDDER_SIZE // MEGABYTE} MB) from huggingface.co."
        )
    with closing(Meter("Fetching the embedder")) as meter:
        return fetch_embedder(settings.embedder, meter, Event())


def _record(
    model: ModelFile | CatalogueModel, path: Path | None, source: str, default: bool
) -> dict[str, object]:
    return {
        "name": model.name,
        "default": default,
        "megabytes": round(model.size / MEGABYTE),
        "window": model.trained_window,
        "fits": fits_in_memory(model.size),
        "source": source,
        "path": path and str(path),
    }
