"""One summary beside the turns that it replaced."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QGridLayout,
    QLayout,
    QPlainTextEdit,
    QWidget,
)

from longthread.assistant.assistant import Assistant
from longthread.assistant.values import Message, Summary
from longthread.ui import theme
from longthread.ui.inspector.subject import Subject
from longthread.ui.inspector.summaries import compression_text, extent_text, method_text, summaries_in_force
from longthread.ui.layouts import Grown, column, row
from longthread.ui.text import plain_label
from longthread.ui.theme import Look, styled
from longthread.ui.widgets import button
from longthread.ui.wording import joined, speaker


@dataclass(frozen=True)
class Replaced:
    """A summary that a later one has absorbed, or one of another branch, is not `in_force`."""

    summary: Summary
    turns: Sequence[Message]
    in_force: bool

    @staticmethod
    def read(assistant: Assistant, summary_id: int) -> "Replaced":
        summary = assistant.store.summaries.get(summary_id)
        turns = assistant.store.messages.leading_to(summary.last_id, summary.start)
        return Replaced(summary, turns, summary in summaries_in_force(assistant, summary.chat_id))


class SummaryDialog(QDialog):
    def __init__(self, subject: Subject, replaced: Replaced, parent: QWidget) -> None:
        super().__init__(parent)
        self._subject, self._summary = subject, replaced.summary
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(self.tr("A summary and its turns"))
        self.resize(theme.em(60), theme.em(36))
        self.turns = QPlainTextEdit("\n\n".join(map(self._spoken, replaced.turns)), readOnly=True)
        self.editor = QPlainTextEdit(
            self._summary.item.text, readOnly=not replaced.in_force, tabChangesFocus=True
        )
        self.status = plain_label(look=Look.CAPTION, wrap=True)
        self.status.setText(
            self.tr("You can edit the summary. Future prompts will use your wording.")
            if replaced.in_force
            else self.tr("This summary is no longer used, so it cannot be edited.")
        )
        self.setLayout(column(self._columns(), self._buttons(), margins=12))
        subject.left.connect(self.reject)
        self.editor.setFocus()

    def _spoken(self, message: Message) -> str:
        text = self.tr("(Excluded)") if message.excluded else message.item.text
        return self.tr("{0}: {1}").format(speaker(message.item), text)

    def _columns(self) -> QGridLayout:
        summary, digest, grid = self._summary, self._summary.digest, QGridLayout()
        keys = (
            self.tr("{0} of {1} key items kept").format(digest.keys_kept, digest.keys) if digest.keys else ""
        )
        columns = (
            (self.tr("What was said"), extent_text(summary), self.turns),
            (
                self.tr("What the model is told instead"),
                joined(method_text(summary), compression_text(summary), keys),
                self.editor,
            ),
        )
        for place, (title, figures, text) in enumerate(columns):
            text.setAccessibleName(title)
            grid.addWidget(plain_label(title, Look.HEADING), 0, place)
            grid.addWidget(plain_label(figures, Look.CAPTION, wrap=True), 1, place)
            grid.addWidget(text, 2, place)
            grid.setColumnStretch(place, 1)
        return grid

    def _buttons(self) -> QLayout:
        save = button(self.tr("Save"), self._save, Look.PRIMARY)
        save.setEnabled(False)
        self.editor.modificationChanged.connect(save.setEnabled)
        return row(Grown(self.status), button(self.tr("Close"), self.reject), save)

    def _save(self) -> None:
        text, summary_id = self.editor.toPlainText(), self._summary.id
        self._subject.write(
            lambda assistant, _: assistant.compactor.edit(summary_id, text),
            lambda _: self.accept(),
            lambda message: styled(self.status, Look.DANGER).setText(message),
            owner=self,
        )
