"""The line over the composer that says what is taking time."""

from PySide6.QtCore import QObject, QTimer

from longthread.assistant.events import Event, Work, Working
from longthread.ui.composer import Composer

PATIENCE_MS = 250
"""Work that is over sooner is never mentioned, so the line does not flicker."""


class Status(QObject):
    def __init__(self, composer: Composer) -> None:
        super().__init__(composer)
        self._composer = composer
        self._working: dict[Work, Working] = {}
        self._due = QTimer(self, singleShot=True, interval=PATIENCE_MS)
        self._due.timeout.connect(self._show)

    def hear(self, event: Event) -> None:
        if not isinstance(event, Working):
            return
        if event.done >= event.total:
            self.end(event.work)
        else:
            self._working[event.work] = event
            if not self._due.isActive():
                self._due.start()

    def end(self, *works: Work) -> None:
        """Work that is stopped half way does not report its end."""
        if [work for work in works if self._working.pop(work, None)] and self._composer.status.text():
            self._show()

    def _show(self) -> None:
        """The kinds of work are declared in the order in which the user waits for them."""
        now = next((self._working[work] for work in Work if work in self._working), None)
        if now:
            self._composer.set_status(self._words(now.work), now.done, now.total)
        else:
            self._composer.set_status("")

    def _words(self, work: Work) -> str:
        return {
            Work.LOADING: self.tr("Loading the model…"),
            Work.READING: self.tr("Reading the prompt…"),
            Work.SUMMARIZING: self.tr("Summarizing…"),
            Work.INDEXING: self.tr("Reading documents…"),
            Work.EMBEDDING: self.tr("Indexing for search by meaning…"),
        }[work]
