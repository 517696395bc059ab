"""The feature benchmark's tour of the window, with the real model and embedder behind it."""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median

import numpy as np
import psutil
from feature_commands import copy_of
from feature_corpus import LONG, SHORT, Writer, write_lines, write_notes, write_pdf
from feature_targets import Figures
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from longthread.assistant.assistant import Assistant
from longthread.assistant.events import Planned
from longthread.assistant.settings import Settings
from longthread.inference.catalogue import STARTER, model_path
from longthread.ui.dialogs.documents import DocumentsDialog
from longthread.ui.dialogs.importing import ImportDialog
from longthread.ui.dialogs.memory import MemoryDialog
from longthread.ui.dialogs.search import SearchDialog
from longthread.ui.dialogs.settings import SettingsDialog
from longthread.ui.lab import LabWindow
from longthread.ui.opening import Opening
from longthread.ui.theme import Scheme, Theme
from longthread.ui.window import Window

BEAT_MS = 2
PATIENCE = 120
REPEATS = 5
PAGES_SCROLLED = 12
KEY_SECONDS = 0.05
DRAWING_SECONDS = 0.2
EMBEDDED = 200
CACHE_BYTES_A_TOKEN = 30 * 192 * (1 + 2)
"""The starter's layers, their width, and the fewest bytes that a key's number and a value's take."""


class Sitting:
    """The real window, used as a person would. `took` and `held_ms` are filled by `step`."""

    def __init__(self, home: Path, opener: Callable[[], Assistant]) -> None:
        # The offscreen platform warns of each thing that it cannot do.
        os.environ.update(LONGTHREAD_HOME=str(home), QT_LOGGING_RULES="default.warning=false")
        self.app = QApplication([])
        self.window = Window(Theme(self.app))
        self.menus, self.pane = self.window.menus, self.window.pane
        self.opening = Opening(self.window, opener)
        self.took, self.held_ms, self.busy_ms, self.planned = {}, {}, {}, None
        self.opening.bridge.happened.connect(self._hear)
        self.window.show()
        self.settle()

    @property
    def assistant(self) -> Assistant:
        return self.opening.desk.assistant

    @property
    def shown(self) -> int | None:
        handle = self.opening.desk and self.opening.desk.conversation.handle
        return handle and handle.id

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        """A hold is the longest gap between the beats of a timer, so it includes waiting for a core.

        `busy_ms` counts only the processor time of the GUI thread in a gap.
        """
        beats = []

        def beat() -> None:
            beats.append((time.perf_counter(), time.thread_time()))

        timer = QTimer(interval=BEAT_MS, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(beat)
        timer.start()
        beat()
        yield
        beat()
        timer.stop()
        self.took.setdefault(name, []).append(beats[-1][0] - beats[0][0])
        for longest, gap in zip(
            (self.held_ms, self.busy_ms), np.diff(beats, axis=0).max(axis=0), strict=True
        ):
            longest[name] = max(gap * 1e3, longest.get(name, 0))

    def until(self, holds: Callable[[], object], every_ms: int = BEAT_MS) -> None:
        loop, timer, deadline = QEventLoop(), QTimer(interval=every_ms), time.monotonic() + PATIENCE
        timer.timeout.connect(lambda: (holds() or time.monotonic() > deadline) and loop.quit())
        timer.start()
        loop.exec()
        timer.stop()
        if time.monotonic() > deadline:
            raise TimeoutError("The window did not get there.")

    def settle(self, every_ms: int = BEAT_MS) -> None:
        self.until(lambda: not self.opening.bridge.pending, every_ms)

    def pause(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        self.until(lambda: time.monotonic() > end)

    def rest(self) -> None:
        """Until the embedder is loaded and all idle work is done."""
        self.settle()
        runtime, settings = self.assistant.runtime, self.assistant.settings
        self.work(lambda: (runtime.embedder(settings, wait=True), self.assistant.finish()))

    def work(self, job: Callable[[], object]) -> None:
        self.opening.bridge.call(self.window, job, slow=True)
        self.settle()

    def start(self) -> None:
        self.opening.start()
        self.until(lambda: self.shown)

    def open_chat(self, chat_id: int) -> None:
        self.window.sidebar.chat_chosen.emit(chat_id)
        self.until(lambda: self.shown == chat_id and self.pane.transcript.visible_rows())
        self.pane.transcript.viewport().repaint()

    def send(self, text: str, every_ms: int = BEAT_MS) -> None:
        self.pane.composer.editor.insertPlainText(text)
        QTest.keyClick(self.pane.composer.editor, Qt.Key.Key_Return)
        self.settle(every_ms)

    def choose(self, name: str, action: QAction) -> None:
        """A step that lasts until what the action changed has been drawn."""
        with self.step(name):
            action.trigger()
            self.pause(DRAWING_SECONDS)

    def dialog(self, kind: type[QWidget]) -> QWidget:
        return next(dialog for dialog in self.window.findChildren(kind) if dialog.isVisible())

    def close(self) -> None:
        self.window.close()
        self.opening.close()

    def _hear(self, event: object) -> None:
        if isinstance(event, Planned):
            self.planned = event.chat_id


def megabytes(process: psutil.Process) -> float:
    memory = process.memory_full_info()
    return getattr(memory, "pss", memory.uss) / 1e6


def tour(store: Path, size: int) -> Figures:
    home = copy_of(store, "window")
    with closing(Sitting(home, lambda: Assistant.open(settings=Settings(STARTER.name)))) as sitting:
        with sitting.step("first_chat_shown"):
            sitting.start()
        with sitting.step("models_loaded"):
            sitting.rest()
        short, long = (sitting.assistant.chat_named(title).id for title in (SHORT, LONG))
        _read(sitting, {"short": short, "long": long})
        _chat(sitting)
        _look_around(sitting)
        memory = _memory(sitting.assistant)
        _keep_house(sitting, short, home.with_name(f"files-{size}"), size)
    shutil.rmtree(home)
    took = {name: median(times) for name, times in sitting.took.items()}
    return {"took": took, "held_ms": sitting.held_ms, "busy_ms": sitting.busy_ms, "memory_mb": memory}


def _read(sitting: Sitting, chats: dict[str, int]) -> None:
    transcript = sitting.pane.transcript
    for name, chat_id in chats.items():
        with sitting.step(f"first_compaction_{name}"):
            sitting.open_chat(chat_id)
            sitting.until(lambda chat_id=chat_id: sitting.planned == chat_id)
        sitting.rest()
    for _ in range(REPEATS):
        for name, chat_id in chats.items():
            with sitting.step(f"open_{name}"):
                sitting.open_chat(chat_id)
            sitting.rest()
            with sitting.step(f"scroll_{name}"):
                for _ in range(PAGES_SCROLLED):
                    transcript.scroll_by(-transcript.height())
                    sitting.settle()


def _chat(sitting: Sitting) -> None:
    with sitting.step("typing"):
        for key in Writer(2).question():
            QTest.keyClicks(sitting.pane.composer.editor, key)
            sitting.pause(KEY_SECONDS)
    with sitting.step("reply"):
        sitting.send("")


def _look_around(sitting: Sitting) -> None:
    menus = sitting.menus
    with sitting.step("search"):
        menus.search.trigger()
        sitting.settle()
        sitting.dialog(SearchDialog).query.setText(Writer(1).words(5))
        sitting.settle()
    sitting.dialog(SearchDialog).close()
    for name, action, kind in (
        ("memory_dialog", menus.memory, MemoryDialog),
        ("settings_dialog", menus.settings, SettingsDialog),
        ("lab", menus.lab, LabWindow),
    ):
        sitting.choose(name, action)
        sitting.dialog(kind).close()
    sitting.rest()
    for action in (menus.larger, menus.usual_size):
        sitting.choose("font_size", action)
    for scheme in (Scheme.DARK, Scheme.LIGHT):
        sitting.choose("theme", menus.schemes[scheme])


def _memory(assistant: Assistant) -> Figures:
    """`ours` is all the processes, less the model's weights and cache."""
    runtime, own = assistant.runtime, psutil.Process()
    model, embedder = psutil.Process(runtime.model.pid), runtime.embedder(assistant.settings)
    # The embedder's table of words is paged in as it is used, so it first reads some varied text.
    writer = Writer(6)
    embedder.embed([writer.message("assistant") for _ in range(EMBEDDED)])
    weights = model_path(STARTER.name).stat().st_size
    weights_and_cache = (weights + CACHE_BYTES_A_TOKEN * assistant.settings.policy.window) / 1e6
    total = sum(map(megabytes, [own, *own.children(recursive=True)]))
    return {
        "window": megabytes(own),
        "embedder": megabytes(psutil.Process(embedder.pid)),
        "model": megabytes(model),
        "weights_and_cache": weights_and_cache,
        "ours": total - weights_and_cache,
    }


def _keep_house(sitting: Sitting, chat_id: int, folder: Path, size: int) -> None:
    """Documents and the import grow with the store: 500 pages and 2,000 notes at 100,000 messages."""
    assistant, menus = sitting.assistant, sitting.menus
    paths = [write_pdf(folder, size // 200 or 1), write_notes(folder, size // 50)]
    export = write_lines(folder / "export.jsonl", Writer(3).chat("imported", size // 20))
    with sitting.step("backup"):
        sitting.work(lambda: assistant.back_up(folder / "backup.db"))
    sitting.open_chat(chat_id)
    sitting.rest()
    with sitting.step("delete_chat"):
        menus.delete.trigger()
        sitting.settle()
        next(button for button in sitting.dialog(QMessageBox).buttons() if button.text() == "Delete").click()
        sitting.until(lambda: sitting.shown != chat_id)
    with sitting.step("documents"):
        menus.documents.trigger()
        dialog = sitting.dialog(DocumentsDialog)
        dialog.add(paths)
        sitting.until(lambda: not (sitting.opening.bridge.pending or dialog.meter.isVisible()))
    dialog.close()
    with sitting.step("import"):
        menus.import_chats.trigger()
        dialog = sitting.dialog(ImportDialog)
        dialog.bring_in(export)
        sitting.until(lambda: not dialog.job.is_busy)
