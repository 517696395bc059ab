"""The real window over a scripted assistant, and short ways to use it as a person would."""

from dataclasses import replace
from threading import Event

from chatting import scripted_assistant
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox
from scripted import ScriptedModel

from longthread.inference.model import Piece
from longthread.ui.opening import Opening
from longthread.ui.theme import Theme
from longthread.ui.window import Window

PATIENCE_MS = 20_000


class Held:
    """A reply that says its first words and then waits to be released."""

    def __init__(self, first, rest):
        self.first, self.rest, self.released = first, rest, Event()

    def __iter__(self):
        yield Piece(self.first)
        assert self.released.wait(PATIENCE_MS / 1000)
        yield Piece(self.rest)


def opener(model=None, **settings):
    def open_assistant():
        assistant = scripted_assistant(model or ScriptedModel(), **settings)
        assistant.workspace.settings = replace(assistant.settings, model="scripted")
        return assistant

    return open_assistant


class Visit:
    def __init__(self, qtbot, open_assistant):
        app = QApplication.instance()
        self.qtbot = qtbot
        self.window = Window(app.findChild(Theme) or Theme(app))
        self.menus, self.sidebar, self.pane = self.window.menus, self.window.sidebar, self.window.pane
        self.composer, self.transcript = self.pane.composer, self.pane.transcript
        self.opening = Opening(self.window, open_assistant)
        self.window.show()
        self.opening.start()
        self.closed = False

    @property
    def assistant(self):
        return self.opening.desk.assistant

    @property
    def chat(self):
        return self.opening.desk.conversation.shown.chat

    @property
    def rows(self):
        return self.transcript.visible_rows()

    @property
    def texts(self):
        return [row.text for row in self.rows]

    @property
    def titles(self):
        return [chat.title for chat in self.sidebar.entries.chats]

    @property
    def banner(self):
        return self.pane.banner.label.text() if self.pane.banner.isVisible() else ""

    @property
    def box(self):
        return next(box for box in self.window.findChildren(QMessageBox) if box.isVisible())

    def until(self, holds):
        self.qtbot.waitUntil(lambda: bool(holds()), timeout=PATIENCE_MS)

    def settle(self):
        self.until(lambda: not self.opening.bridge.pending)
        return self

    def type(self, text):
        self.composer.editor.insertPlainText(text)

    def send(self, text):
        self.type(text)
        self.qtbot.keyClick(self.composer.editor, Qt.Key.Key_Return)

    def say(self, text):
        self.send(text)
        self.settle()

    def act(self, action, index):
        assert action in self.rows[index].actions
        self.transcript.action_requested.emit(action, self.rows[index])
        self.settle()

    def run(self, action):
        action.trigger()
        self.settle()

    def click_chat(self, chat_id):
        view = self.sidebar.chats
        place = view.visualRect(self.sidebar.entries.index_of(chat_id)).center()
        self.qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=place)
        self.until(lambda: self.chat.id == chat_id)

    def answer(self, words):
        next(button for button in self.box.buttons() if button.text() == words).click()
        self.settle()

    def close(self):
        if not self.closed:
            self.closed = True
            self.window.close()
            self.opening.close()
            self.window.deleteLater()
