"""The composer's text field."""

import math
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData, QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QStandardItem, QStandardItemModel, QTextCursor
from PySide6.QtWidgets import QCompleter, QListView, QPlainTextEdit, QSizePolicy

from longthread.ui.theme import Look, styled

MOST_LINES = 10
LONGEST_COMMAND = 40
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
NAME = Qt.ItemDataRole.UserRole


def local_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class Editor(QPlainTextEdit):
    """Grows with its text, and completes slash commands."""

    entered = Signal()
    escaped = Signal()
    files_given = Signal(list)
    focus_changed = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self._commands = QStandardItemModel(self)
        self.suggestions = QListView()
        self._completer = QCompleter(self._commands, self)
        self._completer.setPopup(self.suggestions)
        self._completer.setWidget(self)
        self._completer.setCompletionRole(NAME)
        self._completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        # The completer sizes its list for the rows alone, so padding would make it scroll.
        self.suggestions.setStyleSheet("QListView { padding: 0; }")
        self.suggestions.clicked.connect(self._complete)
        self.suggestions.setAccessibleName(self.tr("Commands"))
        self.setAccessibleName(self.tr("Message"))
        self.setTabChangesFocus(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)
        self.textChanged.connect(self.updateGeometry)
        self.textChanged.connect(self._suggest)
        styled(self, Look.BARE)

    def text(self) -> str:
        """As typed: `toPlainText` would turn no-break spaces into plain ones."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def set_text(self, text: str) -> None:
        self.setPlainText(text)
        self.moveCursor(QTextCursor.MoveOperation.End)

    def set_commands(self, commands: Sequence[tuple[str, str]]) -> None:
        self._commands.clear()
        for name, description in commands:
            command = "/" + name.removeprefix("/")
            item = QStandardItem(f"{command}  —  {description}")
            item.setData(command, NAME)
            self._commands.appendRow(item)

    def sizeHint(self) -> QSize:
        # Lines are measured one by one, for those with Chinese in them are taller.
        document = self.document()
        blocks = map(document.findBlockByNumber, range(min(document.blockCount(), MOST_LINES)))
        height = sum(document.documentLayout().blockBoundingRect(block).height() for block in blocks)
        most = MOST_LINES * self.fontMetrics().lineSpacing()
        return QSize(200, math.ceil(min(height, most) + 2 * document.documentMargin()) + 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (
            event.key() in (*ENTER, Qt.Key.Key_Escape)
            and self.textCursor().block().layout().preeditAreaText()
        ):
            return
        if self.suggestions.isVisible() and event.key() in (*ENTER, Qt.Key.Key_Tab):
            self._complete(self.suggestions.currentIndex())
        elif event.key() == Qt.Key.Key_Escape and self.suggestions.isVisible():
            self.suggestions.hide()
        elif event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        elif event.key() in ENTER and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
            self.ensureCursorVisible()
        elif event.key() in ENTER:
            self.entered.emit()
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return not self.suggestions.isVisible() and super().focusNextPrevChild(forward)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focus_changed.emit(True)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.focus_changed.emit(False)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return bool(local_files(source)) or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if files := local_files(source):
            self.files_given.emit(files)
        else:
            super().insertFromMimeData(source)

    def _suggest(self) -> None:
        typed = self.text() if self.document().characterCount() <= LONGEST_COMMAND else ""
        self._completer.setCompletionPrefix(typed)
        if typed.startswith("/") and self._completer.completionCount() and self.isVisible():
            self._completer.complete()
            self.suggestions.setCurrentIndex(self._completer.completionModel().index(0, 0))
        else:
            self.suggestions.hide()

    def _complete(self, index: QModelIndex) -> None:
        if index.isValid():
            self.set_text(f"{index.data(NAME)} ")
