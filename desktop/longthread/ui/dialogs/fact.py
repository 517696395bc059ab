"""One fact: its card in the Memory view, and its editor."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, Qt, Signal
from PySide6.QtWidgets import QFrame

from longthread.assistant.values import Fact
from longthread.context.language.statements import FactKind
from longthread.ui.dialogs.dialog import Dialog
from longthread.ui.layouts import STRETCH, column, holder, row, scrolling
from longthread.ui.text import caption, plain_label
from longthread.ui.theme import Look, em, styled
from longthread.ui.widgets import button, line_edit
from longthread.ui.wording import date_text, joined

Action = Callable[[], object]
SOURCE_CHARACTERS = 24


def kind_word(kind: FactKind) -> str:
    return {
        FactKind.IDENTITY: QCoreApplication.translate("FactKind", "Identity"),
        FactKind.PREFERENCE: QCoreApplication.translate("FactKind", "Preference"),
        FactKind.CONFIRMED: QCoreApplication.translate("FactKind", "Confirmed"),
        FactKind.TASK: QCoreApplication.translate("FactKind", "Task"),
    }[kind]


class FactCard(QFrame):
    def __init__(self, open_source: Action, pin: Action, edit: Action, forget: Action) -> None:
        super().__init__()
        self._fact: Fact | None = None
        self.when, self.quote = plain_label(look=Look.CAPTION), plain_label(look=Look.HEADING, wrap=True)
        self.quote.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.source_button = button("", open_source, Look.CHIP)
        self.history = plain_label(look=Look.MUTED, wrap=True)
        self._past = holder(
            column(plain_label(self.tr("It replaced"), Look.CAPTION), self.history, spacing=4)
        )
        self.pin_button, self.edit_button = button("", pin), button(self.tr("Edit…"), edit)
        self.forget_button = button(self.tr("Forget…"), forget, Look.DANGER)
        body = column(
            self.when, self.quote, row(self.source_button, STRETCH), self._past, STRETCH, spacing=12
        )
        actions = row(self.pin_button, self.edit_button, STRETCH, self.forget_button)
        self.setLayout(column(scrolling(holder(body)), actions, margins=em(1.2)))
        styled(self, Look.CARD).hide()

    def show_fact(self, fact: Fact, chat_title: str) -> None:
        self._fact = fact
        self.when.setText(joined(kind_word(fact.claim.kind), date_text(fact.time)))
        self.quote.setText(self.tr("“{0}”").format(fact.text))
        named = self.tr("Show in “{0}”").format(caption(chat_title, SOURCE_CHARACTERS))
        self.source_button.setText(named if chat_title else self.tr("Show in its chat"))
        self.source_button.setVisible(fact.message_id is not None)
        self.pin_button.setText(self.tr("Unpin") if fact.vital else self.tr("Pin"))
        self._past.hide()

    def show_history(self, fact: Fact, earlier: list[Fact]) -> None:
        """Ignored if another fact is shown by now."""
        if fact == self._fact:
            lines = (self.tr("“{0}”\n{1}").format(old.text, date_text(old.time)) for old in earlier)
            self.history.setText("\n\n".join(dict.fromkeys(lines)))
            self._past.setVisible(bool(earlier))


class FactEditor(Dialog):
    """Stays open, with the text, if `store` refuses it. `stored` carries the new fact's id."""

    stored = Signal(int)

    def __init__(self, parent: Dialog, title: str, edited: Fact | None, store: Callable[[str], Fact]) -> None:
        super().__init__(parent.bridge, parent.assistant, parent)
        self.name(title, self.tr("One sentence, as you would say it in a chat."))
        self.text = line_edit(self.tr("Fact"), self.tr("I never eat shellfish."))
        self.text.setText(edited.text if edited else "")
        self._edited, self._store = edited, store
        self.arrange(self.text, STRETCH, buttons=(STRETCH, *self.save_buttons(self._save)), ems=(40, 14))

    def refresh(self) -> None:
        if edited := self._edited:
            self.close_unless(lambda: self.assistant.store.facts.with_ids([edited.id]))

    def _save(self) -> None:
        text = self.text.text()
        self.change(lambda: self._store(text), self._stored)

    def _stored(self, fact: Fact) -> None:
        self.stored.emit(fact.id)
        self.accept()
