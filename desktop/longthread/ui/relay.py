"""Carries the assistant's events to the GUI thread, without waking it for every token."""

from collections import deque

from PySide6.QtCore import QObject, QTimer, Signal

from longthread.assistant.events import Event, Streamed

BATCH_MS = 100


class Relay(QObject):
    """Events arrive in order. Only a piece that closely follows another waits, for the next batch."""

    arrived = Signal(object)
    """With a list of events."""
    _woken = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting: deque[Event] = deque()
        self._batching = False
        self._due = QTimer(self, singleShot=True, interval=BATCH_MS)
        self._due.timeout.connect(self.flush)
        self._woken.connect(self.flush)

    def send(self, event: Event) -> None:
        """From any thread."""
        self._waiting.append(event)
        if not (self._batching and isinstance(event, Streamed)):
            self._woken.emit()

    def flush(self) -> None:
        # Before the events are taken, so that one that comes just after them wakes this thread.
        self._batching = False
        if events := [self._waiting.popleft() for _ in range(len(self._waiting))]:
            if isinstance(events[-1], Streamed):
                self._batching = True
                self._due.start()
            self.arrived.emit(events)
