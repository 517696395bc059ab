"""Noticing erasures, and what the command line has written while the window is open, without polling."""

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from longthread.assistant.assistant import Assistant
from longthread.ui.bridge import Bridge

CHECK_AFTER_MS = 500


class Watch(QObject):
    written_outside = Signal()
    erased = Signal(bool)
    """Something has been deleted, by anyone. With whether that may have been another program."""

    def __init__(self, bridge: Bridge, assistant: Assistant, parent: QObject) -> None:
        super().__init__(parent)
        self._bridge, self._store = bridge, assistant.store
        self._seen: tuple[int, str] | None = None
        self._stirred = False
        self._due = QTimer(self, singleShot=True, interval=CHECK_AFTER_MS)
        self._due.timeout.connect(self._check_due)
        watcher = QFileSystemWatcher([f"{self._store.db.path}{ending}" for ending in ("", "-wal")], self)
        watcher.fileChanged.connect(self._stir)
        # Some systems report nothing about a file that is held open.
        if isinstance(app := QApplication.instance(), QApplication):
            app.applicationStateChanged.connect(self._stir)
        self.check()

    def check(self) -> None:
        self._bridge.call(self, self._read, self._compare)

    def _stir(self) -> None:
        """The check is never put off, or the saves of a streaming reply would keep it from coming."""
        self._stirred = self._due.isActive()
        if not self._stirred:
            self._due.start()

    def _check_due(self) -> None:
        """Again later, if a write was so recent that it may not be committed yet."""
        self.check()
        if self._stirred:
            self._stir()

    def _read(self) -> tuple[int, str]:
        epoch = self._store.epoch
        return self._store.db.outside_version(), epoch

    def _compare(self, now: tuple[int, str]) -> None:
        (version, epoch), self._seen = self._seen or now, now
        if epoch != now[1]:
            self.erased.emit(version != now[0])
        if version != now[0]:
            self.written_outside.emit()
