"""The chunks' vectors: half precision on disk, and one matrix in memory for each shelf that is searched."""

from collections.abc import Sequence
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from longthread.memory.database import Database

_BLOCK = 128
"""Rows that are loaded, and multiplied, at once: few enough to stay in the processor's cache."""


class _Matrix:
    """One byte to a number, which moves a cosine by about a thousandth. It grows at the end only.

    Rows of deleted chunks stay until it is loaded again; no chunk answers to them.
    """

    def __init__(self) -> None:
        self.last_id = 0
        self.chunk_ids = np.empty(0, np.int64)
        self._scales = np.empty(0, np.float32)
        self._blocks: list[NDArray[np.int8]] = []

    def extend(self, chunk_ids: Sequence[int], rows: NDArray[np.float32]) -> None:
        scales = np.abs(rows).max(axis=1) / np.iinfo(np.int8).max
        block = np.rint(rows / scales[:, None]).astype(np.int8)
        if self._blocks and len(self._blocks[-1]) < _BLOCK:
            block = np.concatenate([self._blocks.pop(), block])
        self._blocks.append(block)
        self._scales = np.concatenate([self._scales, scales])
        self.chunk_ids = np.concatenate([self.chunk_ids, chunk_ids])

    def cosines(self, query: NDArray[np.float32]) -> NDArray[np.float32]:
        # Not `@`: BLAS would start threads that spin while the model needs the cores.
        products = (np.vecdot(block.astype(np.float32), query) for block in self._blocks)
        unscaled: NDArray[np.float32] = np.concatenate([np.empty(0, np.float32), *products])
        return unscaled * self._scales


class Vectors:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._matrices: dict[int, _Matrix] = {}
        self._made_by = ""
        self._lock = Lock()

    def are_from(self, embedder: str) -> bool:
        return bool(self._db.mark("embedder") == embedder)

    def start_over(self, embedder: str) -> None:
        """Vectors of two embedders cannot be compared, so all are made again."""
        with self._db.writing():
            self._db.run("DELETE FROM vectors")
            self._db.run("UPDATE chunks SET embedded = 0")
            self._db.set_mark("embedder", embedder)

    def put(self, chunk_ids: Sequence[int], vectors: NDArray[np.float32]) -> None:
        """Passes over chunks that were deleted or embedded meanwhile."""
        sql = """
            INSERT INTO vectors (shelf, chunk_id, vector)
            SELECT shelf, id, ? FROM chunks WHERE id = ? AND NOT embedded
        """
        with self._db.writing():
            for chunk_id, vector in zip(chunk_ids, vectors.astype("<f2"), strict=True):
                self._db.run(sql, vector.tobytes(), chunk_id)
                self._db.update("chunks", chunk_id, {"embedded": True})

    def cosines(
        self, shelf: int, query: NDArray[np.float32]
    ) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
        """The shelf's chunk ids, and how close each is to the query."""
        with self._lock:
            matrix = self._loaded(shelf)
            return matrix.chunk_ids, matrix.cosines(query)

    def _loaded(self, shelf: int) -> _Matrix:
        # After an erasure or a restored backup, the rows in memory are no longer the rows on disk.
        made_by = f"{self._db.mark('embedder')} {self._db.mark('epoch')}"
        if made_by != self._made_by:
            self._matrices, self._made_by = {}, made_by
        matrix = self._matrices.setdefault(shelf, _Matrix())
        sql = "SELECT id, chunk_id, vector FROM vectors WHERE shelf = ? AND id > ? ORDER BY id LIMIT ?"
        while rows := self._db.rows(sql, shelf, matrix.last_id, _BLOCK):
            ids, chunk_ids, blobs = zip(*rows, strict=True)
            matrix.extend(
                chunk_ids, np.frombuffer(b"".join(blobs), "<f2").reshape(len(rows), -1).astype(np.float32)
            )
            matrix.last_id = ids[-1]
        return matrix
