"""Opening the main window's dialogs, the lab and the first page."""

from collections.abc import Callable
from importlib.metadata import version

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from longthread.assistant.assistant import Assistant
from longthread.context.items import Ref
from longthread.ui.bridge import Bridge
from longthread.ui.chat.conversation import Conversation
from longthread.ui.dialogs.chat_settings import ChatSettingsDialog
from longthread.ui.dialogs.documents import DocumentsDialog
from longthread.ui.dialogs.memory import MemoryDialog
from longthread.ui.dialogs.models import ModelsDialog
from longthread.ui.dialogs.passage import PassageDialog
from longthread.ui.dialogs.search import SearchDialog
from longthread.ui.dialogs.settings import SettingsDialog
from longthread.ui.dialogs.welcome import Welcome
from longthread.ui.lab import LabWindow
from longthread.ui.sidebar.organizer import Organizer
from longthread.ui.text import message_box
from longthread.ui.window import Window

BREATH_MS = 5


class Doors(QObject):
    """Its signals pass on what the user did behind them."""

    changed = Signal()
    settings_changed = Signal()
    source_opened = Signal(object)
    """With a `Ref` into the user's own store, even while a private chat is on screen."""

    def __init__(
        self,
        window: Window,
        bridge: Bridge,
        assistant: Assistant,
        conversation: Conversation,
        organizer: Organizer,
    ) -> None:
        super().__init__(window)
        self._window, self._bridge, self._assistant = window, bridge, assistant
        self._conversation, self._organizer = conversation, organizer

    def welcome(self) -> None:
        if not self._window.findChild(Welcome):
            page = Welcome(self._bridge, self._assistant)
            page.model_chosen.connect(self.settings_changed)
            page.lab_requested.connect(self.lab)
            self._window.show_page(page)

    def settings(self, path: str = "") -> None:
        dialog = SettingsDialog(self._bridge, self._assistant, self._window)
        dialog.saved.connect(self.settings_changed)
        _soon(dialog.open)
        if path:
            _soon(lambda: dialog.go_to(path))

    def chat_settings(self) -> None:
        if handle := self._conversation.handle:
            dialog = ChatSettingsDialog(self._bridge, handle.assistant, handle.id, self._window)
            dialog.saved.connect(self.changed)
            dialog.open()

    def models(self) -> None:
        dialog = ModelsDialog(self._bridge, self._assistant, self._window)
        dialog.model_chosen.connect(self.settings_changed)
        dialog.open()

    def search(self) -> None:
        dialog = SearchDialog(self._bridge, self._assistant, self._organizer.space_id, self._window)
        dialog.source_opened.connect(self.source_opened)
        dialog.open()

    def memory(self) -> None:
        dialog = MemoryDialog(self._bridge, self._assistant, self._organizer.space_id, self._window)
        dialog.source_opened.connect(self.source_opened)
        dialog.changed.connect(self.changed)
        dialog.open()

    def documents(self) -> None:
        dialog = DocumentsDialog(self._bridge, self._assistant, self._organizer.space_id, self._window)
        dialog.finished.connect(self.changed)
        dialog.open()

    def passage(self, assistant: Assistant, ref: Ref) -> None:
        PassageDialog(self._bridge, assistant, ref, self._window).open()

    def lab(self) -> None:
        handle = self._conversation.handle
        chat_id = handle.id if handle and not handle.is_private else None
        lab = LabWindow(self._bridge, self._assistant, chat_id, self._window)
        lab.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        _soon(lab.show)

    def about(self) -> None:
        purpose = self.tr("A chat with a local model that shows what the model was told.")
        name = f"Longthread {version('longthread')}"
        message_box(self._window, self.tr("About Longthread"), name, purpose).open()


def _soon(show: Callable[[], None]) -> None:
    """For a large window: building it and showing it are each long enough to go without events."""
    QTimer.singleShot(BREATH_MS, show)
