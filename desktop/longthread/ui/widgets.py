"""The small widgets that every part of the window uses."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QProgressBar, QPushButton, QSizePolicy

from longthread.ui.icons import Glyph, icon
from longthread.ui.theme import Look, fitted, styled

BAR_STEPS = 1000
"""A bar counts in 32 bits, which a model's size in bytes can pass."""


class MessageLabel(QLabel):
    """A message that takes no room while there is none."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setWordWrap(True)
        # A label takes its padding from the look it has when first polished.
        self.say("")

    def say(self, text: str, look: Look = Look.ERROR_BANNER) -> None:
        self.setText(text)
        styled(self, look).setVisible(bool(text))


class ElidedLabel(QLabel):
    """One line of plain text, which ends in an ellipsis rather than asking for more room."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


class SlimBar(QProgressBar):
    def __init__(self, name: str, width: int | None = None) -> None:
        super().__init__(textVisible=False)
        self.setAccessibleName(name)
        if width:
            self.setFixedWidth(width)

    def show_part(self, done: float, total: float) -> None:
        """With no total, it only shows that something is going on."""
        self.setRange(0, BAR_STEPS if total else 0)
        self.setValue(int(BAR_STEPS * min(done, total) / total) if total else 0)


def button(
    text: str, pressed: Callable[[], object], look: Look | None = None, glyph: Glyph | None = None
) -> QPushButton:
    made = QPushButton(icon(glyph), text) if glyph else QPushButton(text)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: pressed())
    return styled(made, look) if look else fitted(made)


def line_edit(name: str, placeholder: str = "") -> QLineEdit:
    made = QLineEdit()
    made.setAccessibleName(name)
    made.setPlaceholderText(placeholder or name)
    return made


def search_box(name: str) -> QLineEdit:
    made = line_edit(name)
    made.addAction(icon(Glyph.SEARCH), QLineEdit.ActionPosition.LeadingPosition)
    return made
