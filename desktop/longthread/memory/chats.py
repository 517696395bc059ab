"""Spaces and the chats in them."""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any, TypedDict, Unpack

from longthread.errors import Deleted, InputError
from longthread.memory.database import Database

DEFAULT_SPACE = "Personal"
_IN_A_SPACE = ("chats", "facts", "documents", "folders")
_BLANK = "title = '' AND draft = '' AND NOT EXISTS (SELECT 1 FROM messages WHERE chat_id = chats.id)"


class Naming(StrEnum):
    """Where a chat's title comes from."""

    OPENING = "opening"
    MODEL = "model"
    USER = "user"


@dataclass(frozen=True)
class Space:
    id: int
    name: str


@dataclass(frozen=True)
class Chat:
    """`options` holds this chat's own settings.

    Facts up to the id `fact_mark` are in the chat's cached prefix; newer ones join it at a compaction.
    Nothing said in a `role_play` makes a fact.
    """

    id: int
    space_id: int
    title: str
    naming: Naming
    updated: datetime
    pinned: bool
    archived: bool
    draft: str
    options: Mapping[str, Any]
    fact_mark: int | None
    role_play: bool = False


class ChatChanges(TypedDict, total=False):
    updated: datetime
    pinned: bool
    archived: bool
    draft: str
    fact_mark: int
    role_play: bool


class Spaces:
    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self) -> list[Space]:
        """There is always at least one."""
        return [Space(*row) for row in self._db.rows("SELECT id, name FROM spaces ORDER BY id")] or [
            self.create(DEFAULT_SPACE)
        ]

    def find(self, name: str) -> Space | None:
        rows = self._db.rows("SELECT id, name FROM spaces WHERE name = ?", name.strip())
        return Space(*rows[0]) if rows else None

    def named(self, name: str | None) -> Space:
        """The space with this name, made if it is new. With no name, the first space."""
        with self._db.writing():
            first = self.all()[0]
            return first if name is None else self.find(name) or self.create(name)

    def create(self, name: str) -> Space:
        return Space(self._db.insert("spaces", name=self._unused(name)), name.strip())

    def rename(self, space_id: int, name: str) -> None:
        self._db.update("spaces", space_id, {"name": self._unused(name, space_id)})

    def discard_if_empty(self, space_id: int) -> None:
        owned = " UNION ".join(f"SELECT space_id FROM {table}" for table in _IN_A_SPACE)
        self._db.run(f"DELETE FROM spaces WHERE id = ? AND id NOT IN ({owned})", space_id)

    def _unused(self, name: str, own_id: int | None = None) -> str:
        if not name.strip():
            raise InputError("A space needs a name.")
        if (other := self.find(name)) and other.id != own_id:
            raise InputError(f"There is already a space called {other.name}.")
        return name.strip()


class Chats:
    def __init__(self, db: Database) -> None:
        self._db = db

    def create(self, space_id: int, time: datetime, title: str = "", origin: str | None = None) -> Chat:
        naming = Naming.USER if title else Naming.OPENING
        columns = {"title": title, "naming": naming, "origin": origin, "updated": time}
        return self.get(self._db.insert("chats", space_id=space_id, **columns))

    def get(self, chat_id: int) -> Chat:
        for chat in self._where("id = ?", chat_id):
            return chat
        raise Deleted("This chat has been deleted.")

    def exists(self, chat_id: int) -> bool:
        return bool(self._where("id = ?", chat_id))

    def all(self, space_id: int | None = None) -> list[Chat]:
        """Pinned chats first, then the most recently used."""
        return self._where("? IN (space_id, 0)", space_id or 0)

    def titled(self, title: str, space_id: int | None = None) -> list[Chat]:
        return self._where("title = ? AND ? IN (space_id, 0)", title, space_id or 0)

    def blank(self, space_id: int) -> Chat | None:
        """One with no name, draft or message."""
        return next(iter(self._where(f"space_id = ? AND {_BLANK}", space_id)), None)

    def discard_if_blank(self, chat_id: int) -> None:
        self._db.run(f"DELETE FROM chats WHERE id = ? AND {_BLANK}", chat_id)

    def from_origin(self, space_id: int, origin: str) -> Chat | None:
        return next(iter(self._where("space_id = ? AND origin = ?", space_id, origin)), None)

    def change(self, chat_id: int, **changes: Unpack[ChatChanges]) -> None:
        self._db.update("chats", chat_id, changes)

    def rename(self, chat_id: int, title: str) -> None:
        if not title.strip():
            raise InputError("A chat needs a name.")
        self._db.update("chats", chat_id, {"title": " ".join(title.split()), "naming": Naming.USER})

    def suggest_title(self, chat_id: int, title: str, naming: Naming) -> None:
        """Does nothing to a chat that the user has named."""
        sql = "UPDATE chats SET title = ?, naming = ? WHERE id = ? AND naming != ?"
        self._db.run(sql, title, naming, chat_id, Naming.USER)

    def set_options(self, chat_id: int, options: Mapping[str, Any]) -> None:
        self._db.update("chats", chat_id, {"options": json.dumps(options, ensure_ascii=False)})

    def _where(self, condition: str, *parameters: object) -> list[Chat]:
        sql = f"SELECT * FROM chats WHERE {condition} ORDER BY pinned DESC, updated DESC, id DESC"
        return [_chat(row) for row in self._db.rows(sql, *parameters)]


def _chat(row: sqlite3.Row) -> Chat:
    return Chat(
        id=row["id"],
        space_id=row["space_id"],
        title=row["title"],
        naming=Naming(row["naming"]),
        updated=datetime.fromisoformat(row["updated"]),
        pinned=bool(row["pinned"]),
        archived=bool(row["archived"]),
        draft=row["draft"],
        options=json.loads(row["options"]),
        fact_mark=row["fact_mark"],
        role_play=bool(row["role_play"]),
    )
