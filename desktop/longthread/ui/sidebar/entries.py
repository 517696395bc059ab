"""The list of chats, as a model that costs nothing for rows out of sight."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QModelIndex, QPersistentModelIndex, QStringListModel, Qt
from PySide6.QtGui import QIcon

from longthread.ui.icons import Glyph, Tint, icon
from longthread.ui.text import one_line, tooltip

if TYPE_CHECKING:
    from longthread.assistant.values import Chat

Index = QModelIndex | QPersistentModelIndex


def title_of(chat: "Chat") -> str:
    return one_line(chat.title) or QCoreApplication.translate("Sidebar", "New chat")


class Entries(QStringListModel):
    """Qt asks for the count once for each row that it lays out, so a list of blanks answers that in C++."""

    chats: Sequence["Chat"] = ()

    def show(self, chats: Sequence["Chat"]) -> None:
        self.chats = chats
        self.setStringList([""] * len(chats))

    def index_of(self, chat_id: int | None) -> QModelIndex:
        return self.index(next((row for row, chat in enumerate(self.chats) if chat.id == chat_id), -1))

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | QIcon | None:
        chat = self.chats[index.row()]
        match role:
            case Qt.ItemDataRole.DisplayRole:
                return title_of(chat)
            case Qt.ItemDataRole.ToolTipRole:
                return tooltip(chat.title)
            case Qt.ItemDataRole.DecorationRole if chat.pinned:
                return icon(Glyph.PIN, Tint.ACCENT)
            case Qt.ItemDataRole.DecorationRole:
                return icon(Glyph.ARCHIVE if chat.archived else Glyph.CHAT)
        return None
