"""Draws one card, with the marks that come and go without moving anything."""

from dataclasses import dataclass, field

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from longthread.context.plan import Fate
from longthread.ui import theme, vocabulary
from longthread.ui.transcript.card import Card
from longthread.ui.transcript.parts import LINE, RADIUS, Button, Fill, Label, width_of
from longthread.ui.transcript.selection import Selection

EXCLUDED_OPACITY = 0.55
RULE_X = -13


@dataclass
class Marks:
    """`hovered`, `current` (the keyboard's) and `found` are positions; `chosen` is a reply's id."""

    hovered: int | None = None
    current: int | None = None
    found: int | None = None
    chosen: int | None = None
    by_keyboard: bool = False
    button: Button | None = None
    copied: Button | None = None
    selection: Selection = field(default_factory=Selection)


def paint_card(painter: QPainter, position: int, card: Card, marks: Marks, focused: bool) -> None:
    current = focused and position == marks.current
    _paint_frame(painter, card, position == marks.found, current, card.row.id == marks.chosen)
    exposed = painter.clipBoundingRect()
    painter.setOpacity(EXCLUDED_OPACITY if card.row.excluded else 1)
    for part in card.backdrop:
        if part.rect.intersects(exposed):
            part.paint(painter)
    for index, text in enumerate(card.texts):
        if text.rect.intersects(exposed):
            selected = marks.selection.span(position, index, text.piece.length) if marks.selection else None
            text.piece.paint(painter, text.rect.topLeft(), text.ink, selected)
    painter.setOpacity(1)
    hovered = position == marks.hovered
    for button in card.buttons:
        if (hovered or current or not button.shy) and button.rect.intersects(exposed):
            button.paint(painter, hovered and button == marks.button, hovered and button == marks.copied)


def paint_fate(painter: QPainter, card: Card, fate: Fate, margin: int) -> None:
    colour, font = theme.colours().fates[fate], theme.font(theme.SMALL)
    Fill(QRectF(RULE_X, card.top + 7, 3, card.bottom - card.top - 7), colour, 1.5).paint(painter)
    flags = LINE | Qt.AlignmentFlag.AlignRight
    Label(fate_rect(card, margin), vocabulary.fate_word(fate), colour, font, flags).paint(painter)


def fate_rect(card: Card, margin: int) -> QRectF:
    """The word stands in the margin if every fate's would fit there, or else ends the heading."""
    width = max(width_of(vocabulary.fate_word(fate), theme.font(theme.SMALL)) for fate in Fate)
    right = 2 * RULE_X if width - 3 * RULE_X <= margin else card.width
    return QRectF(right - width, card.top, width, Button.side())


def _paint_frame(painter: QPainter, card: Card, found: bool, current: bool, chosen: bool) -> None:
    if not (found or current or chosen):
        return
    colours = theme.colours()
    edge = colours.accent if current else colours.outline if chosen else colours.warning_soft
    painter.setPen(QPen(QColor(edge), 1))
    painter.setBrush(QColor(colours.warning_soft if found else colours.background))
    frame = QRectF(RULE_X - 6.5, card.top - 3.5, card.width - 2 * RULE_X + 4, card.height - card.top + 3)
    painter.drawRoundedRect(frame, RADIUS, RADIUS)
