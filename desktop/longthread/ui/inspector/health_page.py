"""The health of one chat reply by reply, or of all chats day by day."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QScrollArea, QWidget

from longthread.assistant.assistant import Assistant
from longthread.assistant.health import Health, Hint, Reading, by_day, by_reply, chat_hints
from longthread.context.plan import Layer
from longthread.ui.inspector.charts import Chart, Column, LayerKey
from longthread.ui.inspector.hints import HintBanner
from longthread.ui.inspector.subject import PAGE_MARGINS, Subject
from longthread.ui.layouts import STRETCH, Grown, column, holder
from longthread.ui.text import plain_label, tooltip
from longthread.ui.theme import Look
from longthread.ui.vocabulary import layer_word
from longthread.ui.wording import day, tokens

MOST_COLUMNS = 60

Measure = Callable[[Reading], float | None]


class HealthPage(QWidget):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        self.scope = QComboBox()
        self.scope.addItems([self.tr("This chat, reply by reply"), self.tr("All chats, day by day")])
        self.scope.setAccessibleName(self.tr("What the charts cover"))
        self.scope.currentIndexChanged.connect(self._read)
        self._about = plain_label(look=Look.CAPTION, wrap=True)
        self.banners = {hint: HintBanner(subject) for hint in Hint}
        self.layers = Chart(
            self.tr("The average prompt, by layer"), lambda value: tokens(round(value)), ems=9
        )
        self.charts = self._small_charts()
        self.setLayout(column(self.scope, Grown(self._scrolling()), spacing=6, margins=PAGE_MARGINS))
        subject.stale.connect(self._read)
        subject.left.connect(self._clear)
        self._clear()

    def showEvent(self, event: QShowEvent) -> None:
        self._read()

    def _small_charts(self) -> dict[Chart, Measure]:
        def chart(title: str, pattern: str, meaning: str, top: float = 0) -> Chart:
            made = Chart(title, pattern.format, top=top)
            made.setToolTip(tooltip(meaning))
            return made

        total = chart(self.tr("Total tokens"), "{0:,.0f}", self.tr("The lengths of the prompts, added up."))
        often = chart(
            self.tr("Compactions/10 turns"), "{0:.1f}", self.tr("How often turns became a summary.")
        )
        ratio = chart(
            self.tr("Compression ratio"), "{0:.1f}:1", self.tr("Tokens replaced by each token of summary.")
        )
        keys = chart(
            self.tr("Key items retained"), "{0:.0%}", self.tr("Names and numbers that summaries kept."), 1
        )
        hits = chart(
            self.tr("Cache hits"), "{0:.0%}", self.tr("The part of the prompt that was already read."), 1
        )
        wait = chart(
            self.tr("Time to first token"), self.tr("{0:.2f} s"), self.tr("From Send to the reply's start.")
        )
        return {
            total: lambda reading: reading.total,
            often: lambda reading: reading.compactions,
            ratio: lambda reading: reading.compression,
            keys: lambda reading: reading.retained,
            hits: lambda reading: reading.cached,
            wait: lambda reading: reading.wait,
        }

    def _scrolling(self) -> QScrollArea:
        grid = QGridLayout()
        for at, chart in enumerate(self.charts):
            grid.addWidget(chart, *divmod(at, 2))
        key = LayerKey({layer: layer_word(layer) for layer in Layer})
        self._drawn = holder(column(self.layers, key, grid, spacing=6))
        parts = (*self.banners.values(), self._about, self._drawn, STRETCH)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setWidget(holder(column(*parts, spacing=6)))
        return scroll

    def _clear(self) -> None:
        self._show(Health(), [], daily=False)

    def _read(self) -> None:
        daily = self.scope.currentIndex() == 1

        def measure(assistant: Assistant, chat_id: int) -> tuple[Health, list[Hint]]:
            store = assistant.store
            return (by_day(store), []) if daily else (by_reply(store, chat_id), chat_hints(store, chat_id))

        if self.isVisible():
            self._subject.read(self, measure, lambda found: self._show(*found, daily=daily))

    def _show(self, health: Health, hints: list[Hint], *, daily: bool) -> None:
        for hint, banner in self.banners.items():
            banner.set_hint(hint if hint in hints else None)
        overall = health.overall
        self._drawn.setVisible(overall is not None)
        self._about.setText(
            self.tr("Point at a column to see its own figure.")
            if overall
            else self.tr("The charts begin with the first reply.")
        )
        numbered = list(enumerate(health.readings, 1))[-MOST_COLUMNS:]
        shown = [(day(r.time) if daily else self.tr("reply {0}").format(number), r) for number, r in numbered]
        stacks = [Column(label, reading.prompt, reading.used) for label, reading in shown]
        self.layers.set_columns(stacks, overall.prompt if overall else None)
        for chart, measure in self.charts.items():
            columns = [Column(label, measure(reading)) for label, reading in shown]
            chart.set_columns(columns, measure(overall) if overall else None)
