"""Documents: adding them, keeping up with their files, and attaching one to a chat."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from threading import Event

from longthread.assistant.events import Changed, Work, Working
from longthread.assistant.scheduler import Priority, give_way
from longthread.assistant.workspace import Workspace
from longthread.context.items import Role
from longthread.errors import InputError
from longthread.exchange.documents import find_documents, read_document
from longthread.exchange.records import DocumentRecord
from longthread.exchange.text import storable
from longthread.memory.documents import Document, DocumentState
from longthread.memory.messages import Message

SECTIONS_AT_ONCE = 50
WHOLE_ATTACHMENT = 200_000
"""Characters of an attachment that its message holds. The engine sends a long message by reference."""


class Library:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._store = workspace.store
        self._documents = workspace.store.documents
        self._reading: tuple[int, str, DocumentRecord] | None = None

    def all(self, space_id: int | None = None) -> list[Document]:
        return [
            document
            for document in self._documents.all(space_id)
            if document.state is not DocumentState.REMOVED
        ]

    def add(self, space_id: int, paths: Iterable[Path]) -> list[Document]:
        """Files, and folders to follow.

        They are read in idle time; one that cannot be says why in `problem`.
        """
        paths = list(map(_absolute, paths))
        if missing := next((path for path in paths if not path.exists()), None):
            raise InputError(f"{missing}: there is no such file or folder.")
        files = [file for path in paths for file in (find_documents(path) if path.is_dir() else [path])]
        with self._store.db.writing():
            for folder in filter(Path.is_dir, paths):
                self._documents.watch(space_id, folder)
            added = self._listed(space_id, files)
            for document in added:
                if document.state is not DocumentState.READY or document.stamp != _stamp(document.path):
                    self._documents.set_state(document.id, DocumentState.WAITING)
        self.read_waiting()
        return added

    def attach(self, chat_id: int, path: Path) -> Message:
        """Reads the file now, and puts it in the chat as a message that makes no facts."""
        record = read_document(path)
        text = "\n\n".join(section.text for section in record.sections)[:WHOLE_ATTACHMENT]
        store = self._store
        with store.db.writing():
            document = self._documents.add(
                store.chats.get(chat_id).space_id, _absolute(path), record.title, chat_id
            )
            self._store_sections(document, record, range(len(record.sections)))
            self._documents.set_state(document.id, DocumentState.READY)
            now = self._workspace.clock()
            return store.messages.add(
                chat_id, Role.TOOL, text, now, author=record.title, document_id=document.id
            )

    def remove(self, path: Path, space_id: int | None = None) -> int:
        """A file, or a folder with all in it. The files themselves stay. Returns how many documents went."""
        path = _absolute(path)
        going = [document for document in self.all(space_id) if document.path.is_relative_to(path)]
        folders = [
            (space, folder)
            for space, folder in self._documents.folders(space_id)
            if folder.is_relative_to(path)
        ]
        if not (going or folders):
            raise InputError(f"{path} is not among the documents.")
        with self._store.erasing():
            for space, folder in folders:
                self._documents.unwatch(space, folder)
            for document in self._documents.all(space_id):
                if document.path.is_relative_to(path):
                    self.delete(document)
        return len(going)

    def delete(self, document: Document) -> None:
        with self._store.erasing():
            self._store.delete_document(document.id)
            folders = self._documents.folders(document.space_id)
            if not document.chat_id and any(document.path.is_relative_to(folder) for _, folder in folders):
                placeholder = self._documents.add(document.space_id, document.path, document.title)
                self._documents.set_state(placeholder.id, DocumentState.REMOVED)

    def look_again(self) -> None:
        """Notices, in idle time, files that are new, changed or gone."""
        self._workspace.later("rescan", Priority.UPKEEP, self._rescan)

    def read_waiting(self) -> None:
        self._workspace.later("documents", Priority.UPKEEP, self._read_waiting)

    def _listed(self, space_id: int, files: Iterable[Path]) -> list[Document]:
        known = {
            document.path: document for document in self._documents.all(space_id) if not document.chat_id
        }
        return [
            known.get(file) or self._documents.add(space_id, file, storable(file.name))
            for file in dict.fromkeys(files)
        ]

    def _rescan(self, stop: Event) -> None:
        for space_id, folder in self._documents.folders():
            # A folder that is away or locked must not hold up the others.
            with suppress(InputError):
                files = list(find_documents(folder))
                with self._store.db.writing():
                    self._listed(space_id, files)
            give_way(stop)
        followed = [document for document in self.all() if not document.chat_id]
        for document in followed:
            if document.path.exists() and document.stamp != _stamp(document.path):
                self._documents.set_state(document.id, DocumentState.WAITING)
        if gone := [
            document for document in followed if not document.path.exists() and document.problem != _GONE
        ]:
            # The entry stays: the file may only be on a drive that is not plugged in.
            with self._store.erasing():
                for document in gone:
                    self._documents.clear(document.id)
                    self._documents.set_state(document.id, DocumentState.FAILED, problem=_GONE)
            self._workspace.runtime.tell(Changed(None))
        self.read_waiting()

    def _read_waiting(self, stop: Event) -> None:
        waiting, tell = self._documents.waiting(), self._workspace.runtime.tell
        try:
            for done, document in enumerate(waiting):
                give_way(stop)
                tell(Working(Work.INDEXING, done, len(waiting)))
                self._read(document, stop)
        finally:
            if waiting:
                tell(Working(Work.INDEXING, len(waiting), len(waiting)))
                tell(Changed(None))

    def _read(self, document: Document, stop: Event) -> None:
        """A file that gave way is not parsed again, and goes on from its last stored section."""
        stamp = _stamp(document.path)
        if not (self._reading and self._reading[:2] == (document.id, stamp)):
            record = self._parsed(document, stamp)
            self._reading = (document.id, stamp, record) if record else None
        if not self._reading:
            return
        record = self._reading[2]
        left = range(self._documents.length(document.id), len(record.sections))
        for start in range(0, len(left), SECTIONS_AT_ONCE):
            give_way(stop)
            with self._store.db.writing():
                if self._documents.exists(document.id):
                    self._store_sections(document, record, left[start : start + SECTIONS_AT_ONCE])
        self._documents.set_state(document.id, DocumentState.READY, stamp)
        self._reading = None

    def _parsed(self, document: Document, stamp: str) -> DocumentRecord | None:
        """A waiting file with its stamp was being parsed when the app died. It gets one more try."""
        documents = self._documents
        if document.stamp == stamp:
            documents.set_state(document.id, DocumentState.FAILED, stamp, _INTERRUPTED.format(document.title))
        else:
            documents.set_state(document.id, DocumentState.WAITING, stamp)
        documents.clear(document.id)
        try:
            record = read_document(document.path)
        except InputError as error:
            documents.set_state(document.id, DocumentState.FAILED, stamp, storable(str(error)))
            return None
        documents.set_state(document.id, DocumentState.WAITING)
        return record

    def _store_sections(self, document: Document, record: DocumentRecord, positions: range) -> None:
        for position in positions:
            part = record.sections[position]
            section = self._documents.add_section(document, position, part.heading, part.page, part.text)
            self._store.index.put(document.space_id, section.item)


_GONE = "The file is no longer there."
_INTERRUPTED = "{0}: the app closed twice while reading it. Add it again to retry."


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 - `resolve` would follow links


def _stamp(path: Path) -> str:
    try:
        status = path.stat()
    except OSError:
        return ""
    return f"{status.st_size} {status.st_mtime_ns}"
