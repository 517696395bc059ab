"""What the user does to the chat on screen: sending, and the actions on a message."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Event

from PySide6.QtCore import QCoreApplication, QObject, Signal

from longthread.assistant.browsing import switch_branch
from longthread.assistant.tools import TOOLS
from longthread.context.items import Role
from longthread.ui.asking import Mode, ask_for_paths, confirm_deletion
from longthread.ui.bridge import Bridge
from longthread.ui.chat.conversation import Conversation
from longthread.ui.chat.pane import Pane
from longthread.ui.chat.reading import Handle
from longthread.ui.transcript import Action, Row

SAFE_DURING_A_REPLY = (Action.COPY, Action.EDIT, Action.PIN, Action.EXCLUDE, Action.WHY_FORGOT)


class Commands(QObject):
    changed = Signal()
    erased_in_private = Signal()
    explanation_requested = Signal(int)

    def __init__(self, pane: Pane, bridge: Bridge, conversation: Conversation) -> None:
        super().__init__(pane)
        self._pane, self._composer = pane, pane.composer
        self._bridge, self._conversation = bridge, conversation
        self._edited: int | None = None
        # The English is the tools' own: it joins the "Tool" context from `TOOLS`.
        self._composer.set_commands(
            [(name, QCoreApplication.translate("Tool", tool.description)) for name, tool in TOOLS.items()]
        )
        self._composer.submitted.connect(self._send)
        pane.transcript.suggestion_chosen.connect(self._suggest)
        pane.transcript.action_requested.connect(self._act)
        pane.header.strategy_chosen.connect(self._choose_strategy)

    def choose_attachments(self) -> None:
        ask_for_paths(
            self._pane, self.tr("Attach files"), Mode.ExistingFiles, self._conversation.drafts.attach
        )

    def regenerate_last(self) -> None:
        self._pane.transcript.scroll_to_end()
        rows = self._pane.transcript.visible_rows()
        if rows and rows[-1].role is Role.ASSISTANT:
            self._act(Action.REGENERATE, rows[-1])

    def forget(self) -> None:
        """Ends the edit of a message that has been deleted."""
        edited, handle = self._edited, self._conversation.handle
        if edited and handle and self._composer.editing:
            self._bridge.call(
                self,
                lambda: handle.assistant.store.messages.with_ids([edited]),
                lambda found: self._composer.cancel_edit() if not found and edited == self._edited else None,
            )

    def _suggest(self, text: str) -> None:
        self._composer.editor.insertPlainText(text)
        self._composer.setFocus()

    def _send(self, text: str) -> None:
        if not (handle := self._conversation.handle):
            return
        edited = self._edited if self._composer.editing else None
        files = () if edited else self._composer.attachments()
        attached: list[Path] = []

        def turn(stop: Event) -> None:
            for path in files:
                handle.assistant.library.attach(handle.id, path)
                attached.append(path)
            handle.assistant.turns.send(handle.id, text, stop, instead_of=edited)

        if reply := self._conversation.start(turn):
            self._conversation.drafts.sending(handle, text)
            # If one file is refused, those before it are in the chat and must not go in twice.
            reply.ended.connect(lambda: self._drop_chips(handle, [] if reply.row else attached))

    def _drop_chips(self, handle: Handle, attached: list[Path]) -> None:
        if handle == self._conversation.handle:
            self._composer.set_attachments(
                [path for path in self._composer.attachments() if path not in attached]
            )

    def _act(self, action: Action, row: Row) -> None:
        if not (handle := self._conversation.handle):
            return
        if self._conversation.reply and action not in SAFE_DURING_A_REPLY:
            self._pane.banner.show_notice(self.tr("Stop the reply first, or wait for it to end."))
            return
        turns, store = handle.assistant.turns, handle.assistant.store
        match action:
            case Action.EDIT:
                self._edited = row.id
                self._composer.begin_edit(row.text)
            case Action.REGENERATE | Action.RETRY:
                self._conversation.start(partial(turns.regenerate, row.id))
            case Action.CONTINUE:
                self._conversation.start(partial(turns.resume, row.id))
            case Action.PIN:
                self._change(handle, lambda: store.messages.pin(row.id, not row.pinned))
            case Action.EXCLUDE:
                self._change(handle, lambda: store.exclude(row.id, not row.excluded))
            case Action.PREVIOUS_BRANCH | Action.NEXT_BRANCH:
                step = 1 if action is Action.NEXT_BRANCH else -1
                self._change(handle, lambda: switch_branch(handle.assistant, row.id, step))
            case Action.DELETE:
                self._confirm_deletion(handle, row)
            case Action.WHY_FORGOT:
                self.explanation_requested.emit(row.id)

    def _confirm_deletion(self, handle: Handle, row: Row) -> None:
        def delete() -> None:
            done = self.erased_in_private if handle.is_private else self.changed
            write = handle.assistant.changing()(lambda: handle.assistant.store.delete_message(row.id))
            self._bridge.call(self, write, lambda _: done.emit())

        confirm_deletion(
            self._pane,
            self.tr("Delete this message?"),
            self.tr("What was learned from it is forgotten too. This cannot be undone."),
            delete,
        )

    def _choose_strategy(self, name: str) -> None:
        if handle := self._conversation.handle:
            self._change(handle, lambda: handle.assistant.choose_strategy(handle.id, name))

    def _change(self, handle: Handle, write: Callable[[], object]) -> None:
        self._bridge.call(self, handle.assistant.changing()(write), lambda _: self.changed.emit())
