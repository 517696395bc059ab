"""The totals, and every probe under every strategy."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from longthread.assistant.lab import Conversation, Run, with_probe
from longthread.ui import theme
from longthread.ui.lab.experiment import Experiment
from longthread.ui.lab.wording import verdict, verdict_colour
from longthread.ui.layouts import Grown, column, row
from longthread.ui.text import one_line, plain_label
from longthread.ui.vocabulary import strategy_word
from longthread.ui.widgets import button, line_edit

TOTALS = 3
"""The rows above the probes."""


class Scoreboard(QWidget):
    probe_opened = Signal(int)

    def __init__(self, experiment: Experiment) -> None:
        super().__init__()
        self._experiment = experiment
        self.table = QTableWidget()
        self.table.setShowGrid(False)
        self.table.setAccessibleName(self.tr("Scoreboard"))
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.table.setTabKeyNavigation(False)
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.table.verticalHeader().hide()
        theme.styled(self.table.horizontalHeader(), theme.Look.CAPTION)
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.cellActivated.connect(self._activated)
        self.question = self._field(self.tr("Your own probe: a question to ask at the end"))
        self.phrase = self._field(self.tr("Words from the conversation that answer it"))
        self.add = button(self.tr("Add probe"), self._add_probe)
        self._lay_out()
        experiment.changed.connect(self._fill)
        for field in (self.question, self.phrase):
            experiment.opened.connect(field.clear)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in theme.RESTYLED:
            self._fill()
        super().changeEvent(event)

    def _field(self, name: str) -> QLineEdit:
        field = line_edit(name)
        field.returnPressed.connect(self._add_probe)
        return field

    def _add_probe(self) -> None:
        question, phrase = self.question.text(), self.phrase.text()
        if conversation := self._experiment.conversation:
            self._experiment.open(lambda: with_probe(conversation, question, phrase))

    def _activated(self, row: int) -> None:
        if row >= TOTALS and (conversation := self._experiment.conversation):
            self.probe_opened.emit(list(conversation.probes)[row - TOTALS])

    def _fill(self) -> None:
        if not (conversation := self._experiment.conversation):
            return
        runs, header = self._experiment.runs, self.table.horizontalHeader()
        columns = [self._names(conversation), *(self._results(conversation, run) for run in runs)]
        self.table.setColumnCount(len(columns))
        self.table.setRowCount(len(columns[0]))
        self.table.setHorizontalHeaderLabels(["", *(strategy_word(run.strategy) for run in runs)])
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)
        header.resizeSection(0, theme.em(28))
        for across, cells in enumerate(columns):
            for down, cell in enumerate(cells):
                cell.setFont(theme.font(bold=down < TOTALS))
                self.table.setItem(down, across, cell)

    def _names(self, conversation: Conversation) -> list[QTableWidgetItem]:
        totals = (self.tr("Probes passed"), self.tr("Prompt tokens a turn"), self.tr("Read anew a turn"))
        questions = (one_line(probe.question) for probe in conversation.probes.values())
        return [QTableWidgetItem(text) for text in (*totals, *questions)]

    def _results(self, conversation: Conversation, run: Run) -> list[QTableWidgetItem]:
        passed = self.tr("{0} of {1}").format(run.passed, len(conversation.probes))
        cells = [QTableWidgetItem(text) for text in (passed, f"{run.mean_tokens:,}", f"{run.mean_anew:,}")]
        return cells + [_probe_cell(run, turn) for turn in conversation.probes]

    def _lay_out(self) -> None:
        note = self.tr(
            "A probe passes when the words that answer it are in the prompt. Tokens read anew follow the "
            "start that a prompt shares with the previous turn's: the fewer, the sooner the reply begins."
        )
        adding = row(self.question, self.phrase, self.add, spacing=6)
        parts = (plain_label(note, theme.Look.CAPTION, wrap=True), Grown(self.table), adding)
        self.setLayout(column(*parts, spacing=6, margins=(0, theme.em(0.6), 0, 0)))


def _probe_cell(run: Run, turn: int) -> QTableWidgetItem:
    passed = bool(run.outcomes[turn].passed)
    answer = f"\n“{one_line(run.answers[turn])}”" if turn in run.answers else ""
    cell = QTableWidgetItem(verdict(passed) + answer)
    cell.setForeground(verdict_colour(passed))
    return cell
