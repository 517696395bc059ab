"""A list of two-line rows that stays quick with thousands, and says what to do when it is empty."""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from longthread.ui.drawing import write_line
from longthread.ui.icons import Glyph, Tint, icon
from longthread.ui.text import one_line, tooltip
from longthread.ui.theme import SMALL, colours, em, font

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex
MARK_OPACITY = 0.25


@dataclass(frozen=True)
class Row:
    """`tint` colours the glyph and the `badge`, a word at the row's end. `marked` words are tinted."""

    title: str
    detail: str
    glyph: Glyph
    badge: str = ""
    tint: Tint = Tint.MUTED
    marked: Sequence[str] = ()


class _Model(QStringListModel, Generic[T]):
    """Its strings are blanks. They let C++ answer for the count, which Qt asks for once for each row."""

    def __init__(self, describe: Callable[[T], Row], parent: QListView) -> None:
        super().__init__(parent)
        self.values: Sequence[T] = ()
        self.describe = describe

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        roles = Qt.ItemDataRole
        if role not in (roles.UserRole, roles.ToolTipRole, roles.AccessibleTextRole):
            return None
        row = self.describe(self.values[index.row()])
        text = "\n".join(filter(None, (row.title, row.detail, row.badge)))
        return row if role == roles.UserRole else tooltip(text) if role == roles.ToolTipRole else text


class _Delegate(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(em(10), em(4))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row: Row = index.data(Qt.ItemDataRole.UserRole)
        painter.save()
        option.widget.style().drawPrimitive(
            QStyle.PrimitiveElement.PE_PanelItemViewItem, option, painter, option.widget
        )
        area = option.rect.adjusted(em(0.8), em(0.55), -em(0.8), -em(0.55))
        icon(row.glyph, row.tint).paint(painter, QRect(area.left(), area.top(), em(1.3), area.height()))
        area.setLeft(area.left() + em(2.1))
        if row.badge:
            badge = write_line(painter, area, row.badge, getattr(colours(), row.tint), SMALL, right=True)
            area.setRight(area.right() - badge - em())
        half = area.height() // 2
        _mark(painter, area.adjusted(0, 0, 0, -half), row)
        write_line(painter, area.adjusted(0, 0, 0, -half), one_line(row.title), colours().text, 1)
        write_line(painter, area.adjusted(0, half, 0, 0), one_line(row.detail), colours().muted, SMALL)
        painter.restore()


class RowList(QListView, Generic[T]):
    """Only the rows in sight are described. `key` tells which value is which when the list is refilled."""

    picked = Signal()
    opened = Signal()

    def __init__(self, name: str, describe: Callable[[T], Row], key: Callable[[T], Hashable]) -> None:
        super().__init__()
        self._model, self._key = _Model(describe, self), key
        self.empty_state = ("", "")
        self.setAccessibleName(name)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setUniformItemSizes(True)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.selectionModel().currentChanged.connect(self.picked)
        self.doubleClicked.connect(self.opened)

    @property
    def values(self) -> Sequence[T]:
        return self._model.values

    @property
    def current(self) -> T | None:
        index = self.currentIndex()
        return self.values[index.row()] if index.isValid() else None

    def fill(self, values: Sequence[T], empty_state: tuple[str, str], select: Hashable = None) -> None:
        """Selects the value with the key `select`, or the one that was selected, or the one in its place."""
        if select is None and self.current is not None:
            select = self._key(self.current)
        place, scrolled = max(self.currentIndex().row(), 0), self.verticalScrollBar().value()
        self._model.values, self.empty_state = values, empty_state
        self._model.setStringList([""] * len(values))
        found = next((at for at, value in enumerate(values) if self._key(value) == select), place)
        self.select(min(found, len(values) - 1))
        if found == place:
            self.verticalScrollBar().setValue(scrolled)
        if not values:
            self.picked.emit()

    def select(self, place: int) -> None:
        self.setCurrentIndex(self._model.index(place))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.values:
            area = self.viewport().rect()
            width = min(em(28), area.width() - em(2))
            place = QRect((area.width() - width) // 2, area.center().y() - em(3.5), width, em(10))
            with QPainter(self.viewport()) as painter:
                for text, bold in zip(self.empty_state, (True, False), strict=True):
                    painter.setFont(font(bold=bold))
                    painter.setPen(QColor(colours().text if bold else colours().muted))
                    used = painter.drawText(
                        place, Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap, text
                    )
                    place.translate(0, used.height() + em(0.5))


def _mark(painter: QPainter, area: QRect, row: Row) -> None:
    """Tints the places where the marked words are about to be written, but not the "a" in "cat"."""
    metrics, tint = QFontMetrics(font()), QColor(colours().accent)
    tint.setAlphaF(MARK_OPACITY)
    line = metrics.elidedText(one_line(row.title), Qt.TextElideMode.ElideRight, area.width())
    for word in row.marked:
        for match in re.finditer(rf"(?<![a-z]){re.escape(word)}", line, re.IGNORECASE):
            left, right = (area.left() + metrics.horizontalAdvance(line[:end]) for end in match.span())
            painter.fillRect(left, area.top(), right - left, area.height(), tint)
