"""A stand-in for planning prompts when no model has been downloaded."""

import re
import zlib
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from threading import Event

from longthread.context.items import Progress, Turn
from longthread.context.language.chunks import estimate_tokens
from longthread.errors import ModelError
from longthread.inference.catalogue import RECOMMENDED, STARTER
from longthread.inference.model import Completion, ModelInfo, Piece, Prompt, Sampling
from longthread.inference.template import CHATML, ChatTemplate, fill
from longthread.inference.tokenizer import RUNS_KEPT

_FRAME_TOKEN = re.compile(r"<\|\w+\|>|\w+|\n")


class EstimatedModel:
    """A `Model` that counts by estimate and renders ChatML. It has no cache and cannot generate."""

    info = ModelInfo(
        name="estimate",
        key="estimate",
        trained_window=RECOMMENDED.trained_window,
        notice="Token counts are estimates, because no model is downloaded.",
    )

    def __init__(self) -> None:
        self._template = ChatTemplate(CHATML)
        self._content_tokens = lru_cache(RUNS_KEPT)(_pseudo_tokens)

    def count(self, text: str) -> int:
        return estimate_tokens(text)

    def render(self, turns: Sequence[Turn], *, reasoning: bool = False, reply: bool = True) -> Prompt:
        frame = self._template.frame(turns, reasoning=reasoning, reply=reply)
        tokens: list[int] = []
        for text, content in zip(frame, [*(turn.content for turn in turns), ""], strict=True):
            tokens += map(_token, _FRAME_TOKEN.findall(text))
            tokens += self._content_tokens(content)
        return Prompt(fill(frame, turns), tuple(tokens), frame)

    def read(self, tokens: Sequence[int], stop: Event, on_read: Progress | None = None) -> int:
        return 0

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
        raise ModelError(f"No model is downloaded. Run: longthread models get {STARTER.name}")

    def cached_tokens(self) -> Sequence[int]:
        return ()

    def save_cache(self, path: Path) -> None:
        pass

    def load_cache(self, path: Path) -> bool:
        return False

    def close(self) -> None:
        pass


def _pseudo_tokens(text: str) -> list[int]:
    """One token for each equal slice of the text, so that the same text always gives the same tokens."""
    count = estimate_tokens(text) if text else 0
    return [_token(text[len(text) * i // count : len(text) * (i + 1) // count]) for i in range(count)]


def _token(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))
