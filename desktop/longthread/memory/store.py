"""The whole of memory, and the changes that touch several parts of it at once."""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from longthread.context.items import Item, Kind, Ref, Role
from longthread.context.titles import opening_title
from longthread.errors import StorageError
from longthread.memory.backups import Backups, open_copy
from longthread.memory.chats import Chats, Naming, Spaces
from longthread.memory.database import Database
from longthread.memory.documents import Documents
from longthread.memory.facts import Facts
from longthread.memory.folder import BACKUPS, DATABASE, discard_caches, discard_copies, refuse_if_emptied
from longthread.memory.index import Index
from longthread.memory.messages import Message, Messages, items_of
from longthread.memory.plans import Notes, Plans
from longthread.memory.summaries import Summaries
from longthread.memory.vectors import Vectors

UNSCRUBBED = "unscrubbed"
"""The mark of a deletion whose traces may still be on disk."""


class Store:
    """With no folder nothing is ever written: that is a private chat's store, and the lab's."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.backups = Backups(folder / BACKUPS) if folder else None
        if folder:
            refuse_if_emptied(folder)
        self.db = db = Database(folder / DATABASE if folder else None)
        self.spaces = Spaces(db)
        self.chats = Chats(db)
        self.messages = Messages(db)
        self.summaries = Summaries(db)
        self.facts = Facts(db)
        self.documents = Documents(db)
        self.index = Index(db)
        self.vectors = Vectors(db)
        self.notes = Notes(db)
        self.plans = Plans(db, self.notes, self.items)
        try:
            self._bring_up_to_date()
        except BaseException:
            db.close()
            raise

    @property
    def epoch(self) -> str:
        """Changes with every erasure. Whatever was cached under another epoch may hold deleted text."""
        return str(self.db.mark("epoch") or "first")

    def items(self, refs: Iterable[Ref]) -> dict[Ref, Item]:
        """Those that still exist."""
        ids = _by_kind(refs)
        found = [
            *(message.item for message in self.messages.with_ids(ids[Kind.MESSAGE])),
            *(
                summary.item
                for summary in self.summaries.with_ids(ids[Kind.SUMMARY])
                if summary.digest.text is not None
            ),
            *(fact.item for fact in self.facts.with_ids(ids[Kind.FACT])),
            *(section.item for section in self.documents.sections_with_ids(ids[Kind.SECTION])),
            *self.notes.items(ids[Kind.INSTRUCTION]),
        ]
        return {item.ref: item for item in found}

    def recallable(self, refs: Iterable[Ref]) -> dict[Ref, Item]:
        """Those that may be recalled: on a chosen branch, not excluded, not superseded."""
        ids = _by_kind(refs)
        found = [
            *items_of([message for message in self.messages.with_ids(ids[Kind.MESSAGE]) if message.chosen]),
            *(summary.item for summary in self.summaries.with_ids(ids[Kind.SUMMARY]) if summary.chosen),
            *(fact.item for fact in self.facts.current_among(ids[Kind.FACT])),
            *(section.item for section in self.documents.sections_in_use(ids[Kind.SECTION])),
        ]
        return {item.ref: item for item in found}

    def exclude(self, message_id: int, excluded: bool) -> None:
        """An excluded message stays in the transcript and reaches no prompt."""
        with self.db.writing():
            self.messages.change(message_id, excluded=excluded)
            self.summaries.spoil(self.messages.get(message_id))

    def remove_message(self, message: Message) -> None:
        """Without erasing its traces: enough for one that has no text."""
        with self.db.writing():
            self.summaries.spoil(message, leaving=True)
            self.messages.remove(message)

    def delete_message(self, message_id: int) -> None:
        with self.erasing():
            message = self.messages.get(message_id)
            self.remove_message(message)
            # An automatic title may quote the message.
            opening = items_of(self.messages.between(message.chat_id, 0, 1))
            title = opening_title(opening[0].text) if opening and opening[0].role is not Role.TOOL else ""
            self.chats.suggest_title(message.chat_id, title, Naming.OPENING)
            if message.document_id:
                self.db.run("DELETE FROM documents WHERE id = ?", message.document_id)

    def delete_document(self, document_id: int) -> None:
        with self.erasing():
            for message in self.messages.attaching(document_id):
                self.delete_message(message.id)
            self.db.run("DELETE FROM documents WHERE id = ?", document_id)

    def delete_chat(self, chat_id: int) -> None:
        with self.erasing():
            self.db.run("DELETE FROM chats WHERE id = ?", chat_id)

    def delete_space(self, space_id: int) -> None:
        with self.erasing():
            self.db.run("DELETE FROM spaces WHERE id = ?", space_id)

    @contextmanager
    def erasing(self) -> Iterator[None]:
        """A transaction after which what it deleted is in no file of the data folder. It may be nested."""
        if self.folder:  # They are about to be stale, and on a full disk the deletion needs their room.
            discard_caches(self.folder)
        with self.db.writing():
            yield
            self.db.set_mark("epoch", secrets.token_hex(4))
            self.db.set_mark(UNSCRUBBED, True)
        self._scrub()

    def restore(self, path: Path) -> None:
        """Replaces everything with a backup. What it replaces becomes the newest automatic backup."""
        with closing(open_copy(path)) as copy:
            if self.backups:
                self.backups.make(self.db, rotate=False)
            copy.copy_to(self.db)
        self._bring_up_to_date()
        self.db.set_mark("epoch", secrets.token_hex(4))

    def close(self) -> None:
        self.db.close()

    def _bring_up_to_date(self) -> None:
        if self.db.applied_migrations() and self.backups and not self.db.is_current():
            self.backups.make(self.db)
        self.db.prepare()
        # A disk that is still full must not keep the user from their chats.
        with suppress(StorageError):
            self._scrub()

    def _scrub(self) -> None:
        """The mark is cleared last, so a scrub that is interrupted is done again at the next start."""
        with self.db.between_transactions() as free:
            if not (free and self.folder and self.backups and self.db.mark(UNSCRUBBED)):
                return
            try:
                with self.backups.undisturbed(self.db):
                    discard_copies(self.folder)
                    self.db.empty_log()  # Most of the text goes here, even with no room for the rest.
                    self.index.compact()
                    self.db.rewrite()
            except StorageError as error:
                raise StorageError(
                    f"Deleted, but traces stay on disk. Each start tries again to erase them. {error}"
                ) from error
            self.db.set_mark(UNSCRUBBED, False)
            # The deletion has succeeded. Idle work makes the backup that is due.
            with suppress(StorageError):
                self.backups.make(self.db)


def _by_kind(refs: Iterable[Ref]) -> defaultdict[Kind, set[int]]:
    ids = defaultdict(set)
    for kind, id in refs:
        ids[kind].add(id)
    return ids
