"""Choosing and fetching models."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from longthread.assistant.settings import Settings
from longthread.errors import ModelError
from longthread.inference.catalogue import (
    CATALOGUE,
    DEFAULT_EMBEDDER_SIZE,
    RECOMMENDED,
    STARTER,
    CatalogueModel,
    catalogue_model,
    embedder_folder,
    model_path,
    search_folders,
)
from longthread.inference.download import fetch_embedder, fetch_model
from longthread.inference.installed import OWN_SOURCE, ModelFile, describe, fits_in_memory, installed_models

__all__ = [
    "CATALOGUE",
    "DEFAULT_EMBEDDER_SIZE",
    "RECOMMENDED",
    "STARTER",
    "CatalogueModel",
    "ModelFile",
    "describe",
    "fetch_embedder",
    "fetch_model",
    "fits_in_memory",
    "installed_models",
    "model_path",
]


def with_model(settings: Settings, model: str | Path) -> Settings:
    """Raises `ModelError` if it is not a usable model.

    A window beyond the model's own is brought down to it.
    """
    file = describe(model_path(model))
    known = catalogue_model(str(model))
    window = min(settings.policy.window, file.trained_window)
    policy = (
        settings.policy
        if window == settings.policy.window
        else replace(settings.policy, window=window, reply=None)
    )
    return replace(
        settings, model=known.name if known and not Path(model).is_file() else str(file.path), policy=policy
    )


def find_model(model: str | None) -> ModelFile | None:
    """None unless that catalogue name or path leads to a usable file."""
    with suppress(ModelError):
        return describe(model_path(model)) if model else None
    return None


def downloaded() -> list[CatalogueModel]:
    """The catalogue's models that are here, best first."""
    return [
        model for model in CATALOGUE if any((folder / model.file).is_file() for folder in search_folders())
    ]


def default_model(settings: Settings) -> str | None:
    """The settings' model, or else the best one in the models folder. None if there is no model at all."""
    if chosen := settings.model or next((model.name for model in downloaded()), None):
        return chosen
    return next((str(file.path) for file in installed_models() if file.source == OWN_SOURCE), None)


def has_embedder(settings: Settings) -> bool:
    return embedder_folder(settings.embedder) is not None
