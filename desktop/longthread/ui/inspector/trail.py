"""One saying's path towards the prompt, step by step, with its fixes."""

from functools import partial

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QLayout, QSizePolicy, QWidget

from longthread.assistant.forgetting import Fix, Remedy, Step, Trail
from longthread.context.items import Kind
from longthread.context.plan import Fate
from longthread.ui import theme
from longthread.ui.icons import Glyph, icon_button
from longthread.ui.layouts import Grown, column, row
from longthread.ui.text import excerpt, one_line, plain_label
from longthread.ui.theme import Look, styled
from longthread.ui.vocabulary import layer_word, reason_text
from longthread.ui.widgets import button
from longthread.ui.wording import joined, moment, speaker

EXCERPT = 140
DOT = 4

_FATES = {
    Step.SUMMARIZED: Fate.SUMMARIZED,
    Step.LOST_IN_SUMMARY: Fate.SUMMARIZED,
    Step.KEPT_IN_SUMMARY: Fate.SUMMARIZED,
    Step.CUT_OUT: Fate.SHORTENED,
}


class TrailCard(QFrame):
    opened = Signal(object)
    fix_chosen = Signal(object)

    def __init__(self, trail: Trail, phrase: str) -> None:
        super().__init__()
        self.trail = trail
        words = one_line(excerpt(trail.source.text, phrase), EXCERPT)
        quote = plain_label(self.tr("“{0}”").format(words), wrap=True)
        # A long address or code word must not widen the panel.
        quote.setMinimumWidth(1)
        layout = column(self._header(), quote, 8, spacing=0, margins=(12, 6, 12, 10))
        styled(self, Look.CARD).setLayout(layout)
        for at, step in enumerate(trail.steps, 1):
            fate = (
                trail.entry.fate if step is Step.IN_PROMPT and trail.entry else _FATES.get(step, Fate.DROPPED)
            )
            layout.addWidget(_Stop(*self._words(step), fate, last=at == len(trail.steps)))
        for fix in trail.fixes:
            look = Look.PRIMARY if fix == trail.fixes[0] else None
            layout.addSpacing(4)
            layout.addWidget(button(self._offer(fix), partial(self.fix_chosen.emit, fix), look))

    def _header(self) -> QLayout:
        source = self.trail.source
        who = one_line(speaker(source), 40) or self.tr("Instructions")
        when = moment(source.time) if source.time else ""
        header = row(Grown(plain_label(joined(who, when), Look.CAPTION, wrap=True)), spacing=0)
        if source.ref.id and source.ref.kind is not Kind.INSTRUCTION:
            jump = icon_button(Glyph.CHEVRON_RIGHT, self.tr("Go to the source"))
            jump.clicked.connect(lambda: self.opened.emit(source.ref))
            header.addWidget(jump)
        return header

    def _words(self, step: Step) -> tuple[str, str]:
        entry, chat = self.trail.entry, self.trail.chat
        if step is Step.IN_PROMPT and entry:
            return self.tr("In the prompt, under {0}").format(layer_word(entry.layer)), reason_text(
                entry.reason
            )
        title, detail = self._phrases()[step]
        return title, detail.format(
            chat=one_line(chat.title, 40) if chat else "", score=entry and entry.item.score
        )

    def _phrases(self) -> dict[Step, tuple[str, str]]:
        return {
            Step.SAID_LATER: (self.tr("Said only later"), self.tr("This prompt had already been sent.")),
            Step.OTHER_SPACE: (
                self.tr("In another space"),
                self.tr("“{chat}” is behind a wall: spaces share no memory."),
            ),
            Step.OTHER_BRANCH: (
                self.tr("On another branch"),
                self.tr("An edit or a new reply took its place."),
            ),
            Step.OTHER_CHAT: (
                self.tr("Said in another chat"),
                self.tr("From “{chat}” it can come only from memory."),
            ),
            Step.IN_DOCUMENT: (
                self.tr("In a document"),
                self.tr("Only passages that bear on the question are sent."),
            ),
            Step.EXCLUDED: (self.tr("Excluded"), self.tr("You kept this message out of prompts.")),
            Step.FORGOTTEN: (
                self.tr("Forgotten on request"),
                self.tr("Say it again if the model should know it."),
            ),
            Step.TRIMMED: (self.tr("Trimmed"), self.tr("The window had no room left for this turn.")),
            Step.CUT_OUT: (
                self.tr("Cut from a long message"),
                self.tr("Only the message's start and end were sent."),
            ),
            Step.SUMMARIZED: (self.tr("Summarized"), self.tr("A summary replaced its turn.")),
            Step.LOST_IN_SUMMARY: (
                self.tr("Lost in a summary"),
                self.tr("A summary replaced its turn, without these words."),
            ),
            Step.KEPT_IN_SUMMARY: (
                self.tr("Kept in a summary"),
                self.tr("A summary replaced its turn and holds these words."),
            ),
            Step.NOT_SEARCHED: (self.tr("Not searched for"), self.tr("This strategy never looks back.")),
            Step.NOT_FOUND: (
                self.tr("Not recalled"),
                self.tr("The search for this question did not bring it up."),
            ),
            Step.UNDER_THRESHOLD: (
                self.tr("Found, but under the threshold"),
                self.tr("Its relevance was only {score:.3f}."),
            ),
            Step.OVER_BUDGET: (
                self.tr("Found, but over the budget"),
                self.tr("Other things had filled its layer."),
            ),
            Step.NOT_WAITED_FOR: (
                self.tr("Found, but left out for speed"),
                self.tr("It seemed too unlikely to help for the time it takes to read."),
            ),
            Step.TOO_MANY: (
                self.tr("Found, but one too many"),
                self.tr("The limit on passages had been reached."),
            ),
        }

    def _offer(self, fix: Fix) -> str:
        return {
            Remedy.PIN: self.tr("Pin this message"),
            Remedy.INCLUDE: self.tr("Include it again"),
            Remedy.SWITCH_BRANCH: self.tr("Switch to its branch"),
            Remedy.USE_LAYERED: self.tr("Use the layered strategy"),
            Remedy.LOWER_THRESHOLD: self.tr("Lower the threshold to {0:.2f}"),
            Remedy.MORE_PASSAGES: self.tr("Allow {0:,} passages"),
            Remedy.RAISE_WINDOW: self.tr("Raise the window to {0:,}"),
        }[fix.remedy].format(fix.value)


class _Stop(QWidget):
    """A dot in the fate's colour, on a line that leads to the next stop."""

    def __init__(self, title: str, detail: str, fate: Fate, *, last: bool) -> None:
        super().__init__()
        self._fate, self._last = fate, last
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        heading = plain_label(title, Look.HEADING if last else None, wrap=True)
        note = plain_label(detail, Look.CAPTION, wrap=True)
        self.setLayout(column(heading, note, spacing=0, margins=(4 * DOT + 2, 0, 0, 6)))

    def paintEvent(self, event: QPaintEvent) -> None:
        centre = QPointF(DOT + 1, self.fontMetrics().height() / 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self._last:
                painter.setPen(QPen(QColor(theme.colours().outline), 1.5))
                painter.drawLine(centre + QPointF(0, 2 * DOT + 2), QPointF(centre.x(), self.height()))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.fate_colour(self._fate))
            painter.drawEllipse(centre, DOT, DOT)
