import pytest
from chatting import scripted_assistant
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget

from longthread.ui.bridge import Bridge


class Desk:
    """Opens dialogs over a window, and answers the boxes that they open."""

    def __init__(self, qtbot, assistant):
        self.qtbot, self.assistant = qtbot, assistant
        self.bridge, self.window = Bridge(), QWidget()
        self.space = assistant.store.spaces.named(None).id
        assistant.runtime.listeners.append(self.bridge.happened.emit)
        self.window.show()

    def open(self, kind, *arguments):
        widget = kind(self.bridge, self.assistant, *arguments, parent=self.window)
        widget.show()
        widget.activateWindow()
        QApplication.processEvents()
        self.settle()
        return widget

    def settle(self):
        self.qtbot.waitUntil(lambda: not self.bridge.pending, timeout=30_000)

    def press(self, button):
        assert button.isEnabled()
        button.click()
        self.settle()

    def shown(self, kind):
        (widget,) = [widget for widget in self.window.findChildren(kind) if widget.isVisible()]
        return widget

    def answer(self, word):
        self.press(next(button for button in self.shown(QMessageBox).buttons() if button.text() == word))

    def dismiss(self):
        box = self.shown(QMessageBox)
        text = box.text()
        box.close()
        return text

    def pick(self, path):
        dialog = self.shown(QFileDialog)
        dialog.findChild(QWidget, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.settle()

    @staticmethod
    def heard(signal):
        calls = []
        signal.connect(lambda *arguments: calls.append(arguments))
        return calls


@pytest.fixture
def desk(qtbot, tmp_path, monkeypatch):
    monkeypatch.setenv("LONGTHREAD_MODELS", str(tmp_path / "models"))
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    monkeypatch.setattr("longthread.inference.installed.user_data_path", lambda app, **_: tmp_path / app)
    desk = Desk(qtbot, scripted_assistant())
    yield desk
    desk.bridge.close()
    desk.assistant.close()
    desk.window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.DeferredDelete)
