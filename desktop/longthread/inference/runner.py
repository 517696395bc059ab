"""The chat model's side of the child process."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

import llama_cpp as llama

from longthread.inference.backend import NativeContext
from longthread.inference.batches import Batches
from longthread.inference.cache import PrefixCache
from longthread.inference.model import Ending, Sampling
from longthread.inference.native import NativeModel
from longthread.inference.sampler import sampler
from longthread.inference.serving import Link
from longthread.inference.wire import Generated, Loaded, Loading, Setup


class Runner:
    """Emits `Loading` while it loads, then (done, total) while it reads and bytes while it generates."""

    def __init__(self, link: Link, setup: Setup) -> None:
        self._link = link
        self._gpu = setup.gpu and not setup.vocabulary_only and llama.llama_supports_gpu_offload()
        self._on_load(0.0)
        self._model = NativeModel(
            setup.path, gpu=self._gpu, vocabulary_only=setup.vocabulary_only, on_load=self._on_load
        )
        if not setup.vocabulary_only:
            self._context = NativeContext(
                self._model, setup.window, setup.threads, link.stopped, gpu=self._gpu
            )
            self._cache = PrefixCache(self._context, setup.key)
            self._warm_up()

    def loaded(self) -> Loaded:
        model = self._model
        return Loaded(
            model.vocabulary(),
            template=model.metadata("tokenizer.chat_template"),
            bos=model.spelling(llama.llama_vocab_bos(model.vocab)),
            eos=model.spelling(llama.llama_vocab_eos(model.vocab)),
        )

    def tokenize(self, texts: list[str]) -> list[list[int]]:
        return [self._model.tokenize(text) for text in texts]

    def read(self, tokens: Sequence[int]) -> int:
        return self._cache.read(tokens, self._link.stopped, self._on_read)

    def generate(
        self, tokens: Sequence[int], limit: int, sampling: Sampling, schema: str | None
    ) -> Generated:
        with sampler(self._model, self._context, sampling, schema) as sample:
            evaluated = self._cache.read(tokens, self._link.stopped, self._on_read, predict=True)
            start = time.perf_counter()
            ending, generated = self._speak(sample, limit)
            return Generated(ending, evaluated, generated, time.perf_counter() - start)

    def cached_tokens(self) -> list[int]:
        return self._cache.tokens

    def save(self, path: Path) -> None:
        self._cache.save(path)

    def load(self, path: Path) -> bool:
        return self._cache.load(path)

    def _speak(self, sample: Callable[[], int], limit: int) -> tuple[Ending, int]:
        with closing(Batches(self._link.emit)) as batches:
            for generated in range(limit):
                if self._link.stopped():
                    return Ending.STOPPED, generated
                token = sample()
                if llama.llama_vocab_is_eog(self._model.vocab, token):
                    return Ending.FINISHED, generated
                batches.add(self._model.piece(token))
                if generated + 1 < limit:
                    self._cache.extend([token])
        return Ending.LENGTH, limit

    def _warm_up(self) -> None:
        """Pages the weights in, and brings out a missing instruction or a broken GPU while still loading."""
        # A GPU claims some of its memory only when it meets a full batch.
        self._cache.extend([0] * (self._context.batch if self._gpu else 2))
        self._cache.clear()

    def _on_load(self, share: float) -> bool:
        self._link.emit(Loading(share, self._gpu))
        return not self._link.stopped()

    def _on_read(self, done: int, total: int) -> None:
        self._link.emit((done, total))
