"""What one chat does differently."""

from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from longthread.assistant.assistant import Assistant
from longthread.assistant.settings import ChatOptions, Settings
from longthread.ui.bridge import Bridge
from longthread.ui.dialogs.dialog import Dialog
from longthread.ui.dialogs.reply_form import ReplyForm
from longthread.ui.layouts import STRETCH, column, holder, scrolling
from longthread.ui.theme import Look, em, styled


class _Override(QFrame):
    """A box to tick, which opens the editors for this chat's own value."""

    def __init__(self, title: str, editors: QWidget) -> None:
        super().__init__()
        self.own = QCheckBox(title)
        self.own.toggled.connect(editors.setVisible)
        self.setLayout(column(self.own, editors, spacing=em(), margins=em()))
        editors.hide()
        styled(self, Look.CARD)


class ChatSettingsDialog(Dialog):
    def __init__(
        self, bridge: Bridge, assistant: Assistant, chat_id: int, parent: QWidget | None = None
    ) -> None:
        super().__init__(bridge, assistant, parent)
        self.name(self.tr("Chat settings"), self.tr("What is not ticked follows the defaults in Settings."))
        self._chat_id, self._base = chat_id, assistant.settings
        self.form = form = ReplyForm(self)
        self.overrides = {
            "strategy": _Override(self.tr("Use its own strategy"), form.strategy()),
            "system_prompt": _Override(self.tr("Use its own system prompt"), form.system_prompt()),
            "sampling": _Override(self.tr("Use its own sampling"), form.sampling()),
            "reasoning": _Override(self.tr("Switch reasoning on or off"), form.reasoning()),
        }
        page = scrolling(holder(column(*self.overrides.values(), STRETCH, spacing=10)))
        self.arrange(page, buttons=(STRETCH, *self.save_buttons(self._save)), ems=(58, 48))
        self.save_button.setEnabled(False)
        self.call(self._read, self._show)

    def refresh(self) -> None:
        self.close_unless(lambda: self.assistant.store.chats.exists(self._chat_id))

    def _read(self) -> tuple[ChatOptions, bool]:
        runtime = self.assistant.runtime
        options = ChatOptions.from_stored(self.assistant.store.chats.get(self._chat_id).options)
        return options, runtime.is_loaded and runtime.model.info.can_switch_reasoning

    def _show(self, read: tuple[ChatOptions, bool]) -> None:
        options, can_switch_reasoning = read
        self._base = options.over(self.assistant.settings)
        self.form.load(self._base)
        for name, override in self.overrides.items():
            override.own.setChecked(getattr(options, name) is not None)
        self.overrides["reasoning"].setVisible(can_switch_reasoning)
        self.save_button.setEnabled(True)

    def _save(self) -> None:
        edited: Settings = self.form.applied(self._base)
        values = {**vars(edited), "strategy": edited.policy.strategy}
        own = {name: values[name] for name, override in self.overrides.items() if override.own.isChecked()}
        self.save(lambda: self.assistant.configure_chat(self._chat_id, ChatOptions(**own)))
