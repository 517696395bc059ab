"""One prompt at a glance: how full the window is, and with what."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from longthread.assistant.events import Account
from longthread.assistant.health import Hint, chat_hints, plan_hints
from longthread.ui.icons import Glyph
from longthread.ui.inspector.bar import WindowBar
from longthread.ui.inspector.hints import HintBanner
from longthread.ui.inspector.ledger import Ledger
from longthread.ui.inspector.prompt import PromptDialog
from longthread.ui.inspector.subject import PAGE_MARGINS, Subject
from longthread.ui.inspector.summaries import CompactButton
from longthread.ui.layouts import Grown, column, holder, row
from longthread.ui.text import plain_label, tooltip
from longthread.ui.theme import Look, styled
from longthread.ui.vocabulary import strategy_word
from longthread.ui.widgets import ElidedLabel, button
from longthread.ui.wording import joined


class PlanPage(QWidget):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        self._dismissed: set[Hint | None] = set()
        self._compacts_often = False
        self._figures = plain_label(look=Look.HEADING)
        self._details = styled(ElidedLabel(), Look.CAPTION)
        self._details.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._empty = plain_label(look=Look.MUTED, wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.bar, self.ledger = WindowBar(), Ledger(subject)
        self.banner = HintBanner(subject, dismissible=True)
        self.banner.dismissed.connect(self._dismiss)
        self._body = self._arranged()
        self.setLayout(column(Grown(self._empty), Grown(self._body), margins=PAGE_MARGINS))
        subject.moved.connect(self._redraw)
        subject.stale.connect(self._read_hints)
        subject.left.connect(self._leave)
        self._redraw()

    def _arranged(self) -> QWidget:
        prompt = button(self.tr("Exact prompt"), self._open_prompt, glyph=Glyph.DOCUMENT)
        top = row(self._figures, Grown(self._details), spacing=6)
        bottom = row(prompt, CompactButton(self._subject), spacing=6)
        lesson = self.tr(
            "A model remembers nothing. For each reply it reads one prompt, which must fit this window. "
            "A token is a short word, or part of one."
        )
        about = plain_label(lesson, Look.CAPTION, wrap=True)
        return holder(column(about, 4, top, self.bar, self.banner, Grown(self.ledger), bottom, spacing=6))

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
        wait = "" if account.wait is None else self.tr("waited {0:.2f} s").format(account.wait)
        self._details.setText(joined(strategy_word(plan.strategy), wait))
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
        subject = self._subject
        if subject.chat and subject.account:
            dialog = PromptDialog(subject.bridge, subject.chat[0], subject.account, self)
            subject.erased.connect(dialog.reject)
            dialog.open()
