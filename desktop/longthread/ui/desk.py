"""Joins the window's parts to the assistant and to each other."""

from importlib.metadata import version

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMessageBox

from longthread.assistant.assistant import Assistant
from longthread.assistant.events import Changed, Event, Notice, Planned
from longthread.context.items import Ref
from longthread.ui.asking import withdraw_questions
from longthread.ui.bridge import Bridge
from longthread.ui.chat.commands import Commands
from longthread.ui.chat.conversation import Conversation
from longthread.ui.chat.reading import Outline
from longthread.ui.dialogs.chat_settings import ChatSettingsDialog
from longthread.ui.dialogs.dialog import Dialog
from longthread.ui.dialogs.documents import DocumentsDialog
from longthread.ui.dialogs.memory import MemoryDialog
from longthread.ui.dialogs.models import ModelsDialog
from longthread.ui.dialogs.passage import PassageDialog
from longthread.ui.dialogs.search import SearchDialog
from longthread.ui.dialogs.settings import SettingsDialog
from longthread.ui.dialogs.transfer import Transfers
from longthread.ui.dialogs.welcome import Welcome
from longthread.ui.inspector import Inspector
from longthread.ui.lab import LabWindow
from longthread.ui.navigation import Navigation
from longthread.ui.preferences import Preferences
from longthread.ui.problems import problem_text
from longthread.ui.sidebar.organizer import Organizer
from longthread.ui.text import message_box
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
        self._watch = Watch(bridge, assistant, self)
        window.fill_panel(self.inspector)
        self._join_parts()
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
        self._preferences.model_needed.connect(self._welcome)
        self.navigation.passage_requested.connect(self._open_passage)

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
        inspector.settings_requested.connect(self._open_settings)

    def _join_menus(self) -> None:
        menus, transfers = self._window.menus, self._transfers
        for action, run in (
            (menus.attach, self._commands.choose_attachments),
            (menus.stop, self.conversation.stop),
            (menus.regenerate, self._commands.regenerate_last),
            (menus.import_chats, lambda: transfers.import_chats(self._organizer.space_id)),
            (menus.export, self._export),
            (menus.export_all, lambda: transfers.export(None)),
            (menus.back_up, transfers.back_up),
            (menus.restore, transfers.restore),
            (menus.settings, self._open_settings),
            (menus.chat_settings, self._open_chat_settings),
            (menus.models, self._open_models),
            (menus.search, self._open_search),
            (menus.memory, self._open_memory),
            (menus.documents, self._open_documents),
            (menus.why, lambda: self._panel().explain(None)),
            (menus.lab, self._open_lab),
            (menus.about, self._open_about),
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

    def _welcome(self) -> None:
        if not self._window.findChild(Welcome):
            page = Welcome(self._bridge, self.assistant)
            page.model_chosen.connect(self._apply_settings)
            page.lab_requested.connect(self._open_lab)
            self._window.show_page(page)

    def _open_settings(self, path: str = "") -> None:
        dialog = SettingsDialog(self._bridge, self.assistant, self._window)
        dialog.saved.connect(self._apply_settings)
        dialog.open()
        if path:
            dialog.go_to(path)

    def _open_chat_settings(self) -> None:
        if handle := self.conversation.handle:
            dialog = ChatSettingsDialog(self._bridge, handle.assistant, handle.id, self._window)
            dialog.saved.connect(self.refresh)
            dialog.open()

    def _open_models(self) -> None:
        dialog = ModelsDialog(self._bridge, self.assistant, self._window)
        dialog.model_chosen.connect(self._apply_settings)
        dialog.open()

    def _open_search(self) -> None:
        dialog = SearchDialog(self._bridge, self.assistant, self._organizer.space_id, self._window)
        dialog.source_opened.connect(self._jump_to_stored)
        dialog.open()

    def _open_memory(self) -> None:
        dialog = MemoryDialog(self._bridge, self.assistant, self._organizer.space_id, self._window)
        dialog.source_opened.connect(self._jump_to_stored)
        dialog.changed.connect(self.refresh)
        dialog.open()

    def _open_documents(self) -> None:
        dialog = DocumentsDialog(self._bridge, self.assistant, self._organizer.space_id, self._window)
        dialog.finished.connect(self.refresh)
        dialog.open()

    def _open_passage(self, assistant: Assistant, ref: Ref) -> None:
        PassageDialog(self._bridge, assistant, ref, self._window).open()

    def _open_lab(self) -> None:
        shown = self.conversation.shown
        chat_id = shown.chat.id if shown and shown.length and not shown.handle.is_private else None
        lab = LabWindow(self._bridge, self.assistant, chat_id, self._window)
        lab.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        lab.show()

    def _open_about(self) -> None:
        words = self.tr(
            "Longthread {version}\n\nA chat with a local model that shows what the model was told."
        )
        text = words.format(version=version("longthread"))
        message_box(self._window, self.tr("About Longthread"), text, QMessageBox.Icon.NoIcon).open()

    def _jump_to_stored(self, ref: Ref) -> None:
        self.navigation.jump(ref, self.assistant)
