"""Bringing in chats from other clients."""

from pathlib import Path
from threading import Event

from PySide6.QtCore import QLocale, Signal
from PySide6.QtWidgets import QWidget

from longthread.assistant.assistant import Assistant
from longthread.assistant.transfer import Imported
from longthread.context.items import Progress
from longthread.ui.asking import Mode, ask_for_paths
from longthread.ui.bridge import Bridge
from longthread.ui.dialogs.dialog import Dialog
from longthread.ui.dialogs.job import Job
from longthread.ui.layouts import STRETCH, column
from longthread.ui.text import plain_label
from longthread.ui.theme import Look
from longthread.ui.widgets import button


class ImportDialog(Dialog):
    """`changed` follows every attempt, since one that is stopped or fails keeps the chats it had stored."""

    changed = Signal()

    def __init__(
        self, bridge: Bridge, assistant: Assistant, space_id: int, parent: QWidget | None = None
    ) -> None:
        super().__init__(bridge, assistant, parent)
        self.name(
            self.tr("Import chats"),
            self.tr("They become memory in this space. Importing twice adds nothing."),
        )
        self._space_id, self.job = space_id, Job(bridge)
        sources = {
            "ChatGPT": self.tr("The zip from Export data, or its conversations.json."),
            "LM Studio": self.tr("A conversation file, or the whole conversations folder."),
            "SillyTavern": self.tr("A chat's .jsonl file, or the whole chats folder."),
            "Longthread": self.tr("An exported transcript."),
        }
        hints = (
            column(plain_label(name, Look.HEADING), plain_label(hint, Look.MUTED, wrap=True), spacing=2)
            for name, hint in sources.items()
        )
        folder = button(self.tr("Choose a folder…"), lambda: self._ask(Mode.Directory))
        file = button(self.tr("Choose a file…"), lambda: self._ask(Mode.ExistingFile), Look.PRIMARY)
        close = self.close_button()
        for each in (close, folder, file):
            self.job.busy_changed.connect(each.setDisabled)
        self.arrange(*hints, STRETCH, self.job, buttons=(close, STRETCH, folder, file), ems=(42, 32))
        file.setFocus()

    def bring_in(self, path: Path) -> None:
        def work(progress: Progress, stop: Event) -> Imported:
            try:
                return self.assistant.transfer.import_chats(path, self._space_id, progress, stop)
            finally:
                self.assistant.idle.work_off_backlog()

        self.banner.say("")
        self.job.start(self.tr("Importing {0}").format(path.name), work, self._imported, self._failed)

    def reject(self) -> None:
        """While an import runs, closing stops it, and the dialog stays to say what became of it."""
        if self.job.is_busy:
            self.job.stop()
        else:
            super().reject()

    def _ask(self, mode: Mode) -> None:
        kinds = "" if mode is Mode.Directory else self.tr("Chats (*.zip *.json *.jsonl *.ndjson)")
        ask_for_paths(self, self.tr("Import chats"), mode, lambda paths: self.bring_in(paths[0]), kinds)

    def _imported(self, imported: Imported) -> None:
        number = QLocale().toString
        counts = self.tr("Imported. Chats: {0}. Messages: {1}.")
        report = counts.format(number(imported.chats), number(imported.messages))
        lines = [report if imported.messages else self.tr("Nothing new: these chats are already here.")]
        if imported.skipped:
            skipped = self.tr("Skipped parts that are not chat, such as pictures: {0}.")
            lines.append(skipped.format(number(imported.skipped)))
        self.banner.say("\n".join(lines), Look.BANNER)
        self.changed.emit()

    def _failed(self, cause: str) -> None:
        stopped = self.tr("Stopped. The chats stored so far are kept; import again for the rest.")
        self.banner.say(cause or stopped, Look.ERROR_BANNER if cause else Look.BANNER)
        self.changed.emit()
