"""What an empty chat shows."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from longthread.ui.icons import Glyph, Tint, app_icon, icon
from longthread.ui.text import caption, plain_label
from longthread.ui.theme import MARGIN, Look

WIDTH = 460


class Welcome(QWidget):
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
        column = QVBoxLayout()
        column.setSpacing(8)
        column.addStretch(3)
        for label in (logo, self.title, self.note):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            label.setMaximumWidth(WIDTH)
            column.addWidget(label)
            column.addSpacing(4)
        column.addSpacing(12)
        self._suggest(column, Glyph.CHAT, self.tr("Help me plan a week in Japan."))
        self._suggest(column, Glyph.WHY, self.tr("Explain what a context window is."))
        self._suggest(column, Glyph.MEMORY, self.tr("What do you know about me?"))
        column.addStretch(4)
        centred = QHBoxLayout(self)
        centred.setContentsMargins(MARGIN, 0, MARGIN, 0)
        centred.addStretch(1)
        centred.addLayout(column, 100)
        centred.addStretch(1)

    def _suggest(self, column: QVBoxLayout, glyph: Glyph, text: str) -> None:
        button = QPushButton(icon(glyph, Tint.ACCENT), "  " + caption(text))
        button.setProperty("look", Look.SUGGESTION.value)
        button.setMaximumWidth(WIDTH)
        button.clicked.connect(lambda: self.suggested.emit(text))
        column.addWidget(button)
