"""Every command of the main window with its name and keys. Buttons show these same actions."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QToolButton

from longthread.ui.icons import Glyph, icon
from longthread.ui.theme import Scheme, fitted

Key = QKeySequence.StandardKey


class Menus(QObject):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        bar = window.menuBar()
        self._fill_file(bar.addMenu(self.tr("&File")))
        self._fill_edit(bar.addMenu(self.tr("&Edit")))
        self._fill_view(bar.addMenu(self.tr("&View")))
        self._fill_chat(bar.addMenu(self.tr("&Chat")))
        self._fill_tools(bar.addMenu(self.tr("&Tools")))
        self.about = _add(bar.addMenu(self.tr("&Help")), self.tr("About Longthread"), Glyph.INFO)
        self.about.setMenuRole(QAction.MenuRole.AboutRole)

    def _fill_file(self, menu: QMenu) -> None:
        self.new_chat = _add(menu, self.tr("New chat"), Glyph.NEW_CHAT, "Ctrl+N")
        self.private_chat = _add(menu, self.tr("Private chat"), Glyph.PRIVATE, "Ctrl+Shift+N")
        self.attach = _add(menu, self.tr("Attach files…"), Glyph.ATTACH, "Ctrl+O")
        menu.addSeparator()
        self.import_chats = _add(menu, self.tr("Import chats…"), Glyph.DOWNLOAD)
        self.export_all = _add(menu, self.tr("Export all chats…"))
        self.back_up = _add(menu, self.tr("Back up everything…"))
        self.restore = _add(menu, self.tr("Restore a backup…"))
        menu.addSeparator()
        self.settings = _add(menu, self.tr("Settings…"), Glyph.SETTINGS, "Ctrl+,")
        self.settings.setMenuRole(QAction.MenuRole.PreferencesRole)
        self.quit = _add(menu, self.tr("Quit"), None, "Ctrl+Q")
        self.quit.setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_edit(self, menu: QMenu) -> None:
        for name, key in (
            (self.tr("Undo"), Key.Undo),
            (self.tr("Redo"), Key.Redo),
            (self.tr("Cut"), Key.Cut),
            (self.tr("Copy"), Key.Copy),
            (self.tr("Paste"), Key.Paste),
            (self.tr("Select all"), Key.SelectAll),
        ):
            action = _add(menu, name, None, key)
            # The focused widget handles the keys itself. The menu only shows them, and presses them.
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            action.triggered.connect(partial(_press, QKeySequence(key)))
        menu.addSeparator()
        self.search = _add(menu, self.tr("Search…"), Glyph.SEARCH, "Ctrl+F")

    def _fill_view(self, menu: QMenu) -> None:
        self.sidebar = _add(menu, self.tr("Sidebar"), Glyph.SIDEBAR, "Ctrl+B")
        self.panel = _add(menu, self.tr("Context panel"), Glyph.PANEL, "Ctrl+I")
        for action in (self.sidebar, self.panel):
            action.setCheckable(True)
            action.setIconVisibleInMenu(False)
        menu.addSeparator()
        self.larger = _add(menu, self.tr("Larger text"), None, "Ctrl++", "Ctrl+=")
        self.smaller = _add(menu, self.tr("Smaller text"), None, "Ctrl+-")
        self.usual_size = _add(menu, self.tr("Default text size"), None, "Ctrl+0")
        menu.addSeparator()
        self.schemes = {
            Scheme.SYSTEM: _add(menu, self.tr("System colours")),
            Scheme.LIGHT: _add(menu, self.tr("Light")),
            Scheme.DARK: _add(menu, self.tr("Dark")),
        }
        group = QActionGroup(self)
        for action in self.schemes.values():
            group.addAction(action).setCheckable(True)

    def _fill_chat(self, menu: QMenu) -> None:
        self.write = _add(menu, self.tr("Write a message"), Glyph.CHAT, "Ctrl+L")
        self.stop = _add(menu, self.tr("Stop the reply"), Glyph.STOP, "Ctrl+.")
        self.regenerate = _add(menu, self.tr("Regenerate the last reply"), Glyph.REGENERATE, "Ctrl+R")
        menu.addSeparator()
        self.rename = _add(menu, self.tr("Rename…"), Glyph.EDIT, "F2")
        self.export = _add(menu, self.tr("Export…"), None, "Ctrl+E")
        self.delete = _add(menu, self.tr("Delete…"), Glyph.DELETE, "Ctrl+Shift+Backspace")
        self.chat_settings = _add(menu, self.tr("Chat settings…"), Glyph.SETTINGS, "Ctrl+Shift+S")
        menu.addSeparator()
        self.next_chat = _add(menu, self.tr("Next chat"), None, "Ctrl+PgDown", Key.NextChild)
        self.previous_chat = _add(menu, self.tr("Previous chat"), None, "Ctrl+PgUp", Key.PreviousChild)

    def _fill_tools(self, menu: QMenu) -> None:
        self.memory = _add(menu, self.tr("Memory…"), Glyph.MEMORY, "Ctrl+Shift+M")
        self.documents = _add(menu, self.tr("Documents…"), Glyph.DOCUMENT, "Ctrl+Shift+D")
        self.models = _add(menu, self.tr("Models…"), Glyph.MODEL, "Ctrl+Shift+O")
        menu.addSeparator()
        self.why = _add(menu, self.tr("Why did it forget?"), Glyph.WHY, "Ctrl+Shift+Y")
        self.lab = _add(menu, self.tr("Strategy lab"), Glyph.LAB, "Ctrl+Shift+L")


def action_button(action: QAction) -> QToolButton:
    button = fitted(QToolButton())
    button.setDefaultAction(action)
    button.setAccessibleName(action.iconText())
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button


def _add(menu: QMenu, name: str, glyph: Glyph | None = None, *keys: str | Key) -> QAction:
    action = menu.addAction(icon(glyph), name) if glyph else menu.addAction(name)
    # macOS would otherwise move any item with "settings" in its name to the application's menu.
    action.setMenuRole(QAction.MenuRole.NoRole)
    action.setIconText(name.removesuffix("…"))
    if keys:
        action.setShortcuts([QKeySequence(key) for key in keys])
        shown = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"{action.iconText()} ({shown})")
    return action


def _press(keys: QKeySequence) -> None:
    if widget := QApplication.focusWidget():
        first = keys[0]  # type: ignore[index]
        QApplication.postEvent(
            widget, QKeyEvent(QEvent.Type.KeyPress, first.key(), first.keyboardModifiers())
        )
