"""A sentence-transformers model in a child process."""

import logging
import os
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from pathlib import Path

import numpy as np

from longthread.errors import ModelError
from longthread.inference.child import Child, usable_cores
from longthread.inference.model import Vectors
from longthread.inference.serving import Link

# Texts per trip to the child, so that a query waits for one batch of a long import at most.
BATCH = 8
# Far more than any embedder reads; tokenizing the rest of a long paste would be wasted.
MAX_CHARACTERS = 8_000

# Read when the libraries are imported.
_ENVIRONMENT = {
    "HF_HUB_OFFLINE": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_PROGRESS_BARS": "1",
    "USE_HUB_KERNELS": "0",
    "TOKENIZERS_PARALLELISM": "false",
    "OMP_WAIT_POLICY": "PASSIVE",
    # Kernels are kept for each shape of input, and texts come in hundreds of shapes.
    "ONEDNN_PRIMITIVE_CACHE_CAPACITY": "32",
    "LRU_CACHE_CAPACITY": "32",
}

log = logging.getLogger(__name__)


class SentenceEmbedder:
    """An `Embedder`. Nothing starts until it is first used."""

    def __init__(self, folder: Path, name: str) -> None:
        self.name = name
        self._child = Child("The embedder", _encoder, folder.absolute(), usable_cores())
        self._lock = threading.Lock()
        self._loading: Future[int] | None = None

    @property
    def pid(self) -> int | None:
        return self._child.pid

    def ready(self, wait: bool = False) -> bool:
        loading = self._load()
        return (wait or loading.done()) and loading.exception() is None

    def embed(self, texts: Sequence[str]) -> Vectors:
        """Waits for loading. If the process dies this raises `ModelError`, and `ready` loads it again."""
        vectors = np.empty((len(texts), self._load().result()), np.float32)
        # Texts of like length share a batch, which is padded to its longest.
        order = sorted(range(len(texts)), key=lambda index: len(texts[index]))
        for start in range(0, len(order), BATCH):
            rows = order[start : start + BATCH]
            vectors[rows] = self._encode([texts[row][:MAX_CHARACTERS] for row in rows])
        return vectors

    def close(self) -> None:
        self._child.close()

    def _load(self) -> Future[int]:
        """The width of a vector once the embedder is loaded, or why it could not be."""
        with self._lock:
            if self._loading is None:
                self._loading = Future()
                threading.Thread(
                    target=self._start, args=(self._loading,), name="embedder-load", daemon=True
                ).start()
            return self._loading

    def _start(self, loading: Future[int]) -> None:
        try:
            loading.set_result(self._child.call("width"))
        except Exception as error:  # whatever it is, someone may be waiting
            log.info("The embedder is not available: %s", error)
            loading.set_exception(error)

    def _encode(self, texts: list[str]) -> Vectors:
        try:
            vectors: Vectors = self._child.call("encode", texts)
        except ModelError:
            with self._lock:
                self._loading = None
            raise
        return vectors


def _encoder(link: Link, folder: Path, threads: int) -> object:
    if not folder.is_dir():
        raise ModelError(f"The embedder's folder {folder} does not exist.")
    os.environ.update(_ENVIRONMENT)
    try:
        from longthread.inference.encoder import Encoder

        return Encoder(folder, threads)
    except Exception as error:  # a damaged folder fails in any of several libraries, each in its own way
        cause = str(error).partition("\n")[0]
        raise ModelError(f"The embedder in {folder} could not be loaded: {cause}") from error
