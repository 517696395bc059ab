"""A list of painted rows, each with its own buttons. It is cheap to replace them all."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QRectF,
    QSize,
    Qt,
)
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QListView, QMenu, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from longthread.context.plan import Fate, Layer
from longthread.ui import icons, theme
from longthread.ui.drawing import fill_rounded, write_line
from longthread.ui.icons import Glyph
from longthread.ui.text import first_line, tooltip
from longthread.ui.theme import Look
from longthread.ui.vocabulary import fate_word

Index = QModelIndex | QPersistentModelIndex
PADDING = 5
INDENT = 22
METER_EMS = 3
TITLE_SCALE = 0.95


@dataclass(frozen=True)
class Deed:
    """A row's button. One that is `on` has been done, and would now be undone."""

    glyph: Glyph
    name: str
    do: Callable[[], object] = field(compare=False)
    on: bool = False


@dataclass(frozen=True)
class Row:
    """A `title`, which may take two lines if it `wraps`; under it a `fate` with `figures`; then a `note`.

    A heading has its figures beside the title, with a meter that is `filled` so far, and is `folded` or not.
    """

    key: Hashable
    title: str
    figures: str = ""
    note: str = ""
    fate: Fate | None = None
    layer: Layer | None = None
    heading: bool = False
    folded: bool | None = None
    filled: float | None = None
    faint: bool = False
    wraps: bool = False
    tip: str = ""
    deeds: tuple[Deed, ...] = ()
    press: Callable[[], object] | None = field(default=None, compare=False)

    @property
    def spoken(self) -> str:
        return ". ".join(
            filter(None, (self.title, self.fate and fate_word(self.fate), self.figures, self.note))
        )


class _Model(QAbstractListModel):
    rows: Sequence[Row] = ()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        return self.rows[index.row()].spoken if role == Qt.ItemDataRole.AccessibleTextRole else None


class RowList(QListView):
    """A click or Enter presses a row; the menu key lists its buttons."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self))
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        theme.styled(self, Look.BARE)

    @property
    def rows(self) -> Sequence[Row]:
        return self._model.rows

    def set_rows(self, rows: Sequence[Row]) -> None:
        """Keeps the scroll position and the current row."""
        if rows == self.rows:
            return
        current, offset = self._current(), self.verticalScrollBar().value()
        self._model.beginResetModel()
        self._model.rows = rows
        self._model.endResetModel()
        self.doItemsLayout()
        for at, row in enumerate(rows):
            if current and row.key == current.key:
                self.setCurrentIndex(self._model.index(at))
        self.verticalScrollBar().setValue(offset)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        row, deed = self._at(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and (act := deed.do if deed else row and row.press):
            act()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row = self._current()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and row and row.press:
            row.press()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (row := self._current()) and row.deeds:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for deed in row.deeds:
                menu.addAction(icons.icon(deed.glyph), deed.name, deed.do)
            menu.popup(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            row, deed = self._at(event.pos())
            QToolTip.showText(event.globalPos(), tooltip(deed.name if deed else row.tip if row else ""), self)
            return True
        return super().viewportEvent(event)

    def _current(self) -> Row | None:
        index = self.currentIndex()
        return self.rows[index.row()] if index.isValid() else None

    def _at(self, point: QPoint) -> tuple[Row | None, Deed | None]:
        if not (index := self.indexAt(point)).isValid():
            return None, None
        row = self.rows[index.row()]
        return row, next(
            (deed for deed, rect in buttons(row, self.visualRect(index)) if rect.contains(point)), None
        )


def title_lines(row: Row, width: int) -> tuple[str, ...]:
    if not row.wraps:
        return (row.title,)
    first, rest = first_line(row.title, theme.font(TITLE_SCALE), width - INDENT - PADDING)
    return (first, rest) if rest else (first,)


def buttons(row: Row, rect: QRect) -> Iterator[tuple[Deed, QRect]]:
    """From the right end of the row's line of figures."""
    side = theme.em(1.6)
    top = rect.top() + PADDING + theme.em(1.15) + (len(title_lines(row, rect.width())) - 1) * theme.em(1.2)
    for at, deed in enumerate(reversed(row.deeds), 1):
        yield deed, QRect(rect.right() - at * side - 2, top, side, side)


class _Painter(QStyledItemDelegate):
    def __init__(self, view: RowList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        row = self._view.rows[index.row()]
        lines = bool(row.note) + (0 if row.heading else len(title_lines(row, self._view.viewport().width())))
        return QSize(1, 2 * PADDING + theme.em(1.35) + lines * theme.em(1.2))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, rect = self._view.rows[index.row()], option.rect
        active = bool(option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if active:
            fill_rounded(painter, QRectF(rect), theme.colours().hover, 6)
        line = QRectF(
            rect.left() + INDENT, rect.top() + PADDING, rect.width() - INDENT - PADDING, theme.em(1.35)
        )
        if row.heading:
            _paint_heading(painter, row, QRectF(line))
        else:
            line = _paint_title(painter, row, line, rect)
            _paint_item(painter, row, QRectF(line), rect, active)
            line.translate(0, theme.em(1.2))
        write_line(painter, _under(line), row.note, theme.colours().muted, theme.SMALL)
        painter.restore()


def _paint_heading(painter: QPainter, row: Row, line: QRectF) -> None:
    colours, middle = theme.colours(), line.center().y()
    colour = theme.layer_colour(row.layer) if row.layer else theme.fate_colour(row.fate or Fate.DROPPED)
    if row.layer:
        fill_rounded(painter, QRectF(line.left() - 17, middle - 5.5, 11, 11), colour, 3)
    else:
        painter.setPen(colour)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(line.left() - 16.5, middle - 5, 10, 10), 3, 3)
    if row.folded is not None:
        glyph = Glyph.CHEVRON_RIGHT if row.folded else Glyph.CHEVRON_DOWN
        icons.draw(painter, glyph, QRectF(line.right() - 14, middle - 7, 14, 14), colours.muted)
    line.adjust(0, 0, -20, 0)
    if row.filled is not None:
        meter = QRectF(line.right() - theme.em(METER_EMS), middle - 2.5, theme.em(METER_EMS), 5)
        fill_rounded(painter, meter, colours.border, 2.5)
        fill_rounded(painter, meter.adjusted(0, 0, -meter.width() * (1 - min(1, row.filled)), 0), colour, 2.5)
        line.setRight(meter.left() - 8)
    figures, ink = (
        (fate_word(row.fate), colours.fates[row.fate]) if row.fate else (row.figures, colours.muted)
    )
    line.setRight(line.right() - write_line(painter, line, figures, ink, theme.SMALL, right=True) - 8)
    write_line(
        painter, line, row.title, colours.muted if row.faint else colours.text, 1, bold=row.layer is not None
    )


def _paint_title(painter: QPainter, row: Row, line: QRectF, rect: QRect) -> QRectF:
    """Returns the place of its last line."""
    ink = theme.colours().muted if row.faint else theme.colours().text
    for at, text in enumerate(title_lines(row, rect.width())):
        place = line.translated(0, at * theme.em(1.2))
        write_line(painter, place, text, ink, TITLE_SCALE)
    return place


def _paint_item(painter: QPainter, row: Row, line: QRectF, rect: QRect, active: bool) -> None:
    """At rest one button stays in sight, as a sign that there are others."""
    colours, second = theme.colours(), _under(line)
    for deed, place in buttons(row, rect):
        if active or deed.on or deed is row.deeds[-1]:
            ink = colours.link if deed.on else colours.muted
            icons.draw(painter, deed.glyph, QRectF(place).adjusted(3, 3, -3, -3), ink)
            second.setRight(place.left())
    if row.fate:
        stripe = QRectF(rect.left() + 9, rect.top() + PADDING + 2, 3, rect.height() - 2 * PADDING - 3)
        fill_rounded(painter, stripe, theme.fate_colour(row.fate), 1.5)
        word = write_line(
            painter, second, fate_word(row.fate), colours.fates[row.fate], theme.SMALL, bold=True
        )
        second.setLeft(second.left() + word + 8)
    write_line(painter, second, row.figures, colours.muted, theme.SMALL)


def _under(line: QRectF) -> QRectF:
    return QRectF(line.left(), line.bottom(), line.width(), theme.em(1.2))
