"""What the lab is comparing, and the work of running it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from threading import Event

from PySide6.QtCore import QObject, Signal

from longthread.assistant.assistant import Assistant
from longthread.assistant.lab import LAB_WINDOW, Conversation, Lab, Run
from longthread.assistant.settings import Settings
from longthread.context.strategies import DEFAULT_STRATEGY
from longthread.ui.bridge import Bridge

FIRST_STRATEGIES = ("sliding", "summary", DEFAULT_STRATEGY)


class Experiment(QObject):
    """Runs arrive one at a time, and are kept for as long as the conversation is.

    A worker writes `progress`, from 0 to 1 for the run in hand, so it is polled and never signalled.
    """

    opened = Signal()
    changed = Signal()
    finished = Signal()
    failed = Signal(str)

    def __init__(self, bridge: Bridge, assistant: Assistant, parent: QObject) -> None:
        super().__init__(parent)
        self._bridge, self._assistant, self._lab = bridge, assistant, Lab(assistant.runtime)
        self.conversation: Conversation | None = None
        self.strategies: Sequence[str] = FIRST_STRATEGIES
        self.window = LAB_WINDOW
        self.running: str | None = None
        self.answering = False
        self.progress = 0.0
        self._settings = assistant.settings
        self._runs: dict[Settings, Run] = {}
        self._stop = Event()
        self._closed = False

    @property
    def runs(self) -> list[Run]:
        """Those of the chosen strategies that are ready."""
        return [run for strategy in self.strategies if (run := self.run_of(strategy))]

    @property
    def complete(self) -> bool:
        return len(self.runs) == len(self.strategies) > 0

    def run_of(self, strategy: str) -> Run | None:
        return self._runs.get(self._settings_for(strategy))

    def open(self, read: Callable[[], Conversation]) -> None:
        """If it cannot be read, the present conversation stays."""
        self._bridge.call(self, read, self.take, on_error=self.failed.emit)

    def take(self, conversation: Conversation) -> None:
        self.conversation, self._runs = conversation, {}
        self.opened.emit()
        self.resume()

    def choose(self, strategies: Sequence[str], window: int) -> None:
        self.strategies, self.window = strategies, window
        self.resume()

    def resume(self) -> None:
        self._halt()
        self._settings = self._assistant.settings
        self._run_next()

    def answer(self, turn: int) -> None:
        """Has the model answer that turn's prompt under each strategy."""
        self._halt()
        self._answer_next(turn)

    def cancel(self) -> None:
        self._halt()
        self.changed.emit()

    def close(self) -> None:
        self._halt()
        self._closed = True
        self._bridge.call(self, self._lab.close, slow=True)

    def _settings_for(self, strategy: str) -> Settings:
        policy = replace(self._settings.policy, strategy=strategy, window=self.window, reply=None)
        return replace(self._settings, policy=policy)

    def _halt(self) -> None:
        self._stop.set()
        self._stop, self.running, self.answering = Event(), None, False

    def _run_next(self) -> None:
        conversation, stop = self.conversation, self._stop
        strategy = next((name for name in self.strategies if not self.run_of(name)), None)
        if self._closed or not (conversation and strategy):
            self.cancel()
            self.finished.emit()
            return
        settings = self._settings_for(strategy)
        self._start(strategy, lambda: self._lab.run(conversation, settings, stop, self._note), self._run_next)

    def _answer_next(self, turn: int) -> None:
        run, stop = next((run for run in self.runs if turn not in run.answers), None), self._stop
        if run is None:
            self.cancel()
            return

        work = self._assistant.changing()(lambda: self._lab.answer(run, turn, self._assistant.settings, stop))

        self.answering = True
        self._start(run.strategy, work, lambda: self._answer_next(turn))

    def _start(self, strategy: str, work: Callable[[], Run], then: Callable[[], None]) -> None:
        stop = self._stop

        def keep(run: Run) -> None:
            if not stop.is_set():
                self._runs[self._settings_for(strategy)] = run
                then()

        def fail(message: str) -> None:
            if not stop.is_set():
                self.cancel()
                self.failed.emit(message)

        self.running, self.progress = strategy, 0.0
        self._bridge.call(self, work, keep, on_error=fail, slow=True)
        self.changed.emit()

    def _note(self, done: int, total: int) -> None:
        self.progress = done / total
