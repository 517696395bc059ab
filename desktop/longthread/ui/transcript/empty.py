"""What an empty chat shows."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from longthread.ui.icons import Glyph, Tint, app_icon, icon
from longthread.ui.layouts import STRETCH, Grown, Part, column, row
from longthread.ui.text import caption, plain_label
from longthread.ui.theme import MARGIN, Look
from longthread.ui.widgets import button

WIDTH = 460


class EmptyChat(QWidget):
    suggested = Signal(str)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        logo = QLabel()
        logo.setPixmap(app_icon().pixmap(56, 56))
        self.title = plain_label(self.tr("What’s on your mind?"), Look.TITLE, wrap=True)
        promise = self.tr(
            "Talk for as long as you like. Older turns are summarized and come back when they matter, "
            "and everything stays on this computer."
        )
        self.note = plain_label(promise, Look.MUTED, wrap=True)
        labels: list[Part] = []
        for label in (logo, self.title, self.note):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            label.setMaximumWidth(WIDTH)
            labels += [label, 4]
        suggestions = (
            self._suggestion(Glyph.CHAT, self.tr("Help me plan a week in Japan.")),
            self._suggestion(Glyph.WHY, self.tr("Explain what a context window is.")),
            self._suggestion(Glyph.MEMORY, self.tr("What do you know about me?")),
        )
        page = column(Grown(STRETCH, 3), *labels, 12, *suggestions, Grown(STRETCH, 4))
        self.setLayout(row(STRETCH, Grown(page, 100), STRETCH, margins=(MARGIN, 0, MARGIN, 0)))

    def _suggestion(self, glyph: Glyph, text: str) -> QPushButton:
        made = button("  " + caption(text), lambda: self.suggested.emit(text), Look.SUGGESTION)
        made.setIcon(icon(glyph, Tint.ACCENT))
        made.setMaximumWidth(WIDTH)
        return made
