"""One reply while it runs. It belongs to its chat, whichever chat is on screen."""

import threading
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from longthread.assistant.events import Accepted, Event, Planned, Streamed
from longthread.assistant.values import Chat
from longthread.ui.bridge import Bridge
from longthread.ui.chat.reading import Handle, row_of
from longthread.ui.transcript import Row, State

Turn = Callable[[threading.Event], object]


class LiveReply(QObject):
    """`row` is the reply so far, from the moment that its question is on disk."""

    happened = Signal(object, object)
    """With itself and the event."""
    begun = Signal()
    """Its first piece has come."""
    ended = Signal(object, str)
    """With itself, and what went wrong if the transcript will not say so."""
    _heard = Signal(object)

    def __init__(self, handle: Handle, chat: Chat, parent: QObject) -> None:
        super().__init__(parent)
        self.handle, self.chat = handle, chat
        self.stop = threading.Event()
        self.row: Row | None = None
        self._heard.connect(self._take)

    def start(self, bridge: Bridge, turn: Turn) -> None:
        bridge.call(
            self,
            lambda: self._run(turn),
            lambda _: self._end(""),
            on_error=lambda problem: self._fail(bridge, problem),
            slow=True,
        )

    def _run(self, turn: Turn) -> None:
        """Events come on the thread that did the work, which tells this turn's from any other's."""
        thread, listeners = threading.get_ident(), self.handle.assistant.runtime.listeners

        def listen(event: Event) -> None:
            if threading.get_ident() == thread and isinstance(event, Accepted | Planned | Streamed):
                self._heard.emit(event)

        listeners.append(listen)
        try:
            turn(self.stop)
        finally:
            listeners.remove(listen)

    def _take(self, event: Event) -> None:
        if isinstance(event, Streamed) and self.row and self.row.state is State.WAITING:
            self.begun.emit()
        match event:
            case Accepted(reply=reply):
                self.row = replace(row_of(reply, [reply.id]), state=State.WAITING)
            case Streamed(piece=piece) if self.row and piece.reasoning:
                self.row = replace(self.row, reasoning=self.row.reasoning + piece.text, state=State.STREAMING)
            case Streamed(piece=piece) if self.row:
                self.row = replace(self.row, text=self.row.text + piece.text, state=State.STREAMING)
        self.happened.emit(self, event)

    def _fail(self, bridge: Bridge, problem: str) -> None:
        ids, messages = [self.row.id] if self.row else [], self.handle.assistant.store.messages

        def untold() -> str:
            # A reply whose chat was deleted, or that holds the problem itself, needs no banner.
            told = bool(ids) and all(reply.problem for reply in messages.with_ids(ids))
            return "" if told else problem

        bridge.call(self, untold, self._end, on_error=self._end)

    def _end(self, problem: str) -> None:
        self.ended.emit(self, problem)
