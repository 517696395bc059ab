"""The summaries in force."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QCoreApplication, QTimer
from PySide6.QtWidgets import (
    QPushButton,
    QWidget,
)

from longthread.assistant.assistant import Assistant
from longthread.assistant.values import Method, Summary
from longthread.context.plan import Fate
from longthread.ui.icons import Glyph, icon
from longthread.ui.inspector.rows import Deed, Row, RowList
from longthread.ui.inspector.subject import PAGE_MARGINS, Subject
from longthread.ui.layouts import Grown, column
from longthread.ui.text import one_line, plain_label, tooltip
from longthread.ui.theme import Look, fitted
from longthread.ui.wording import joined

NOTICE_MILLISECONDS = 3000


class CompactButton(QPushButton):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        self._rest = QTimer(self, singleShot=True, interval=NOTICE_MILLISECONDS)
        self._rest.timeout.connect(self._ready)
        fitted(self).setIcon(icon(Glyph.ARCHIVE))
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
        self.setLayout(
            column(self._about, Grown(self.list), CompactButton(subject), spacing=6, margins=PAGE_MARGINS)
        )
        subject.left.connect(self._fill)
        subject.stale.connect(lambda: subject.read(self, summaries_in_force, self._fill))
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
            extent_text(summary),
            joined(method_text(summary), compression_text(summary)),
            Fate.SUMMARIZED,
            faint=text is None,
            wraps=True,
            tip=text or "",
            deeds=(Deed(Glyph.EDIT, self.tr("Open and edit"), show),),
            press=show,
        )


def summaries_in_force(assistant: Assistant, chat_id: int) -> list[Summary]:
    return assistant.store.summaries.chain(chat_id, assistant.store.messages.length(chat_id))


def extent_text(summary: Summary) -> str:
    return QCoreApplication.translate("Inspector", "Messages {0:,} to {1:,}").format(
        summary.start + 1, summary.stop
    )


def compression_text(summary: Summary) -> str:
    digest = summary.digest
    figures = QCoreApplication.translate("Inspector", "{0:,} → {1:,} tokens ({2:.1f}:1)")
    return figures.format(digest.source_tokens, digest.tokens, digest.source_tokens / max(1, digest.tokens))


def method_text(summary: Summary) -> str:
    return {
        Method.MODEL: QCoreApplication.translate("Inspector", "By the model"),
        Method.EXTRACTIVE: QCoreApplication.translate("Inspector", "Extracted quotes"),
        Method.EDITED: QCoreApplication.translate("Inspector", "Edited by you"),
    }[summary.digest.method]
