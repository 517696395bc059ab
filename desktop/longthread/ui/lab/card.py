"""One strategy's column."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from longthread.assistant.lab import Conversation, Outcome, Run
from longthread.ui.inspector.bar import WindowBar
from longthread.ui.lab.fate_map import FateMap
from longthread.ui.lab.wording import fate_of, verdict, verdict_colour
from longthread.ui.layouts import Grown, column, row
from longthread.ui.text import plain_label, tooltip
from longthread.ui.theme import Look, em, styled
from longthread.ui.vocabulary import strategy_explanation, strategy_word

LINE_HEIGHT = 1.5
"""In font sizes. Lines of Chinese are taller than the font says."""


class StrategyCard(QFrame):
    def __init__(self, strategy: str) -> None:
        super().__init__()
        styled(self, Look.CARD)
        self.setAccessibleName(strategy_word(strategy))
        self.setMinimumWidth(em(21.5))
        self.map, self.bar = FateMap(), WindowBar(legend=False)
        self.score = plain_label(look=Look.MUTED)
        self.figures = plain_label(look=Look.CAPTION)
        self.verdict = plain_label(look=Look.HEADING)
        self.fate = plain_label(wrap=True)
        self.answer = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.answer.setAccessibleName(self.tr("The model's answer"))
        self.answer.setFixedHeight(em(5))
        self._lay_out(strategy)

    def show_turn(self, conversation: Conversation, run: Run | None, turn: int, followed: int) -> None:
        """`followed` is the message that is being followed."""
        self.map.set_run(conversation, run)
        self.map.set_cursor(turn, followed)
        answer = run.answers.get(turn) if run else None
        self.answer.setVisible(answer is not None)
        self.answer.setPlainText(answer or "")
        if run:
            probes = len(conversation.probes)
            self.score.setText(self.tr("{0} of {1} probes").format(run.passed, probes) if probes else "")
            self._show_outcome(run.outcomes[turn], followed)
        else:
            self.score.setText(self.tr("Waiting…"))
            self.bar.set_plan(None)
            for label in (self.figures, self.verdict, self.fate):
                label.clear()

    def _show_outcome(self, outcome: Outcome, followed: int) -> None:
        self.bar.set_plan(outcome.plan, outcome.tokens - outcome.anew)
        self.figures.setText(self.tr("{0:,} tokens, {1:,} read anew").format(outcome.tokens, outcome.anew))
        self.fate.setText(self.tr("Message {0}: {1}").format(followed + 1, fate_of(outcome, followed)))
        self.fate.setToolTip(tooltip(self.fate.text()))
        self.verdict.setText("" if outcome.passed is None else verdict(outcome.passed))
        self.verdict.setStyleSheet(f"color: {verdict_colour(bool(outcome.passed)).name()}")

    def _lay_out(self, strategy: str) -> None:
        heading = row(Grown(plain_label(strategy_word(strategy), Look.HEADING)), self.score, spacing=4)
        under_bar = row(Grown(self.figures), self.verdict, spacing=4)
        explanation = plain_label(strategy_explanation(strategy), Look.CAPTION, wrap=True)
        # Fixed heights keep the maps level with each other, and still while the turns play.
        for label in (explanation, self.fate):
            label.setFixedHeight(round(2 * LINE_HEIGHT * label.font().pixelSize()))
            label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.verdict.setMinimumHeight(em(1.5))
        parts = (heading, explanation, Grown(self.map), self.bar, under_bar, self.fate, self.answer)
        self.setLayout(column(*parts, spacing=4, margins=9))
