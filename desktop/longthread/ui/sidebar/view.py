"""The left column."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QLayout,
    QListView,
    QMenu,
    QPushButton,
)

from longthread.ui.icons import Glyph, icon, icon_button
from longthread.ui.layouts import Grown, column, row
from longthread.ui.menus import Menus
from longthread.ui.sidebar.entries import Entries
from longthread.ui.text import one_line, plain_label
from longthread.ui.theme import Look, styled

if TYPE_CHECKING:
    from longthread.assistant.values import Chat, Space


class Sidebar(QFrame):
    space_chosen = Signal(int)
    chat_chosen = Signal(int)
    menu_requested = Signal(object, QPoint)
    """With the `Chat`, and the place on the screen."""

    def __init__(self, menus: Menus) -> None:
        super().__init__()
        self.entries = Entries(self)
        self.chats = self._make_list()
        self._private = _entry(menus.private_chat)
        self._private.setCheckable(True)
        self._open: int | None = None
        top = (self._make_spaces(), 8, _entry(menus.new_chat), self._private, _entry(menus.search))
        middle = (self._make_heading(), Grown(self.chats), 8)
        bottom = map(_entry, (menus.memory, menus.documents, menus.lab, menus.settings))
        styled(self, Look.PANEL).setLayout(column(*top, *middle, *bottom, spacing=0, margins=(8, 10, 8, 8)))
        self.setMinimumWidth(180)

    def show_spaces(self, spaces: Sequence["Space"], current: int) -> None:
        shown = [(self.spaces.itemText(at), self.spaces.itemData(at)) for at in range(self.spaces.count())]
        if shown != (wanted := [(_name(space), space.id) for space in spaces]):
            self.spaces.clear()
            for name, space_id in wanted:
                self.spaces.addItem(icon(Glyph.FOLDER), name, space_id)
        self.spaces.setCurrentIndex(self.spaces.findData(current))

    def show_chats(self, chats: Sequence["Chat"]) -> None:
        self._heading.setText(self.tr("Archived") if self.archived.isChecked() else self.tr("Chats"))
        if chats == self.entries.chats:
            return
        scrolled = self.chats.verticalScrollBar().value()
        self.entries.show(chats)
        self.chats.setCurrentIndex(self.entries.index_of(self._open))
        self.chats.verticalScrollBar().setValue(scrolled)

    def mark_open(self, chat_id: int | None) -> None:
        """None is the private chat."""
        self._open = chat_id
        self._private.setChecked(chat_id is None)
        self.chats.setCurrentIndex(self.entries.index_of(chat_id))

    def step(self, by: int) -> None:
        if chats := self.entries.chats:
            self.chat_chosen.emit(chats[(self.entries.index_of(self._open).row() + by) % len(chats)].id)

    def _make_spaces(self) -> QLayout:
        self.spaces = QComboBox()
        self.spaces.setAccessibleName(self.tr("Space"))
        self.spaces.setToolTip(self.tr("The chats of one space share their memory and documents"))
        self.spaces.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.spaces.activated.connect(lambda: self.space_chosen.emit(self.spaces.currentData()))
        menu = QMenu(self)
        self.new_space = menu.addAction(icon(Glyph.PLUS), self.tr("New space…"))
        self.rename_space = menu.addAction(icon(Glyph.EDIT), self.tr("Rename this space…"))
        self.delete_space = menu.addAction(icon(Glyph.DELETE), self.tr("Delete this space…"))
        more = icon_button(Glyph.MORE, self.tr("Manage spaces"))
        more.setMenu(menu)
        more.setPopupMode(more.ToolButtonPopupMode.InstantPopup)
        return row(Grown(self.spaces), more, spacing=4)

    def _make_heading(self) -> QLayout:
        self._heading = plain_label(self.tr("Chats"), Look.CAPTION)
        self.archived = icon_button(Glyph.ARCHIVE, self.tr("Show archived chats"))
        self.archived.setCheckable(True)
        return row(Grown(self._heading), self.archived, spacing=0, margins=(10, 10, 0, 2))

    def _make_list(self) -> QListView:
        view = styled(QListView(uniformItemSizes=True), Look.BARE)
        view.setModel(self.entries)
        view.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        view.setAccessibleName(self.tr("Chats"))
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(self._request_menu)
        view.clicked.connect(self._choose)
        view.activated.connect(self._choose)
        return view

    def _choose(self, index: QModelIndex) -> None:
        self.chat_chosen.emit(self.entries.chats[index.row()].id)

    def _request_menu(self, point: QPoint) -> None:
        index = self.chats.indexAt(point)
        if index.isValid():
            self.menu_requested.emit(self.entries.chats[index.row()], self.chats.mapToGlobal(point))


def _name(space: "Space") -> str:
    """The first space is stored under its English name, which the command line uses too."""
    return one_line(QCoreApplication.translate("Space", space.name))


def _entry(action: QAction) -> QPushButton:
    button = styled(QPushButton(action.icon(), action.iconText()), Look.ENTRY)
    button.setToolTip(action.toolTip())
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.clicked.connect(action.trigger)
    return button
