"""An error or a notice above the transcript, until it is dismissed or replaced."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAction
from PySide6.QtWidgets import QFrame

from longthread.ui.icons import Glyph, icon_button
from longthread.ui.layouts import Grown, row
from longthread.ui.text import plain_label
from longthread.ui.theme import Look, styled
from longthread.ui.widgets import button


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.label = plain_label(wrap=True)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        # A long path must not widen the window.
        self.label.setMinimumWidth(1)
        self._remedy: QAction | None = None
        self._about_chat = False
        self._button = button("", self._apply_remedy, Look.QUIET)
        dismiss = icon_button(Glyph.CLOSE, self.tr("Dismiss"))
        dismiss.clicked.connect(self.hide)
        self.setLayout(row(Grown(self.label), self._button, dismiss, spacing=6, margins=(12, 6, 6, 6)))
        self.hide()

    def show_error(self, text: str, remedy: QAction | None = None) -> None:
        self._show(text, Look.ERROR_BANNER, remedy)

    def show_notice(self, text: str) -> None:
        self._show(text, Look.WARNING_BANNER, None)

    def show_chat_error(self, text: str) -> None:
        """One that means nothing in another chat."""
        self.show_error(text)
        self._about_chat = True

    def leave_chat(self) -> None:
        if self._about_chat:
            self.hide()

    def _show(self, text: str, look: Look, remedy: QAction | None) -> None:
        self._remedy, self._about_chat = remedy, False
        self._button.setText(remedy.text() if remedy else "")
        self._button.setVisible(remedy is not None)
        self.label.setText(text)
        styled(self, look).setVisible(bool(text))
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    def _apply_remedy(self) -> None:
        self.hide()
        if self._remedy:
            self._remedy.trigger()
