"""Opening the user's data behind a window that is already up, and what is said when that fails."""

import gc
from collections.abc import Callable
from datetime import datetime
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMessageBox

from longthread.paths import data_folder
from longthread.ui.bridge import Bridge
from longthread.ui.text import message_box
from longthread.ui.window import Window

if TYPE_CHECKING:
    from longthread.assistant.assistant import Assistant
    from longthread.ui.desk import Desk


class Opening(QObject):
    """`refused` is true for as long as the data could not be opened."""

    def __init__(self, window: Window, opener: "Callable[[], Assistant] | None" = None) -> None:
        super().__init__(window)
        self._window, self._opener = window, opener
        self._assistant: Assistant | None = None
        self._backup: Path | None = None
        self.bridge = Bridge(self)
        self.desk: Desk | None = None
        self.refused = False

    def start(self) -> None:
        self.bridge.call(self, self._open, self._opened, on_error=self._refuse)

    def close(self) -> None:
        """Once the window has closed: saves, waits for the workers and ends the model's process."""
        if self.desk:
            self.desk.close()
        self.bridge.close()
        if self._assistant:
            self._assistant.close()

    def _open(self) -> "Assistant":
        """On a worker, and so are the imports, which take longer than all the rest of the start."""
        from longthread.assistant.assistant import Assistant
        from longthread.assistant.values import DamagedDatabase, newest_backup

        self._backup = None
        try:
            self._assistant = (self._opener or Assistant.open)()
        except DamagedDatabase:
            self._backup = newest_backup(data_folder())
            raise
        for module in ("desk", "transcript.dialect", "transcript.highlight"):
            import_module(f"longthread.ui.{module}")
        # A full collection holds every thread, and most of what it would look through is these modules.
        gc.freeze()
        return self._assistant

    def _opened(self, assistant: "Assistant") -> None:
        from longthread.ui.desk import Desk

        self.refused = False
        self.desk = Desk(self._window, self.bridge, assistant)

    def _refuse(self, problem: str) -> None:
        self.refused = True
        box = message_box(self._window, self.tr("Longthread cannot start"), problem)
        box.setIcon(QMessageBox.Icon.Critical)
        accept = QMessageBox.ButtonRole.AcceptRole
        if backup := self._backup:
            made = f"{datetime.fromtimestamp(backup.stat().st_mtime):%Y-%m-%d %H:%M}"
            offer = self.tr(
                "The last backup is from {time}. If you restore it, the damaged file is kept too."
            )
            box.setInformativeText(offer.format(time=made))
            box.addButton(self.tr("Restore the backup"), accept)
            box.accepted.connect(lambda: self._recover(backup))
        else:
            box.addButton(self.tr("Try again"), accept)
            box.accepted.connect(self.start)
        box.addButton(self.tr("Quit"), QMessageBox.ButtonRole.RejectRole)
        box.rejected.connect(self._window.close)
        box.open()

    def _recover(self, backup: Path) -> None:
        from longthread.assistant.values import recover

        self.bridge.call(
            self, lambda: recover(data_folder(), backup), lambda _: self.start(), on_error=self._refuse
        )
