"""The things a card is drawn from. They are not widgets, so they cost almost nothing to make."""

from dataclasses import dataclass
from enum import Enum, auto

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from longthread.ui import icons, theme
from longthread.ui.drawing import fill_rounded
from longthread.ui.icons import Glyph
from longthread.ui.transcript.body import Piece
from longthread.ui.transcript.rows import Action, Source

RADIUS = 10
LINE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
WRAPPED = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap


class Toggle(Enum):
    """A part of a message that is folded away until it is asked for."""

    REASONING = auto()
    WHOLE_TEXT = auto()


class Jump(Enum):
    SUMMARIES = auto()


Command = Action | Toggle | Jump | Source | Piece
"""What a button does. A piece of code is copied."""


@dataclass(frozen=True)
class Fill:
    rect: QRectF
    colour: str
    radius: float = RADIUS

    def paint(self, painter: QPainter) -> None:
        fill_rounded(painter, self.rect, self.colour, self.radius)


@dataclass(frozen=True)
class Label:
    rect: QRectF
    text: str
    colour: str
    font: QFont
    flags: int = LINE

    def paint(self, painter: QPainter) -> None:
        text = self.text
        if self.flags & Qt.TextFlag.TextSingleLine:
            text = QFontMetricsF(self.font).elidedText(text, Qt.TextElideMode.ElideRight, self.rect.width())
        painter.setFont(self.font)
        painter.setPen(QColor(self.colour))
        painter.drawText(self.rect, self.flags, text)


@dataclass(frozen=True)
class Button:
    """Shows its name if it is wider than it is high. A `shy` one appears only on the message in hand."""

    rect: QRectF
    command: Command
    name: str
    glyph: Glyph
    colour: str
    fill: str = ""
    shy: bool = False

    @staticmethod
    def side() -> int:
        return theme.em(2)

    @staticmethod
    def width_for(name: str) -> float:
        return Button.side() + width_of(name, theme.font(theme.SMALL)) + theme.em(0.7)

    def paint(self, painter: QPainter, hovered: bool, done: bool) -> None:
        if fill := theme.colours().hover if hovered else self.fill:
            Fill(self.rect, fill, 7).paint(painter)
        side, size = self.rect.height(), theme.em(1.15)
        corner = self.rect.topLeft() + QPointF(side - size, side - size) / 2
        glyph = Glyph.CHECK if done else self.glyph
        icons.draw(painter, glyph, QRectF(corner.x(), corner.y(), size, size), self.colour)
        if self.rect.width() > side:
            words = self.rect.adjusted(side - 1, 0, -4, 0)
            Label(words, self.name, self.colour, theme.font(theme.SMALL)).paint(painter)


@dataclass(frozen=True)
class Placed:
    rect: QRectF
    piece: Piece
    ink: str


def width_of(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text) + 1
