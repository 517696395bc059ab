"""Choosing the conversation, the strategies and the window size."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QPushButton,
    QSlider,
    QWidget,
)

from longthread.assistant.assistant import Assistant
from longthread.assistant.lab import from_chat, from_file
from longthread.assistant.scenarios import scenarios
from longthread.assistant.values import Chat
from longthread.context.strategies import STRATEGIES
from longthread.ui.asking import Mode, ask_for_paths
from longthread.ui.bridge import Bridge
from longthread.ui.icons import Glyph, icon
from longthread.ui.lab.experiment import Experiment
from longthread.ui.layouts import STRETCH, Grown, column, row
from longthread.ui.text import one_line, plain_label, tooltip
from longthread.ui.theme import Look, em
from longthread.ui.vocabulary import strategy_explanation, strategy_word
from longthread.ui.widgets import button
from longthread.ui.wording import tokens

WINDOWS = (512, 768, 1024, 1536, 2048, 3072, 4096, 8192, 16384, 32768)
CHAT_ID = Qt.ItemDataRole.UserRole + 1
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
        self.browse = button(self.tr("Open transcript…"), self._browse, glyph=Glyph.FOLDER)
        self.export = QPushButton(icon(Glyph.DOWNLOAD), self.tr("Export report…"))
        self.strategies = {name: self._box(name) for name in STRATEGIES}
        self._tokens = plain_label()
        self.window_size = self._slider()
        self._lay_out()
        self._list_scenarios()
        experiment.opened.connect(self._keep_source)
        experiment.failed.connect(lambda: self.sources.setCurrentIndex(self._source))
        bridge.call(self, lambda: self._read_chats(chat_id), lambda read: self._list_chats(*read))

    def open_file(self, path: Path) -> None:
        self.sources.addItem(icon(Glyph.DOCUMENT), path.name, partial(from_file, path))
        self._open(self.sources.count() - 1)

    def keep_chats(self, existing: set[int]) -> None:
        """A chat that has been deleted leaves the list and, if it is open, the screen."""
        for index in reversed(range(self.sources.count())):
            if self.sources.itemData(index, CHAT_ID) not in (None, *existing):
                if index == self.sources.currentIndex():
                    self._open(0)
                self.sources.removeItem(index)
                self._keep_source()

    def _open(self, index: int) -> None:
        self.sources.setCurrentIndex(index)
        self._experiment.open(self.sources.itemData(index))

    def _keep_source(self) -> None:
        self._source = self.sources.currentIndex()

    def _browse(self) -> None:
        title, kinds = self.tr("Open a transcript"), self.tr("Transcripts (*.jsonl)")
        ask_for_paths(self, title, Mode.ExistingFile, lambda paths: self.open_file(paths[0]), kinds)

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
            self.sources.setItemData(self.sources.count() - 1, chat.id, CHAT_ID)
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
        self._tokens.setText(tokens(self._experiment.window))

    def _lay_out(self) -> None:
        upper = row(Grown(self.sources), self.browse, self.export, spacing=6)
        strategies = (plain_label(self.tr("Strategies"), Look.MUTED), *self.strategies.values())
        window = (plain_label(self.tr("Window"), Look.MUTED), Grown(self.window_size), self._tokens)
        self.setLayout(column(upper, row(*strategies, STRETCH, *window, spacing=em(0.8)), spacing=6))
