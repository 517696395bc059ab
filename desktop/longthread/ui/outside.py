"""Noticing what the command line has written while the window is open, without polling."""

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from longthread.assistant.assistant import Assistant
from longthread.ui.bridge import Bridge

SETTLE_MS = 300


class OutsideChanges(QObject):
    noticed = Signal()

    def __init__(self, bridge: Bridge, assistant: Assistant, parent: QObject) -> None:
        super().__init__(parent)
        self._bridge, self._db = bridge, assistant.store.db
        self._version: int | None = None
        self._settled = QTimer(self, singleShot=True, interval=SETTLE_MS)
        self._settled.timeout.connect(self._check)
        watcher = QFileSystemWatcher([f"{self._db.path}{ending}" for ending in ("", "-wal")], self)
        watcher.fileChanged.connect(self._stir)
        # Some systems report nothing about a file that is held open.
        if isinstance(app := QApplication.instance(), QApplication):
            app.applicationStateChanged.connect(self._stir)
        self._check()

    def _stir(self) -> None:
        self._settled.start()

    def _check(self) -> None:
        self._bridge.call(self, self._db.outside_version, self._compare)

    def _compare(self, version: int) -> None:
        known, self._version = self._version, version
        if known not in (None, version):
            self.noticed.emit()
