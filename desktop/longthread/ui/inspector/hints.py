"""A hint in words, with the way to the setting that it names."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame

from longthread.assistant.health import Hint
from longthread.ui.icons import Glyph, icon_button
from longthread.ui.inspector.subject import Subject
from longthread.ui.layouts import Grown, column, row
from longthread.ui.text import plain_label
from longthread.ui.theme import Look, styled

REMEDIES = {
    Hint.OUTGROWN: "policy.strategy",
    Hint.LARGE_SYSTEM_PROMPT: "system_prompt",
    Hint.EMERGENCY_CUT: "policy.window",
    Hint.COMPACTING_OFTEN: "policy.window",
}
"""The setting that each hint names first."""


class HintBanner(QFrame):
    """Hidden while it has no hint."""

    dismissed = Signal()

    def __init__(self, subject: Subject, *, dismissible: bool = False) -> None:
        super().__init__()
        self.hint: Hint | None = None
        self._text = plain_label(look=Look.CAPTION, wrap=True)
        buttons = column(spacing=0)
        if dismissible:
            close = icon_button(Glyph.CLOSE, self.tr("Dismiss this hint"))
            close.clicked.connect(self.dismissed)
            buttons.addWidget(close)
        settings = icon_button(Glyph.SETTINGS, self.tr("Open the settings"))
        settings.clicked.connect(lambda: self.hint and subject.settings_requested.emit(REMEDIES[self.hint]))
        buttons.addWidget(settings, alignment=Qt.AlignmentFlag.AlignVCenter)
        styled(self, Look.WARNING_BANNER).setLayout(
            row(Grown(self._text), buttons, spacing=0, margins=(10, 4, 4, 4))
        )
        self.hide()

    def set_hint(self, hint: Hint | None) -> None:
        self.hint = hint
        self._text.setText(self._words(hint) if hint else "")
        self.setVisible(hint is not None)

    def _words(self, hint: Hint) -> str:
        return {
            Hint.OUTGROWN: self.tr(
                "The whole chat no longer fits, so its start is not sent. "
                "Change Strategy to layered, or raise Window."
            ),
            Hint.LARGE_SYSTEM_PROMPT: self.tr(
                "The instructions take room from the conversation. "
                "Shorten the System prompt, or raise Window."
            ),
            Hint.EMERGENCY_CUT: self.tr(
                "A prompt was too long and had to be cut. Raise Window, or lower the Reply reserve."
            ),
            Hint.COMPACTING_OFTEN: self.tr(
                "This chat is summarized every few turns, which loses detail. "
                "Raise Window or the Compaction mark."
            ),
        }[hint]
