"""What the assistant needs of a chat model and of an embedder."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from longthread.context.items import Ending as Ending
from longthread.context.items import Progress, Turn

Vectors = NDArray[np.float32]


@dataclass(frozen=True)
class ModelInfo:
    """`key` changes whenever saved caches stop being valid. `notice` is something to tell the user."""

    name: str
    key: str
    trained_window: int
    can_switch_reasoning: bool = False
    notice: str = ""


@dataclass(frozen=True)
class Prompt:
    """`frame` is the template's own text: what stands before, between and after the turns' contents."""

    text: str
    tokens: tuple[int, ...]
    frame: tuple[str, ...]


@dataclass(frozen=True)
class Sampling:
    temperature: float = 0.7
    top_p: float = 0.9
    top_k: int = 40
    min_p: float = 0.05
    repeat_penalty: float = 1.1
    seed: int | None = None


@dataclass(frozen=True)
class Piece:
    """Part of a streaming reply: whole characters, of the answer or of the reasoning before it."""

    text: str
    reasoning: bool = False


@dataclass(frozen=True)
class Completion:
    """`evaluated` counts the prompt tokens read anew. `seconds` runs from the first token to the last."""

    text: str
    reasoning: str
    ending: Ending
    evaluated: int
    generated: int
    seconds: float


class Model(Protocol):
    """A chat model with one cached sequence.

    `count` and `render` may be called from any thread at any time. The others are called by one thread at
    a time and return within one small batch once `stop` is set. All raise `ModelError` when the model's
    process has died; the next call starts it again.
    """

    @property
    def info(self) -> ModelInfo: ...

    def count(self, text: str) -> int:
        """The tokens of `text` as plain content."""

    def render(self, turns: Sequence[Turn], *, reasoning: bool = False, reply: bool = True) -> Prompt:
        """The turns through the chat template. Their content never becomes a control token.

        Turns are an optional system turn, then user and assistant in alternation. With `reply` the prompt
        ends where the assistant starts to speak; without, it ends just after the last turn's content, to
        read a prefix ahead or to continue a cut-off reply.
        """

    def read(self, tokens: Sequence[int], stop: Event, on_read: Progress | None = None) -> int:
        """Make the cache hold exactly `tokens`, or as many as `stop` allows. Returns how many were new.

        `on_read` is called after each batch, which is when a stop loses nothing.
        """

    def generate(
        self,
        prompt: Prompt,
        limit: int,
        sampling: Sampling,
        stop: Event,
        *,
        schema: str | None = None,
        on_piece: Callable[[Piece], None] | None = None,
        on_read: Progress | None = None,
    ) -> Completion:
        """Up to `limit` tokens, reusing the cached prefix. `schema` is a JSON Schema the text must follow."""

    def cached_tokens(self) -> Sequence[int]: ...

    def save_cache(self, path: Path) -> None: ...

    def load_cache(self, path: Path) -> bool:
        """False, with an empty cache, when the file is damaged or belongs to another model."""

    def close(self) -> None: ...


class Embedder(Protocol):
    """Turns texts into unit vectors. Any thread may call it."""

    @property
    def name(self) -> str: ...

    def ready(self, wait: bool = False) -> bool:
        """Whether `embed` would answer now. The first call starts loading; False for good if that fails."""

    def embed(self, texts: Sequence[str]) -> Vectors: ...

    def close(self) -> None: ...
