"""What the parts of one assistant share."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from threading import Event

from longthread.assistant.runtime import Runtime
from longthread.assistant.scheduler import Priority
from longthread.assistant.settings import ChatOptions, Settings
from longthread.inference.catalogue import catalogue_model
from longthread.memory.chats import Chat
from longthread.memory.store import Store


@dataclass(eq=False)
class Workspace:
    store: Store
    runtime: Runtime
    settings: Settings
    clock: Callable[[], datetime] = datetime.now
    strategy: str | None = None
    """Holds for every chat, whatever its own, and is never saved."""

    def settings_of(self, chat: Chat) -> Settings:
        return ChatOptions.from_stored(chat.options).over(self.settings).with_policy(strategy=self.strategy)

    def trusts_model(self, setting: bool | None) -> bool:
        """A setting of None leaves it to the catalogue whether the model can follow a grammar usefully."""
        known = catalogue_model(self.runtime.model.info.name)
        return bool(known and known.calls_tools) if setting is None else setting

    def later(
        self, name: str, priority: Priority, work: Callable[[Event], None], *, restart: bool = False
    ) -> None:
        self.runtime.scheduler.later((self, name), priority, work, restart=restart)
