"""Which chat is on screen: new and private ones, spaces, and jumps to a source."""

from typing import cast

from PySide6.QtCore import QObject, Signal

from longthread.assistant.assistant import Assistant
from longthread.assistant.browsing import blank_chat, latest_chat, message_behind
from longthread.assistant.values import Message
from longthread.context.items import Kind, Ref
from longthread.ui.asking import confirm_deletion
from longthread.ui.bridge import Bridge
from longthread.ui.chat.conversation import Conversation
from longthread.ui.chat.reading import Outline, outline
from longthread.ui.sidebar.organizer import Organizer
from longthread.ui.window import Window


class Navigation(QObject):
    """There is at most one private chat. It waits while the user looks at others."""

    passage_requested = Signal(object, object)
    """With the `Assistant` and the `Ref` of a section."""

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
        self.private: Assistant | None = None
        self._last_stored = cast(int, window.remembered.value("chat", 0, int))
        conversation.opened.connect(self._opened)
        conversation.vanished.connect(self.resume)
        window.closing.connect(lambda: window.remembered.setValue("chat", self._last_stored))
        window.sidebar.chat_chosen.connect(self._open)
        window.sidebar.space_chosen.connect(self._open_space)
        menus = window.menus
        menus.new_chat.triggered.connect(self._open_new)
        menus.private_chat.triggered.connect(self._open_private)
        menus.next_chat.triggered.connect(lambda: window.sidebar.step(1))
        menus.previous_chat.triggered.connect(lambda: window.sidebar.step(-1))
        menus.rename.triggered.connect(self._rename)
        menus.delete.triggered.connect(self._delete)

    def resume(self) -> None:
        """Opens the stored chat that was last on screen or, if that is gone, the latest of its space."""
        chats, last, space_id = self._assistant.store.chats, self._last_stored, self._organizer.space_id

        def find() -> Outline:
            chat = chats.get(last) if chats.exists(last) else latest_chat(self._assistant, space_id)
            return outline(self._assistant, chat)

        self._conversation.open(find)

    def jump(self, ref: Ref, assistant: Assistant | None = None) -> None:
        """To a source of the given assistant, or else of the chat on screen."""
        handle = self._conversation.handle
        owner = assistant or (handle.assistant if handle else self._assistant)
        if ref.kind is Kind.SECTION:
            self.passage_requested.emit(owner, ref)
        else:
            self._bridge.call(
                self, lambda: message_behind(owner, ref), lambda found: self._reveal(owner, found)
            )

    def _reveal(self, assistant: Assistant, message: Message | None) -> None:
        def find(message: Message) -> Outline:
            if not message.chosen:
                with assistant.changing():
                    assistant.store.messages.choose(message.id)
            return outline(assistant, assistant.store.chats.get(message.chat_id))

        if message:
            self._conversation.open(lambda: find(message), message.position)
        else:
            self._window.pane.banner.show_notice(self.tr("This does not come from a message."))

    def _open(self, chat_id: int) -> None:
        self._conversation.open(lambda: outline(self._assistant, self._assistant.store.chats.get(chat_id)))

    def _open_space(self, space_id: int) -> None:
        self._conversation.open(lambda: outline(self._assistant, latest_chat(self._assistant, space_id)))

    def _open_new(self) -> None:
        space_id = self._organizer.space_id
        self._window.sidebar.archived.setChecked(False)
        self._conversation.open(lambda: outline(self._assistant, blank_chat(self._assistant, space_id)))

    def _open_private(self) -> None:
        def find() -> Outline:
            private = self.private = self.private or self._assistant.scratch()
            return outline(private, private.chat_named("private"))

        self._window.sidebar.mark_open(None)
        self._conversation.open(find)

    def _opened(self, shown: Outline) -> None:
        stored = not shown.handle.is_private
        if stored:
            self._last_stored, self._organizer.space_id = shown.chat.id, shown.chat.space_id
        self._window.sidebar.mark_open(shown.chat.id if stored else None)
        self._window.menus.rename.setEnabled(stored)
        self._window.menus.export.setEnabled(stored)
        self._organizer.refresh()

    def _rename(self) -> None:
        if shown := self._conversation.shown:
            self._organizer.rename(shown.chat)

    def _delete(self) -> None:
        shown = self._conversation.shown
        if shown and shown.handle.is_private:
            question, consequence = self.tr("Delete the private chat?"), self.tr("It was never saved.")
            confirm_deletion(self._window, question, consequence, self._end_private)
        elif shown:
            self._organizer.delete(shown.chat)

    def _end_private(self) -> None:
        """Its store lives in memory only, and goes with the last reference to it."""
        self._conversation.stop()
        self.private = None
        self.resume()
