"""The one cached sequence: what it holds, how much of it a new prompt can reuse, and its file."""

import json
import math
import os
import zipfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from longthread.context.items import Progress
from longthread.errors import StorageError

CHECKPOINTS_KEPT = 6
CHECKPOINT_STRIDE = 512
# The next prompt often differs in the last few tokens, such as a half-typed word.
CHECKPOINT_MARGIN = 4


class Backend(Protocol):
    """A model's memory of one sequence."""

    @property
    def batch(self) -> int:
        """The most tokens that one `evaluate` takes."""

    @property
    def needs_checkpoints(self) -> bool:
        """Whether `cut` may fail, as for recurrent, hybrid and sliding-window models."""

    def evaluate(self, tokens: Sequence[int]) -> bool:
        """Appends the tokens and predicts the next. False, with none appended, if it was stopped."""

    def cut(self, length: int) -> bool:
        """Keeps the first `length` tokens. False if that is not possible; cutting to 0 always is."""

    def state(self, *, partial: bool) -> bytes | bytearray:
        """Everything, or with `partial` only what `cut` cannot take back."""

    def restore(self, state: bytes | bytearray, *, partial: bool) -> bool: ...


class PrefixCache:
    def __init__(self, backend: Backend, key: str) -> None:
        self._backend = backend
        self._key = key
        self._checkpoints: dict[int, bytes | bytearray] = {}
        self._predicts = False
        self.tokens: list[int] = []

    def read(
        self, tokens: Sequence[int], stopped: Callable[[], bool], progress: Progress, *, predict: bool = False
    ) -> int:
        """Makes the cache hold `tokens`, or a prefix if stopped, and returns how many it evaluated.

        With `predict`, the backend is left ready to sample the token that follows them.
        """
        shared = shared_length(self.tokens, tokens)
        ready = self._predicts and shared == len(self.tokens)
        self._rewind(min(shared, len(tokens) - 1) if predict and not ready else shared)
        start = len(self.tokens)
        for end in self._batch_ends(start, len(tokens)):
            if stopped() or not self.extend(tokens[len(self.tokens) : end]):
                break
            self._consider_checkpoint(len(tokens))
            progress(end - start, len(tokens) - start)
        return len(self.tokens) - start

    def extend(self, tokens: Sequence[int]) -> bool:
        try:
            self._predicts = self._backend.evaluate(tokens)
        except Exception:
            self.clear()
            raise
        if self._predicts:
            self.tokens += tokens
        return self._predicts

    def clear(self) -> None:
        self._backend.cut(0)
        self._forget_after(0)

    def save(self, path: Path) -> None:
        """A zip archive, for its checksums: a file left half written fails them like any other damage."""
        index = {"key": self._key, "tokens": self.tokens, "checkpoints": list(self._checkpoints)}
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with open(path, "wb", opener=_owner_only) as file, zipfile.ZipFile(file, "w") as archive:
                archive.writestr("index", json.dumps(index))
                archive.writestr("state", self._backend.state(partial=False))
                for length, state in self._checkpoints.items():
                    archive.writestr(str(length), state)
        except OSError as error:
            with suppress(OSError):
                path.unlink()
            raise StorageError(f"Cannot save the cache {path}: {error.strerror}.") from error

    def load(self, path: Path) -> bool:
        self.clear()
        # zipfile reports damage as any of a dozen exceptions, and each means the same here.
        with suppress(Exception), zipfile.ZipFile(path) as archive:
            index = json.loads(archive.read("index"))
            if index["key"] == self._key and self._backend.restore(archive.read("state"), partial=False):
                self._checkpoints = {length: archive.read(str(length)) for length in index["checkpoints"]}
                self.tokens = index["tokens"]
                return True
        self.clear()
        return False

    def _rewind(self, length: int) -> None:
        """Goes back to `length` or, failing that, to the last checkpoint before it."""
        if length == len(self.tokens):
            return
        if not self._backend.cut(length):
            length = max((kept for kept in self._checkpoints if kept <= length), default=0)
            restored = length and self._backend.restore(self._checkpoints[length], partial=True)
            if not (restored and self._backend.cut(length)):
                self.clear()
                return
        self._forget_after(length)

    def _forget_after(self, length: int) -> None:
        del self.tokens[length:]
        self._checkpoints = {kept: state for kept, state in self._checkpoints.items() if kept <= length}
        self._predicts = False

    def _batch_ends(self, start: int, end: int) -> list[int]:
        """Batches are of equal size, because a short last one would be read by slower kernels."""
        batches = math.ceil((end - start) / self._backend.batch)
        ends = {start + (end - start) * (index + 1) // batches for index in range(batches)}
        if self._backend.needs_checkpoints:
            ends.add(end - CHECKPOINT_MARGIN)
        return sorted(position for position in ends if position > start)

    def _consider_checkpoint(self, goal: int) -> None:
        length = len(self.tokens)
        due = length - max(self._checkpoints, default=0) >= CHECKPOINT_STRIDE
        if self._backend.needs_checkpoints and (due or length == goal - CHECKPOINT_MARGIN):
            self._checkpoints[length] = self._backend.state(partial=True)
            self._thin_checkpoints()

    def _thin_checkpoints(self) -> None:
        """Drops the older one that saves the least reading, so a draft's many do not push out the rest."""
        if len(self._checkpoints) > CHECKPOINTS_KEPT:
            older = sorted(self._checkpoints)[:-1]
            saving = {length: length - before for before, length in zip([0, *older], older, strict=False)}
            del self._checkpoints[min(reversed(older), key=saving.__getitem__)]


def shared_length(first: Sequence[int], second: Sequence[int]) -> int:
    differing = (index for index, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differing, min(len(first), len(second)))


def _owner_only(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
