"""The middle column."""

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QWidget

from longthread.ui.chat.banner import Banner
from longthread.ui.chat.header import Header
from longthread.ui.composer import Composer
from longthread.ui.layouts import Grown, column
from longthread.ui.menus import Menus
from longthread.ui.text import plain_label
from longthread.ui.theme import Look
from longthread.ui.transcript import Transcript


class Pane(QWidget):
    def __init__(self, menus: Menus) -> None:
        super().__init__()
        self.header = Header(menus)
        self.banner = Banner()
        words = self.tr("This chat uses no memory and is not saved. It is gone when you delete it or quit.")
        self.privacy = plain_label(words, Look.BANNER, wrap=True)
        self.privacy.hide()
        self.transcript = Transcript()
        self.composer = Composer()
        self.composer.attach_requested.connect(menus.attach.trigger)
        menus.write.triggered.connect(lambda: self.composer.setFocus())
        for note in (self.privacy, self.banner):
            # The gap is the note's own, so that it goes when the note does.
            note.setObjectName("note")
        notes = column(self.privacy, self.banner, spacing=0, margins=(12, 0, 12, 0))
        self.setLayout(column(self.header, notes, Grown(self.transcript), self.composer, spacing=0))
        self.setAcceptDrops(True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.composer.dragEnterEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.composer.dropEvent(event)
