"""The keys to the maps and to the window bars."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from longthread.context.plan import Fate, Layer
from longthread.ui.lab.fate_map import cell_colour
from longthread.ui.text import plain_label, tooltip
from longthread.ui.theme import Look, em, layer_colour
from longthread.ui.vocabulary import fate_explanation, fate_word, layer_explanation, layer_word


class Swatch(QWidget):
    """Asks for its colour as it paints, so that it follows the theme."""

    def __init__(self, colour: Callable[[], QColor]) -> None:
        super().__init__()
        self._colour = colour
        self.setFixedSize(em(0.8), em(0.8))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self._colour())


def fate_legend() -> QHBoxLayout:
    return _legend(
        QCoreApplication.translate("Lab", "Maps: turns run across, messages down"),
        [(partial(cell_colour, fate), fate_word(fate), fate_explanation(fate)) for fate in Fate],
        QCoreApplication.translate("Lab", "▶ needed by a probe   ● passed   ○ failed"),
    )


def layer_legend() -> QHBoxLayout:
    return _legend(
        QCoreApplication.translate("Lab", "Bars: the window at this turn"),
        [(partial(layer_colour, layer), layer_word(layer), layer_explanation(layer)) for layer in Layer],
        QCoreApplication.translate("Lab", "Hatched: room for the reply"),
    )


def _legend(title: str, keys: list[tuple[Callable[[], QColor], str, str]], marks: str) -> QHBoxLayout:
    legend = QHBoxLayout()
    legend.addWidget(plain_label(title, Look.CAPTION))
    for colour, word, explanation in keys:
        label = plain_label(word, Look.CAPTION)
        label.setToolTip(tooltip(explanation))
        legend.addSpacing(em(0.5))
        legend.addWidget(Swatch(colour))
        legend.addWidget(label)
    legend.addStretch()
    legend.addWidget(plain_label(marks, Look.CAPTION))
    return legend
