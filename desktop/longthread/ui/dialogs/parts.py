"""The small widgets and layouts that the dialogs are built from."""

from collections.abc import Callable
from datetime import datetime

from PySide6.QtCore import QCoreApplication, QDate, QLocale, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from longthread.ui.icons import Glyph, icon
from longthread.ui.theme import Look, styled

STRETCH = None
Part = QWidget | QLayout | None


class Banner(QLabel):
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


def button(text: str, pressed: Callable[[], object], look: Look | None = None) -> QPushButton:
    made = QPushButton(text)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: pressed())
    return styled(made, look) if look else made


def line_edit(name: str, placeholder: str = "") -> QLineEdit:
    made = QLineEdit()
    made.setAccessibleName(name)
    made.setPlaceholderText(placeholder or name)
    return made


def search_box(name: str) -> QLineEdit:
    made = line_edit(name)
    made.addAction(icon(Glyph.SEARCH), QLineEdit.ActionPosition.LeadingPosition)
    return made


def row(*parts: Part, spacing: int = 8) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing)


def column(*parts: Part, spacing: int = 8) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing)


def holder(layout: QLayout, margin: int = 0) -> QWidget:
    made = QWidget()
    layout.setContentsMargins(margin, margin, margin, margin)
    made.setLayout(layout)
    return made


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def joined(*details: str) -> str:
    return " · ".join(filter(None, details))


def size_text(size: int) -> str:
    decimals = 1 if size >= 10**9 else 0
    return QLocale().formattedDataSize(size, decimals, QLocale.DataSizeFormat.DataSizeSIFormat)


def date_text(time: datetime) -> str:
    pattern = QCoreApplication.translate("Dates", "d MMM yyyy")
    return QLocale().toString(QDate(time.year, time.month, time.day), pattern)


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], spacing: int) -> QBoxLayout:
    layout.setSpacing(spacing)
    for part in parts:
        if isinstance(part, QWidget):
            layout.addWidget(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addStretch(1)
    return layout
