"""What the panel is looking at, shared by its pages."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from longthread.assistant.assistant import Assistant
from longthread.assistant.browsing import messages_behind
from longthread.assistant.events import Account
from longthread.context.items import Kind, Ref
from longthread.ui.bridge import Bridge

PAGE_MARGINS = (12, 10, 12, 10)

T = TypeVar("T")
Work = Callable[[Assistant, int], T]
"""Is given the assistant and the chat's id, on a worker."""


class Subject(QObject):
    """A chat, and the `account` of one of its replies or, with no `reply_id`, of its next turn.

    `moved` says that the account is another, `stale` that whatever was read from the store may be,
    `erased` that some of that may have been deleted, and `left` that the chat is another.
    """

    moved = Signal()
    stale = Signal()
    erased = Signal()
    left = Signal()
    changed = Signal()
    source_opened = Signal(object)
    summary_opened = Signal(int)
    explain_requested = Signal(int)
    settings_requested = Signal(str)

    def __init__(self, bridge: Bridge, parent: QObject) -> None:
        super().__init__(parent)
        self.bridge = bridge
        self.chat: tuple[Assistant, int] | None = None
        self.reply_id: int | None = None
        self.account: Account | None = None

    def read(
        self,
        owner: QObject,
        work: Work[T],
        then: Callable[[T], object],
        on_error: Callable[[str], object] | None = None,
    ) -> None:
        """The result is thrown away if another chat has been opened meanwhile."""
        if chat := self.chat:
            self.bridge.call(
                owner,
                lambda: work(*chat),
                lambda result: self.chat is chat and then(result),
                on_error=on_error,
            )

    def write(
        self,
        work: Work[T],
        then: Callable[[T], object] | None = None,
        on_error: Callable[[str], object] | None = None,
        *,
        slow: bool = False,
    ) -> None:
        """For a change that may alter the next prompt."""
        if not (chat := self.chat):
            return

        def done(result: T) -> None:
            if then:
                then(result)
            self.stale.emit()
            self.changed.emit()

        self.bridge.call(self, chat[0].changing()(lambda: work(*chat)), done, on_error=on_error, slow=slow)

    def open(self, ref: Ref) -> None:
        """A summary opens beside its turns, and a fact leads to the message that it quotes."""
        if ref.kind is Kind.SUMMARY:
            self.summary_opened.emit(ref.id)
        else:
            self.read(self, lambda assistant, _: _origin(assistant, ref), self.source_opened.emit)


def _origin(assistant: Assistant, ref: Ref) -> Ref:
    message = messages_behind(assistant, [ref]).get(ref)
    return message.ref if message else ref
