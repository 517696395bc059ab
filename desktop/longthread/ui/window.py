"""The main window's widgets and their layout. `Desk` brings them to life."""

from contextlib import suppress

from PySide6.QtCore import QByteArray, QSettings, Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QFrame, QMainWindow, QSplitter, QStackedWidget, QWidget

from longthread.paths import data_folder
from longthread.ui.chat.pane import Pane
from longthread.ui.layouts import column, open_at
from longthread.ui.menus import Menus
from longthread.ui.sidebar.view import Sidebar
from longthread.ui.theme import Look, Theme, styled

LAYOUT_FILE = "window.ini"
SIZE = (1280, 800)
COLUMNS = (236, 684, 360)


class Window(QMainWindow):
    """`remembered` is what the next start needs to look the same. It holds none of the user's text."""

    closing = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme = theme
        self.remembered = QSettings(str(data_folder() / LAYOUT_FILE), QSettings.Format.IniFormat, self)
        self.menus = Menus(self)
        self.sidebar = Sidebar(self.menus)
        self.pane = Pane(self.menus)
        self.panel = styled(QFrame(), Look.PANEL)
        self._columns = QSplitter(childrenCollapsible=False, handleWidth=1)
        for part in (self.sidebar, self.pane, self.panel):
            self._columns.addWidget(part)
        self._columns.setStretchFactor(1, 1)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._columns)
        self.setCentralWidget(self._pages)
        self.setWindowTitle("Longthread")
        self.menus.quit.triggered.connect(self.close)
        self._restore_layout()
        self.pane.composer.setFocus()

    def fill_panel(self, widget: QWidget) -> None:
        self.panel.setLayout(column(widget))

    def show_page(self, page: QWidget) -> None:
        """In place of the chats, until `show_chats`."""
        self._pages.setCurrentIndex(self._pages.addWidget(page))

    def show_chats(self) -> None:
        if page := self._pages.widget(1):
            self._pages.removeWidget(page)
            page.deleteLater()
            self.pane.composer.setFocus()

    def come_forward(self) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closing.emit()
        # The lab stops its run as it closes, and an open dialog would keep the application alive.
        for child in self.findChildren(QWidget):
            if child.isWindow() and child.isVisible():
                child.close()
        self._save_layout()

    def _restore_layout(self) -> None:
        open_at(self, *SIZE)
        if (self.width(), self.height()) != SIZE:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self._columns.setSizes(list(COLUMNS))
        for key, restore in (("geometry", self.restoreGeometry), ("columns", self._columns.restoreState)):
            if isinstance(stored := self.remembered.value(key), QByteArray):
                restore(stored)
        for key, part, action in (
            ("sidebar", self.sidebar, self.menus.sidebar),
            ("panel", self.panel, self.menus.panel),
        ):
            action.setChecked(bool(self.remembered.value(key, True, bool)))
            action.toggled.connect(part.setVisible)
            part.setVisible(action.isChecked())

    def _save_layout(self) -> None:
        self.remembered.setValue("geometry", self.saveGeometry())
        self.remembered.setValue("columns", self._columns.saveState())
        self.remembered.setValue("sidebar", self.menus.sidebar.isChecked())
        self.remembered.setValue("panel", self.menus.panel.isChecked())
        # Qt keeps the permissions of a file that exists. A layout that cannot be saved is no loss.
        with suppress(OSError):
            (data_folder() / LAYOUT_FILE).touch(mode=0o600)
        self.remembered.sync()
