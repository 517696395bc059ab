"""Messages against turns, coloured by fate."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from longthread.assistant.lab import Conversation, Run
from longthread.context.plan import Fate
from longthread.ui import theme
from longthread.ui.lab.wording import fate_of, quoted, verdict_colour
from longthread.ui.text import tooltip

GUTTER = 12
"""Room for the marks on the left and underneath."""
NEEDED_HEIGHT = 4
"""A message that a probe needs is drawn at least this high, however many there are."""
VEIL = 0.7
"""How far the turns still to come fade."""
UNSENT = 0.33


def cell_colour(fate: Fate) -> QColor:
    """What was not sent is pale, so that what the model is given stands out."""
    ink, paper = theme.fate_colour(fate), QColor(theme.colours().raised)
    share = 1 if fate.sent else UNSENT
    channels = (ink.red(), paper.red()), (ink.green(), paper.green()), (ink.blue(), paper.blue())
    red, green, blue = (round(share * own + (1 - share) * under) for own, under in channels)
    return QColor(red, green, blue)


class FateMap(QWidget):
    """The cells are painted once for each run and size; moving through the turns redraws only the cursor."""

    picked = Signal(int, int)
    """A turn and a row."""

    def __init__(self) -> None:
        super().__init__()
        self._conversation = Conversation("", ())
        self._run: Run | None = None
        self._turn = self._row = 0
        self._cells: tuple[object, QPixmap] | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(theme.em(5))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setAccessibleName(self.tr("Map of messages against turns. The arrow keys move in it."))

    def set_run(self, conversation: Conversation, run: Run | None) -> None:
        if run is not self._run:
            self._conversation, self._run, self._cells = conversation, run, None
            self.update()

    def set_cursor(self, turn: int, row: int) -> None:
        self._turn, self._row = turn, row
        self.update()

    def cell(self, turn: int, start: int, stop: int, least: float = 1) -> QRectF:
        """Where those rows are drawn at that turn: at least `least` high, around their middle."""
        width, height = self._steps()
        tall = max((stop - start) * height, least)
        top = GUTTER / 2 + (start + stop) / 2 * height - tall / 2
        # Neighbours must agree on their edge, or a hairline shows between them.
        left, right = (round(GUTTER + edge * width) for edge in (turn, turn + 1))
        return QRectF(left, top, max(right - left, 1), tall)

    def describe(self, point: QPointF) -> str:
        if not (self._run and self._conversation.messages):
            return ""
        turn, row = self._under(point)
        fate = self.tr("Turn {0}: {1}").format(turn + 1, fate_of(self._run.outcomes[turn], row))
        return f"{quoted(self._conversation, row, 240)}\n{fate}"

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), tooltip(self.describe(QPointF(event.pos()))), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._run:
            self.picked.emit(*self._under(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key
        moves = {key.Key_Left: (-1, 0), key.Key_Right: (1, 0), key.Key_Up: (0, -1), key.Key_Down: (0, 1)}
        if self._run and (move := moves.get(key(event.key()))):
            self.picked.emit(*self._within(self._turn + move[0], self._row + move[1]))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._run:
            return
        look = (self.size(), self.devicePixelRatioF(), theme.colours().outline)
        if not self._cells or self._cells[0] != look:
            self._cells = (look, self._painted(self._run))
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._cells[1])
            self._paint_cursor(painter)

    def _steps(self) -> tuple[float, float]:
        turns, messages = len(self._conversation.turns), len(self._conversation.messages)
        return (self.width() - 1.5 * GUTTER) / turns, (self.height() - 1.5 * GUTTER) / max(messages, 1)

    def _within(self, turn: int, row: int) -> tuple[int, int]:
        turns, messages = len(self._conversation.turns), len(self._conversation.messages)
        return max(min(turn, turns - 1), 0), max(min(row, messages - 1), 0)

    def _under(self, point: QPointF) -> tuple[int, int]:
        width, height = self._steps()
        at = (point.y() - GUTTER / 2) / height
        near = [row for row in self._conversation.needed if abs(row + 0.5 - at) * height <= NEEDED_HEIGHT / 2]
        row = min(near, key=lambda row: abs(row + 0.5 - at), default=int(at))
        return self._within(int((point.x() - GUTTER) / width), row)

    def _painted(self, run: Run) -> QPixmap:
        pixmap = QPixmap(self.size() * self.devicePixelRatioF())
        pixmap.setDevicePixelRatio(self.devicePixelRatioF())
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self._paint_needed(painter)
            self._paint_cells(painter, run)
            self._paint_probes(painter, run)
        return pixmap

    def _paint_cells(self, painter: QPainter, run: Run) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        inks = {fate: cell_colour(fate) for fate in Fate}
        turns = len(run.outcomes)
        # Turns narrower than a pixel would only paint over each other.
        for turn in range(0, turns, max(1, turns // self.width())):
            outcome = run.outcomes[turn]
            for stretch in outcome.stretches:
                painter.fillRect(self.cell(turn, stretch.start, stretch.stop), inks[stretch.fate])
            for row in self._conversation.needed:
                if met := outcome.of(row):
                    painter.fillRect(self.cell(turn, row, row + 1, NEEDED_HEIGHT), inks[met.fate])

    def _paint_needed(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(QColor(theme.colours().text))
        for row in self._conversation.needed:
            end = self.cell(len(self._conversation.turns) - 1, row, row + 1).center()
            y = end.y()
            painter.setPen(QPen(QColor(theme.colours().muted), 1, Qt.PenStyle.DotLine))
            painter.drawLine(QPointF(GUTTER, y), end)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.drawPolygon([QPointF(1, y - 4), QPointF(GUTTER - 3, y), QPointF(1, y + 4)])

    def _paint_probes(self, painter: QPainter, run: Run) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for turn in self._conversation.probes:
            passed = bool(run.outcomes[turn].passed)
            painter.setPen(QPen(verdict_colour(passed), 1.5))
            painter.setBrush(verdict_colour(passed) if passed else Qt.BrushStyle.NoBrush)
            painter.drawEllipse(QPointF(self.cell(turn, 0, 1).center().x(), self.height() - 5), 3, 3)

    def _paint_cursor(self, painter: QPainter) -> None:
        colours = theme.colours()
        column = self.cell(self._turn, 0, len(self._conversation.messages))
        veil = QColor(colours.raised)
        veil.setAlphaF(VEIL)
        painter.fillRect(QRectF(column.right(), 0, self.width(), self.height()), veil)
        centre = self.cell(self._turn, self._row, self._row + 1).center()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(colours.link if self.hasFocus() else colours.text), 1.5))
        painter.drawLine(column.topRight(), column.bottomRight())
        painter.drawRect(QRectF(centre.x() - 5, centre.y() - 4, 10, 8))
