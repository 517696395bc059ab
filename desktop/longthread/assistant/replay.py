"""Feeding a recorded conversation through the real engine, in a scratch database."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from threading import Event

from longthread.assistant.assistant import Assistant
from longthread.assistant.planner import Prepared, unsent
from longthread.assistant.runtime import Runtime
from longthread.assistant.settings import Settings
from longthread.context.items import Role
from longthread.context.strategies import Search
from longthread.exchange.transcript import Probe, Said
from longthread.memory.messages import Message
from longthread.memory.store import Store

EMBEDDED_AT_ONCE = 256


@dataclass(frozen=True)
class Step:
    """One line of a transcript. A probe has a prompt and no `message`."""

    line: Said | Probe
    message: Message | None
    prepared: Prepared | None

    @property
    def passed(self) -> bool:
        return (
            isinstance(self.line, Probe)
            and self.prepared is not None
            and self.line.passes(self.prepared.prompt.text)
        )


class Replay:
    """The runtime's model must be loaded. Unless `settings.model_summaries`, it is never asked to generate.

    Time is the transcript's own: a probe is asked at the time of the latest message before it.
    """

    def __init__(self, runtime: Runtime, settings: Settings) -> None:
        self._now = datetime.now()
        self.assistant = Assistant(Store(None), runtime, settings, clock=lambda: self._now)
        self._chats: dict[str, int] = {}

    def steps(self, lines: Iterable[Said | Probe], *, every_turn: bool = False) -> Iterator[Step]:
        """With `every_turn`, each of the user's messages has its prompt too."""
        with closing(self.assistant):
            for line in lines:
                yield self.feed(line, planned=every_turn)

    def feed(self, line: Said | Probe, *, planned: bool = False) -> Step:
        assistant = self.assistant
        if line.chat not in self._chats:
            self._chats[line.chat] = assistant.new_chat(assistant.store.spaces.named(None).id, line.chat).id
        chat_id = self._chats[line.chat]
        if isinstance(line, Probe):
            return Step(line, None, self._prepare(chat_id, line.question))
        self._now = line.time or self._now
        if line.role is Role.SYSTEM and not assistant.store.messages.length(chat_id):
            assistant.store.chats.set_options(chat_id, {"system_prompt": line.content})
            return Step(line, None, None)
        prepared = (
            self._prepare(chat_id, line.content, line.name) if planned and line.role is Role.USER else None
        )
        message = assistant.store.messages.add(chat_id, line.role, line.content, self._now, author=line.name)
        assistant.learner.catch_up(chat_id)
        if line.role is not Role.USER:
            self._compact(chat_id)
        return Step(line, message, prepared)

    def _compact(self, chat_id: int) -> None:
        assistant = self.assistant
        if not assistant.settings.model_summaries:
            assistant.compactor.compact(chat_id)
            return
        with assistant.runtime.scheduler.urgent():
            assistant.runtime.caches.enter(assistant.store, chat_id)
            assistant.compactor.compact(chat_id, stop=Event())

    def _prepare(self, chat_id: int, text: str, author: str = "") -> Prepared:
        assistant = self.assistant
        assistant.compactor.compact(chat_id)
        while assistant.settings.policy.parts.search is not Search.NONE and assistant.recall.embed_batch(
            EMBEDDED_AT_ONCE
        ):
            pass
        position = assistant.store.messages.length(chat_id)
        return assistant.planner.for_question(
            assistant.store.chats.get(chat_id), unsent(text, author), position
        )
