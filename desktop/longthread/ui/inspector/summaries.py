"""The summaries in force, and one of them beside the turns that it replaced."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QCoreApplication, Qt, QTimer
from PySide6.QtWidgets import (
    QDialog,
    QGridLayout,
    QHBoxLayout,
    QPlainTextEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from longthread.assistant.assistant import Assistant
from longthread.assistant.values import Message, Method, Summary
from longthread.context.plan import Fate
from longthread.ui import theme
from longthread.ui.icons import Glyph, icon
from longthread.ui.inspector.rows import Deed, Row, RowList
from longthread.ui.inspector.subject import Subject
from longthread.ui.inspector.wording import dotted, speaker
from longthread.ui.text import one_line, plain_label, tooltip
from longthread.ui.theme import Look, styled

NOTICE_MILLISECONDS = 3000


class CompactButton(QPushButton):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        self._rest = QTimer(self, singleShot=True, interval=NOTICE_MILLISECONDS)
        self._rest.timeout.connect(self._ready)
        self.setIcon(icon(Glyph.ARCHIVE))
        self.setToolTip(
            tooltip(self.tr("Replace the older recent turns with a summary. They stay in the chat."))
        )
        self.clicked.connect(self._compact)
        self._ready()

    def _ready(self) -> None:
        self.setText(self.tr("Compact now"))
        self.setEnabled(True)

    def _compact(self) -> None:
        if self._subject.chat:
            self._rest.stop()
            self.setText(self.tr("Compacting…"))
            self.setEnabled(False)
            self._subject.write(Assistant.compact_now, self._done, self._failed, slow=True)

    def _done(self, compacted: bool) -> None:
        self.setText(self.tr("Compacted") if compacted else self.tr("Nothing to compact"))
        self.setEnabled(True)
        self._rest.start()

    def _failed(self, message: str) -> None:
        self._ready()
        if message:
            self._subject.bridge.failed.emit(message)


class SummariesPage(QWidget):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        self._about = plain_label(look=Look.CAPTION, wrap=True)
        self.list = RowList(self.tr("Summaries"))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 10, 12, 10)
        layout.addWidget(self._about)
        layout.addWidget(self.list, 1)
        layout.addWidget(CompactButton(subject))
        subject.left.connect(self._fill)
        subject.stale.connect(lambda: subject.read(self, _in_force, self._fill))
        self._fill()

    def _fill(self, summaries: Sequence[Summary] = ()) -> None:
        self.list.set_rows([self._row(summary) for summary in summaries])
        self._about.setText(
            self.tr("These stand in for older turns. Click one to compare it with them, or to edit it.")
            if summaries
            else self.tr(
                "No summaries yet. With the layered and summary strategies, older turns are summarized "
                "when the recent ones fill their budget. Nothing is deleted."
            )
        )

    def _row(self, summary: Summary) -> Row:
        show = partial(self._subject.open, summary.item.ref)
        text = summary.digest.text
        return Row(
            summary.id,
            one_line(self.tr("(To be made again: a message under it changed)") if text is None else text),
            _extent(summary),
            dotted(_method(summary), _compression(summary)),
            Fate.SUMMARIZED,
            faint=text is None,
            wraps=True,
            tip=text or "",
            deeds=(Deed(Glyph.EDIT, self.tr("Open and edit"), show),),
            press=show,
        )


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
        return Replaced(summary, turns, summary in _in_force(assistant, summary.chat_id))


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
        layout = QVBoxLayout(self)
        layout.addLayout(self._columns())
        layout.addLayout(self._buttons())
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
            (self.tr("What was said"), _extent(summary), self.turns),
            (
                self.tr("What the model is told instead"),
                dotted(_method(summary), _compression(summary), keys),
                self.editor,
            ),
        )
        for column, (title, figures, text) in enumerate(columns):
            text.setAccessibleName(title)
            grid.addWidget(plain_label(title, Look.HEADING), 0, column)
            grid.addWidget(plain_label(figures, Look.CAPTION, wrap=True), 1, column)
            grid.addWidget(text, 2, column)
            grid.setColumnStretch(column, 1)
        return grid

    def _buttons(self) -> QHBoxLayout:
        close, save = QPushButton(self.tr("Close")), styled(QPushButton(self.tr("Save")), Look.PRIMARY)
        close.clicked.connect(self.reject)
        save.clicked.connect(self._save)
        save.setEnabled(False)
        self.editor.modificationChanged.connect(save.setEnabled)
        row = QHBoxLayout()
        row.addWidget(self.status, 1)
        row.addWidget(close)
        row.addWidget(save)
        return row

    def _save(self) -> None:
        text, summary_id = self.editor.toPlainText(), self._summary.id
        self._subject.write(
            lambda assistant, _: assistant.compactor.edit(summary_id, text),
            lambda _: self.accept(),
            lambda message: styled(self.status, Look.DANGER).setText(message),
            owner=self,
        )


def _in_force(assistant: Assistant, chat_id: int) -> list[Summary]:
    return assistant.store.summaries.chain(chat_id, assistant.store.messages.length(chat_id))


def _extent(summary: Summary) -> str:
    return QCoreApplication.translate("Inspector", "Messages {0:,} to {1:,}").format(
        summary.start + 1, summary.stop
    )


def _compression(summary: Summary) -> str:
    digest = summary.digest
    figures = QCoreApplication.translate("Inspector", "{0:,} → {1:,} tokens ({2:.1f}:1)")
    return figures.format(digest.source_tokens, digest.tokens, digest.source_tokens / max(1, digest.tokens))


def _method(summary: Summary) -> str:
    return {
        Method.MODEL: QCoreApplication.translate("Inspector", "By the model"),
        Method.EXTRACTIVE: QCoreApplication.translate("Inspector", "Extracted quotes"),
        Method.EDITED: QCoreApplication.translate("Inspector", "Edited by you"),
    }[summary.digest.method]
