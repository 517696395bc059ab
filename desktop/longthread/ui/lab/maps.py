"""The strategies side by side, at one turn."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from longthread.assistant.lab import Conversation
from longthread.context.strategies import STRATEGIES
from longthread.ui.lab.card import StrategyCard
from longthread.ui.lab.experiment import Experiment
from longthread.ui.lab.legend import fate_legend, layer_legend
from longthread.ui.lab.timeline import Timeline
from longthread.ui.lab.wording import quoted
from longthread.ui.text import one_line, plain_label
from longthread.ui.theme import Look, em

QUOTED = 130


class Maps(QWidget):
    """Follows the message that was clicked; otherwise one that the coming probes need."""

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

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._show()
        super().changeEvent(event)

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
        if self._picked is not None:
            return self._picked
        turns = conversation.turns
        rows = (row for moment in turns[turn:] + turns[:turn] for row in moment.needs)
        return next((row for row in rows if row < turns[turn].said), 0)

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
        self.followed.setText(f"▭ {quoted(conversation, row, QUOTED)}" if conversation.messages else "")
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
        layout.addLayout(fate_legend())
        layout.addWidget(self._columns(), 1)
        layout.addLayout(layer_legend())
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
