"""Progress with a way to stop, and otherwise what the figures rest on."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from longthread.assistant.lab import Run
from longthread.ui.lab.experiment import Experiment
from longthread.ui.layouts import Grown, row
from longthread.ui.text import plain_label
from longthread.ui.theme import Look, em, styled
from longthread.ui.vocabulary import strategy_word
from longthread.ui.widgets import SlimBar, button

POLL_MS = 100


class Status(QWidget):
    def __init__(self, experiment: Experiment) -> None:
        super().__init__()
        self._experiment = experiment
        self.text = plain_label(look=Look.CAPTION, wrap=True)
        self._bar = SlimBar(self.tr("Progress"), em(12))
        self.button = button(
            "", lambda: experiment.cancel() if experiment.running else experiment.resume(), Look.CHIP
        )
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self._poll)
        self.setMinimumHeight(em(2))
        self.setLayout(row(Grown(self.text), self._bar, self.button, spacing=6))
        experiment.changed.connect(self._show)
        experiment.failed.connect(lambda message: self.tell(message, Look.DANGER))
        self._show()

    def tell(self, message: str, look: Look = Look.CAPTION) -> None:
        styled(self.text, look).setText(message)

    def _show(self) -> None:
        experiment = self._experiment
        running = bool(experiment.running)
        self._bar.setVisible(running)
        self.button.setVisible(
            bool(experiment.conversation and experiment.strategies) and (running or not experiment.complete)
        )
        self.button.setText(self.tr("Stop") if running else self.tr("Resume"))
        self.tell(self._state())
        if running:
            self._timer.start()
        else:
            self._timer.stop()

    def _state(self) -> str:
        experiment = self._experiment
        if experiment.running:
            doing = (
                self.tr("The model is answering for {0}…")
                if experiment.answering
                else self.tr("Running {0}…")
            )
            return doing.format(strategy_word(experiment.running))
        if not experiment.strategies:
            return self.tr("Tick the strategies that you want to compare.")
        return self._basis(experiment.runs) if experiment.runs else ""

    def _basis(self, runs: list[Run]) -> str:
        notes = [
            self.tr("Tokens are counted by {0}.").format(runs[0].counter)
            if runs[0].counter
            else self.tr("Token counts are estimates, because no model is downloaded.")
        ]
        if any(run.words_only for run in runs):
            notes.append(self.tr("With no embedder, search is by words only and retrieval finds nothing."))
        return " ".join([*notes, self.tr("Your chats and memory are not changed.")])

    def _poll(self) -> None:
        """Loading and answering have no measure, so the bar only shows that it is busy."""
        progress = self._experiment.progress
        self._bar.show_part(progress, 1 if progress else 0)
