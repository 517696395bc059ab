"""Choosing the conversation, the strategies and the window size."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFileDialog,
    QHBoxLayout,
    QPushButton,
    QSlider,
    QVBoxLayout,
    QWidget,
)

from longthread.assistant.assistant import Assistant
from longthread.assistant.lab import from_chat, from_file
from longthread.assistant.scenarios import scenarios
from longthread.assistant.values import Chat
from longthread.context.strategies import STRATEGIES
from longthread.ui.bridge import Bridge
from longthread.ui.icons import Glyph, icon
from longthread.ui.lab.experiment import Experiment
from longthread.ui.text import one_line, plain_label, tooltip
from longthread.ui.theme import Look, em
from longthread.ui.vocabulary import strategy_explanation, strategy_word

WINDOWS = (512, 768, 1024, 1536, 2048, 3072, 4096, 8192, 16384, 32768)
SHORTEST_CHAT = 20
"""With fewer messages every strategy keeps everything, which makes a poor first sight."""


class Controls(QWidget):
    """Opens the given chat if it is long enough, and otherwise the first scenario in the user's language."""

    def __init__(
        self, bridge: Bridge, assistant: Assistant, experiment: Experiment, chat_id: int | None
    ) -> None:
        super().__init__()
        self._assistant, self._experiment = assistant, experiment
        self._source = -1
        self.sources = QComboBox()
        self.sources.setAccessibleName(self.tr("Conversation"))
        self.sources.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.sources.activated.connect(self._open)
        self.browse = QPushButton(icon(Glyph.FOLDER), self.tr("Open transcript…"))
        self.browse.clicked.connect(self._browse)
        self.export = QPushButton(icon(Glyph.DOWNLOAD), self.tr("Export report…"))
        self.strategies = {name: self._box(name) for name in STRATEGIES}
        self._tokens = plain_label()
        self.window_size = self._slider()
        self._lay_out()
        self._list_scenarios()
        experiment.opened.connect(self._keep_source)
        experiment.failed.connect(lambda: self.sources.setCurrentIndex(self._source))
        bridge.call(self, lambda: self._read_chats(chat_id), lambda read: self._list_chats(*read))

    def open_file(self, name: str) -> None:
        self.sources.addItem(icon(Glyph.DOCUMENT), Path(name).name, partial(from_file, Path(name)))
        self._open(self.sources.count() - 1)

    def _open(self, index: int) -> None:
        self.sources.setCurrentIndex(index)
        self._experiment.open(self.sources.itemData(index))

    def _keep_source(self) -> None:
        self._source = self.sources.currentIndex()

    def _browse(self) -> None:
        dialog = QFileDialog(
            self, self.tr("Open a transcript"), filter=self.tr("Transcripts (*.jsonl);;All files (*)")
        )
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(self.open_file)
        dialog.open()

    def _list_scenarios(self) -> None:
        chosen = self._assistant.settings.language
        language = QLocale().name().partition("_")[0] if chosen == "system" else chosen
        for scenario in sorted(scenarios(), key=lambda each: (each.language != language, each.language)):
            self.sources.addItem(
                icon(Glyph.LAB), scenario.title, partial(from_file, scenario.path, scenario.title)
            )

    def _read_chats(self, chat_id: int | None) -> tuple[list[Chat], int | None]:
        store = self._assistant.store
        telling = chat_id is not None and store.messages.length(chat_id) >= SHORTEST_CHAT
        return store.chats.all(), chat_id if telling else None

    def _list_chats(self, chats: list[Chat], chat_id: int | None) -> None:
        first = 0
        for chat in chats:
            if chat.id == chat_id:
                first = self.sources.count()
            title = one_line(chat.title, 80) or self.tr("New chat")
            self.sources.addItem(icon(Glyph.CHAT), title, partial(from_chat, self._assistant.store, chat.id))
        self._open(first)

    def _box(self, strategy: str) -> QCheckBox:
        box = QCheckBox(strategy_word(strategy))
        box.setToolTip(tooltip(strategy_explanation(strategy)))
        box.setChecked(strategy in self._experiment.strategies)
        box.toggled.connect(self._choose)
        return box

    def _slider(self) -> QSlider:
        slider = QSlider(Qt.Orientation.Horizontal)
        slider.setMaximum(len(WINDOWS) - 1)
        slider.setPageStep(1)
        slider.setAccessibleName(self.tr("Window size"))
        slider.setMaximumWidth(em(13))
        slider.setValue(WINDOWS.index(self._experiment.window))
        slider.valueChanged.connect(self._choose)
        self._tokens.setMinimumWidth(em(7.5))
        self._show_tokens()
        return slider

    def _choose(self) -> None:
        chosen = [name for name, box in self.strategies.items() if box.isChecked()]
        self._experiment.choose(chosen, WINDOWS[self.window_size.value()])
        self._show_tokens()

    def _show_tokens(self) -> None:
        self._tokens.setText(self.tr("{0:,} tokens").format(self._experiment.window))

    def _lay_out(self) -> None:
        layout, upper, lower = QVBoxLayout(self), QHBoxLayout(), QHBoxLayout()
        layout.setContentsMargins(0, 0, 0, 0)
        upper.addWidget(self.sources, 1)
        upper.addWidget(self.browse)
        upper.addWidget(self.export)
        lower.setSpacing(em(0.8))
        for widget in (plain_label(self.tr("Strategies"), Look.MUTED), *self.strategies.values()):
            lower.addWidget(widget)
        lower.addStretch(1)
        for widget in (plain_label(self.tr("Window"), Look.MUTED), self.window_size, self._tokens):
            lower.addWidget(widget)
        lower.setStretchFactor(self.window_size, 1)
        layout.addLayout(upper)
        layout.addLayout(lower)
