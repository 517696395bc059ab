"""One window for each data folder. A second launch raises the first."""

import hashlib
import os
from pathlib import Path

from PySide6.QtCore import QDir, QLockFile, QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

ANSWER_MS = 2000


class Instance(QObject):
    called = Signal()

    def __init__(self, folder: Path, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._name = "longthread-" + hashlib.sha256(os.fsencode(folder.resolve())).hexdigest()[:16]
        self._lock = QLockFile(QDir.temp().filePath(f"{self._name}.lock"))
        # Only the death of its owner makes the lock stale, never its age.
        self._lock.setStaleLockTime(0)
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._answer)

    def claim(self) -> bool:
        """False if another process has the folder open. That one has then been called."""
        if not self._lock.tryLock(0) and self._lock.error() is QLockFile.LockError.LockFailedError:
            socket = QLocalSocket(self)
            socket.connectToServer(self._name)
            socket.waitForConnected(ANSWER_MS)
            return False
        QLocalServer.removeServer(self._name)
        self._server.listen(self._name)
        return True

    def release(self) -> None:
        self._server.close()
        self._lock.unlock()

    def _answer(self) -> None:
        self._server.nextPendingConnection().deleteLater()
        self.called.emit()
