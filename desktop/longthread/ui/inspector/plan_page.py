"""One prompt at a glance: how full the window is, and with what."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from longthread.assistant.events import Account
from longthread.assistant.health import Hint, chat_hints, plan_hints
from longthread.ui.icons import Glyph, icon
from longthread.ui.inspector.bar import WindowBar
from longthread.ui.inspector.hints import HintBanner
from longthread.ui.inspector.ledger import Ledger
from longthread.ui.inspector.prompt import PromptDialog
from longthread.ui.inspector.subject import Subject
from longthread.ui.inspector.summaries import CompactButton
from longthread.ui.inspector.wording import dotted
from longthread.ui.text import plain_label, tooltip
from longthread.ui.theme import Look
from longthread.ui.vocabulary import strategy_word


class PlanPage(QWidget):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        self._dismissed: set[Hint | None] = set()
        self._compacts_often = False
        self._figures = plain_label(look=Look.HEADING)
        self._details = plain_label(look=Look.CAPTION)
        self._details.setMinimumWidth(1)
        self._empty = plain_label(look=Look.MUTED, wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.bar, self.ledger = WindowBar(), Ledger(subject)
        self.banner = HintBanner(subject, dismissible=True)
        self.banner.dismissed.connect(self._dismiss)
        self._body = self._arranged()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 10, 12, 10)
        layout.addWidget(self._empty, 1)
        layout.addWidget(self._body, 1)
        subject.moved.connect(self._redraw)
        subject.stale.connect(self._read_hints)
        subject.left.connect(self._leave)
        self._redraw()

    def _arranged(self) -> QWidget:
        prompt = QPushButton(icon(Glyph.DOCUMENT), self.tr("Exact prompt"))
        prompt.clicked.connect(self._open_prompt)
        top, bottom, body = QHBoxLayout(), QHBoxLayout(), QWidget()
        top.addWidget(self._figures, 1)
        top.addWidget(self._details)
        bottom.addWidget(prompt)
        bottom.addWidget(CompactButton(self._subject))
        lesson = self.tr(
            "A model remembers nothing. For each reply it reads one prompt, which must fit this window. "
            "A token is a short word, or part of one."
        )
        layout = QVBoxLayout(body)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(plain_label(lesson, Look.CAPTION, wrap=True))
        layout.addLayout(top)
        layout.addWidget(self.bar)
        layout.addWidget(self.banner)
        layout.addWidget(self.ledger, 1)
        layout.addLayout(bottom)
        return body

    def _redraw(self) -> None:
        account = self._subject.account
        self._body.setVisible(account is not None)
        self._empty.setVisible(account is None)
        if account:
            self._describe(account)
        elif self._subject.reply_id:
            self._empty.setText(
                self.tr("This reply has no plan: it was imported, or the model was not asked.")
            )
        else:
            self._empty.setText(
                self.tr(
                    "A model sees only what fits in its window.\n\n"
                    "Start typing, or click a reply, to see what it is told and what is left out."
                )
            )

    def _describe(self, account: Account) -> None:
        plan, evaluated = account.plan, account.evaluated
        self._figures.setText(self.tr("{0:,} of {1:,} tokens").format(account.prompt_tokens, plan.window))
        wait = "" if account.wait is None else self.tr("waited {0:.1f} s").format(account.wait)
        self._details.setText(dotted(strategy_word(plan.strategy), wait))
        self._details.setToolTip(tooltip(self.tr("The strategy, and the wait for the first token")))
        self.bar.set_plan(plan, None if evaluated is None else max(0, account.prompt_tokens - evaluated))
        hints = plan_hints(plan) + ([Hint.COMPACTING_OFTEN] if self._compacts_often else [])
        self.banner.set_hint(next((hint for hint in hints if hint not in self._dismissed), None))

    def _read_hints(self) -> None:
        self._subject.read(
            self, lambda assistant, chat_id: chat_hints(assistant.store, chat_id), self._take_hints
        )

    def _take_hints(self, hints: list[Hint]) -> None:
        self._compacts_often = Hint.COMPACTING_OFTEN in hints
        self._redraw()

    def _dismiss(self) -> None:
        self._dismissed.add(self.banner.hint)
        self._redraw()

    def _leave(self) -> None:
        self._dismissed, self._compacts_often = set(), False

    def _open_prompt(self) -> None:
        if account := self._subject.account:
            PromptDialog(self._subject.bridge, account, self).open()
