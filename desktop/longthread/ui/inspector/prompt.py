"""The exact text that the model read."""

from pathlib import Path

from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from longthread.assistant.assistant import Assistant
from longthread.assistant.events import Account
from longthread.assistant.values import DELETED
from longthread.ui import theme
from longthread.ui.asking import ask_where_to_save, save_text
from longthread.ui.bridge import Bridge
from longthread.ui.dialogs.dialog import Dialog
from longthread.ui.icons import Glyph
from longthread.ui.layouts import STRETCH
from longthread.ui.theme import Look
from longthread.ui.widgets import button
from longthread.ui.wording import tokens


class PromptDialog(Dialog):
    def __init__(self, bridge: Bridge, assistant: Assistant, account: Account, parent: QWidget) -> None:
        super().__init__(bridge, assistant, parent)
        self._prompt = account.prompt
        about = self.tr("This is all that the model reads, with its template's own marks: {0}.")
        about = about.format(tokens(account.prompt_tokens))
        if any(entry.item.source == DELETED for entry in account.plan.sent()):
            about += " " + self.tr("What has been deleted since is shown as {0}.").format(DELETED)
        self.name(self.tr("The exact prompt"), about)
        copy = button(self.tr("Copy"), self._copy, glyph=Glyph.COPY)
        save = button(self.tr("Save…"), self._choose_file, glyph=Glyph.DOWNLOAD)
        self.arrange(self._viewer(), buttons=(copy, save, STRETCH, self.close_button()), ems=(56, 44))

    def save_to(self, path: Path) -> None:
        saved = self.tr("Saved as {0}.").format(path.name)
        self.call(lambda: save_text(path, [self._prompt]), lambda _: self.banner.say(saved, Look.BANNER))

    def _viewer(self) -> QPlainTextEdit:
        viewer = QPlainTextEdit(self._prompt, readOnly=True, tabChangesFocus=True)
        theme.styled(viewer, theme.Look.SOURCE)
        viewer.setAccessibleName(self.windowTitle())
        return viewer

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._prompt)
        self.banner.say(self.tr("Copied."), Look.BANNER)

    def _choose_file(self) -> None:
        kinds = {self.tr("Text (*.txt)"): "txt"}
        ask_where_to_save(
            self, self.tr("Save the prompt"), "prompt", kinds, lambda path, _: self.save_to(path)
        )
