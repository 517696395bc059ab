"""Progress of slow work, on stderr."""

import sys
import time

from longthread.assistant.events import Event, Notice, Work, Working
from longthread.cli import terminal

TERMINAL_PAUSE = 0.5
LOG_PAUSE = 10.0
"""Seconds before the first report and between reports, so that quick work shows nothing."""

_TITLES = {
    Work.LOADING: "Loading the model",
    Work.READING: "Reading the prompt",
    Work.SUMMARIZING: "Summarizing",
    Work.INDEXING: "Reading documents",
    Work.EMBEDDING: "Indexing for search by meaning",
}


class Meter:
    """A `Progress`: on a terminal, one line that goes at the end; elsewhere, a line now and then."""

    def __init__(self, title: str) -> None:
        self._title = terminal.harmless(title)
        self._on_terminal = sys.stderr.isatty()
        self._reported: float | None = None
        self._drawn = ""

    def __call__(self, done: int, total: int) -> None:
        now = time.monotonic()
        self._reported = self._reported or now
        if done >= total:
            self.close()
        elif now - self._reported >= (TERMINAL_PAUSE if self._on_terminal else LOG_PAUSE):
            self._reported = now
            self._report(f"{self._title}: {done * 100 // total}%")

    def close(self) -> None:
        if self._drawn:
            self._draw("")
        self._reported = None

    def _report(self, line: str) -> None:
        if self._on_terminal:
            self._draw(line)
        else:
            terminal.note(line)

    def _draw(self, line: str) -> None:
        print(f"\r{' ' * len(self._drawn)}\r{line}", end="", file=sys.stderr, flush=True)
        self._drawn = line


class Reporter:
    """A runtime's listener, for its slow work and its notices."""

    def __init__(self) -> None:
        self._meters = {work: Meter(title) for work, title in _TITLES.items()}
        self._said: set[Notice] = set()

    def __call__(self, event: Event) -> None:
        if isinstance(event, Working):
            self._meters[event.work](event.done, event.total)
        elif isinstance(event, Notice) and event not in self._said:  # Every job meets the same full disk.
            self._said.add(event)
            self.close()
            terminal.note(event.text)

    def close(self) -> None:
        for meter in self._meters.values():
            meter.close()
