"""The transcript as the user handles it: by mouse, by keyboard and through a context menu."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QGuiApplication,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
)
from PySide6.QtWidgets import QMenu, QToolTip

from longthread.context.items import Role
from longthread.ui import vocabulary
from longthread.ui.icons import icon
from longthread.ui.text import caption, one_line, open_link, tooltip
from longthread.ui.transcript import labels
from longthread.ui.transcript.body import Piece
from longthread.ui.transcript.canvas import Canvas
from longthread.ui.transcript.card import Card
from longthread.ui.transcript.painting import fate_rect
from longthread.ui.transcript.parts import Command, Jump, Toggle
from longthread.ui.transcript.rows import Action, Source
from longthread.ui.transcript.selection import Selection, Spot, spot_at

SPOKEN_CHARACTERS = 2000
DRAG_SCROLL_MS = 30


class Hit(NamedTuple):
    position: int
    card: Card
    point: QPointF


class Transcript(Canvas):
    action_requested = Signal(Action, object)
    """With the `Row`. Pin and exclude are toggles. Copy has been done already."""
    reply_selected = Signal(object)
    """With the `Row`."""
    source_opened = Signal(object)
    """With the `Ref`."""
    summaries_requested = Signal()
    suggestion_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._pressed: QPointF | None = None
        self._pointer = QPointF()
        self._dragging = QTimer(self, interval=DRAG_SCROLL_MS)
        self._dragging.timeout.connect(self._drag_past_edge)
        self.setAccessibleName(self.tr("Conversation"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setMouseTracking(True)
        self.empty.suggested.connect(self.suggestion_chosen)

    def selected_text(self) -> str:
        return self._marks.selection.text(self._strip)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        hit = self._hit(event.position())
        if hit and event.button() == Qt.MouseButton.LeftButton:
            spot, marks = spot_at(*hit), self._marks
            extend = marks.selection and event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            marks.selection = Selection(marks.selection.anchor if extend else spot, spot)
            marks.current, marks.found, marks.by_keyboard = hit.position, None, False
            self._pressed = event.position()
            self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        if self._pressed is None:
            self._hover(self._hit(event.position()))
        else:
            self._extend_selection()
            if not self._dragging.isActive():
                self._dragging.start()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dragging.stop()
        pressed, self._pressed = self._pressed, None
        if pressed is None or self._marks.selection or not (hit := self._hit(event.position())):
            return
        if (event.position() - pressed).manhattanLength() > QGuiApplication.styleHints().startDragDistance():
            return
        if button := hit.card.button_at(hit.point):
            copies = button.command is Action.COPY or isinstance(button.command, Piece)
            self._marks.copied = button if copies else None
            self._run(hit.card, button.command)
        elif link := hit.card.link_at(hit.point):
            open_link(link)
        else:
            self._choose(hit.card)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        hit = self._hit(event.position())
        if not hit or not hit.card.texts or hit.card.button_at(hit.point):
            self.mousePressEvent(event)
            return
        spot = spot_at(*hit)
        start, end = hit.card.texts[spot.piece].piece.word_at(spot.offset)
        self._marks.selection = Selection(spot._replace(offset=start), spot._replace(offset=end))
        self.viewport().update()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._hover(None)
        elif event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            hit = self._hit(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), tooltip(self._tip(hit) if hit else ""), self)
            return True
        return super().viewportEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._step(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        card = self._strip.cards.get(-1 if self._marks.current is None else self._marks.current)
        if event.matches(QKeySequence.StandardKey.Copy) and self._marks.selection:
            self._copy_selection()
        elif event.matches(QKeySequence.StandardKey.Copy) and card:
            self._run(card, Action.COPY)
        elif event.matches(QKeySequence.StandardKey.SelectAll) and card:
            position = card.row.position
            self._marks.selection = Selection(Spot(position, 0, 0), Spot(position, len(card.texts), 0))
            self.viewport().update()
        elif not self._navigate(event) and not (card and self._press(card, event)):
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            position, place = self._strip.position_at(event.pos().y()), event.globalPos()
        else:
            position = self._step(0)
            top = max(0, round(self._strip.shown.get(position, 0)))
            place = self.mapToGlobal(QPoint(self._column().center().x(), top))
        if card := self._strip.cards.get(position):
            self._menu(card).popup(place)

    def _navigate(self, event: QKeyEvent) -> bool:
        match event.key():
            case Qt.Key.Key_Up | Qt.Key.Key_Down:
                self._step(-1 if event.key() == Qt.Key.Key_Up else 1)
            case Qt.Key.Key_Home:
                self.scroll_to(0)
                self._step(0)
            case Qt.Key.Key_End:
                self.scroll_to_end()
                self._marks.current = None
                self._step(0)
            case _:
                return False
        return True

    def _press(self, card: Card, event: QKeyEvent) -> bool:
        """Plain letters act only on a message that shows the keyboard's ring, never on stray typing."""
        if event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier or not self._marks.by_keyboard:
            return False
        action = next((action for action in card.row.actions if labels.KEYS[action] == event.key()), None)
        if action:
            self._run(card, action)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._choose(card)
        else:
            return False
        return True

    def _step(self, by: int) -> int:
        """Moves the keyboard's place, or starts it on the last message in sight, and returns it."""
        strip, marks = self._strip, self._marks
        if marks.current is not None and marks.current in strip.shown:
            position = max(0, min(marks.current + by, strip.count - 1))
        else:
            position = max(strip.shown, default=0)
        if by and not 0 <= strip.shown.get(position, -1) <= self.viewport().height() * 0.8:
            self.scroll_to(position)
        marks.current, marks.by_keyboard = position, True
        if row := strip.rows.get(position):
            fate = strip.fates.of(row)
            spoken = (labels.speaker(row), vocabulary.fate_word(fate) if fate else "", labels.notice(row))
            words = ". ".join(filter(None, (*spoken, row.text)))
            self.setAccessibleDescription(one_line(words, SPOKEN_CHARACTERS))
        self.viewport().update()
        return position

    def _menu(self, card: Card) -> QMenu:
        """Everything that can be clicked in the message, so that the keyboard reaches it too."""
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if self._marks.selection:
            menu.addAction(self.tr("Copy selection"), self._copy_selection)
        for action in card.row.actions:
            name = f"{labels.action_name(action, card.row)}\t{QKeySequence(labels.KEYS[action]).toString()}"
            menu.addAction(icon(labels.GLYPHS[action]), name, partial(self._run, card, action))
        menu.addSeparator()
        for button in card.buttons:
            if not isinstance(button.command, Action):
                run = partial(self._run, card, button.command)
                menu.addAction(icon(button.glyph), caption(button.name), run)
        for link in dict.fromkeys(link for text in card.texts for link in text.piece.links):
            menu.addAction(caption(self.tr("Open {link}").format(link=link)), partial(open_link, link))
        return menu

    def _run(self, card: Card, command: Command) -> None:
        match command:
            case Action() if command in card.row.actions:
                if command is Action.COPY:
                    QGuiApplication.clipboard().setText(card.row.text)
                self.action_requested.emit(command, card.row)
            case Piece():
                QGuiApplication.clipboard().setText(card.body.code(command))
            case Source():
                self.source_opened.emit(command.ref)
            case Jump.SUMMARIES:
                self.summaries_requested.emit()
            case Toggle():
                self._strip.opened.setdefault(card.row.id, set()).symmetric_difference_update({command})
                self._marks.selection = Selection()
                self.scroll_by(0)
        self.viewport().update()

    def _choose(self, card: Card) -> None:
        if card.row.role is Role.ASSISTANT:
            self.set_selected(card.row.id)
            self.reply_selected.emit(card.row)

    def _copy_selection(self) -> None:
        QGuiApplication.clipboard().setText(self.selected_text())

    def _hit(self, point: QPointF) -> Hit | None:
        position = self._strip.position_at(point.y())
        if position not in self._strip.cards or position not in self._strip.shown:
            return None
        corner = QPointF(self._column().left(), self._strip.shown[position])
        return Hit(position, self._strip.cards[position], point - corner)

    def _hover(self, hit: Hit | None) -> None:
        marks, shape = self._marks, Qt.CursorShape.ArrowCursor
        position, button = (hit.position, hit.card.button_at(hit.point)) if hit else (None, None)
        if button or (hit and hit.card.link_at(hit.point)):
            shape = Qt.CursorShape.PointingHandCursor
        elif hit and any(text.rect.contains(hit.point) for text in hit.card.texts):
            shape = Qt.CursorShape.IBeamCursor
        self.viewport().setCursor(shape)
        if (position, button) != (marks.hovered, marks.button):
            marks.hovered, marks.button, marks.copied = position, button, None
            self.viewport().update()

    def _tip(self, hit: Hit) -> str:
        if button := hit.card.button_at(hit.point):
            return button.command.label if isinstance(button.command, Source) else button.name
        fate = self._strip.fates.of(hit.card.row)
        if fate and (hit.point.x() < 0 or fate_rect(hit.card, self._column().left()).contains(hit.point)):
            return vocabulary.fate_explanation(fate)
        return hit.card.link_at(hit.point)

    def _extend_selection(self) -> None:
        if hit := self._hit(self._pointer):
            self._marks.selection = Selection(self._marks.selection.anchor, spot_at(*hit))
            self.viewport().update()

    def _drag_past_edge(self) -> None:
        y = self._pointer.y()
        if beyond := min(y, 0) + max(y - self.viewport().height(), 0):
            self.scroll_by(beyond)
            self._extend_selection()
