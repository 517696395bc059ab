"""Joins the window's parts to the assistant and to each other."""

from PySide6.QtCore import QObject

from longthread.assistant.assistant import Assistant
from longthread.assistant.events import Changed, Event, Notice, Planned
from longthread.ui.asking import withdraw_questions
from longthread.ui.bridge import Bridge
from longthread.ui.chat.commands import Commands
from longthread.ui.chat.conversation import Conversation
from longthread.ui.chat.reading import Outline
from longthread.ui.dialogs.dialog import Dialog
from longthread.ui.dialogs.transfer import Transfers
from longthread.ui.doors import Doors
from longthread.ui.inspector import Inspector
from longthread.ui.lab import LabWindow
from longthread.ui.navigation import Navigation
from longthread.ui.preferences import Preferences
from longthread.ui.problems import problem_text
from longthread.ui.sidebar.organizer import Organizer
from longthread.ui.watch import Watch
from longthread.ui.window import Window


class Desk(QObject):
    """Whatever part changes something says so, and `refresh` has all of them read the store again."""

    def __init__(self, window: Window, bridge: Bridge, assistant: Assistant) -> None:
        super().__init__(window)
        self._window, self._bridge, self.assistant = window, bridge, assistant
        self.conversation = Conversation(window.pane, bridge)
        self.inspector = Inspector(bridge)
        self._commands = Commands(window.pane, bridge, self.conversation)
        self._organizer = Organizer(window.sidebar, bridge, assistant)
        self.navigation = Navigation(window, bridge, assistant, self.conversation, self._organizer)
        self._preferences = Preferences(window, bridge, assistant)
        self._transfers = Transfers(bridge, assistant, window)
        self._doors = Doors(window, bridge, assistant, self.conversation, self._organizer)
        self._watch = Watch(bridge, assistant, self)
        window.fill_panel(self.inspector)
        self._join_parts()
        self._join_doors()
        self._join_inspector()
        self._join_menus()
        assistant.runtime.listeners.append(bridge.happened.emit)
        self.navigation.resume()
        self._preferences.apply()
        bridge.call(self, assistant.start)

    def refresh(self) -> None:
        self.conversation.reload()
        self._organizer.refresh()
        self.inspector.refresh()
        self._watch.check()

    def close(self) -> None:
        self.conversation.close()

    def _join_parts(self) -> None:
        self._bridge.happened.connect(self._hear)
        self._bridge.failed.connect(self._report)
        for part in (self.conversation, self._commands, self._organizer, self.inspector):
            part.changed.connect(self.refresh)
        self._transfers.changed.connect(self._apply_settings)
        self._watch.written_outside.connect(self._catch_up)
        self._watch.erased.connect(self._forget)
        self._commands.erased_in_private.connect(self._forget)
        self._organizer.deleting.connect(self.conversation.stop_stored)
        self._organizer.export_requested.connect(self._transfers.export)

    def _join_doors(self) -> None:
        doors = self._doors
        doors.changed.connect(self.refresh)
        doors.settings_changed.connect(self._apply_settings)
        doors.source_opened.connect(lambda ref: self.navigation.jump(ref, self.assistant))
        self._preferences.model_needed.connect(doors.welcome)
        self.navigation.passage_requested.connect(doors.passage)
        self.inspector.settings_requested.connect(doors.settings)

    def _join_inspector(self) -> None:
        transcript, inspector = self._window.pane.transcript, self.inspector
        self.conversation.opened.connect(self._inspect_chat)
        self.conversation.planned.connect(self._inspect_plan)
        transcript.reply_selected.connect(lambda row: inspector.show_reply(row.id))
        inspector.reply_shown.connect(transcript.deselect_unless)
        transcript.summaries_requested.connect(lambda: self._panel().show_summaries())
        self._commands.explanation_requested.connect(lambda message_id: self._panel().explain(message_id))
        transcript.source_opened.connect(self.navigation.jump)
        inspector.source_opened.connect(self.navigation.jump)
        inspector.plan_shown.connect(self.conversation.show_fates)

    def _join_menus(self) -> None:
        menus, transfers, doors = self._window.menus, self._transfers, self._doors
        for action, run in (
            (menus.attach, self._commands.choose_attachments),
            (menus.stop, self.conversation.stop),
            (menus.regenerate, self._commands.regenerate_last),
            (menus.import_chats, lambda: transfers.import_chats(self._organizer.space_id)),
            (menus.export, self._export),
            (menus.export_all, lambda: transfers.export(None)),
            (menus.back_up, transfers.back_up),
            (menus.restore, transfers.restore),
            (menus.settings, doors.settings),
            (menus.chat_settings, doors.chat_settings),
            (menus.models, doors.models),
            (menus.search, doors.search),
            (menus.memory, doors.memory),
            (menus.documents, doors.documents),
            (menus.why, lambda: self._panel().explain(None)),
            (menus.lab, doors.lab),
            (menus.about, doors.about),
        ):
            action.triggered.connect(lambda _=False, run=run: run())

    def _hear(self, event: Event) -> None:
        if isinstance(event, Changed):
            self.refresh()
        elif isinstance(event, Notice):
            self._window.pane.banner.show_notice(problem_text(event.text))

    def _report(self, problem: str) -> None:
        self._window.pane.banner.show_error(problem)

    def _catch_up(self) -> None:
        handle = self.conversation.handle
        self._bridge.call(self, (handle.assistant if handle else self.assistant).idle.refresh)
        self.refresh()
        for dialog in self._window.findChildren(Dialog):
            dialog.refresh()

    def _forget(self, outside: bool = False) -> None:
        """Something has been deleted, so no part may go on showing what it read before."""
        self._window.pane.transcript.forget()
        self._commands.forget()
        self.inspector.forget()
        for lab in self._window.findChildren(LabWindow):
            lab.forget()
        if outside:
            withdraw_questions(self._window)
        self._catch_up()

    def _apply_settings(self) -> None:
        if private := self.navigation.private:
            self._bridge.call(self, lambda: private.configure(self.assistant.settings))
        self._preferences.apply()
        self.refresh()

    def _inspect_chat(self, shown: Outline) -> None:
        self.inspector.set_chat(shown.handle.assistant, shown.chat.id)

    def _inspect_plan(self, event: Planned) -> None:
        if event.reply_id is None:
            self.inspector.show_preview(event.account)
        else:
            self.inspector.show_reply(event.reply_id, event.account)

    def _panel(self) -> Inspector:
        self._window.menus.panel.setChecked(True)
        return self.inspector

    def _export(self) -> None:
        if handle := self.conversation.handle:
            self._transfers.export(handle.id)
