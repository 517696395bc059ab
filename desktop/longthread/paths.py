"""Where the data and the models are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path

SETTINGS_FILE = "settings.json"


def data_folder() -> Path:
    return _folder("LONGTHREAD_HOME", "data")


def models_folder() -> Path:
    return _folder("LONGTHREAD_MODELS", "models")


def _folder(variable: str, name: str) -> Path:
    chosen = os.environ.get(variable) or user_data_path("longthread", appauthor=False) / name
    return Path(chosen).expanduser().absolute()
