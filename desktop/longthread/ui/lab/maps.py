"""The strategies side by side, at one turn."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from longthread.assistant.lab import Conversation
from longthread.context.plan import Fate
from longthread.context.strategies import STRATEGIES
from longthread.ui.lab.card import StrategyCard
from longthread.ui.lab.experiment import Experiment
from longthread.ui.lab.fate_map import cell_colour
from longthread.ui.lab.timeline import Timeline
from longthread.ui.lab.wording import quoted
from longthread.ui.text import one_line, plain_label, tooltip
from longthread.ui.theme import Look, em
from longthread.ui.vocabulary import fate_explanation, fate_word

QUOTED = 130


class Swatch(QWidget):
    def __init__(self, fate: Fate) -> None:
        super().__init__()
        self._fate = fate
        self.setFixedSize(QSize(em(0.8), em(0.8)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), cell_colour(self._fate))


class Maps(QWidget):
    """Follows the message that was clicked; while playing, the one that the next probe needs."""

    def __init__(self, experiment: Experiment) -> None:
        super().__init__()
        self._experiment = experiment
        self._picked: int | None = None
        self.cards = {strategy: StrategyCard(strategy) for strategy in STRATEGIES}
        self.timeline = Timeline()
        self.said, self.followed = plain_label(), plain_label(look=Look.MUTED)
        self.ask = QPushButton(self.tr("Ask the model"))
        self.ask.setToolTip(self.tr("Get the model's real answer to this turn under each strategy"))
        self.ask.clicked.connect(self._ask)
        self._lay_out()
        self.timeline.slider.valueChanged.connect(self._show)
        self.timeline.play.clicked.connect(self._unpick)
        self.timeline.next_probe.pressed.connect(self._unpick)
        experiment.opened.connect(self._opened)
        experiment.changed.connect(self._show)

    def show_probe(self, turn: int) -> None:
        self._pick(turn, None)

    def _opened(self) -> None:
        self._unpick()
        if conversation := self._experiment.conversation:
            self.timeline.set_conversation(conversation)

    def _unpick(self) -> None:
        self._picked = None

    def _pick(self, turn: int, row: int | None) -> None:
        self._picked = row
        self.timeline.go_to(turn)
        self._show()

    def _ask(self) -> None:
        self.timeline.play.setChecked(False)
        self._experiment.answer(self.timeline.slider.value())

    def _row(self, conversation: Conversation, turn: int) -> int:
        ahead = (moment.needs[0] for moment in conversation.turns[turn:] if moment.needs)
        return next(ahead, max(conversation.needed, default=0)) if self._picked is None else self._picked

    def _show(self) -> None:
        experiment, turn = self._experiment, self.timeline.slider.value()
        if not (conversation := experiment.conversation):
            return
        row = self._row(conversation, turn)
        for strategy, card in self.cards.items():
            card.setVisible(strategy in experiment.strategies)
            if strategy in experiment.strategies:
                card.show_turn(conversation, experiment.run_of(strategy), turn, row)
        said = self.tr("Probe: “{0}”") if turn in conversation.probes else self.tr("User: “{0}”")
        self.said.setText(said.format(one_line(conversation.turns[turn].text, QUOTED)))
        self.followed.setText(f"○ {quoted(conversation, row, QUOTED)}" if conversation.messages else "")
        self.ask.setEnabled(experiment.complete and not experiment.running)

    def _lay_out(self) -> None:
        layout, lines, bottom = QVBoxLayout(self), QVBoxLayout(), QHBoxLayout()
        layout.setContentsMargins(0, em(0.6), 0, 0)
        for label in (self.said, self.followed):
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            lines.addWidget(label)
        lines.setSpacing(2)
        bottom.addLayout(lines, 1)
        bottom.addWidget(self.ask)
        layout.addLayout(self._legend())
        layout.addWidget(self._columns(), 1)
        layout.addLayout(bottom)
        layout.addWidget(self.timeline)

    def _columns(self) -> QScrollArea:
        area, inside = QScrollArea(widgetResizable=True), QWidget()
        area.setFrameShape(QFrame.Shape.NoFrame)
        columns = QHBoxLayout(inside)
        columns.setContentsMargins(0, 0, 0, 0)
        for strategy, card in self.cards.items():
            card.map.picked.connect(self._pick)
            columns.addWidget(card, 1)
            card.setVisible(strategy in self._experiment.strategies)
        area.setWidget(inside)
        return area

    def _legend(self) -> QHBoxLayout:
        legend = QHBoxLayout()
        for fate in Fate:
            word = plain_label(fate_word(fate), Look.CAPTION)
            word.setToolTip(tooltip(fate_explanation(fate)))
            legend.addWidget(Swatch(fate))
            legend.addWidget(word)
            legend.addSpacing(em(0.4))
        legend.addStretch()
        key = self.tr("Turns run across, messages down.   ▶ needed by a probe   ● probe passed   ○ failed")
        legend.addWidget(plain_label(key, Look.CAPTION))
        return legend
