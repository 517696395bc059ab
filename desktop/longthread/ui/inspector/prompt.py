"""The exact text that the model read."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QPlainTextEdit,
    QWidget,
)

from longthread.assistant.events import Account
from longthread.assistant.values import DELETED
from longthread.ui import theme
from longthread.ui.asking import ask_where_to_save, save_text
from longthread.ui.bridge import Bridge
from longthread.ui.icons import Glyph
from longthread.ui.layouts import Grown, column, row
from longthread.ui.text import plain_label
from longthread.ui.theme import Look
from longthread.ui.widgets import button
from longthread.ui.wording import tokens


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
        buttons = row(
            Grown(self._status),
            button(self.tr("Copy"), self._copy, glyph=Glyph.COPY),
            button(self.tr("Save…"), self._choose_file, glyph=Glyph.DOWNLOAD),
            button(self.tr("Close"), self.reject),
        )
        self.setLayout(column(plain_label(about, Look.MUTED, wrap=True), self._viewer(), buttons, margins=12))

    def save_to(self, path: Path) -> None:
        saved, say = self.tr("Saved as {0}.").format(path.name), self._status.setText
        self._bridge.call(self, lambda: save_text(path, [self._prompt]), lambda _: say(saved), on_error=say)

    def _viewer(self) -> QPlainTextEdit:
        viewer = QPlainTextEdit(self._prompt, readOnly=True)
        viewer.setFont(theme.font(mono=True))
        viewer.setAccessibleName(self.windowTitle())
        return viewer

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._prompt)
        self._status.setText(self.tr("Copied."))

    def _choose_file(self) -> None:
        kinds = {self.tr("Text (*.txt)"): "txt"}
        ask_where_to_save(
            self, self.tr("Save the prompt"), "prompt", kinds, lambda path, _: self.save_to(path)
        )
