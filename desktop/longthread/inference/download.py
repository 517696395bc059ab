"""Fetching models from Hugging Face: the only code that uses the network."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path, PurePosixPath
from threading import Event

from filelock import FileLock, Timeout

from longthread.context.items import Progress
from longthread.errors import Cancelled, ModelError
from longthread.inference.catalogue import (
    CATALOGUE,
    CatalogueModel,
    catalogue_model,
    embedder_folder,
    model_path,
)
from longthread.inference.installed import shards
from longthread.paths import models_folder

TIMEOUT_SECONDS = 30
LOCK_POLL_SECONDS = 0.2

_PART = r"\w[\w.+-]*"
_REPOSITORY = re.compile(rf"{_PART}/{_PART}")
_GGUF_ADDRESS = re.compile(rf"({_REPOSITORY.pattern})/((?:{_PART}/)*{_PART}\.gguf)", re.IGNORECASE)
_EMBEDDER_FILE = re.compile(rf"(\d+_\w+/)?({_PART}\.(json|model)|vocab\.txt|merges\.txt|model\.safetensors)")
_SHA256 = re.compile(r"[0-9a-f]{64}")


@dataclass(frozen=True)
class _Remote:
    """`version` is the hub's entity tag, which for a large file is its SHA-256."""

    url: str
    size: int
    version: str
    target: Path

    @property
    def partial(self) -> Path:
        """Named after the version, so that halves of two different uploads are never joined."""
        mark = hashlib.sha256(self.version.encode()).hexdigest()[:8]
        return self.target.with_name(f"{self.target.name}.{mark}.part")


def fetch_model(name: str, progress: Progress, stop: Event) -> Path:
    """The file of a catalogue model or of `owner/repository/file.gguf`, downloaded if it is missing.

    Raises `Cancelled` once `stop` is set; the next call goes on from there.
    """
    known = catalogue_model(name)
    repository, file = (known.repository, known.file) if known else _address(name)
    with suppress(ModelError):
        return model_path(name)
    folder = models_folder() if known else models_folder() / repository
    with _downloading(repository, stop):
        if known and known.converted:
            _fetch_and_convert(known, progress, stop)
        else:
            # The first part comes last, since its presence means "downloaded".
            _fetch(repository, shards(file)[::-1], folder, progress, stop)
    return folder / file


def fetch_embedder(repository: str, progress: Progress, stop: Event) -> Path:
    """The folder of a sentence-transformers model, downloaded if it is missing."""
    if folder := embedder_folder(repository):
        return folder
    if not _REPOSITORY.fullmatch(repository):
        raise ModelError(f"{repository} is neither an embedder's folder nor an owner/repository name.")
    with _downloading(repository, stop):
        _fetch(repository, _embedder_files(repository), models_folder() / repository, progress, stop)
    return models_folder() / repository


def _address(name: str) -> tuple[str, str]:
    if match := _GGUF_ADDRESS.fullmatch(name):
        return match[1], match[2]
    names = ", ".join(model.name for model in CATALOGUE)
    raise ModelError(f"Unknown model {name}. Choose one of {names}, or give owner/repository/file.gguf.")


def _embedder_files(repository: str) -> list[str]:
    """Leaves out the copies for other runtimes. modules.json comes last: it marks the folder as complete."""
    from huggingface_hub import HfApi

    files = [
        file for file in HfApi(_endpoint()).list_repo_files(repository) if _EMBEDDER_FILE.fullmatch(file)
    ]
    if not {"modules.json", "model.safetensors"} <= set(files):
        raise ModelError(f"{repository} is not a sentence-transformers model with safetensors weights.")
    return sorted(files, key=lambda file: file == "modules.json")


def _fetch_and_convert(model: CatalogueModel, progress: Progress, stop: Event) -> None:
    from longthread.inference.convert import SOURCE_FILES, convert

    target = models_folder() / model.file
    if target.exists():
        return
    source = target.with_suffix(".source")
    _fetch(model.repository, SOURCE_FILES, source, progress, stop)
    convert(source, source / model.file, model.title, stop)
    (source / model.file).replace(target)
    shutil.rmtree(source)


def _endpoint() -> str | None:
    return os.environ.get("HF_ENDPOINT")


@contextmanager
def _downloading(repository: str, stop: Event) -> Iterator[None]:
    """Keeps other processes off this repository's files, and words whatever goes wrong."""
    import httpx2

    try:
        models_folder().mkdir(parents=True, exist_ok=True)
        with _locked(models_folder() / f".{PurePosixPath(repository).name}.lock", stop):
            yield
    except (httpx2.HTTPError, OSError) as error:
        reason = _reason(error, offline=isinstance(error, httpx2.TransportError))
        raise ModelError(f"Could not download {repository}: {reason}.") from error


@contextmanager
def _locked(path: Path, stop: Event) -> Iterator[None]:
    lock = FileLock(path)
    while not lock.is_locked:
        if stop.is_set():
            raise Cancelled
        with suppress(Timeout):
            lock.acquire(timeout=LOCK_POLL_SECONDS)
    try:
        yield
    finally:
        lock.release()


def _reason(error: Exception, *, offline: bool) -> str:
    if offline:
        return f"the connection failed ({error}). Try again to resume"
    status = getattr(getattr(error, "response", None), "status_code", None)
    match status:
        case None:
            return str(error).partition("\n")[0].rstrip(".")
        case HTTPStatus.UNAUTHORIZED | HTTPStatus.FORBIDDEN:
            return (
                f"access was refused (HTTP {status}). It may be misspelt, gated, or blocked on this network"
            )
        case HTTPStatus.NOT_FOUND:
            return "there is no such repository or file (HTTP 404)"
        case _:
            return f"the server answered HTTP {status}. Try again later"


def _fetch(repository: str, files: Sequence[str], folder: Path, progress: Progress, stop: Event) -> None:
    remotes = [_look_up(repository, file, folder) for file in files if not (folder / file).exists()]
    total, done = sum(remote.size for remote in remotes), 0
    for remote in remotes:
        for received in _receive(remote):
            if stop.is_set():
                raise Cancelled
            progress(done + received, total)
        _finish(remote)
        done += remote.size


def _look_up(repository: str, file: str, folder: Path) -> _Remote:
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    url = hf_hub_url(repository, file, endpoint=_endpoint())
    found = get_hf_file_metadata(url, timeout=TIMEOUT_SECONDS, endpoint=_endpoint())
    if found.size is None or found.etag is None:
        raise ModelError(f"Could not download {repository}: the server did not describe {file}.")
    return _Remote(url, found.size, found.etag, folder / file)


def _receive(remote: _Remote) -> Iterator[int]:
    """Appends to the partial file, yielding its length. The hub's own downloader cannot resume or stop."""
    from huggingface_hub import get_session, get_token

    remote.target.parent.mkdir(parents=True, exist_ok=True)
    with remote.partial.open("ab") as file:
        yield file.tell()
        if file.tell() >= remote.size:
            return
        headers = {"Range": f"bytes={file.tell()}-", "Accept-Encoding": "identity"}
        if token := get_token():
            headers["Authorization"] = f"Bearer {token}"
        with get_session().stream(
            "GET", remote.url, headers=headers, timeout=TIMEOUT_SECONDS, follow_redirects=True
        ) as response:
            if response.raise_for_status().status_code != HTTPStatus.PARTIAL_CONTENT:
                file.seek(file.truncate(0))
            for chunk in response.iter_bytes():
                file.write(chunk)
                yield file.tell()


def _finish(remote: _Remote) -> None:
    if not _is_intact(remote):
        remote.partial.unlink()
        raise ModelError(f"{remote.target.name} arrived damaged and was discarded. Try again.")
    remote.partial.replace(remote.target)
    for outdated in remote.target.parent.glob(f"{remote.target.name}.*.part"):
        outdated.unlink()


def _is_intact(remote: _Remote) -> bool:
    if remote.partial.stat().st_size != remote.size:
        return False
    if not _SHA256.fullmatch(remote.version):
        return True
    with remote.partial.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == remote.version
