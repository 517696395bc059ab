"""Fetching a model and making it the one in use."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal

from longthread.assistant import models
from longthread.assistant.assistant import Assistant
from longthread.assistant.events import Notice
from longthread.ui.asking import Mode, ask_for_paths
from longthread.ui.bridge import Bridge
from longthread.ui.dialogs.job import Job
from longthread.ui.theme import Look
from longthread.ui.widgets import MessageLabel
from longthread.ui.wording import size_text


class Chooser(Job):
    """`chosen` follows once the choice is saved and, if `with_embedder`, the embedder has been tried."""

    chosen = Signal()

    def __init__(self, bridge: Bridge, assistant: Assistant, banner: MessageLabel) -> None:
        super().__init__(bridge, size_text)
        self._assistant, self._banner = assistant, banner
        self.with_embedder = False

    def download(self, name: str, title: str) -> None:
        """`name` is a catalogue name or owner/repository/file.gguf. What is here already is not fetched."""
        self._banner.say("")
        self.start(
            self.tr("Downloading {0}").format(title),
            lambda progress, stop: self._save(models.fetch_model(name, progress, stop), name),
            self._saved,
            self._failed,
            last_title=self.tr("Preparing {0}").format(title),
        )

    def browse(self) -> None:
        kinds = self.tr("GGUF models (*.gguf *.GGUF)")
        ask_for_paths(self, self.tr("Choose a model"), Mode.ExistingFile, lambda got: self.use(got[0]), kinds)

    def use(self, path: Path, name: str = "") -> None:
        self._banner.say("")
        title = self.tr("Opening {0}").format(path.name)
        self.start(title, lambda progress, stop: self._save(path, name), self._saved, self._failed)

    def download_embedder(self) -> None:
        self._banner.say("")
        self._fetch_embedder(self._failed, self.tr("Cancel"))

    def _save(self, path: Path, name: str) -> bool:
        """A catalogue model is saved by name, so that the folder may move. True if the embedder is here."""
        known = any(model.name == name for model in models.CATALOGUE)
        self._assistant.configure(models.with_model(self._assistant.settings, name if known else path))
        return models.has_embedder(self._assistant.settings)

    def _saved(self, has_embedder: bool) -> None:
        if self.with_embedder and not has_embedder:
            self._fetch_embedder(self._go_without_embedder, self.tr("Skip"))
        else:
            self.chosen.emit()

    def _fetch_embedder(self, on_error: Callable[[str], object], stop_word: str) -> None:
        self.start(
            self.tr("Downloading the embedder"),
            lambda progress, stop: models.fetch_embedder(self._assistant.settings.embedder, progress, stop),
            lambda _: self.chosen.emit(),
            on_error,
            stop_word,
        )

    def _go_without_embedder(self, cause: str) -> None:
        advice = self.tr("Memory is searched by words alone until you download the embedder under Models.")
        self.chosen.emit()
        self._bridge.happened.emit(Notice(f"{cause} {advice}".strip()))

    def _failed(self, cause: str) -> None:
        if cause:
            self._banner.say(cause)
        else:
            self._banner.say(self.tr("Stopped. Download again to go on from where it was."), Look.BANNER)
