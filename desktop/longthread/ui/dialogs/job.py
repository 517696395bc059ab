"""Slow work with a progress bar and a way to stop it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Event
from typing import TypeVar

from PySide6.QtCore import QLocale, QTimer, Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from longthread.context.items import Progress
from longthread.ui.bridge import Bridge
from longthread.ui.layouts import Grown, column, row
from longthread.ui.text import plain_label
from longthread.ui.theme import Look
from longthread.ui.widgets import SlimBar, button

T = TypeVar("T")
REDRAW_MS = 100


@dataclass
class _Run:
    """All that the worker touches, so that it may outlive the widget."""

    stop: Event = field(default_factory=Event)
    figures: tuple[int, int] = (0, 0)

    def report(self, done: int, total: int) -> None:
        self.figures = (done, total)


class Meter(QWidget):
    """A title and a count over a bar. With no total, the bar only shows that something is going on."""

    def __init__(self) -> None:
        super().__init__()
        self.title, self.count = plain_label(wrap=True), plain_label(look=Look.MUTED)
        self.bar = SlimBar(self.tr("Progress"))
        self.line = row(column(row(Grown(self.title), self.count), self.bar, spacing=6), spacing=16)
        self.setLayout(self.line)
        self.hide()

    def show_progress(self, done: int, total: int, amount: Callable[[int], str] | None = None) -> None:
        amount = amount or QLocale().toString
        self.bar.show_part(done, total)
        self.count.setText(self.tr("{0} of {1}").format(amount(done), amount(total)) if total else "")


class Job(Meter):
    """Runs one thing at a time, and stops it when the widget or the application goes."""

    busy_changed = Signal(bool)

    def __init__(self, bridge: Bridge, amount: Callable[[int], str] | None = None) -> None:
        super().__init__()
        self._bridge, self._amount, self._last_title = bridge, amount, ""
        self._run = run = _Run()
        self._started_from: QWidget | None = None
        self._timer = QTimer(self, interval=REDRAW_MS)
        self._timer.timeout.connect(self._redraw)
        self.stop_button = button("", self.stop)
        self.line.addWidget(self.stop_button)
        self.destroyed.connect(lambda: run.stop.set())
        bridge.closing.connect(self.stop)

    @property
    def is_busy(self) -> bool:
        return self._timer.isActive()

    def start(
        self,
        title: str,
        work: Callable[[Progress, Event], T],
        then: Callable[[T], object],
        on_error: Callable[[str], object],
        stop_word: str = "",
        last_title: str = "",
    ) -> None:
        """`on_error` gets an empty message if the work was stopped.

        `last_title` is for work that goes on, unmeasured, after its count is full.
        """
        run = self._run
        run.stop.clear()
        run.report(0, 0)
        self.title.setText(title)
        self._last_title = last_title
        self.stop_button.setText(stop_word or self.tr("Cancel"))
        self.show_progress(0, 0)
        self._timer.start()
        self._started_from = self.window().focusWidget()
        self._set_busy(True)
        self.stop_button.setFocus()
        self._bridge.call(
            self,
            lambda: work(run.report, run.stop),
            lambda result: self._end(then, result),
            on_error=lambda message: self._end(on_error, message),
            slow=True,
        )

    def stop(self) -> None:
        self._run.stop.set()
        self.stop_button.setEnabled(False)

    def _redraw(self) -> None:
        done, total = self._run.figures
        if self._last_title and done >= total > 0:
            self.title.setText(self._last_title)
            done = total = 0
        self.show_progress(done, total, self._amount)

    def _end(self, then: Callable[[T], object], outcome: T) -> None:
        self._timer.stop()
        self._set_busy(False)
        if self._started_from and isValid(self._started_from):
            self._started_from.setFocus()
        then(outcome)

    def _set_busy(self, busy: bool) -> None:
        self.stop_button.setEnabled(busy)
        self.setVisible(busy)
        self.busy_changed.emit(busy)
