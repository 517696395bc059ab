"""The assistant: its parts put together, and the changes after which the next prompt must be read again."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from pathlib import Path
from threading import Event

from longthread.assistant.asides import Asides
from longthread.assistant.compactor import Compactor
from longthread.assistant.events import Account
from longthread.assistant.idle import Idle
from longthread.assistant.learning import Learner
from longthread.assistant.library import Library
from longthread.assistant.passes import Passes
from longthread.assistant.planner import Planner
from longthread.assistant.recall import Recall
from longthread.assistant.runtime import Runtime
from longthread.assistant.settings import (
    ChatOptions,
    Settings,
    dump_settings,
    load_settings,
    parse_settings,
    save_settings,
)
from longthread.assistant.tools import Tools
from longthread.assistant.transfer import Transfer
from longthread.assistant.turn import Turns
from longthread.assistant.workspace import Workspace
from longthread.context.items import Item, Kind
from longthread.context.language.questions import classify
from longthread.context.prompt import turns
from longthread.errors import InputError
from longthread.inference.template import fill
from longthread.memory.backups import write_copy
from longthread.memory.chats import Chat
from longthread.memory.index import Topic
from longthread.memory.store import Store
from longthread.paths import data_folder

SEARCH_RESULTS = 20


@dataclass(frozen=True)
class Hit:
    """A search result, with the chat that it is in, if it is in one."""

    item: Item
    chat: Chat | None


class Assistant:
    """Any thread may call it, and any call may block: the window calls it from workers.

    Read through `store`. Make any write that could change a prompt inside `changing`.
    """

    def __init__(
        self, store: Store, runtime: Runtime, settings: Settings, clock: Callable[[], datetime] = datetime.now
    ) -> None:
        self.store, self.runtime = store, runtime
        self.workspace = workspace = Workspace(store, runtime, settings, clock)
        self.learner = Learner(workspace)
        self.recall = Recall(workspace)
        self.planner = Planner(workspace, self.recall)
        asides = Asides(workspace, self.planner)
        self.compactor = Compactor(workspace, self.planner, asides)
        self.idle = Idle(workspace, self.learner, self.recall, self.planner, asides, self.compactor)
        tools, passes = Tools(workspace, self.recall, asides), Passes(workspace, asides)
        self.turns = Turns(workspace, self.learner, self.planner, self.compactor, tools, passes, self.idle)
        self.library = Library(workspace)
        self.transfer = Transfer(workspace, self.learner)

    @classmethod
    def open(cls, runtime: Runtime | None = None, settings: Settings | None = None) -> "Assistant":
        """The user's own, in the data folder. No model is loaded yet."""
        settings = settings or load_settings(data_folder())
        return cls(Store(data_folder()), runtime or Runtime(), settings)

    @classmethod
    def unstored(cls, runtime: Runtime, settings: Settings) -> "Assistant":
        """One that never opens the data folder."""
        return cls(Store(None), runtime, settings)

    def scratch(self) -> "Assistant":
        """One with the same model that reads no memory and stores nothing: for a private chat."""
        return self.unstored(self.runtime, self.settings)

    @property
    def settings(self) -> Settings:
        return self.workspace.settings

    def start(self) -> None:
        """For the window: idle work runs on its own from now on, beginning with what was left unfinished."""
        self.runtime.go_background()
        self.library.look_again()
        self.idle.work_off_backlog()

    def load_model(self) -> None:
        """Loads what the settings name, if it is not loaded, and then the embedder in the background."""
        try:
            with self.runtime.scheduler.urgent():
                self.runtime.load(self.settings)
        finally:
            self.runtime.warm_embedder(self.settings, then=self.idle.refresh)
        self.idle.refresh()

    def configure(self, settings: Settings) -> None:
        """Saves the settings and goes by them.

        Follow with `load_model` to make a new model or window ready.
        """
        with self.changing():
            if self.store.folder:
                save_settings(self.store.folder, settings)
            self.workspace.settings = settings

    def configure_chat(self, chat_id: int, options: ChatOptions) -> None:
        options.over(self.settings)
        with self.changing():
            self.store.chats.set_options(chat_id, asdict(options))

    def choose_strategy(self, chat_id: int, strategy: str) -> None:
        options = ChatOptions.from_stored(self.store.chats.get(chat_id).options)
        self.configure_chat(chat_id, replace(options, strategy=strategy))

    @contextmanager
    def changing(self) -> Iterator[None]:
        try:
            yield
        finally:
            self.idle.refresh()

    def new_chat(self, space_id: int, title: str = "") -> Chat:
        return self.store.chats.create(space_id, self.workspace.clock(), title)

    def chat_named(self, title: str, space: str | None = None) -> Chat:
        """Made if it is new. With no space named, a chat of that name in any space will do."""
        with self.store.db.writing():
            space_id = self.store.spaces.named(space).id
            found = self.store.chats.titled(title, space_id) or (
                [] if space else self.store.chats.titled(title)
            )
            return found[0] if found else self.new_chat(space_id, title)

    def compact_now(self, chat_id: int, stop: Event | None = None) -> bool:
        """False if there was nothing to summarize."""
        with self.changing(), self.runtime.scheduler.urgent():
            self.runtime.load(self.settings)
            self.runtime.caches.enter(self.store, chat_id)
            return self.compactor.compact(chat_id, mark=0.0, stop=stop or Event())

    def account(self, reply_id: int) -> Account | None:
        """What a reply was told. None for a reply that was imported, or never reached the model."""
        if not (stored := self.store.plans.load(reply_id)):
            return None
        plan, frame = stored
        return next(
            (
                Account(
                    plan, fill(frame, turns(plan)), figures.prompt_tokens, figures.evaluated, figures.wait
                )
                for figures in self.store.plans.figures(reply_id=reply_id)
            ),
            None,
        )

    def search(self, text: str, space_ids: Iterable[int], *, by_meaning: bool = True) -> list[Hit]:
        """Chats and documents, best first, with one hit for each message or section."""
        question, topics = classify(text, self.workspace.clock()), (Topic.TALK, Topic.DOCUMENTS)
        found = [
            item
            for space_id in space_ids
            for item in self.recall.matches(space_id, text, question, topics, by_meaning)
        ]
        best: dict[object, Item] = {}
        for item in sorted(found, key=lambda item: -(item.score or 0)):
            best.setdefault(item.ref, item)
        return [Hit(item, self._chat_of(item)) for item in list(best.values())[:SEARCH_RESULTS]]

    def back_up(self, path: Path) -> None:
        """All chats, memory, documents' text and settings, as one file."""
        if self.store.folder and path.resolve().is_relative_to(self.store.folder.resolve()):
            raise InputError(f"Save the backup outside the data folder, {self.store.folder}.")
        write_copy(self.store.db, path, dump_settings(self.settings))

    def restore(self, path: Path) -> None:
        """Replaces everything with a backup. What it replaces is kept as an automatic backup."""
        with self.changing(), self.runtime.scheduler.urgent():
            self.store.restore(path)
        if not (stored := self.store.db.mark("settings")):
            return
        try:
            settings = parse_settings(stored)
        except InputError as error:  # A newer release may have written them.
            raise InputError(f"Restored, but without the backup's settings ({error}).") from error
        # The backup may come from a computer whose models are elsewhere.
        self.configure(replace(settings, model=self.settings.model))

    def finish(self) -> None:
        """Returns when all idle work is done."""
        self.runtime.scheduler.finish()

    def close(self) -> None:
        """The user's own assistant takes the model with it; a scratch one leaves it to the others."""
        if self.store.folder:
            self.runtime.close()
        else:
            with self.runtime.scheduler.urgent():
                self.runtime.scheduler.forget(lambda key: isinstance(key, tuple) and key[0] is self.workspace)
        self.store.close()

    def _chat_of(self, item: Item) -> Chat | None:
        if item.ref.kind is Kind.SUMMARY:
            return self.store.chats.get(self.store.summaries.get(item.ref.id).chat_id)
        return self.store.chats.get(item.place[0]) if item.ref.kind is Kind.MESSAGE and item.place else None
