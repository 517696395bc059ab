"""The lab borrows the tokenizer and the embedder, and has the model generate only when asked for answers."""

from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from threading import Event, Lock

import numpy as np

from longthread.assistant.lab.observer import Observer
from longthread.assistant.models import downloaded
from longthread.assistant.replay import Replay
from longthread.assistant.runtime import Runtime, open_model
from longthread.assistant.scheduler import Scheduler, give_way
from longthread.assistant.settings import Settings
from longthread.context.items import Progress
from longthread.context.policy import SMALLEST_WINDOW, Policy
from longthread.context.prompt import turns
from longthread.context.strategies import Search
from longthread.errors import ModelError
from longthread.exchange.comparison import Conversation, Run
from longthread.inference.catalogue import STARTER, model_path
from longthread.inference.estimate import EstimatedModel
from longthread.inference.model import Embedder, Model, Sampling, Vectors
from longthread.memory.store import Store

LAB_WINDOW = 1024
"""Small enough for a conversation of ten minutes to overflow it."""

GREEDY = Sampling(temperature=0)
"""So that answers differ because their prompts do, and not by chance."""


class CachingEmbedder:
    """Embeds each text once, and never during a reply. Closing it leaves the borrowed embedder open."""

    def __init__(self, embedder: Embedder, scheduler: Scheduler) -> None:
        self.name = embedder.name
        self._embedder, self._scheduler = embedder, scheduler
        self._vectors: dict[str, Vectors] = {}

    def ready(self, wait: bool = False) -> bool:
        return self._embedder.ready(wait)

    def embed(self, texts: Sequence[str]) -> Vectors:
        if new := [text for text in dict.fromkeys(texts) if text not in self._vectors]:
            with self._scheduler.urgent():
                self._vectors.update(zip(new, self._embedder.embed(new), strict=True))
        return np.stack([self._vectors[text] for text in texts])

    def close(self) -> None:
        pass


class Lab:
    """Any thread may call it; runs take turns. Work that is stopped raises `Cancelled`."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._busy = Lock()
        self._vocabularies: dict[str | None, Model] = {}
        self._embedder: CachingEmbedder | None = None

    def run(self, conversation: Conversation, settings: Settings, stop: Event, progress: Progress) -> Run:
        """Every turn under the settings' policy, with the recorded replies and extractive summaries."""
        with self._busy:
            give_way(stop)
            searches = settings.policy.parts.search is not Search.NONE
            model, embedder = self._counter(settings), self._cached_embedder(settings) if searches else None
            scratch = Runtime(lambda settings, progress: model, lambda settings: embedder)
            scratch.load(settings)
            replay = Replay(scratch, replace(settings, model_summaries=False))
            observer = Observer(replay.assistant.store, conversation.pinned)
            with closing(replay.assistant):
                for done, line in enumerate(conversation.lines, 1):
                    give_way(stop)
                    observer.see(replay.feed(line, planned=True))
                    progress(done, len(conversation.lines))
        counter = None if isinstance(model, EstimatedModel) else model.info.name
        return Run(settings.policy.strategy, tuple(observer.outcomes), counter, searches and not embedder)

    def answer(self, run: Run, turn: int, settings: Settings, stop: Event) -> Run:
        """The run with the model's reply at that turn. The cache of the user's chat is saved first."""
        runtime, plan = self._runtime, run.outcomes[turn].plan
        if not runtime.is_loaded:
            settings = _with_usable_model(settings) or settings
        with runtime.scheduler.urgent(), closing(Store(None)) as nowhere:
            give_way(stop)
            runtime.load(settings.with_policy(window=max(settings.policy.window, plan.window)))
            runtime.caches.enter(nowhere, chat_id=0)
            reply = runtime.model.generate(runtime.model.render(turns(plan)), plan.reply, GREEDY, stop)
        give_way(stop)
        return replace(run, answers={**run.answers, turn: reply.text.strip()})

    def close(self) -> None:
        """Waits for the run in progress, so stop it first."""
        with self._busy:
            while self._vocabularies:
                self._vocabularies.popitem()[1].close()

    def _counter(self, settings: Settings) -> Model:
        if self._runtime.is_loaded:
            return self._runtime.model
        if not (usable := _with_usable_model(settings)):
            return EstimatedModel()
        if usable.model not in self._vocabularies:
            any_window = replace(usable, policy=Policy(window=SMALLEST_WINDOW))
            self._vocabularies[usable.model] = open_model(any_window, lambda *_: None, vocabulary_only=True)
        return self._vocabularies[usable.model]

    def _cached_embedder(self, settings: Settings) -> Embedder | None:
        if not (embedder := self._runtime.embedder(settings, wait=True)):
            return None
        if not self._embedder or self._embedder.name != embedder.name:
            self._embedder = CachingEmbedder(embedder, self._runtime.scheduler)
        return self._embedder


def _with_usable_model(settings: Settings) -> Settings | None:
    """The settings' own model if it is here, else any that is downloaded."""
    with suppress(ModelError):
        model_path(settings.model or STARTER.name)
        return settings
    return next((replace(settings, model=model.name) for model in downloaded()), None)
