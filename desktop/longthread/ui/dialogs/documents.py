"""The files and folders that a space draws on."""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from longthread.assistant.assistant import Assistant
from longthread.assistant.events import Changed, Work, Working
from longthread.assistant.values import Document, DocumentState
from longthread.ui.asking import Mode, ask_for_paths, confirm
from longthread.ui.bridge import Bridge
from longthread.ui.composer_editor import local_files
from longthread.ui.dialogs.dialog import Dialog
from longthread.ui.dialogs.job import Meter
from longthread.ui.dialogs.rows import Row, RowList
from longthread.ui.icons import Glyph, Tint
from longthread.ui.layouts import STRETCH, row
from longthread.ui.problems import problem_text
from longthread.ui.theme import Look
from longthread.ui.widgets import button, search_box
from longthread.ui.wording import joined

REFRESH_MS = 300
Entry = Document | Path
"""A path is a folder that is followed."""


class DocumentsDialog(Dialog):
    def __init__(
        self, bridge: Bridge, assistant: Assistant, space_id: int, parent: QWidget | None = None
    ) -> None:
        super().__init__(bridge, assistant, parent)
        self.name(
            self.tr("Documents"),
            self.tr("Every chat in this space can draw on these. The files stay where they are."),
        )
        self._space_id = space_id
        self._entries: list[Entry] = []
        self.filter, self.meter = search_box(self.tr("Filter by name")), Meter()
        self.meter.title.setText(self.tr("Reading documents"))
        self.list = RowList(self.tr("Documents"), self._describe, _path_of)
        self.remove_button = button(self.tr("Remove…"), self._remove, Look.DANGER)
        self.remove_button.setShortcut(QKeySequence(QKeySequence.StandardKey.Delete))
        self.again_button = button(self.tr("Look again"), self._look_again)
        self.again_button.setToolTip(self.tr("Look for files that are new, changed or gone"))
        top = row(
            self.filter,
            button(self.tr("Add a folder…"), lambda: self._ask(Mode.Directory)),
            button(self.tr("Add files…"), lambda: self._ask(Mode.ExistingFiles), Look.PRIMARY),
        )
        buttons = (self.again_button, self.remove_button, STRETCH, self.close_button())
        self.arrange(top, self.list, self.meter, buttons=buttons, ems=(56, 42))
        self._connect()
        self.refresh()

    def refresh(self) -> None:
        self.call(self._read, self._show)

    def add(self, paths: list[Path]) -> None:
        self.banner.say("")
        self.call(lambda: self.assistant.library.add(self._space_id, paths), self._added, slow=True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(local_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        self.add(local_files(event.mimeData()))

    def _connect(self) -> None:
        self.setAcceptDrops(True)
        self._soon = QTimer(self, singleShot=True, interval=REFRESH_MS)
        self._soon.timeout.connect(self.refresh)
        self.filter.textChanged.connect(self._fill)
        self.list.picked.connect(lambda: self.remove_button.setEnabled(self.list.current is not None))
        self.bridge.happened.connect(self._hear)

    def _hear(self, event: object) -> None:
        indexing = isinstance(event, Working) and event.work is Work.INDEXING
        if (indexing or event == Changed(None)) and not self._soon.isActive():
            self._soon.start()

    def _ask(self, mode: Mode) -> None:
        ask_for_paths(self, self.tr("Add documents"), mode, self.add)

    def _added(self, documents: list[Document]) -> None:
        if not documents:
            self.banner.say(self.tr("That folder holds no readable documents yet."), Look.WARNING_BANNER)
        self.refresh()

    def _look_again(self) -> None:
        self.banner.say(self.tr("Files that are new, changed or gone will show here shortly."), Look.BANNER)
        self.call(self.assistant.library.look_again)

    def _read(self) -> list[Entry]:
        """Folders, then what went wrong, then the rest."""
        folders = [folder for _, folder in self.assistant.store.documents.folders(self._space_id)]
        documents = self.assistant.library.all(self._space_id)
        return [*folders, *sorted(documents, key=lambda document: document.state is not DocumentState.FAILED)]

    def _show(self, entries: list[Entry]) -> None:
        self._entries = entries
        waiting = [entry.state is DocumentState.WAITING for entry in entries if isinstance(entry, Document)]
        self.meter.show_progress(waiting.count(False), len(waiting))
        self.meter.setVisible(any(waiting))
        self.again_button.setEnabled(bool(entries))
        self._fill()

    def _fill(self) -> None:
        wanted = self.filter.text().strip().casefold()
        matching = [entry for entry in self._entries if wanted in _path_of(entry).name.casefold()]
        hint = self.tr("Drop files or folders here: text, Markdown, source code, PDF, DOCX, HTML and CSV.")
        self.list.fill(
            matching, (self.tr("No names match") if self._entries else self.tr("No documents yet"), hint)
        )

    def _describe(self, entry: Entry) -> Row:
        if isinstance(entry, Path):
            return Row(entry.name or str(entry), str(entry), Glyph.FOLDER, self.tr("Followed"))
        if entry.state is DocumentState.FAILED:
            cause = (
                problem_text(entry.problem).removeprefix(f"{entry.path}: ").removeprefix(f"{entry.title}: ")
            )
            return Row(
                entry.title, cause[:1].upper() + cause[1:], Glyph.WARNING, self.tr("Not read"), Tint.DANGER
            )
        place = joined(self.tr("Attached to a chat") if entry.chat_id else "", str(entry.path.parent))
        if entry.state is DocumentState.WAITING:
            return Row(entry.title, place, Glyph.DOCUMENT, self.tr("Waiting"))
        return Row(entry.title, place, Glyph.DOCUMENT, self.tr("Ready"), Tint.ACCENT)

    def _remove(self) -> None:
        if entry := self.list.current:
            confirm(
                self,
                self.tr("Remove “{0}”?").format(_path_of(entry).name),
                self.tr("Longthread forgets all that it read there. Nothing is deleted from your disk."),
                self.tr("Remove"),
                lambda: self.change(lambda: self._take_out(entry), lambda _: self.refresh()),
            )

    def _take_out(self, entry: Entry) -> None:
        if isinstance(entry, Path):
            self.assistant.library.remove(entry, self._space_id)
        else:
            self.assistant.library.delete(entry)


def _path_of(entry: Entry) -> Path:
    return entry if isinstance(entry, Path) else entry.path
