"""The panel itself: which prompt it shows, and its four pages."""

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QFrame, QTabWidget

from longthread.assistant.assistant import Assistant
from longthread.assistant.events import Account
from longthread.context.plan import Layer
from longthread.ui import theme
from longthread.ui.bridge import Bridge
from longthread.ui.icons import Glyph, icon_button
from longthread.ui.inspector.health_page import HealthPage
from longthread.ui.inspector.plan_page import PlanPage
from longthread.ui.inspector.subject import Subject
from longthread.ui.inspector.summaries import SummariesPage
from longthread.ui.inspector.summary_dialog import Replaced, SummaryDialog
from longthread.ui.inspector.why import WhyPage
from longthread.ui.layouts import Grown, column, row
from longthread.ui.text import plain_label
from longthread.ui.theme import Look, styled
from longthread.ui.widgets import button
from longthread.ui.wording import moment

USUAL_EMS = 27


class Inspector(QFrame):
    """`plan_shown` carries the plan on display, or None. `changed` follows any change made from here."""

    plan_shown = Signal(object)
    reply_shown = Signal(object)
    """With the id of the reply whose plan that is, or None."""
    source_opened = Signal(object)
    changed = Signal()
    settings_requested = Signal(str)
    """With the path of a setting, such as "policy.window"."""

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._subject = subject = Subject(bridge, self)
        self._preview: Account | None = None
        self._wanted: int | None = None
        self._title = plain_label(look=Look.HEADING)
        self._next = button(self.tr("Next turn"), self._show_next, Look.QUIET)
        self.plan, self.summaries = PlanPage(subject), SummariesPage(subject)
        self.why, self.health = WhyPage(subject), HealthPage(subject)
        self.tabs = QTabWidget()
        self._arrange()
        self.tabs.currentChanged.connect(self._retitle)
        self.tabs.currentChanged.connect(self._look_back)
        subject.changed.connect(self.changed)
        subject.source_opened.connect(self.source_opened)
        subject.settings_requested.connect(self.settings_requested)
        subject.explain_requested.connect(self.explain)
        subject.summary_opened.connect(self._open_summary)
        self._show_next()

    def set_chat(self, assistant: Assistant, chat_id: int) -> None:
        chat = (assistant, chat_id)
        if chat != self._subject.chat:
            self._subject.chat, self._preview = chat, None
            self._subject.left.emit()
            self._show_next()
            self._look_back()
        self.refresh()

    def show_preview(self, account: Account) -> None:
        """A reply stays on display until the user types: previews also come after every change."""
        before, self._preview = self._preview, account
        typed = _draft(account) and _draft(account) != (before and _draft(before))
        if typed or self._wanted is None:
            self._show_next()

    def show_reply(self, reply_id: int, account: Account | None = None) -> None:
        self._wanted = reply_id
        if account:
            self._show(reply_id, account)
        else:
            self._load(reply_id)

    def show_summaries(self) -> None:
        self.tabs.setCurrentWidget(self.summaries)

    def explain(self, message_id: int | None) -> None:
        """Traces the message towards the prompt on display. With None it asks for a phrase."""
        self.tabs.setCurrentWidget(self.why)
        self.why.explain(message_id)
        self.why.phrase.setFocus()

    def refresh(self) -> None:
        """Reads the store again, since anything in it may have changed."""
        if self._wanted is not None:
            self._load(self._wanted)
        self._subject.stale.emit()

    def forget(self) -> None:
        """Drops the prompts in hand. A `refresh` and the next preview bring them back as they are now."""
        self._preview = None
        self._show(self._wanted, None)
        self._subject.erased.emit()

    def sizeHint(self) -> QSize:
        return QSize(theme.em(USUAL_EMS), super().sizeHint().height())

    def _arrange(self) -> None:
        self.setAccessibleName(self.tr("Context panel"))
        self.tabs.addTab(self.plan, self.tr("Plan"))
        self.tabs.addTab(self.summaries, self.tr("Summaries"))
        self.tabs.addTab(self.why, self.tr("Forgot?"))
        self.tabs.addTab(self.health, self.tr("Health"))
        settings = icon_button(Glyph.SETTINGS, self.tr("Context settings"))
        settings.clicked.connect(lambda: self.settings_requested.emit("policy.window"))
        header = row(Grown(self._title), self._next, settings, spacing=0, margins=(12, 8, 8, 0))
        styled(self, Look.PANEL).setLayout(column(header, Grown(self.tabs), spacing=0))

    def _load(self, reply_id: int) -> None:
        def read(assistant: Assistant, _: int) -> tuple[bool, Account | None]:
            return bool(assistant.store.messages.with_ids([reply_id])), assistant.account(reply_id)

        def show(exists: bool, account: Account | None) -> None:
            if self._wanted != reply_id:
                return
            if not exists:
                self._show_next()
            # A plan is announced a moment before it is stored.
            elif account or self._subject.reply_id != reply_id:
                self._show(reply_id, account)

        self._subject.read(self, read, lambda found: show(*found))

    def _look_back(self) -> None:
        """With no reply chosen and nothing typed, "Why did it forget?" is about the last reply."""

        def read(assistant: Assistant, chat_id: int) -> int | None:
            length = assistant.store.messages.length(chat_id)
            last = assistant.store.messages.between(chat_id, max(length - 1, 0), length)
            return next((message.id for message in last if assistant.account(message.id)), None)

        def show(reply_id: int | None) -> None:
            if reply_id and self._wanted is None and not (self._preview and _draft(self._preview)):
                self.show_reply(reply_id)

        if self.tabs.currentWidget() is self.why:
            self._subject.read(self, read, show)

    def _show_next(self) -> None:
        self._wanted = None
        self._show(None, self._preview)

    def _show(self, reply_id: int | None, account: Account | None) -> None:
        self._subject.reply_id, self._subject.account = reply_id, account
        self._retitle()
        self._subject.moved.emit()
        self.plan_shown.emit(account and account.plan)
        self.reply_shown.emit(reply_id)

    def _retitle(self) -> None:
        reply_id, account = self._subject.reply_id, self._subject.account
        of_prompt = self.tabs.currentWidget() in (self.plan, self.why)
        past = self.tr("Reply of {0}").format(moment(account.plan.time)) if account else self.tr("This reply")
        prompt = past if reply_id else self.tr("What the model will be told")
        self._title.setText(prompt if of_prompt else self.tr("Context"))
        self._next.setVisible(of_prompt and reply_id is not None)

    def _open_summary(self, summary_id: int) -> None:
        self._subject.read(
            self,
            lambda assistant, _: (assistant, Replaced.read(assistant, summary_id)),
            lambda read: SummaryDialog(self._subject, *read, self).open(),
        )


def _draft(account: Account) -> str:
    return account.plan.sent(Layer.QUESTION)[0].item.text
