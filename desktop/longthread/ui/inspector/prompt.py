"""The exact text that the model read."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFileDialog,
    QHBoxLayout,
    QPlainTextEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from longthread.assistant.events import Account
from longthread.assistant.values import DELETED
from longthread.errors import StorageError
from longthread.ui import theme
from longthread.ui.bridge import Bridge
from longthread.ui.icons import Glyph, icon
from longthread.ui.inspector.wording import tokens
from longthread.ui.text import plain_label
from longthread.ui.theme import Look


class PromptDialog(QDialog):
    def __init__(self, bridge: Bridge, account: Account, parent: QWidget) -> None:
        super().__init__(parent)
        self._bridge, self._prompt = bridge, account.prompt
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(self.tr("The exact prompt"))
        self.resize(theme.em(52), theme.em(40))
        about = self.tr("This is all that the model reads, with its template's own marks: {0}.")
        about = about.format(tokens(account.prompt_tokens))
        if any(entry.item.source == DELETED for entry in account.plan.sent()):
            about += " " + self.tr("What has been deleted since is shown as {0}.").format(DELETED)
        self._status = plain_label(look=Look.CAPTION, wrap=True)
        layout = QVBoxLayout(self)
        layout.addWidget(plain_label(about, Look.MUTED, wrap=True))
        layout.addWidget(self._viewer())
        layout.addLayout(self._buttons())

    def save_to(self, path: str) -> None:
        def write() -> None:
            try:
                Path(path).write_bytes(self._prompt.encode())
            except OSError as error:
                raise StorageError(f"{path} cannot be written: {error.strerror}.") from error

        saved = self.tr("Saved as {0}.").format(Path(path).name)
        self._bridge.call(self, write, lambda _: self._status.setText(saved), on_error=self._status.setText)

    def _viewer(self) -> QPlainTextEdit:
        viewer = QPlainTextEdit(self._prompt, readOnly=True)
        viewer.setFont(theme.font(mono=True))
        viewer.setAccessibleName(self.windowTitle())
        return viewer

    def _buttons(self) -> QHBoxLayout:
        row = QHBoxLayout()
        row.addWidget(self._status, 1)
        for button, act in (
            (QPushButton(icon(Glyph.COPY), self.tr("Copy")), self._copy),
            (QPushButton(icon(Glyph.DOWNLOAD), self.tr("Save…")), self._choose_file),
            (QPushButton(self.tr("Close")), self.reject),
        ):
            button.clicked.connect(act)
            row.addWidget(button)
        return row

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._prompt)
        self._status.setText(self.tr("Copied."))

    def _choose_file(self) -> None:
        chooser = QFileDialog(self, self.tr("Save the prompt"))
        chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        chooser.selectFile("prompt.txt")
        chooser.fileSelected.connect(self.save_to)
        chooser.open()
