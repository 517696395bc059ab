"""The unsent text: read ahead at once, saved a little later, and kept with its chat."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from longthread.ui.bridge import Bridge
from longthread.ui.chat.reading import Handle, Outline
from longthread.ui.composer import Composer

SAVE_MS = 1000
NO_CHAT = 0


class Drafts(QObject):
    def __init__(self, composer: Composer, bridge: Bridge) -> None:
        super().__init__(composer)
        self._composer, self._bridge = composer, bridge
        self._handle: Handle | None = None
        self._attachments: dict[Handle, tuple[Path, ...]] = {}
        self._sending: dict[Handle, str] = {}
        self._left_unsent: dict[Handle, str] = {}
        self._unsaved = QTimer(self, singleShot=True, interval=SAVE_MS)
        self._unsaved.timeout.connect(self._write)
        composer.draft_changed.connect(self._changed)
        composer.files_dropped.connect(self.attach)

    def enter(self, shown: Outline) -> None:
        """What was typed before any chat had opened is kept."""
        composer, left = self._composer, self._handle
        early = "" if left else composer.text()
        if left:
            self.save()
            if left in self._sending:
                self._left_unsent[left] = composer.draft()
            if composer.attachments():
                self._attachments[left] = composer.attachments()
            if left.assistant is not shown.handle.assistant:
                self._bridge.call(self, lambda: left.assistant.idle.follow(NO_CHAT))
        self._handle = shown.handle
        composer.cancel_edit()
        composer.set_text(shown.chat.draft + early)
        composer.set_attachments(self._attachments.pop(shown.handle, ()))
        if early:
            self._unsaved.start()
        self.follow()

    def attach(self, paths: list[Path]) -> None:
        self._composer.set_attachments([*self._composer.attachments(), *paths])

    def follow(self) -> None:
        if (handle := self._handle) and handle not in self._sending:
            text = self._composer.draft()
            self._bridge.call(self, lambda: handle.assistant.idle.follow(handle.id, text))

    def save(self) -> None:
        self._composer.flush_draft()
        if self._unsaved.isActive():
            self._write()

    def sending(self, handle: Handle, text: str) -> None:
        """The text stays in the composer until it has been `sent`."""
        self._sending[handle] = text

    def sent(self, handle: Handle) -> None:
        """What was typed since Send is the new draft."""
        text, composer = self._sending.pop(handle, None), self._composer
        if text is None:
            return
        if handle != self._handle:
            self._attachments.pop(handle, None)
            self._store(handle, self._left_unsent.pop(handle, "").removeprefix(text))
            return
        rest = None if composer.editing else composer.text().removeprefix(text)
        composer.clear()
        if rest:
            composer.set_text(rest)
        self._unsaved.start()

    def refused(self, handle: Handle) -> None:
        self._sending.pop(handle, None)
        self._left_unsent.pop(handle, None)

    def _changed(self) -> None:
        self.follow()
        if not self._unsaved.isActive():
            self._unsaved.start()

    def _write(self) -> None:
        self._unsaved.stop()
        if self._handle:
            self._store(self._handle, self._composer.draft())

    def _store(self, handle: Handle, text: str) -> None:
        self._bridge.call(self, lambda: handle.assistant.store.chats.change(handle.id, draft=text))
