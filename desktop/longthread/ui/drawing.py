"""The two strokes that painted lists and cards share."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from longthread.ui.theme import font


def fill_rounded(painter: QPainter, rect: QRectF, colour: QColor | str, radius: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(rect, radius, radius)


def write_line(
    painter: QPainter,
    rect: QRect | QRectF,
    text: str,
    ink: str,
    scale: float,
    *,
    bold: bool = False,
    right: bool = False,
) -> int:
    """One line, cut to fit. Returns its width."""
    painter.setFont(font(scale, bold=bold))
    painter.setPen(QColor(ink))
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(rect.width()))
    side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
    painter.drawText(rect, side | Qt.AlignmentFlag.AlignVCenter, text)
    return painter.fontMetrics().horizontalAdvance(text)
