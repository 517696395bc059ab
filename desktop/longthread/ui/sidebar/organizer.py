"""Keeps the sidebar true, and renames, pins, archives and deletes what is in it."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtWidgets import QMenu

from longthread.assistant.assistant import Assistant
from longthread.assistant.browsing import existing_space
from longthread.assistant.values import Chat, Space
from longthread.ui.asking import ask_name, confirm_deletion
from longthread.ui.bridge import Bridge
from longthread.ui.icons import Glyph, icon
from longthread.ui.sidebar.entries import title_of
from longthread.ui.sidebar.view import Sidebar


class Organizer(QObject):
    changed = Signal()
    deleting = Signal(object)
    """With a test of whether a `Chat` is about to go, so that a reply in it can be stopped."""
    export_requested = Signal(int)

    def __init__(self, sidebar: Sidebar, bridge: Bridge, assistant: Assistant) -> None:
        super().__init__(sidebar)
        self._sidebar, self._bridge = sidebar, bridge
        self._assistant, self._store = assistant, assistant.store
        self.space_id = 0
        sidebar.archived.toggled.connect(self.refresh)
        sidebar.menu_requested.connect(self._show_menu)
        sidebar.new_space.triggered.connect(self._new_space)
        sidebar.rename_space.triggered.connect(self._rename_space)
        sidebar.delete_space.triggered.connect(self._delete_space)

    def refresh(self) -> None:
        wanted, archived = self.space_id, self._sidebar.archived.isChecked()

        def read() -> tuple[list[Space], int, list[Chat]]:
            space_id = existing_space(self._assistant, wanted)
            chats = [chat for chat in self._store.chats.all(space_id) if chat.archived == archived]
            return self._store.spaces.all(), space_id, chats

        self._bridge.call(self, read, lambda found: self._show(*found) if wanted == self.space_id else None)

    def rename(self, chat: Chat) -> None:
        def save(title: str) -> None:
            self._change(lambda: self._store.chats.rename(chat.id, title))

        ask_name(self._sidebar, self.tr("Rename chat"), chat.title, save)

    def delete(self, chat: Chat) -> None:
        def erase() -> None:
            self.deleting.emit(lambda other: other.id == chat.id)
            self._erase(lambda: self._store.delete_chat(chat.id))

        question = self.tr("Delete “{title}”?").format(title=title_of(chat))
        consequence = self.tr("What was learned from it is forgotten too. This cannot be undone.")
        confirm_deletion(self._sidebar, question, consequence, erase)

    def _show(self, spaces: list[Space], space_id: int, chats: list[Chat]) -> None:
        self.space_id = space_id
        self._sidebar.show_spaces(spaces, space_id)
        self._sidebar.show_chats(chats)

    def _show_menu(self, chat: Chat, place: QPoint) -> None:
        change, menu = self._store.chats.change, QMenu(self._sidebar)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(icon(Glyph.EDIT), self.tr("Rename…"), lambda: self.rename(chat))
        menu.addAction(
            icon(Glyph.PIN),
            self.tr("Unpin") if chat.pinned else self.tr("Pin"),
            lambda: self._change(lambda: change(chat.id, pinned=not chat.pinned)),
        )
        menu.addAction(
            icon(Glyph.ARCHIVE),
            self.tr("Unarchive") if chat.archived else self.tr("Archive"),
            lambda: self._change(lambda: change(chat.id, archived=not chat.archived)),
        )
        menu.addAction(icon(Glyph.DOWNLOAD), self.tr("Export…"), lambda: self.export_requested.emit(chat.id))
        menu.addSeparator()
        menu.addAction(icon(Glyph.DELETE), self.tr("Delete…"), lambda: self.delete(chat))
        menu.popup(place)

    def _new_space(self) -> None:
        def create(name: str) -> None:
            chosen = self._sidebar.space_chosen
            self._bridge.call(self, lambda: self._store.spaces.create(name).id, chosen.emit)

        ask_name(self._sidebar, self.tr("New space"), "", create)

    def _rename_space(self) -> None:
        space_id = self.space_id

        def save(name: str) -> None:
            self._change(lambda: self._store.spaces.rename(space_id, name))

        ask_name(self._sidebar, self.tr("Rename space"), self._sidebar.spaces.currentText(), save)

    def _delete_space(self) -> None:
        space_id = self.space_id

        def erase() -> None:
            self.deleting.emit(lambda chat: chat.space_id == space_id)
            self._erase(lambda: self._store.delete_space(space_id))

        question = self.tr("Delete the space “{name}”?").format(name=self._sidebar.spaces.currentText())
        consequence = self.tr("All its chats, memory and documents go with it. This cannot be undone.")
        confirm_deletion(self._sidebar, question, consequence, erase)

    def _change(self, write: Callable[[], object]) -> None:
        self._bridge.call(self, write, lambda _: self.changed.emit())

    def _erase(self, delete: Callable[[], None]) -> None:
        self._change(self._assistant.changing()(delete))
