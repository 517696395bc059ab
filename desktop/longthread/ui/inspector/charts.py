"""A small column chart under its title and headline figure."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from longthread.context.plan import Layer
from longthread.ui import theme

FEWEST_SLOTS = 12
TOP = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop
TOP_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop


@dataclass(frozen=True)
class Column:
    """It is divided in the proportions of its `layers`. With no `value` it is a gap."""

    label: str
    value: float | None
    layers: Mapping[Layer, float] | None = None


class Chart(QWidget):
    """The headline is the overall figure, or that of the column under the pointer."""

    def __init__(
        self, title: str, worded: Callable[[float], str], *, top: float = 0, ems: float = 6.6
    ) -> None:
        super().__init__()
        self._worded, self._top, self._ems = worded, top, ems
        self.columns: Sequence[Column] = ()
        self._overall: float | None = None
        self._pointed: int | None = None
        self.setAccessibleName(title)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_columns(self, columns: Sequence[Column], overall: float | None) -> None:
        self.columns, self._overall, self._pointed = columns, overall, None
        self.setAccessibleDescription(self._figure(overall))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.em(10), theme.em(self._ems))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = int((event.position().x() - self._plot().left()) // self._slot())
        self._pointed = at if 0 <= at < len(self.columns) else None
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointed = None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.colours().border))
            painter.setBrush(QColor(theme.colours().raised))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
            self._paint_words(painter)
            self._paint_columns(painter)

    def _plot(self) -> QRectF:
        return QRectF(self.rect()).adjusted(9, theme.em(3.5), -9, -9)

    def _slot(self) -> float:
        return self._plot().width() / max(FEWEST_SLOTS, len(self.columns))

    def _peak(self) -> float:
        return max((column.value or 0 for column in self.columns), default=0)

    def _figure(self, value: float | None) -> str:
        return self.tr("None yet") if value is None else self._worded(value)

    def _paint_words(self, painter: QPainter) -> None:
        area, colours = QRectF(self.rect()).adjusted(9, 6, -9, 0), theme.colours()
        pointed = None if self._pointed is None else self.columns[self._pointed]
        peak = self.tr("peak {0}").format(self._worded(self._peak())) if self._peak() else ""
        painter.setFont(theme.font(theme.SMALL))
        painter.setPen(QColor(colours.muted))
        title = painter.fontMetrics().elidedText(
            self.accessibleName(), Qt.TextElideMode.ElideRight, int(area.width())
        )
        painter.drawText(area, TOP, title)
        aside, figure = (pointed.label, pointed.value) if pointed else (peak, self._overall)
        headline = QFontMetrics(theme.font(1.1, bold=True)).horizontalAdvance(self._figure(figure))
        if headline + painter.fontMetrics().horizontalAdvance(f" {aside}") <= area.width():
            painter.drawText(area.translated(0, theme.em(1.45)), TOP_RIGHT, aside)
        painter.setFont(theme.font(1.1, bold=True))
        painter.setPen(QColor(colours.text))
        painter.drawText(area.translated(0, theme.em(1.25)), TOP, self._figure(figure))

    def _paint_columns(self, painter: QPainter) -> None:
        plot, slot = self._plot(), self._slot()
        scale = plot.height() / (max(self._top, self._peak()) or 1)
        painter.fillRect(QRectF(plot.left(), plot.bottom(), plot.width(), 1), QColor(theme.colours().outline))
        for at, column in enumerate(self.columns):
            painter.setOpacity(1 if self._pointed in (None, at) else 0.5)
            parts = [(theme.layer_colour(layer), value) for layer, value in (column.layers or {}).items()]
            bottom, whole = plot.bottom(), sum(part for _, part in parts) or 1
            for colour, part in parts or [(QColor(theme.colours().accent), 1)]:
                height = (column.value or 0) * scale * part / whole
                bottom -= height
                painter.fillRect(QRectF(plot.left() + at * slot, bottom, slot * 0.8, height), colour)


class LayerKey(QWidget):
    """The layers' colours and names, in two lines."""

    def __init__(self, names: Mapping[Layer, str]) -> None:
        super().__init__()
        self._names = names

    def minimumSizeHint(self) -> QSize:
        return QSize(1, theme.em(2.6))

    def paintEvent(self, event: QPaintEvent) -> None:
        across = len(self._names) // 2
        with QPainter(self) as painter:
            painter.setFont(theme.font(theme.SMALL))
            painter.setPen(QColor(theme.colours().muted))
            for at, (layer, name) in enumerate(self._names.items()):
                cell = QRectF(0, 0, self.width() / across, theme.em(1.3))
                cell.translate(at % across * cell.width(), at // across * cell.height())
                painter.fillRect(
                    QRectF(cell.left() + 4, cell.center().y() - 4, 8, 8), theme.layer_colour(layer)
                )
                painter.drawText(cell.adjusted(17, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, name)
