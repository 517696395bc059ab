"""Sends generated text on in batches, since each wakes a reader that takes a core from the model."""

import time
from collections.abc import Callable

BATCH_SECONDS = 0.1
UNBATCHED_TOKENS = 4
"""The first character can take this many, and the reply should show at once."""


class Batches:
    """A token that closely follows a batch waits for a later token, or for `close`."""

    def __init__(self, send: Callable[[bytes], None], clock: Callable[[], float] = time.monotonic) -> None:
        self._send, self._clock = send, clock
        self._held = b""
        self._tokens = 0
        self._due = 0.0

    def add(self, token: bytes) -> None:
        self._held += token
        self._tokens += 1
        if self._tokens <= UNBATCHED_TOKENS or self._clock() >= self._due:
            self._flush()

    def close(self) -> None:
        self._flush()

    def _flush(self) -> None:
        if self._held:
            self._send(self._held)
            self._held, self._due = b"", self._clock() + BATCH_SECONDS
