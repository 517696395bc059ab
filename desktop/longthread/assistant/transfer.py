"""Moving chats in and out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from threading import Event

from longthread.assistant.learning import Learner
from longthread.assistant.scheduler import give_way
from longthread.assistant.workspace import Workspace
from longthread.context.items import Progress
from longthread.context.titles import opening_title
from longthread.exchange.chats import read_chats
from longthread.exchange.markdown import write_markdown
from longthread.exchange.records import ChatRecord, MessageRecord
from longthread.exchange.transcript import write_transcript
from longthread.memory.chats import Chat, Naming
from longthread.memory.messages import MessageColumns

WRITERS = {"markdown": write_markdown, "jsonl": write_transcript}


@dataclass(frozen=True)
class Imported:
    """`chats` and `messages` count what was new.

    `skipped` counts parts that are not chat, such as pictures.
    """

    chats: int = 0
    messages: int = 0
    skipped: int = 0


class Transfer:
    def __init__(self, workspace: Workspace, learner: Learner) -> None:
        self._workspace = workspace
        self._store = workspace.store
        self._learner = learner

    def import_chats(
        self,
        path: Path,
        space_id: int,
        progress: Progress = lambda done, total: None,
        stop: Event | None = None,
    ) -> Imported:
        """Each chat is stored whole or not at all, and can be searched by words when this returns.

        Importing again adds only what is new. Vectors are made in idle time.
        """
        stop = stop or Event()
        chats = messages = skipped = 0
        for record in read_chats(path):
            give_way(stop)
            added = self._merge(space_id, record)
            chats, messages, skipped = chats + bool(added), messages + added, skipped + record.skipped
        done = 0
        while taken := self._learner.take_in_batch():
            done += taken
            progress(min(done, messages), messages)
            give_way(stop)
        return Imported(chats, messages, skipped)

    def export(self, chats: Iterable[Chat], form: str) -> Iterator[str]:
        """The chosen branches in one of the `WRITERS`' formats."""
        return WRITERS[form](map(self.record, chats))

    def record(self, chat: Chat) -> ChatRecord:
        branch = self._store.messages.between(chat.id, 0, self._store.messages.length(chat.id))
        messages = tuple(
            MessageRecord(
                said.role, said.content, at - 1 if at else None, said.author, said.time, said.reasoning
            )
            for at, said in enumerate(message for message in branch if message.content)
        )
        leaf = len(messages) - 1 if messages else None
        return ChatRecord(chat.title, "", messages, leaf, chat.options.get("system_prompt") or "")

    def _merge(self, space_id: int, record: ChatRecord) -> int:
        """Returns how many messages were new."""
        store = self._store
        with store.db.writing():
            chat = store.chats.from_origin(space_id, record.origin) or self._new_chat(space_id, record)
            ids, added, time = self._graft(chat.id, record.messages)
            if added and record.leaf is not None:
                store.messages.choose(ids[record.leaf], last=True)
                store.chats.change(chat.id, updated=time)
            return added

    def _graft(self, chat_id: int, records: Sequence[MessageRecord]) -> tuple[list[int], int, datetime]:
        """Stores those that the chat lacks. Returns the ids of all, how many were new, and the last time."""
        messages = self._store.messages
        known = {(old.parent_id, old.role, old.content): old.id for old in messages.tree(chat_id)}
        had, ids, positions = len(known), list[int](), list[int]()
        time = next((said.time for said in records if said.time), self._workspace.clock())
        for said in records:
            parent = None if said.parent is None else ids[said.parent]
            positions.append(0 if said.parent is None else positions[said.parent] + 1)
            time, key = said.time or time, (parent, said.role, said.content)
            if key not in known:
                columns = MessageColumns(author=said.name, reasoning=said.reasoning, excluded=said.excluded)
                known[key] = messages.graft(
                    chat_id, parent, positions[-1], said.role, said.content, time, **columns
                )
            ids.append(known[key])
        return ids, len(known) - had, time

    def _new_chat(self, space_id: int, record: ChatRecord) -> Chat:
        chats = self._store.chats
        chat = chats.create(space_id, self._workspace.clock(), record.title, record.origin)
        chats.suggest_title(chat.id, opening_title(record.messages[0].content), Naming.OPENING)
        chats.change(chat.id, role_play=record.role_play)
        if record.system_prompt:
            chats.set_options(chat.id, {"system_prompt": record.system_prompt})
        return chat
