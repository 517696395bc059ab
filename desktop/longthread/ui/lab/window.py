"""The lab's window."""

from pathlib import Path

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QTabWidget, QWidget

from longthread.assistant.assistant import Assistant
from longthread.assistant.lab import save_report
from longthread.ui.asking import ask_where_to_save
from longthread.ui.bridge import Bridge
from longthread.ui.lab.controls import Controls
from longthread.ui.lab.experiment import Experiment
from longthread.ui.lab.maps import Maps
from longthread.ui.lab.scoreboard import Scoreboard
from longthread.ui.lab.status import Status
from longthread.ui.layouts import Grown, column, open_at
from longthread.ui.text import plain_label
from longthread.ui.theme import em

SIZE = (1200, 700)


class LabWindow(QWidget):
    """Starts running as it opens, and plays the first results. Closing it stops its work."""

    def __init__(
        self, bridge: Bridge, assistant: Assistant, chat_id: int | None = None, parent: QWidget | None = None
    ) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._bridge = bridge
        self.experiment = experiment = Experiment(bridge, assistant, self)
        self.controls = Controls(bridge, assistant, experiment, chat_id)
        self.maps, self.scoreboard, self.status = Maps(experiment), Scoreboard(experiment), Status(experiment)
        self.guidance, self.tabs = plain_label(wrap=True), QTabWidget()
        self._lay_out()
        self.controls.export.setEnabled(False)
        self.controls.export.clicked.connect(self._choose_report)
        self.scoreboard.probe_opened.connect(self._open_probe)
        experiment.opened.connect(self._guide)
        experiment.changed.connect(lambda: self.controls.export.setEnabled(experiment.complete))
        experiment.finished.connect(self._play, Qt.ConnectionType.SingleShotConnection)
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self.close)
        QShortcut(QKeySequence(QKeySequence.StandardKey.Close), self).activated.connect(self.close)

    def forget(self) -> None:
        self.controls.forget()

    def export(self, path: Path) -> None:
        runs = self.experiment.runs
        if runs and (conversation := self.experiment.conversation):
            self._bridge.call(
                self,
                lambda: save_report(path, conversation, runs),
                lambda _: self.status.tell(self.tr("The report is saved as {0}.").format(path)),
                on_error=self.experiment.failed.emit,
                slow=True,
            )

    def closeEvent(self, event: QCloseEvent) -> None:
        self.maps.timeline.play.setChecked(False)
        self.experiment.close()
        super().closeEvent(event)

    def _guide(self) -> None:
        conversation = self.experiment.conversation
        premise = self.tr(
            "A model reads only a limited window of text, so a long chat must leave things out."
        )
        if conversation and conversation.probes:
            hint = self.tr(
                "When a test question (a probe) needs a marked message, which strategy still has it?"
            )
        else:
            hint = self.tr("Click a map to follow a message, or add a test question on the scoreboard.")
        self.guidance.setText(f"{premise} {hint}")

    def _play(self) -> None:
        """Unless the user has already begun to look around."""
        timeline = self.maps.timeline
        if self.experiment.complete and timeline.slider.value() == timeline.slider.maximum():
            timeline.play.setChecked(True)

    def _open_probe(self, turn: int) -> None:
        self.tabs.setCurrentWidget(self.maps)
        self.maps.show_probe(turn)

    def _choose_report(self) -> None:
        title, kinds = self.tr("Export a report"), {self.tr("Web pages (*.html)"): "html"}
        ask_where_to_save(self, title, "comparison", kinds, lambda path, _: self.export(path))

    def _lay_out(self) -> None:
        self.setWindowTitle(self.tr("Strategy lab"))
        self.tabs.addTab(self.maps, self.tr("Turn by turn"))
        self.tabs.addTab(self.scoreboard, self.tr("Scoreboard"))
        parts = (self.guidance, self.controls, Grown(self.tabs), self.status)
        self.setLayout(column(*parts, spacing=6, margins=(em(1.2), em(0.9), em(1.2), em(0.4))))
        open_at(self, *SIZE)
