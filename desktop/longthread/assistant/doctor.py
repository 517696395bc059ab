"""The state of this installation, for the user and for a bug report. It holds no message text."""

import platform
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, version

import psutil

from longthread.assistant.models import default_model, describe, has_embedder, installed_models, model_path
from longthread.assistant.settings import Settings, load_settings
from longthread.errors import LongthreadError, StorageError
from longthread.inference.child import Child, usable_cores
from longthread.inference.serving import Link
from longthread.logs import log_path
from longthread.memory.database import DamagedDatabase, Database
from longthread.memory.folder import DATABASE, newest_backup
from longthread.memory.store import UNSCRUBBED
from longthread.paths import data_folder, models_folder

LIBRARIES = (
    "llama-cpp-python",
    "PySide6-Essentials",
    "sentence-transformers",
    "torch",
    "tiktoken",
    "sqlite-utils",
)


@dataclass(frozen=True)
class Finding:
    name: str
    value: str
    ok: bool = True


def examine() -> list[Finding]:
    """Creates, migrates and mends nothing."""
    return [*_versions(), *_hardware(), *_folders(), *_models(), _database()]


def _versions() -> Iterator[Finding]:
    yield Finding("Longthread", _version("longthread"))
    yield Finding("Python", platform.python_version())
    yield Finding("SQLite", sqlite3.sqlite_version)
    yield from (Finding(library, _version(library)) for library in LIBRARIES)


def _version(package: str) -> str:
    try:
        return version(package)
    except PackageNotFoundError:
        return "unknown"


def _hardware() -> Iterator[Finding]:
    yield Finding("System", platform.platform())
    yield Finding("Cores", str(usable_cores()))
    yield Finding("Memory", f"{psutil.virtual_memory().total / 1e9:.1f} GB")
    try:
        # In a child, because a build for another processor dies on its first instruction.
        with closing(Child("llama.cpp", _Build)) as child:
            features, offloads = child.call("features"), child.call("offloads")
    except LongthreadError as error:
        yield Finding("CPU features", str(error), ok=False)
    else:
        yield Finding("CPU features", " ".join(features))
        yield Finding("GPU offload", "available" if offloads else "not available")


class _Build:
    """What this build of llama.cpp uses."""

    def __init__(self, link: Link) -> None:
        import llama_cpp

        llama_cpp.llama_backend_init()
        self._llama = llama_cpp

    def features(self) -> list[str]:
        return re.findall(r"(\w+) = 1\b", self._llama.llama_print_system_info().decode())

    def offloads(self) -> bool:
        return bool(self._llama.llama_supports_gpu_offload())


def _folders() -> Iterator[Finding]:
    yield Finding("Data folder", str(data_folder()))
    yield Finding("Models folder", str(models_folder()))
    yield Finding("Log", str(log_path()))
    yield Finding("Last backup", str(newest_backup(data_folder()) or "none yet"))


def _models() -> Iterator[Finding]:
    try:
        settings = load_settings(data_folder())
    except LongthreadError as error:
        settings = Settings()
        yield Finding("Settings", str(error), ok=False)
    yield Finding("Models", ", ".join(model.name for model in installed_models()) or "none")
    yield _model_in_use(default_model(settings))
    yield Finding("Embedder", settings.embedder if has_embedder(settings) else "not downloaded")


def _model_in_use(model: str | None) -> Finding:
    try:
        return Finding("Model in use", describe(model_path(model)).name if model else "none yet")
    except LongthreadError as error:
        return Finding("Model in use", str(error), ok=False)


def _database() -> Finding:
    path = data_folder() / DATABASE
    if not path.exists():
        return Finding("Database", "none yet")
    try:
        with closing(Database(path)) as db:
            in_use = db.applied_migrations()
            if db.problems() or not path.stat().st_size:
                raise DamagedDatabase(path)
            if in_use and db.mark(UNSCRUBBED):
                raise StorageError(
                    "Traces of a deletion are still on disk. Each start tries again to erase them."
                )
    except DamagedDatabase as error:
        return Finding(
            "Database", f"{error} Put a backup in its place with: longthread restore FILE", ok=False
        )
    except LongthreadError as error:
        return Finding("Database", str(error), ok=False)
    return Finding("Database", f"ok, {path.stat().st_size / 1e6:,.1f} MB")
