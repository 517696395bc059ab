"""The turn slider."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QPushButton, QSlider, QWidget

from longthread.assistant.lab import Conversation
from longthread.ui.icons import Glyph, icon
from longthread.ui.layouts import row
from longthread.ui.text import plain_label
from longthread.ui.theme import Look, em, fitted
from longthread.ui.widgets import button

TURN_MS = 180
PROBE_MS = 2500
"""Play lingers on a probe, long enough to read it."""
MOST_STEPS = 200
"""A long conversation plays several turns at a step."""


class Timeline(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._probes: list[int] = []
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._advance)
        self.play = fitted(QPushButton())
        self.play.setCheckable(True)
        self.play.setMinimumWidth(em(6.5))
        self.play.toggled.connect(self._toggled)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName(self.tr("Turn"))
        self.slider.actionTriggered.connect(lambda: self.play.setChecked(False))
        self.slider.valueChanged.connect(self._count)
        self._position = plain_label(look=Look.MUTED)
        self._position.setMinimumWidth(em(8))
        self.next_probe = button(
            self.tr("Next probe"), lambda: self.go_to(self._probe_ahead(self._probes[0]))
        )
        self.setLayout(row(self.play, self.slider, self._position, self.next_probe, spacing=6))
        self._toggled(False)

    def set_conversation(self, conversation: Conversation) -> None:
        self._probes = list(conversation.probes)
        self.next_probe.setEnabled(bool(self._probes))
        self.slider.setMaximum(len(conversation.turns) - 1)
        self.go_to(self.slider.maximum())
        self._count()

    def go_to(self, turn: int) -> None:
        self.play.setChecked(False)
        self.slider.setValue(turn)

    def _probe_ahead(self, otherwise: int) -> int:
        return next((turn for turn in self._probes if turn > self.slider.value()), otherwise)

    def _count(self) -> None:
        turn, turns = self.slider.value() + 1, self.slider.maximum() + 1
        self._position.setText(self.tr("Turn {0} of {1}").format(turn, turns))

    def _toggled(self, playing: bool) -> None:
        self.play.setText(self.tr("Pause") if playing else self.tr("Play"))
        self.play.setIcon(icon(Glyph.PAUSE if playing else Glyph.PLAY))
        self._timer.stop()
        if playing:
            if self.slider.value() == self.slider.maximum():
                self.slider.setValue(0)
            self._timer.start(TURN_MS)

    def _advance(self) -> None:
        last = self.slider.maximum()
        turn = min(self.slider.value() + 1 + last // MOST_STEPS, self._probe_ahead(last))
        self.slider.setValue(turn)
        self._timer.start(PROBE_MS if turn in self._probes else TURN_MS)
        self.play.setChecked(turn < last)
