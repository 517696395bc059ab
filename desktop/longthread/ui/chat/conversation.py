"""Keeps the pane showing one chat, and runs the replies of all of them."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from longthread.assistant.events import Accepted, Event, Planned, Streamed, Work
from longthread.assistant.values import Chat
from longthread.context.items import Kind
from longthread.context.plan import Fate, Layer, Plan, Reason
from longthread.ui.bridge import Bridge
from longthread.ui.chat import reading
from longthread.ui.chat.drafts import Drafts
from longthread.ui.chat.pane import Pane
from longthread.ui.chat.reading import Handle, Outline
from longthread.ui.chat.reply import LiveReply, Turn
from longthread.ui.chat.status import Status
from longthread.ui.sidebar.entries import title_of
from longthread.ui.transcript import Row


class Conversation(QObject):
    opened = Signal(object)
    """With the `Outline` of another chat than before."""
    planned = Signal(object)
    """With a `Planned` event of the chat on screen."""
    changed = Signal()
    """A turn has begun or ended, in any chat."""
    vanished = Signal()
    """The chat on screen has been deleted."""

    def __init__(self, pane: Pane, bridge: Bridge) -> None:
        super().__init__(pane)
        self._pane, self._bridge, self._transcript = pane, bridge, pane.transcript
        self.shown: Outline | None = None
        self.drafts = Drafts(pane.composer, bridge)
        self._status = Status(pane.composer)
        self._replies: dict[Handle, LiveReply] = {}
        self._wanted: object = None
        pane.transcript.rows_needed.connect(self._fetch)
        pane.composer.stop_requested.connect(self.stop)
        bridge.happened.connect(self._hear)

    @property
    def handle(self) -> Handle | None:
        return self.shown.handle if self.shown else None

    @property
    def reply(self) -> LiveReply | None:
        """The one that is running in the chat on screen."""
        return self._replies.get(self.handle) if self.handle else None

    def open(self, find: Callable[[], Outline], position: int | None = None) -> None:
        """`find` runs on a worker. Of several requests in quick succession, the last wins."""
        self.drafts.save()
        self._wanted = find

        def show(found: Outline) -> None:
            if self._wanted is find:
                self._show(found)
                self._pane.composer.setFocus()
                if position is not None:
                    self._transcript.scroll_to(position, highlight=True)

        self._bridge.call(self, find, show)

    def reload(self) -> None:
        if not (handle := self.handle):
            return

        def read() -> Outline | None:
            chats = handle.assistant.store.chats
            return (
                reading.outline(handle.assistant, chats.get(handle.id)) if chats.exists(handle.id) else None
            )

        def show(found: Outline | None) -> None:
            if handle == self.handle and found:
                self._show(found)
            elif handle == self.handle:
                self.vanished.emit()

        self._bridge.call(self, read, show)

    def start(self, turn: Turn) -> LiveReply | None:
        """Runs a turn in the chat on screen, unless one is running there."""
        if not self.shown or self.reply:
            return None
        reply = self._replies[self.shown.handle] = LiveReply(self.shown.handle, self.shown.chat, self)
        reply.happened.connect(self._follow)
        # Not sooner, or reading the store again would compete with the first token.
        reply.begun.connect(self.changed)
        reply.ended.connect(self._end)
        reply.start(self._bridge, turn)
        self._pane.banner.hide()
        self._pane.composer.set_busy(True)
        return reply

    def stop(self) -> None:
        if self.reply:
            self.reply.stop.set()

    def stop_stored(self, is_going: Callable[[Chat], bool]) -> None:
        for reply in self._replies.values():
            if not reply.handle.is_private and is_going(reply.chat):
                reply.stop.set()

    def close(self) -> None:
        for reply in self._replies.values():
            reply.stop.set()
        self.drafts.save()
        self._leave()

    def show_fates(self, plan: Plan | None) -> None:
        if plan is None:
            self._transcript.set_fates({}, 0, Fate.DROPPED, None)
            return
        entries = [entry for entry in plan.ledger if entry.item.ref.kind is Kind.MESSAGE]
        fates = {
            entry.item.ref.id: entry.fate for entry in sorted(entries, key=lambda entry: entry.fate.sent)
        }
        verbatim = (
            entry.item.place[1]
            for entry in plan.sent(Layer.RECENT)
            if entry.item.place and entry.reason not in (Reason.OPENING, Reason.IMPORTANT)
        )
        self._transcript.set_fates(fates, plan.earlier, plan.earlier_fate, min(verbatim, default=None))

    def _show(self, found: Outline) -> None:
        title = self.tr("Private chat") if found.handle.is_private else title_of(found.chat)
        self._pane.header.show_chat(title, found.strategy)
        if found.handle == self.handle:
            self.shown = found
            live = self.reply.row if self.reply else None
            self._transcript.reload(live.position + 1 if live else found.length)
            return
        self.drafts.enter(found)
        self._leave()
        self.shown = found
        self._transcript.reset(found.length)
        self._pane.banner.leave_chat()
        self._pane.privacy.setVisible(found.handle.is_private)
        self._pane.composer.set_busy(self.reply is not None)
        self._pane.composer.set_meter(0, 0, 0)
        self.opened.emit(found)

    def _leave(self) -> None:
        if (handle := self.handle) and not (handle.is_private or self.reply):
            self._bridge.call(self, lambda: handle.assistant.store.chats.discard_if_blank(handle.id))

    def _fetch(self, start: int, stop: int) -> None:
        def put(rows: list[Row]) -> None:
            if shown and shown.handle == self.handle:
                self._transcript.set_rows(start, [self._as_it_stands(row) for row in rows])

        if shown := self.shown:
            self._bridge.call(self, lambda: reading.rows(shown, start, stop), put)

    def _as_it_stands(self, row: Row) -> Row:
        """The store is a moment behind a reply that is streaming."""
        live = self.reply.row if self.reply else None
        return replace(live, branch=row.branch, branches=row.branches) if live and live.id == row.id else row

    def _hear(self, event: Event) -> None:
        self._status.hear(event)
        here = self.handle and (self.handle.id, self.handle.is_private)
        if isinstance(event, Planned) and event.reply_id is None and (event.chat_id, event.private) == here:
            self._show_plan(event)

    def _show_plan(self, event: Planned) -> None:
        plan, composer = event.account.plan, self._pane.composer
        draft = plan.used(Layer.QUESTION) if event.reply_id is None and composer.draft().strip() else 0
        composer.set_meter(draft, event.account.prompt_tokens, plan.window - plan.reply)
        self.planned.emit(event)

    def _follow(self, reply: LiveReply, event: Event) -> None:
        if isinstance(event, Accepted):
            self.drafts.sent(reply.handle)
        if reply is not self.reply or not reply.row:
            return
        match event:
            case Accepted(question=question):
                self._transcript.set_count(reply.row.position + 1)
                self._transcript.set_rows(
                    question.position, [reading.row_of(question, [question.id]), reply.row]
                )
                self._transcript.scroll_to_end()
            case Planned():
                self._show_plan(event)
            case Streamed(piece=piece):
                text, reasoning = ("", piece.text) if piece.reasoning else (piece.text, "")
                self._transcript.append_text(reply.row.id, text, reasoning)

    def _end(self, reply: LiveReply, problem: str) -> None:
        del self._replies[reply.handle]
        reply.deleteLater()
        self.drafts.refused(reply.handle)
        self.drafts.follow()
        self._status.end(Work.READING, Work.SUMMARIZING)
        self._pane.composer.set_busy(self.reply is not None)
        if problem:
            self._pane.banner.show_chat_error(problem)
        self.changed.emit()
