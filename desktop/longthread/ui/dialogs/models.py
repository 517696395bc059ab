"""The models on this computer and on offer."""

from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from longthread.assistant import models
from longthread.assistant.assistant import Assistant
from longthread.assistant.models import CATALOGUE, DEFAULT_EMBEDDER_SIZE, ModelFile
from longthread.assistant.settings import Settings
from longthread.ui.bridge import Bridge
from longthread.ui.dialogs.chooser import Chooser
from longthread.ui.dialogs.dialog import Dialog
from longthread.ui.dialogs.rows import Row, RowList
from longthread.ui.icons import Glyph, Tint
from longthread.ui.layouts import STRETCH, Grown, column, holder, row
from longthread.ui.text import plain_label
from longthread.ui.theme import Look
from longthread.ui.widgets import button, line_edit
from longthread.ui.wording import joined, size_text


@dataclass(frozen=True)
class Entry:
    """With no `path` it has yet to be downloaded. `name` is set if it is known by its catalogue name."""

    title: str
    size: int
    trained_window: int
    fits: bool
    name: str = ""
    path: Path | None = None
    source: str = ""
    in_use: bool = False


class ModelsDialog(Dialog):
    model_chosen = Signal()

    def __init__(self, bridge: Bridge, assistant: Assistant, parent: QWidget | None = None) -> None:
        super().__init__(bridge, assistant, parent)
        self.name(
            self.tr("Models"),
            self.tr("Switch at any time. Models from LM Studio, Jan and GPT4All are used where they are."),
        )
        self.chooser = Chooser(bridge, assistant, self.banner)
        self.chooser.chosen.connect(self.model_chosen)
        self.chooser.chosen.connect(self.refresh)
        self.list = RowList(self.tr("Models"), self._describe, lambda entry: entry.name or entry.path)
        self.list.picked.connect(self._update_buttons)
        self.list.opened.connect(self.use)
        self.use_button = button(self.tr("Use this model"), self.use, Look.PRIMARY)
        browse = button(self.tr("Choose a file…"), self.chooser.browse)
        choices = holder(column(self.list, self._hub_row(), self._embedder_row(), spacing=14))
        for widget in (choices, browse):
            self.chooser.busy_changed.connect(widget.setDisabled)
        self.chooser.busy_changed.connect(self._update_buttons)
        buttons = (browse, STRETCH, self.close_button(), self.use_button)
        self.arrange(choices, self.chooser, buttons=buttons, ems=(54, 44))
        self._update_buttons()
        self.refresh()

    def refresh(self) -> None:
        settings = self.assistant.settings
        self.call(lambda: (_entries(settings), models.has_embedder(settings)), self._show, slow=True)

    def use(self) -> None:
        if (entry := self.list.current) and self.use_button.isEnabled():
            if entry.path:
                self.chooser.use(entry.path, entry.name)
            else:
                self.chooser.download(entry.name, entry.title)

    def _hub_row(self) -> QWidget:
        self.repository = line_edit(self.tr("Repository"), self.tr("owner/repository"))
        self.file = line_edit(self.tr("File name"), self.tr("file-name.gguf"))
        self.hub_button = button(self.tr("Download"), self._download_from_hub)
        for edit in (self.repository, self.file):
            edit.textChanged.connect(self._update_buttons)
            edit.returnPressed.connect(self.hub_button.click)
        title = plain_label(self.tr("Any GGUF from Hugging Face"), Look.HEADING)
        return holder(column(title, row(self.repository, self.file, self.hub_button), spacing=6))

    def _embedder_row(self) -> QWidget:
        words = plain_label(self.tr("No embedder yet: memory is searched by words alone."), wrap=True)
        size = (
            size_text(DEFAULT_EMBEDDER_SIZE) if self.assistant.settings.embedder == Settings.embedder else ""
        )
        text = joined(self.tr("Download the embedder"), size)
        self.embedder_button = button(text, self.chooser.download_embedder)
        self._embedding = holder(row(Grown(words), self.embedder_button))
        self._embedding.hide()
        return self._embedding

    def _download_from_hub(self) -> None:
        repository, file = (edit.text().strip().strip("/") for edit in (self.repository, self.file))
        self.chooser.download(f"{repository}/{file}", file)

    def _show(self, found: tuple[list[Entry], bool]) -> None:
        entries, has_embedder = found
        in_use = next((entry.name or entry.path for entry in entries if entry.in_use), None)
        self.list.fill(entries, ("", ""), in_use)
        self._embedding.setHidden(has_embedder)

    def _update_buttons(self) -> None:
        entry = self.list.current
        missing = entry and not entry.path
        self.use_button.setText(self.tr("Download and use") if missing else self.tr("Use this model"))
        self.use_button.setEnabled(bool(entry and not entry.in_use and not self.chooser.is_busy))
        self.hub_button.setEnabled(bool(self.repository.text().strip() and self.file.text().strip()))

    def _describe(self, entry: Entry) -> Row:
        detail = joined(
            size_text(entry.size),
            self.tr("Context up to {0:,} tokens").format(entry.trained_window),
            self.tr("Fits in memory") if entry.fits else self.tr("May not fit in memory"),
        )
        if entry.in_use:
            return Row(entry.title, detail, Glyph.CHECK, self.tr("In use"), Tint.ACCENT)
        glyph, badge = (
            (Glyph.MODEL, entry.source) if entry.path else (Glyph.DOWNLOAD, self.tr("Not downloaded"))
        )
        return Row(entry.title, detail, glyph, badge, Tint.MUTED if entry.fits else Tint.WARNING)


def _entries(settings: Settings) -> list[Entry]:
    """The catalogue, then the other files. The one in use is listed wherever it lies."""
    files = {file.path: file for file in models.installed_models()}
    used = models.find_model(settings.model)
    if used:
        files.setdefault(used.path, used)

    def here(file: ModelFile, title: str, name: str = "") -> Entry:
        return Entry(
            title, file.size, file.trained_window, file.fits, name, file.path, file.source, file == used
        )

    offered = []
    for model in CATALOGUE:
        if file := models.find_model(model.name):
            offered.append(here(files.pop(file.path, file), model.title, model.name))
        else:
            fits = models.fits_in_memory(model.size)
            offered.append(Entry(model.title, model.size, model.trained_window, fits, model.name))
    return offered + [here(file, file.name) for file in files.values()]
