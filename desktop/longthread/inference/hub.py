"""Files from Hugging Face, resumable and checked: the only code that uses the network."""

import hashlib
import os
import re
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from pathlib import Path, PurePosixPath
from threading import Event, Thread
from typing import BinaryIO, TypeVar

from filelock import FileLock, Timeout

from longthread.context.items import Progress
from longthread.errors import Cancelled, ModelError
from longthread.paths import models_folder

TIMEOUT_SECONDS = 30
POLL_SECONDS = 0.1

_T = TypeVar("_T")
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


@contextmanager
def downloading(repository: str, stop: Event) -> Iterator[None]:
    """Keeps other processes off this repository's files, and words whatever goes wrong.

    The hub's client raises `ValueError` for a name or a proxy that it cannot use.
    """
    import httpx2

    try:
        models_folder().mkdir(parents=True, exist_ok=True)
        with _locked(models_folder() / f".{PurePosixPath(repository).name}.lock", stop):
            yield
    except (httpx2.HTTPError, OSError, ValueError) as error:
        reason = _reason(error, offline=isinstance(error, httpx2.TransportError | ConnectionError))
        raise ModelError(f"Could not download {repository}: {reason}.") from error


def list_files(repository: str, stop: Event) -> list[str]:
    from huggingface_hub import HfApi

    return _unless_stopped(partial(HfApi(_endpoint()).list_repo_files, repository), stop)


def fetch(repository: str, files: Sequence[str], folder: Path, progress: Progress, stop: Event) -> None:
    """Gets the files that `folder` lacks, in order. Each takes its name only once it is whole."""
    done = sum((folder / file).stat().st_size for file in files if (folder / file).exists())
    missing = [file for file in files if not (folder / file).exists()]
    remotes = [_unless_stopped(partial(_look_up, repository, file, folder), stop) for file in missing]
    total = done + sum(remote.size for remote in remotes)

    def report(received: int) -> None:
        progress(done + received, total)

    for remote in remotes:
        _receive(remote, report, stop)
        _finish(remote, stop)
        done += remote.size
    progress(total, total)


def _unless_stopped(call: Callable[[], _T], stop: Event) -> _T:
    """A wait on the network cannot be interrupted, so it is left behind."""
    outcome: Future[_T] = Future()

    def run() -> None:
        try:
            outcome.set_result(call())
        except Exception as error:
            outcome.set_exception(error)

    # Not a pool's thread, for which the program would wait on its way out.
    Thread(target=run, daemon=True).start()
    while not stop.is_set():
        if wait([outcome], POLL_SECONDS).done:
            return outcome.result()
    raise Cancelled


def _endpoint() -> str | None:
    return os.environ.get("HF_ENDPOINT", "").rstrip("/") or None


@contextmanager
def _locked(path: Path, stop: Event) -> Iterator[None]:
    lock = FileLock(path)
    while not lock.is_locked:
        if stop.is_set():
            raise Cancelled
        with suppress(Timeout):
            lock.acquire(timeout=POLL_SECONDS)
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


def _look_up(repository: str, file: str, folder: Path) -> _Remote:
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    url = hf_hub_url(repository, file, endpoint=_endpoint())
    found = get_hf_file_metadata(url, timeout=TIMEOUT_SECONDS, endpoint=_endpoint())
    if found.size is None or found.etag is None:
        raise ModelError(f"Could not download {repository}: the server did not describe {file}.")
    return _Remote(url, found.size, found.etag, folder / file)


def _receive(remote: _Remote, progress: Callable[[int], None], stop: Event) -> None:
    """Completes the partial file, reporting its length. The hub's own downloader cannot resume or stop."""
    remote.target.parent.mkdir(parents=True, exist_ok=True)
    # Once the file is closed, a transfer that was left behind can write nothing more.
    with remote.partial.open("ab") as file:
        progress(file.tell())
        if file.tell() < remote.size:
            _unless_stopped(partial(_append, remote.url, file, progress, stop), stop)


def _append(url: str, file: BinaryIO, progress: Callable[[int], None], stop: Event) -> None:
    """A server that cannot resume starts again from 0."""
    from huggingface_hub import get_session, get_token

    headers = {"Range": f"bytes={file.tell()}-", "Accept-Encoding": "identity"}
    if token := get_token():
        headers["Authorization"] = f"Bearer {token}"
    with get_session().stream(
        "GET", url, headers=headers, timeout=TIMEOUT_SECONDS, follow_redirects=True
    ) as response:
        if response.raise_for_status().status_code != HTTPStatus.PARTIAL_CONTENT:
            file.seek(file.truncate(0))
        for chunk in response.iter_bytes():
            file.write(chunk)
            if stop.is_set():
                raise Cancelled
            progress(file.tell())


def _finish(remote: _Remote, stop: Event) -> None:
    if remote.partial.stat().st_size < remote.size:
        raise ConnectionError("it was closed early")
    if not _unless_stopped(partial(_is_intact, remote), stop):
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
