"""Import, export, back up and restore."""

import re
from collections.abc import Callable
from datetime import date
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMessageBox, QWidget
from shiboken6 import isValid

from longthread.assistant.assistant import Assistant
from longthread.assistant.values import Chat
from longthread.ui.asking import Mode, ask_for_paths, ask_where_to_save, confirm, save_text
from longthread.ui.bridge import Bridge
from longthread.ui.dialogs.importing import ImportDialog
from longthread.ui.text import message_box

FORMS = {"md": "markdown", "jsonl": "jsonl"}
STEM_CHARACTERS = 50


class Transfers(QObject):
    """`changed` follows an import or a restore. A restore replaces the settings too."""

    changed = Signal()

    def __init__(self, bridge: Bridge, assistant: Assistant, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._bridge, self._assistant, self._window = bridge, assistant, parent

    def import_chats(self, space_id: int) -> None:
        dialog = ImportDialog(self._bridge, self._assistant, space_id, self._window)
        dialog.changed.connect(self.changed)
        dialog.open()

    def export(self, chat_id: int | None) -> None:
        """None exports every chat."""
        chats = self._assistant.store.chats
        self._bridge.call(self, lambda: [chats.get(chat_id)] if chat_id else chats.all(), self._ask_export)

    def back_up(self) -> None:
        title = self.tr("Back up")

        def write(path: Path, _: str) -> None:
            done = self.tr("All chats, memory and settings are backed up in {0}.").format(path)
            self._run(title, lambda: self._assistant.back_up(path), done)

        ask_where_to_save(self._window, title, file_stem("Longthread backup"), {self._backups(): "db"}, write)

    def restore(self) -> None:
        ask_for_paths(
            self._window, self.tr("Restore"), Mode.ExistingFile, self._confirm_restore, self._backups()
        )

    def _backups(self) -> str:
        return self.tr("Longthread backups (*.db)")

    def _ask_export(self, chats: list[Chat]) -> None:
        title = self.tr("Export")
        if not chats:
            self._tell(title, self.tr("There are no chats to export yet."))
            return

        def write(path: Path, ending: str) -> None:
            export, done = self._assistant.transfer.export, self.tr("Saved as {0}.").format(path)
            self._run(title, lambda: save_text(path, export(chats, FORMS[ending])), done)

        stem = file_stem(chats[0].title if len(chats) == 1 else "Longthread chats")
        kinds = {self.tr("Markdown (*.md)"): "md", self.tr("Transcript, to import again (*.jsonl)"): "jsonl"}
        ask_where_to_save(self._window, title, stem, kinds, write)

    def _confirm_restore(self, paths: list[Path]) -> None:
        path, title = paths[0], self.tr("Restore")
        done = self.tr("Restored from {0}.").format(path.name)
        confirm(
            self._window,
            self.tr("Replace all chats, memory and settings with those in “{0}”?").format(path.name),
            self.tr("What is here now is first kept as an automatic backup."),
            title,
            lambda: self._run(title, lambda: self._assistant.restore(path), done, self.changed.emit),
        )

    def _run(
        self, title: str, work: Callable[[], None], done: str, then: Callable[[], object] = lambda: None
    ) -> None:
        """A box keeps the window still until it has the outcome to tell."""
        box = self._tell(title, self.tr("One moment…"))
        close = box.buttons()[0]
        close.setEnabled(False)

        def report(outcome: str) -> None:
            if isValid(box):
                box.setText(outcome)
                close.setEnabled(True)

        def finished(_: None) -> None:
            report(done)
            then()

        self._bridge.call(self, work, finished, on_error=report, slow=True)

    def _tell(self, title: str, text: str) -> QMessageBox:
        box = message_box(self._window, title, text)
        box.addButton(self.tr("Close"), QMessageBox.ButtonRole.RejectRole)
        box.open()
        return box


def file_stem(title: str) -> str:
    """A name that every platform allows. The date also keeps it clear of Windows's reserved names."""
    words = " ".join(re.findall(r"\w+", title))[:STEM_CHARACTERS].strip()
    return f"{words or 'Chat'} {date.today()}"
