"""The frame that every dialog shares."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from longthread.assistant.assistant import Assistant
from longthread.ui.bridge import Bridge
from longthread.ui.layouts import Part, column, open_at, row
from longthread.ui.text import plain_label
from longthread.ui.theme import MARGIN, Look, em
from longthread.ui.widgets import MessageLabel, button

T = TypeVar("T")


class Dialog(QDialog):
    """A title, a body, a banner for what went wrong, and buttons. It deletes itself when closed."""

    saved = Signal()

    def __init__(self, bridge: Bridge, assistant: Assistant, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.bridge, self.assistant = bridge, assistant
        self.banner = MessageLabel()
        self.heading = plain_label(look=Look.TITLE, wrap=True)
        self.lead = plain_label(look=Look.MUTED, wrap=True)

    def name(self, title: str, lead: str = "") -> None:
        self.setWindowTitle(title)
        self.heading.setText(title)
        self.lead.setText(lead)
        self.lead.setHidden(not lead)

    def arrange(self, *body: Part, buttons: tuple[Part, ...], ems: tuple[int, int]) -> None:
        """`ems` is the size to open at, where the screen has room."""
        head = column(self.heading, self.lead, spacing=4)
        self.setLayout(column(head, *body, self.banner, row(*buttons), spacing=14, margins=MARGIN))
        open_at(self, em(ems[0]), em(ems[1]))

    def refresh(self) -> None:
        """Called after a deletion or another program's write, for a dialog that shows what is stored."""

    def close_unless(self, still_there: Callable[[], object]) -> None:
        """`still_there` runs on a worker. If it raises, the thing is taken to be gone."""
        self.bridge.call(
            self,
            still_there,
            lambda there: None if there else self.reject(),
            on_error=lambda _: self.reject(),
        )

    def close_button(self) -> QPushButton:
        return button(self.tr("Close"), self.reject)

    def save_buttons(self, save: Callable[[], object]) -> tuple[QPushButton, QPushButton]:
        self.save_button = button(self.tr("Save"), save, Look.PRIMARY)
        self.save_button.setDefault(True)
        return button(self.tr("Cancel"), self.reject), self.save_button

    def call(
        self, work: Callable[[], T], then: Callable[[T], object] | None = None, *, slow: bool = False
    ) -> None:
        self.bridge.call(self, work, then, on_error=self.banner.say, slow=slow)

    def save(self, write: Callable[[], object]) -> None:
        """The dialog closes if `write` succeeds."""

        def done(_: object) -> None:
            self.saved.emit()
            self.accept()

        self.call(write, done)

    def change(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """As `call`, for a write that could change a prompt."""
        self.banner.say("")
        self.call(self.assistant.changing()(work), then)
