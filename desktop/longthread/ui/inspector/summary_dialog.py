"""One summary beside the turns that it replaced."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QPlainTextEdit, QWidget

from longthread.assistant.assistant import Assistant
from longthread.assistant.values import Message, Summary
from longthread.ui.dialogs.dialog import Dialog
from longthread.ui.inspector.subject import Subject
from longthread.ui.inspector.summaries import compression_text, extent_text, method_text, summaries_in_force
from longthread.ui.layouts import STRETCH
from longthread.ui.text import plain_label
from longthread.ui.theme import Look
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


class SummaryDialog(Dialog):
    def __init__(self, subject: Subject, assistant: Assistant, replaced: Replaced, parent: QWidget) -> None:
        super().__init__(subject.bridge, assistant, parent)
        self._replaced, self._summary = replaced, replaced.summary
        self.name(
            self.tr("A summary and its turns"),
            self.tr("You can edit the summary. Future prompts will use your wording.")
            if replaced.in_force
            else self.tr("This summary is no longer used, so it cannot be edited."),
        )
        said = "\n\n".join(map(self._spoken, replaced.turns))
        self.turns = QPlainTextEdit(said, readOnly=True, tabChangesFocus=True)
        self.editor = QPlainTextEdit(
            self._summary.item.text, readOnly=not replaced.in_force, tabChangesFocus=True
        )
        self.arrange(self._columns(), buttons=(STRETCH, *self.save_buttons(self._save)), ems=(70, 42))
        self.save_button.setEnabled(False)
        self.editor.modificationChanged.connect(self.save_button.setEnabled)
        self.saved.connect(subject.stale)
        self.saved.connect(subject.changed)
        subject.left.connect(self.reject)
        self.editor.setFocus()

    def refresh(self) -> None:
        self.close_unless(lambda: Replaced.read(self.assistant, self._summary.id) == self._replaced)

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
            grid.addWidget(plain_label(figures, Look.CAPTION, wrap=True), 1, place, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(text, 2, place)
            grid.setColumnStretch(place, 1)
        grid.setVerticalSpacing(4)
        return grid

    def _save(self) -> None:
        text = self.editor.toPlainText()
        self.save(self.assistant.changing()(lambda: self.assistant.compactor.edit(self._summary.id, text)))
