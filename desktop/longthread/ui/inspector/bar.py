"""The model's window as one bar."""

from collections.abc import Iterator, Mapping

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QHelpEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from longthread.context.plan import Layer, Plan
from longthread.ui import theme
from longthread.ui.text import tooltip
from longthread.ui.vocabulary import layer_explanation, layer_word

LANE = 4
GAP = 3
HATCH = 5
THINNEST = 2
BUDGET_OPACITY = 0.45


def prompt_order(plan: Plan) -> list[Layer]:
    order = list(Layer)
    if plan.recall_first:
        order.remove(Layer.RECALLED)
        order.insert(order.index(Layer.RECENT), Layer.RECALLED)
    return order


class WindowBar(QWidget):
    """The layers in prompt order and the room for the reply, with the cached part above and budgets below."""

    def __init__(self, *, legend: bool = True) -> None:
        super().__init__()
        self._plan: Plan | None = None
        self._cached: int | None = None
        self._legend = legend
        self.setAccessibleName(self.tr("The context window"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def set_plan(self, plan: Plan | None, cached_tokens: int | None = None) -> None:
        if (plan, cached_tokens) == (self._plan, self._cached):
            return
        self._plan, self._cached = plan, cached_tokens
        parts = [f"{layer_word(layer)} {plan.used(layer):,}" for layer in Layer] if plan else []
        self.setAccessibleDescription(", ".join(parts))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.em(16), int(self._lane().bottom()) + (theme.em(1.7) if self._legend else 0))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self._plan:
            QToolTip.showText(
                event.globalPos(), tooltip(self._describe(self._plan, QPointF(event.pos()))), self
            )
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if plan := self._plan:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._paint_stack(painter, plan)
                self._paint_lanes(painter, plan)
                if self._legend:
                    self._paint_legend(painter, plan)

    def _stack(self) -> QRectF:
        return QRectF(0, LANE + GAP, self.width(), theme.em(1.7))

    def _lane(self) -> QRectF:
        return QRectF(0, self._stack().bottom() + GAP, self.width(), LANE)

    def _reply(self, plan: Plan) -> QRectF:
        return self._stack().adjusted(self.width() * (1 - plan.reply / plan.window), 0, 0, 0)

    def _pieces(self, plan: Plan, row: QRectF, tokens: Mapping[Layer, int]) -> Iterator[tuple[Layer, QRectF]]:
        left, end = 0.0, self._reply(plan).left()
        for layer in prompt_order(plan):
            if tokens[layer] and left < end:
                width = min(max(THINNEST, row.width() * tokens[layer] / plan.window), end - left)
                yield layer, QRectF(left, row.top(), width, row.height())
                left += width

    def _paint_stack(self, painter: QPainter, plan: Plan) -> None:
        outline = QPainterPath()
        outline.addRoundedRect(self._stack(), 5, 5)
        painter.save()
        painter.setClipPath(outline)
        painter.fillPath(outline, QColor(theme.colours().border))
        for layer, piece in self._pieces(plan, self._stack(), _used(plan)):
            painter.fillRect(piece, theme.layer_colour(layer))
        _hatch(painter, self._reply(plan))
        painter.restore()

    def _paint_lanes(self, painter: QPainter, plan: Plan) -> None:
        if self._cached:
            _cached_mark(painter, QRectF(0, 0, self.width() * self._cached / plan.window, LANE))
        painter.setOpacity(BUDGET_OPACITY)
        for layer, piece in self._pieces(plan, self._lane(), _allotted(plan)):
            painter.fillRect(piece, theme.layer_colour(layer))
        painter.setOpacity(1)

    def _paint_legend(self, painter: QPainter, plan: Plan) -> None:
        keys = [
            (_budget_mark, self.tr("Budgets")),
            (_hatch, self.tr("For the reply {0:,}").format(plan.reply)),
        ]
        if self._cached is not None:
            keys.insert(0, (_cached_mark, self.tr("Cached {0:,}").format(self._cached)))
        painter.setFont(theme.font(theme.SMALL))
        metrics, side = QFontMetricsF(painter.font()), theme.em(0.75)
        left, middle = 0.0, self._lane().bottom() + theme.em(1)
        for mark, label in keys:
            label = metrics.elidedText(label, Qt.TextElideMode.ElideRight, self.width() - left - side - 4)
            height = side if mark is _hatch else LANE
            mark(painter, QRectF(left, middle - height / 2, side, height))
            painter.setPen(QColor(theme.colours().muted))
            painter.drawText(QPointF(left + side + 4, middle + metrics.capHeight() / 2), label)
            left += side + metrics.horizontalAdvance(label) + theme.em()

    def _describe(self, plan: Plan, point: QPointF) -> str:
        if point.y() < self._stack().top() and self._cached:
            return self.tr("The model had already read this part, so it cost no waiting.")
        if point.y() > self._stack().bottom():
            return self.tr("The thin line shows the room that each layer was given.")
        for layer, piece in self._pieces(plan, self._stack(), _used(plan)):
            if piece.contains(point):
                return f"{layer_word(layer)} · {plan.used(layer):,}\n{layer_explanation(layer)}"
        reserved = self._reply(plan).contains(point)
        return self.tr("Kept free for the reply.") if reserved else self.tr("Unused room.")


def _used(plan: Plan) -> dict[Layer, int]:
    return {layer: plan.used(layer) for layer in Layer}


def _allotted(plan: Plan) -> dict[Layer, int]:
    """What the layers before the history leave of their budgets has been handed on to it."""
    return _used(plan) | {layer: plan.budgets[layer] for layer in (Layer.RECENT, Layer.RECALLED)}


def _hatch(painter: QPainter, rect: QRectF) -> None:
    painter.save()
    painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
    painter.fillRect(rect, QColor(theme.colours().hover))
    painter.setPen(QPen(QColor(theme.colours().muted), 0.8))
    for x in range(int(rect.left() - rect.height()), int(rect.right()), HATCH):
        painter.drawLine(QPointF(x, rect.bottom()), QPointF(x + rect.height(), rect.top()))
    painter.restore()


def _cached_mark(painter: QPainter, rect: QRectF) -> None:
    painter.fillRect(rect, QColor(theme.colours().accent))


def _budget_mark(painter: QPainter, rect: QRectF) -> None:
    colour = theme.layer_colour(Layer.RECENT)
    colour.setAlphaF(BUDGET_OPACITY)
    painter.fillRect(rect, colour)
