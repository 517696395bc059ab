"""Why did it forget? Asking, and the answer."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from longthread.assistant.assistant import Assistant
from longthread.assistant.forgetting import Fix, Inquiry, Trail, carry_out
from longthread.ui.inspector.subject import PAGE_MARGINS, Subject
from longthread.ui.inspector.trail import TrailCard
from longthread.ui.layouts import STRETCH, Grown, column, holder
from longthread.ui.text import plain_label
from longthread.ui.theme import Look
from longthread.ui.widgets import search_box

PAUSE_MILLISECONDS = 200
"""Tracing a phrase reads every message, so it waits for a pause in typing."""


class WhyPage(QWidget):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        self._message_id: int | None = None
        self._shown: tuple[Sequence[Trail], str] | None = None
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._trace)
        self.phrase = search_box(self.tr("Words it should have known"))
        self.phrase.setClearButtonEnabled(True)
        self.phrase.textEdited.connect(self._typed)
        self.status = plain_label(look=Look.MUTED, wrap=True)
        self.outcome = plain_label(look=Look.BANNER, wrap=True)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        heading = plain_label(self.tr("Why did it forget?"), Look.HEADING)
        parts = (heading, self.phrase, self.outcome, self.status, Grown(self._scroll))
        self.setLayout(column(*parts, spacing=6, margins=PAGE_MARGINS))
        subject.moved.connect(self._later)
        subject.stale.connect(self._later)
        subject.erased.connect(lambda: self._show([], ""))
        subject.left.connect(lambda: self.explain(None))
        self.explain(None)

    def explain(self, message_id: int | None) -> None:
        self._message_id = message_id
        self.phrase.clear()
        self.outcome.hide()
        self._trace()

    def showEvent(self, event: QShowEvent) -> None:
        self._trace()

    def _typed(self) -> None:
        self._message_id = None
        self.outcome.hide()
        self._later()

    def _later(self) -> None:
        if self.isVisible():
            self._pause.start()

    def _asked(self) -> tuple[str, int | None, int | None]:
        return self.phrase.text().strip(), self._message_id, self._subject.reply_id

    def _trace(self) -> None:
        phrase, message_id, reply_id = asked = self._asked()
        account = self._subject.account
        if not (phrase or message_id):
            invitation = self.tr(
                "Type a few of the exact words, such as a name or a number, to see how far they got."
            )
            self._show([], invitation)
        elif account is None:
            self._show(
                [], self.tr("There is no prompt to look into yet. Click a reply, or start typing a message.")
            )
        else:

            def inquire(assistant: Assistant, chat_id: int) -> list[Trail]:
                inquiry = Inquiry(assistant, chat_id, account.plan, reply_id)
                return [inquiry.message(message_id)] if message_id else inquiry.phrase(phrase)

            self._subject.read(
                self,
                inquire,
                lambda trails: self._answer(trails) if asked == self._asked() else None,
                lambda why: self._show([], why),
            )

    def _answer(self, trails: Sequence[Trail]) -> None:
        never = self.tr(
            "Never said: no message holds these exact words. They may have been put differently, or deleted."
        )
        self._show(trails, "" if trails else never)

    def _show(self, trails: Sequence[Trail], status: str) -> None:
        if self._shown == (trails, status):
            return
        self._shown = (trails, status)
        self.status.setText(status)
        self.status.setVisible(bool(status))
        cards = [TrailCard(trail, self.phrase.text().strip()) for trail in trails]
        for card in cards:
            card.opened.connect(self._subject.open)
            card.fix_chosen.connect(self._fix)
        offset = self._scroll.verticalScrollBar().value()
        self._scroll.setWidget(holder(column(*cards, STRETCH, spacing=6)))
        self._scroll.verticalScrollBar().setValue(offset)

    def _fix(self, fix: Fix) -> None:
        self._subject.write(
            lambda assistant, chat_id: carry_out(assistant, chat_id, fix), self._fixed, slow=True
        )

    def _fixed(self, _: None) -> None:
        past = self.tr(
            "Done. This reply's prompt is history: ask again, or regenerate it, to see the effect."
        )
        self.outcome.setText(past if self._subject.reply_id else self.tr("Done."))
        self.outcome.show()
