"""The files that a space knows, and their text in sections."""

import os
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from longthread.context.items import Item, Kind, Ref, Role
from longthread.errors import Deleted
from longthread.memory.database import IN_LIST, Database, as_list

_IN_USE = """NOT EXISTS (
    SELECT 1 FROM messages WHERE messages.document_id = documents.id AND (excluded OR NOT chosen)
)"""
_SECTIONS = "SELECT sections.*, title FROM sections JOIN documents ON documents.id = document_id"


class DocumentState(StrEnum):
    WAITING = "waiting"
    READY = "ready"
    FAILED = "failed"
    REMOVED = "removed"
    """Taken out by the user, and remembered only so that its folder does not bring it back."""


@dataclass(frozen=True)
class Document:
    """`stamp` is the file's size and time when it was read. An attachment belongs to the chat `chat_id`."""

    id: int
    space_id: int
    chat_id: int | None
    path: Path
    title: str
    state: DocumentState
    stamp: str
    problem: str


@dataclass(frozen=True)
class Section:
    id: int
    document_id: int
    position: int
    title: str
    heading: str
    page: int | None
    text: str

    @property
    def item(self) -> Item:
        label = ", ".join(filter(None, (self.title, self.heading, f"page {self.page}" if self.page else "")))
        place = (self.document_id, self.position)
        return Item(Ref(Kind.SECTION, self.id), Role.TOOL, self.text, author=label, place=place)


class Documents:
    """Paths are stored as bytes, because a file's name need not be valid text."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, document_id: int) -> Document:
        for document in self._where("id = ?", document_id):
            return document
        raise Deleted("This document has been removed.")

    def exists(self, document_id: int) -> bool:
        return bool(self._where("id = ?", document_id))

    def all(self, space_id: int | None = None) -> list[Document]:
        return self._where("? IN (space_id, 0) ORDER BY path", space_id or 0)

    def waiting(self) -> list[Document]:
        return self._where("state = ? ORDER BY id", DocumentState.WAITING)

    def meant_by(self, request: str, space_id: int, chat_id: int) -> Document | None:
        """The one that the request names, or else the chat's newest attachment, or else the newest of all."""
        ready = self._where(f"space_id = ? AND state = ? AND {_IN_USE}", space_id, DocumentState.READY)
        asked = request.casefold()
        return max(
            ready,
            key=lambda doc: (
                len(doc.path.stem) * (doc.path.stem.casefold() in asked),
                doc.chat_id == chat_id,
                doc.id,
            ),
            default=None,
        )

    def length(self, document_id: int) -> int:
        return int(self._db.value("SELECT count(*) FROM sections WHERE document_id = ?", document_id))

    def add(self, space_id: int, path: Path, title: str, chat_id: int | None = None) -> Document:
        place = {"space_id": space_id, "chat_id": chat_id, "path": os.fsencode(path)}
        return self.get(self._db.insert("documents", **place, title=title, state=DocumentState.WAITING))

    def set_state(self, document_id: int, state: DocumentState, stamp: str = "", problem: str = "") -> None:
        self._db.update("documents", document_id, {"state": state, "stamp": stamp, "problem": problem})

    def clear(self, document_id: int) -> None:
        self._db.run("DELETE FROM sections WHERE document_id = ?", document_id)
        self._db.run("DELETE FROM notes WHERE document_id = ?", document_id)

    def add_section(
        self, document: Document, position: int, heading: str, page: int | None, text: str
    ) -> Section:
        columns = {"position": position, "heading": heading, "page": page, "text": text}
        section_id = self._db.insert("sections", document_id=document.id, **columns)
        return Section(section_id, document.id, position, document.title, heading, page, text)

    def sections(self, document_id: int) -> list[Section]:
        return self._sections("WHERE document_id = ? ORDER BY position", document_id)

    def sections_with_ids(self, ids: Iterable[int]) -> list[Section]:
        return self._sections(f"WHERE sections.id {IN_LIST}", as_list(ids))

    def sections_in_use(self, ids: Iterable[int]) -> list[Section]:
        """Not those of an attachment that is excluded, or on another branch."""
        return self._sections(f"WHERE sections.id {IN_LIST} AND {_IN_USE}", as_list(ids))

    def folders(self, space_id: int | None = None) -> list[tuple[int, Path]]:
        """The watched folders, each with its space."""
        rows = self._db.rows("SELECT space_id, path FROM folders WHERE ? IN (space_id, 0)", space_id or 0)
        return [(space, Path(os.fsdecode(path))) for space, path in rows]

    def watch(self, space_id: int, folder: Path) -> None:
        self._db.run("INSERT OR IGNORE INTO folders VALUES (?, ?)", space_id, os.fsencode(folder))

    def unwatch(self, space_id: int, folder: Path) -> None:
        self._db.run("DELETE FROM folders WHERE space_id = ? AND path = ?", space_id, os.fsencode(folder))

    def _sections(self, clause: str, *parameters: object) -> list[Section]:
        return [Section(**row) for row in self._db.rows(f"{_SECTIONS} {clause}", *parameters)]

    def _where(self, condition: str, *parameters: object) -> list[Document]:
        return [
            _document(row) for row in self._db.rows(f"SELECT * FROM documents WHERE {condition}", *parameters)
        ]


def _document(row: sqlite3.Row) -> Document:
    return Document(
        id=row["id"],
        space_id=row["space_id"],
        chat_id=row["chat_id"],
        path=Path(os.fsdecode(row["path"])),
        title=row["title"],
        state=DocumentState(row["state"]),
        stamp=row["stamp"],
        problem=row["problem"],
    )
