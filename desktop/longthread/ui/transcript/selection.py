"""Selected text, which may run across messages."""

from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF

from longthread.context.items import Span
from longthread.ui.transcript.card import Card
from longthread.ui.transcript.strip import Strip


class Spot(NamedTuple):
    position: int
    piece: int
    offset: int


START = Spot(0, 0, 0)


def spot_at(position: int, card: Card, point: QPointF) -> Spot:
    """The nearest place in the card's text."""
    if not card.texts:
        return Spot(position, 0, 0)
    index = max((index for index, text in enumerate(card.texts) if text.rect.top() <= point.y()), default=0)
    text = card.texts[index]
    return Spot(position, index, text.piece.offset_at(point - text.rect.topLeft()))


@dataclass(frozen=True)
class Selection:
    anchor: Spot = START
    focus: Spot = START

    def __bool__(self) -> bool:
        return self.anchor != self.focus

    def span(self, position: int, piece: int, length: int) -> Span | None:
        """What is selected of one piece."""
        start = max(min(self.anchor, self.focus), Spot(position, piece, 0))
        end = min(max(self.anchor, self.focus), Spot(position, piece, length))
        return (start.offset, end.offset) if start < end else None

    def text(self, strip: Strip) -> str:
        first, last = sorted((self.anchor.position, self.focus.position))
        messages = (self._of_message(strip, position) for position in range(first, last + 1))
        return "\n\n".join(message for message in messages if message)

    def _of_message(self, strip: Strip, position: int) -> str:
        if position not in strip.cards:
            return strip.rows[position].text if position in strip.rows else ""
        selected = ""
        for index, text in enumerate(strip.cards[position].texts):
            if span := self.span(position, index, text.piece.length):
                gap = "\n" if text.piece.block.joined else "\n\n"
                selected += (gap if selected else "") + text.piece.text(span)
        return selected
