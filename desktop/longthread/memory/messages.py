"""A chat's messages: a tree, of which one branch is chosen."""

import json
import sqlite3
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, reduce
from typing import TypedDict, Unpack

from longthread.context.items import Ending, Item, Kind, Ref, Role, Span
from longthread.errors import Deleted
from longthread.memory.database import IN_LIST, Database, as_list

_PAGE = 64
_ON_BRANCH = "chat_id = ? AND chosen = 1"

SUBTREE = """
    WITH RECURSIVE subtree (id) AS (
        SELECT ? UNION ALL SELECT messages.id FROM messages JOIN subtree ON parent_id = subtree.id
    ) SELECT id FROM subtree
"""


@dataclass(frozen=True)
class Message:
    """`position` counts from 0 along its branch. `importance` is None until it has been taken into memory.

    `forgotten` spans stay in the transcript and reach no prompt. `pretence` marks a turn of a role-play.
    """

    id: int
    chat_id: int
    parent_id: int | None
    position: int
    chosen: bool
    role: Role
    author: str
    time: datetime
    ending: Ending
    problem: str
    speed: float | None
    pinned: bool
    excluded: bool
    forgotten: tuple[Span, ...]
    document_id: int | None
    importance: float | None
    pretence: bool
    content: str
    reasoning: str

    @property
    def ref(self) -> Ref:
        return Ref(Kind.MESSAGE, self.id)

    @cached_property
    def item(self) -> Item:
        whole = Item(
            self.ref,
            self.role,
            self.content,
            author=self.author,
            time=self.time,
            place=(self.chat_id, self.position),
            score=self.importance,
            attached=self.document_id is not None,
        )
        return reduce(Item.without, self.forgotten, whole)


class MessageColumns(TypedDict, total=False):
    author: str
    reasoning: str
    ending: Ending
    problem: str
    speed: float | None
    excluded: bool
    document_id: int | None
    importance: float | None
    pretence: bool


class Messages:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, message_id: int) -> Message:
        for message in self.with_ids([message_id]):
            return message
        raise Deleted("This message has been deleted.")

    def with_ids(self, ids: Iterable[int]) -> list[Message]:
        return self._where(f"id {IN_LIST}", as_list(ids))

    def length(self, chat_id: int) -> int:
        """Of the chosen branch."""
        return int(
            self._db.value(f"SELECT coalesce(max(position) + 1, 0) FROM messages WHERE {_ON_BRANCH}", chat_id)
        )

    def between(self, chat_id: int, start: int, stop: int) -> list[Message]:
        """Part of the chosen branch."""
        return self._where(
            f"{_ON_BRANCH} AND position >= ? AND position < ? ORDER BY position", chat_id, start, stop
        )

    def leading_to(self, message_id: int, start: int = 0) -> list[Message]:
        """The message's own branch, chosen or not, from the position `start` to the message itself."""
        above = """
            WITH RECURSIVE above (id) AS (
                SELECT ? UNION ALL SELECT parent_id FROM messages JOIN above USING (id) WHERE position > ?
            ) SELECT id FROM above
        """
        return self._where(f"id IN ({above}) ORDER BY position", message_id, start)

    def backwards(self, chat_id: int, stop: int) -> Iterator[Message]:
        """The chosen branch before `stop`, newest first, fetched only as far as it is used."""
        for end in range(stop, 0, -_PAGE):
            yield from reversed(self.between(chat_id, end - _PAGE, end))

    def ids_around(self, ids: Iterable[int], offsets: range) -> list[int]:
        """The chosen messages at these distances from any of these."""
        sql = f"""
            SELECT DISTINCT near.id FROM messages AS own CROSS JOIN messages AS near
            WHERE own.id {IN_LIST} AND own.chosen AND near.chat_id = own.chat_id AND near.chosen = 1
            AND near.position >= own.position + ? AND near.position < own.position + ?
        """
        return [row[0] for row in self._db.rows(sql, as_list(ids), offsets.start, offsets.stop)]

    def tree(self, chat_id: int) -> list[Message]:
        """Every branch, parents first."""
        return self._where("chat_id = ? ORDER BY id", chat_id)

    def ids_in_period(self, space_id: int, start: datetime, end: datetime, limit: int) -> list[int]:
        """The most important of a space's messages from that time."""
        sql = """
            SELECT messages.id FROM messages INDEXED BY messages_by_time
            CROSS JOIN chats ON chats.id = chat_id
            WHERE time >= ? AND time < ? AND space_id = ? AND chosen ORDER BY importance DESC LIMIT ?
        """
        return [row[0] for row in self._db.rows(sql, start, end, space_id, limit)]

    def pinned(self, chat_id: int) -> list[Message]:
        return self._where("chat_id = ? AND pinned AND +chosen AND NOT excluded ORDER BY id", chat_id)

    def most_important(self, chat_id: int, stop: int, limit: int) -> list[Message]:
        order = "ORDER BY importance DESC, id DESC LIMIT ?"
        return self._where(f"chat_id = ? AND +chosen AND +position < ? {order}", chat_id, stop, limit)

    def unread(self, limit: int, chat_id: int | None = None, before: int | None = None) -> list[Message]:
        """The oldest that have not been taken into memory, of those with an id `before` this one."""
        condition = "importance IS NULL AND ? IN (chat_id, 0) AND id < ? ORDER BY id LIMIT ?"
        return self._where(condition, chat_id or 0, before or sys.maxsize, limit)

    def has_replies(self, message_id: int) -> bool:
        return bool(self._db.value("SELECT 1 FROM messages WHERE parent_id = ? LIMIT 1", message_id))

    def attaching(self, document_id: int) -> list[Message]:
        return self._where("document_id = ?", document_id)

    def containing(self, phrase: str, limit: int) -> list[Message]:
        """The newest that hold the phrase, in any chat, branch or space. This reads every message."""
        return self._where("instr(lower(content), lower(?)) ORDER BY id DESC LIMIT ?", phrase, limit)

    def replies_holding(self, space_id: int, phrases: Iterable[str], since: datetime) -> list[Message]:
        """The space's replies from that time on, on any branch, that hold one of the phrases."""
        condition = """
            role = 'assistant' AND time >= ? AND chat_id IN (SELECT id FROM chats WHERE space_id = ?)
            AND EXISTS (SELECT 1 FROM json_each(?) WHERE instr(lower(content), lower(value)))
        """
        return self._where(condition, since, space_id, as_list(phrases))

    def alternatives(self, message: Message) -> list[int]:
        """The ids of the message and of those that can stand in its place, oldest first."""
        sql = "SELECT id FROM messages WHERE parent_id IS ? AND chat_id = ? ORDER BY id"
        return [row[0] for row in self._db.rows(sql, message.parent_id, message.chat_id)]

    def add(
        self,
        chat_id: int,
        role: Role,
        content: str,
        time: datetime,
        position: int | None = None,
        **columns: Unpack[MessageColumns],
    ) -> Message:
        """At the end of the chosen branch or, given a `position`, as a new branch from there."""
        with self._db.writing():
            position = self.length(chat_id) if position is None else position
            self._cut(chat_id, position)
            parent = self._db.value(
                f"SELECT id FROM messages WHERE {_ON_BRANCH} AND position = ?", chat_id, position - 1
            )
            message_id = self.graft(chat_id, parent, position, role, content, time, chosen=True, **columns)
            self._db.update("chats", chat_id, {"updated": time})
            return self.get(message_id)

    def graft(
        self,
        chat_id: int,
        parent_id: int | None,
        position: int,
        role: Role,
        content: str,
        time: datetime,
        *,
        chosen: bool = False,
        **columns: Unpack[MessageColumns],
    ) -> int:
        """Stores a message under any parent."""
        place = {"chat_id": chat_id, "parent_id": parent_id, "position": position, "chosen": chosen}
        return self._db.insert("messages", **place, role=role, content=content, time=time, **columns)

    def change(self, message_id: int, **columns: Unpack[MessageColumns]) -> None:
        self._db.update("messages", message_id, columns)

    def write(self, message_id: int, content: str, **columns: Unpack[MessageColumns]) -> None:
        """Saves a reply as it stands. Memory then takes it in again."""
        self._db.update("messages", message_id, {"content": content, "importance": None, **columns})

    def pin(self, message_id: int, pinned: bool) -> None:
        self._db.update("messages", message_id, {"pinned": pinned})

    def forget(self, message: Message, *spans: Span) -> None:
        self._db.update("messages", message.id, {"forgotten": as_list(sorted({*message.forgotten, *spans}))})

    def choose(self, message_id: int, *, last: bool = False) -> None:
        """Makes its branch the chosen one.

        Unless it is to be the `last`, that goes on by the newest replies.
        """
        with self._db.writing():
            message = self.get(message_id)
            path = [] if last else self._newest_below(message_id)
            fork = message.position + 1
            while not message.chosen:
                path.append(message.id)
                fork = message.position
                if message.parent_id is None:
                    break
                message = self.get(message.parent_id)
            self._cut(message.chat_id, fork)
            self._db.run(f"UPDATE messages SET chosen = 1 WHERE id {IN_LIST}", as_list(path))

    def remove(self, message: Message) -> None:
        """What followed it moves up. `Store.delete_message` also clears up all that was derived from it."""
        with self._db.writing():
            self._db.run(f"UPDATE messages SET position = position - 1 WHERE id IN ({SUBTREE})", message.id)
            self._db.run(
                "UPDATE messages SET parent_id = ? WHERE parent_id = ?", message.parent_id, message.id
            )
            self._db.run("DELETE FROM messages WHERE id = ?", message.id)
            others = self.alternatives(message)
            if message.chosen and others and self.length(message.chat_id) == message.position:
                self.choose(others[-1])

    def _newest_below(self, message_id: int) -> list[int]:
        sql = """
            WITH RECURSIVE below (id) AS (
                SELECT ? UNION ALL
                SELECT (
                    SELECT id FROM messages WHERE parent_id = below.id ORDER BY chosen DESC, id DESC LIMIT 1
                )
                FROM below WHERE id IS NOT NULL
            ) SELECT id FROM below WHERE id IS NOT NULL
        """
        return [row[0] for row in self._db.rows(sql, message_id)]

    def _cut(self, chat_id: int, position: int) -> None:
        self._db.run(
            f"UPDATE messages SET chosen = 0 WHERE {_ON_BRANCH} AND position >= ?", chat_id, position
        )

    def _where(self, condition: str, *parameters: object) -> list[Message]:
        return [
            _message(row) for row in self._db.rows(f"SELECT * FROM messages WHERE {condition}", *parameters)
        ]


def items_of(messages: Sequence[Message]) -> list[Item]:
    """What a prompt or a summary may use of these messages."""
    return [message.item for message in messages if not message.excluded and message.item.text]


def _message(row: sqlite3.Row) -> Message:
    return Message(
        id=row["id"],
        chat_id=row["chat_id"],
        parent_id=row["parent_id"],
        position=row["position"],
        chosen=bool(row["chosen"]),
        role=Role(row["role"]),
        author=row["author"],
        time=datetime.fromisoformat(row["time"]),
        ending=Ending(row["ending"]),
        problem=row["problem"],
        speed=row["speed"],
        pinned=bool(row["pinned"]),
        excluded=bool(row["excluded"]),
        forgotten=tuple((start, end) for start, end in json.loads(row["forgotten"])),
        document_id=row["document_id"],
        importance=row["importance"],
        pretence=bool(row["pretence"]),
        content=row["content"],
        reasoning=row["reasoning"],
    )
