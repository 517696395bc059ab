"""A GGUF chat model, run by llama.cpp in a child process."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from threading import Event

from longthread.context.items import Progress, Turn
from longthread.errors import ModelError
from longthread.inference.child import POLL_SECONDS, SLOW_POLL_SECONDS, Child, usable_cores
from longthread.inference.installed import describe
from longthread.inference.model import Completion, ModelInfo, Piece, Prompt, Sampling
from longthread.inference.serving import Link
from longthread.inference.stream import Phase, ReplyStream, first_phase
from longthread.inference.template import CHATML, ChatTemplate, fill
from longthread.inference.tokenizer import Tokenizer
from longthread.inference.wire import Generated, Loaded, Loading, Setup


class LlamaModel:
    """A `Model`, loaded by the time the constructor returns. `on_load` may raise to abandon the load.

    With `vocabulary_only` it starts quickly and can only count and render.
    """

    def __init__(
        self,
        path: Path,
        window: int,
        *,
        threads: int | None = None,
        gpu: bool = True,
        vocabulary_only: bool = False,
        on_load: Progress | None = None,
    ) -> None:
        file = describe(path)
        if window > file.trained_window:
            raise ModelError(
                f"{file.name} was trained on {file.trained_window:,} tokens, "
                f"so it cannot use a window of {window:,}. Choose a smaller window."
            )
        key = _cache_key(file.path, window)
        self._setup = Setup(file.path, key, window, threads or usable_cores(), gpu, vocabulary_only)
        notices = self._start(file.name, on_load)
        try:
            notices += self._learn_format(self._child.call("loaded"))
        except BaseException:
            self.close()
            raise
        switch = self._template.can_switch_reasoning
        self.info = ModelInfo(file.name, key, file.trained_window, switch, " ".join(notices))

    @property
    def pid(self) -> int | None:
        return self._child.pid

    def count(self, text: str) -> int:
        return self._tokenizer.count(text)

    def render(self, turns: Sequence[Turn], *, reasoning: bool = False, reply: bool = True) -> Prompt:
        frame = self._template.frame(turns, reasoning=reasoning, reply=reply)
        return Prompt(fill(frame, turns), self._tokenizer.encode(frame, turns), frame)

    def read(self, tokens: Sequence[int], stop: Event, on_read: Progress | None = None) -> int:
        self._room_after(tokens)
        on_event = (lambda progress: on_read(*progress)) if on_read else None
        return int(self._weights.call("read", tokens, stop=stop, on_event=on_event))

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
        limit = max(0, min(limit, self._room_after(prompt.tokens)))
        reply = _Reply(first_phase(prompt.frame[-1]) if schema is None else Phase.ANSWER, on_piece, on_read)
        # Only a person stops a reply that is being shown. Other work must give way to Send at once.
        poll = SLOW_POLL_SECONDS if on_piece else POLL_SECONDS
        outcome = self._weights.call(
            "generate", prompt.tokens, limit, sampling, schema, stop=stop, on_event=reply.receive, poll=poll
        )
        return reply.complete(outcome)

    def cached_tokens(self) -> list[int]:
        return list(self._weights.call("cached_tokens"))

    def save_cache(self, path: Path) -> None:
        self._weights.call("save", path.absolute())

    def load_cache(self, path: Path) -> bool:
        return bool(self._weights.call("load", path.absolute()))

    def close(self) -> None:
        self._child.close()

    @property
    def _weights(self) -> Child:
        if self._setup.vocabulary_only:
            raise ModelError(f"{self.info.name} was loaded only to count tokens.")
        return self._child

    def _room_after(self, tokens: Sequence[int]) -> int:
        if len(tokens) > self._setup.window:
            raise ModelError(
                f"A prompt of {len(tokens):,} tokens exceeds the window of {self._setup.window:,}."
            )
        return self._setup.window - len(tokens)

    def _start(self, name: str, on_load: Progress | None) -> list[str]:
        """Starts the child, on the CPU if the GPU fails. Returns what the user should be told."""
        on_gpu = False

        def loading(event: Loading) -> None:
            nonlocal on_gpu
            on_gpu = event.on_gpu
            if on_load:
                on_load(round(event.share * 100), 100)

        self._child = Child(f"The model {name}", _runner, self._setup)
        try:
            self._child.start(loading)
        except ModelError as error:
            if not on_gpu:
                raise
            self._setup = replace(self._setup, gpu=False)
            return [*self._start(name, on_load), f"The GPU could not be used, so the CPU is. {error}"]
        return []

    def _learn_format(self, loaded: Loaded) -> list[str]:
        self._tokenizer = Tokenizer(loaded.vocabulary, lambda texts: self._child.query("tokenize", texts))
        self._template = ChatTemplate(loaded.template or CHATML, bos=loaded.bos, eos=loaded.eos)
        return [] if loaded.template else ["This model has no chat template, so ChatML is assumed."]


class _Reply:
    """Passes on the events of one generation, and gathers its text."""

    def __init__(
        self, phase: Phase, on_piece: Callable[[Piece], None] | None, on_read: Progress | None
    ) -> None:
        self._stream = ReplyStream(phase)
        self._on_piece, self._on_read = on_piece, on_read
        self._pieces: list[Piece] = []

    def receive(self, event: bytes | tuple[int, int]) -> None:
        if isinstance(event, bytes):
            self._add(self._stream.feed(event))
        elif self._on_read:
            self._on_read(*event)

    def complete(self, outcome: Generated) -> Completion:
        self._add(self._stream.finish())
        text = "".join(piece.text for piece in self._pieces if not piece.reasoning)
        reasoning = "".join(piece.text for piece in self._pieces if piece.reasoning)
        return Completion(text, reasoning, *outcome)

    def _add(self, pieces: Iterable[Piece]) -> None:
        for piece in pieces:
            self._pieces.append(piece)
            if self._on_piece:
                self._on_piece(piece)


def _cache_key(path: Path, window: int) -> str:
    """llama.cpp itself refuses a state that an incompatible release of it wrote."""
    status = path.stat()
    identity = (path.name, status.st_size, status.st_mtime_ns, window)
    return hashlib.sha256(repr(identity).encode()).hexdigest()[:16]


def _runner(link: Link, setup: Setup) -> object:
    try:
        from longthread.inference.runner import Runner
    except (ImportError, OSError, RuntimeError) as error:
        raise ModelError(f"llama.cpp could not be loaded: {error}") from error
    return Runner(link, setup)
