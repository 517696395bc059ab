"""The strategies side by side, at one turn."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from longthread.assistant.lab import Conversation
from longthread.context.strategies import STRATEGIES
from longthread.ui.lab.card import StrategyCard
from longthread.ui.lab.experiment import Experiment
from longthread.ui.lab.legend import fate_legend, layer_legend
from longthread.ui.lab.timeline import Timeline
from longthread.ui.lab.wording import quoted
from longthread.ui.layouts import Grown, column, holder, row, scrolling
from longthread.ui.text import one_line
from longthread.ui.theme import RESTYLED, Look, em, styled
from longthread.ui.widgets import ElidedLabel, button

QUOTED = 130


class Maps(QWidget):
    """Follows the message that was clicked; otherwise one that the coming probes need."""

    def __init__(self, experiment: Experiment) -> None:
        super().__init__()
        self._experiment = experiment
        self._picked: int | None = None
        self.cards = {strategy: StrategyCard(strategy) for strategy in STRATEGIES}
        self.timeline = Timeline()
        self.said, self.followed = ElidedLabel(), styled(ElidedLabel(), Look.MUTED)
        self.ask = button(self.tr("Ask the model"), self._ask)
        self.ask.setToolTip(self.tr("Get the model's real answer to this turn under each strategy"))
        self._lay_out()
        self.timeline.slider.valueChanged.connect(self._show)
        self.timeline.play.clicked.connect(self._unpick)
        self.timeline.next_probe.pressed.connect(self._unpick)
        experiment.opened.connect(self._opened)
        experiment.changed.connect(self._show)

    def show_probe(self, turn: int) -> None:
        self._pick(turn, None)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in RESTYLED:
            self._show()
        super().changeEvent(event)

    def _opened(self) -> None:
        self._unpick()
        if conversation := self._experiment.conversation:
            self.timeline.set_conversation(conversation)

    def _unpick(self) -> None:
        self._picked = None

    def _pick(self, turn: int, message: int | None) -> None:
        self._picked = message
        self.timeline.go_to(turn)
        self._show()

    def _ask(self) -> None:
        self.timeline.play.setChecked(False)
        self._experiment.answer(self.timeline.slider.value())

    def _followed(self, conversation: Conversation, turn: int) -> int:
        if self._picked is not None:
            return self._picked
        turns = conversation.turns
        needed = (message for moment in turns[turn:] + turns[:turn] for message in moment.needs)
        return next((message for message in needed if message < turns[turn].said), 0)

    def _show(self) -> None:
        experiment, turn = self._experiment, self.timeline.slider.value()
        if not (conversation := experiment.conversation):
            return
        message = self._followed(conversation, turn)
        for strategy, card in self.cards.items():
            card.setVisible(strategy in experiment.strategies)
            if strategy in experiment.strategies:
                card.show_turn(conversation, experiment.run_of(strategy), turn, message)
        said = self.tr("Probe: “{0}”") if turn in conversation.probes else self.tr("User: “{0}”")
        self.said.setText(said.format(one_line(conversation.turns[turn].text, QUOTED)))
        self.followed.setText(f"▭ {quoted(conversation, message, QUOTED)}" if conversation.messages else "")
        self.ask.setEnabled(experiment.complete and not experiment.running)

    def _lay_out(self) -> None:
        cards = scrolling(holder(row(*map(Grown, self.cards.values()), spacing=6)))
        for strategy, card in self.cards.items():
            card.map.picked.connect(self._pick)
            card.setVisible(strategy in self._experiment.strategies)
        bottom = row(Grown(column(self.said, self.followed, spacing=2)), self.ask, spacing=6)
        parts = (fate_legend(), Grown(cards), layer_legend(), bottom, self.timeline)
        self.setLayout(column(*parts, spacing=6, margins=(0, em(0.6), 0, 0)))
