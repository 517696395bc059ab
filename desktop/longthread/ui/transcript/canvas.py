"""The transcript's data, scrolling and drawing. The mouse and the keys are added in view.py."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from PySide6.QtCore import QEvent, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from longthread.context.plan import Fate
from longthread.ui import theme
from longthread.ui.icons import Glyph, Tint, icon_button
from longthread.ui.transcript.empty import EmptyChat
from longthread.ui.transcript.painting import Marks, paint_card, paint_fate
from longthread.ui.transcript.rows import Fates, Row, State
from longthread.ui.transcript.selection import Selection
from longthread.ui.transcript.strip import PADDING, Strip

WHEEL_NOTCH = 120
NOTCH_EMS = 6


class Canvas(QAbstractScrollArea):
    rows_needed = Signal(int, int)
    """Asks once for positions start to stop, as in a slice. `set_rows` may answer at once or later."""

    def __init__(self) -> None:
        super().__init__()
        self._strip = Strip()
        self._marks = Marks()
        self._unfinished = QTimer(self, singleShot=True)
        self._unfinished.timeout.connect(self._refresh)
        self.empty = EmptyChat(self.viewport())
        self._latest = icon_button(Glyph.CHEVRON_DOWN, self.tr("Go to the latest message"), Tint.TEXT)
        theme.styled(self._latest, theme.Look.CHIP).setParent(self)
        self._latest.clicked.connect(self.scroll_to_end)
        self.setFrameShape(QFrame.Shape.NoFrame)
        # A bar that came and went would change the width, and so the heights that made it come.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().actionTriggered.connect(self._follow_bar)

    def reset(self, count: int = 0) -> None:
        """Forgets everything and shows the end of another chat."""
        self._strip, self._marks = Strip(count), Marks()
        self.setAccessibleDescription("")
        self._refresh()

    def set_count(self, count: int) -> None:
        """The chat grew or was cut short. The rows before `count` and the scroll position stay."""
        self._strip.set_count(count)
        self._refresh()

    def reload(self, count: int) -> None:
        """Any row may have changed: asks for them again, showing the old ones meanwhile."""
        self._strip.asked.clear()
        self.set_count(count)

    def forget(self) -> None:
        """Before a `reload` that follows a deletion: drops all text but that on screen."""
        self._marks.selection = Selection()
        self._strip.forget_unseen()
        self.setAccessibleDescription("")

    def set_rows(self, start: int, rows: Sequence[Row]) -> None:
        """Adds or replaces rows. Those past the count are ignored."""
        for position, row in zip(range(start, self._strip.count), rows, strict=False):
            self._strip.put(position, row)
        self._refresh()

    def append_text(self, id: int, text: str, reasoning: str = "") -> None:
        """Adds to a reply that `set_rows` has given."""
        for position, row in reversed(self._strip.rows.items()):
            if row.id == id:
                grown = replace(row, text=row.text + text, reasoning=row.reasoning + reasoning)
                self._strip.put(position, replace(grown, state=State.STREAMING))
                self._show_streamed(position)
                return

    def set_fates(
        self, by_id: Mapping[int, Fate], earlier: int, earlier_fate: Fate, verbatim_from: int | None
    ) -> None:
        """Positions under `earlier` have `earlier_fate` unless in `by_id`. `verbatim_from` is a position."""
        self._strip.fates = Fates(by_id, earlier, earlier_fate, verbatim_from)
        self._refresh()

    @property
    def selected(self) -> int | None:
        return self._marks.chosen

    def deselect_unless(self, id: int | None) -> None:
        if self.selected != id:
            self.set_selected(None)

    def set_selected(self, id: int | None) -> None:
        """Outlines the reply whose plan is shown."""
        self._marks.chosen = id
        self.viewport().update()

    def scroll_to(self, position: int, highlight: bool = False) -> None:
        self._strip.go_to(position, -PADDING)
        self._marks.current = position
        self._marks.found = position if highlight else None
        self._refresh()

    def scroll_to_end(self) -> None:
        self._strip.stuck = True
        self._refresh()

    def scroll_by(self, pixels: float) -> None:
        self._strip.go_to(self._strip.top, self._strip.offset + round(pixels))
        self._refresh()

    def visible_rows(self) -> list[Row]:
        return [self._strip.rows[position] for position, _, _ in self._strip.visible()]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(theme.colours().background))
            painter.setClipRect(event.rect())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            left = self._column().left()
            for position, y, card in self._strip.visible():
                if y > event.rect().bottom() or y + card.height < event.rect().top():
                    continue
                painter.resetTransform()
                painter.translate(left, y)
                paint_card(painter, position, card, self._marks, self._keyboard_in_use())
                if fate := self._strip.fates.of(card.row):
                    paint_fate(painter, card, fate, left)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.empty.resize(self.viewport().size())
        self._refresh()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in theme.RESTYLED:
            self._strip.cards.clear()
            self._unfinished.start()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.scroll_by(
            -(event.pixelDelta().y() or event.angleDelta().y() / WHEEL_NOTCH * theme.em(NOTCH_EMS))
        )

    def _keyboard_in_use(self) -> bool:
        return self.hasFocus() and self._marks.by_keyboard

    def _column(self) -> QRect:
        width = min(theme.em(theme.COLUMN_EMS), self.width() - 2 * theme.MARGIN)
        return QRect((self.width() - width) // 2, 0, max(width, theme.em(16)), self.viewport().height())

    def _refresh(self) -> None:
        self._arrange()
        self.viewport().update()

    def _show_streamed(self, position: int) -> None:
        """Unless the chat has scrolled, only the blocks that changed and what is under them are drawn."""
        strip, viewport = self._strip, self.viewport()
        shown, card = strip.shown, strip.cards.get(position)
        before = set(card.body.pieces) if card else set()
        self._arrange()
        if strip.shown != shown or not card:
            viewport.update()
        elif position in shown:
            answer = card.texts[len(card.texts) - len(card.body.pieces) :]
            same = takewhile(lambda text: text.piece in before, answer)
            top = int(shown[position] + max((text.rect.bottom() for text in same), default=0))
            viewport.update(0, top, viewport.width(), viewport.height() - top)

    def _arrange(self) -> None:
        strip, column = self._strip, self._column()
        strip.arrange(column.width(), column.height())
        if not self._marks.selection:
            strip.forget_distant()
        if strip.busy:
            self._unfinished.start()
        self._place_controls()
        for run in strip.take_missing():
            self.rows_needed.emit(run.start, run.stop)

    def _place_controls(self) -> None:
        strip, bar, height = self._strip, self.verticalScrollBar(), self.viewport().height()
        done = round(strip.distance_to(strip.top) + strip.offset + PADDING)
        total = round(strip.distance_to(strip.count)) + 2 * PADDING - height
        bar.setRange(0, done if strip.stuck else max(total, done + 1))
        bar.setPageStep(height)
        bar.setSingleStep(theme.em(2))
        bar.setValue(done)
        bar.setEnabled(bar.maximum() > 0)
        self.empty.setVisible(strip.count == 0)
        self._latest.setVisible(not strip.stuck)
        if not strip.stuck:
            self._latest.adjustSize()
            self._latest.move((self.width() - self._latest.width()) // 2, height - self._latest.height() - 10)

    def _follow_bar(self) -> None:
        bar = self.verticalScrollBar()
        target = bar.sliderPosition()
        if target >= bar.maximum():
            self.scroll_to_end()
        elif target > 0 and abs(target - bar.value()) <= 2 * bar.pageStep():
            self.scroll_by(target - bar.value())
        else:
            self._strip.seek(target)
            self._refresh()
