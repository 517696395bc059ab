"""Choosing the conversation, the strategies and the window size."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QPushButton, QSlider, QWidget

from longthread.assistant.assistant import Assistant
from longthread.assistant.lab import Conversation, after_erasure, from_chat, from_file
from longthread.assistant.scenarios import scenarios
from longthread.assistant.values import Chat
from longthread.context.strategies import STRATEGIES
from longthread.ui.asking import Mode, ask_for_paths
from longthread.ui.bridge import Bridge
from longthread.ui.icons import Glyph, icon
from longthread.ui.lab.experiment import Experiment
from longthread.ui.layouts import STRETCH, Grown, column, row
from longthread.ui.sidebar.entries import title_of
from longthread.ui.text import one_line, plain_label, tooltip
from longthread.ui.theme import Look, em, fitted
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
        self._bridge, self._assistant, self._experiment = bridge, assistant, experiment
        self._source = -1
        self.sources = QComboBox()
        self.sources.setAccessibleName(self.tr("Conversation"))
        self.sources.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.sources.activated.connect(self._open)
        self.browse = button(self.tr("Open transcript…"), self._browse, glyph=Glyph.FOLDER)
        self.export = fitted(QPushButton(icon(Glyph.DOWNLOAD), self.tr("Export report…")))
        self.strategies = {name: self._box(name) for name in STRATEGIES}
        self._tokens = plain_label()
        self.window_size = self._slider()
        self._lay_out()
        self._list_scenarios()
        experiment.opened.connect(self._keep_source)
        experiment.failed.connect(lambda: self.sources.setCurrentIndex(self._source))
        bridge.call(self, lambda: self._read_chats(chat_id), lambda read: self._begin(*read))

    def open_file(self, path: Path) -> None:
        self.sources.addItem(icon(Glyph.DOCUMENT), path.name, partial(from_file, path))
        self._open(self.sources.count() - 1)

    def forget(self) -> None:
        """After a deletion: lists the chats again, and copies the open one again if it has lost anything."""
        store, copy = self._assistant.store, self._experiment.conversation
        chat_id = self.sources.itemData(self._source, CHAT_ID)

        def read() -> tuple[list[Chat], Conversation | None]:
            return self._chats(), after_erasure(store, chat_id, copy) if chat_id and copy else copy

        def show(chats: list[Chat], now: Conversation | None) -> None:
            self._list_chats(chats)
            if copy and not now:
                self._open(0)
            elif now and now is not copy:
                self._experiment.take(now)

        self._bridge.call(self, read, lambda found: show(*found))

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

    def _chats(self) -> list[Chat]:
        store = self._assistant.store
        return [chat for chat in store.chats.all() if chat.title or store.messages.length(chat.id)]

    def _read_chats(self, chat_id: int | None) -> tuple[list[Chat], int | None]:
        store = self._assistant.store
        telling = chat_id is not None and store.messages.length(chat_id) >= SHORTEST_CHAT
        return self._chats(), chat_id if telling else None

    def _begin(self, chats: list[Chat], chat_id: int | None) -> None:
        self._list_chats(chats)
        self._open(self.sources.findData(chat_id, CHAT_ID) if chat_id else 0)

    def _list_chats(self, chats: list[Chat]) -> None:
        """Those already listed keep their places."""
        sources, titles = self.sources, {chat.id: one_line(title_of(chat), 80) for chat in chats}
        for index in reversed(range(sources.count())):
            if (chat_id := sources.itemData(index, CHAT_ID)) in titles:
                sources.setItemText(index, titles.pop(chat_id))
            elif chat_id:
                sources.removeItem(index)
        self._keep_source()
        for chat_id, title in titles.items():
            sources.addItem(icon(Glyph.CHAT), title, partial(from_chat, self._assistant.store, chat_id))
            sources.setItemData(sources.count() - 1, chat_id, CHAT_ID)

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
        slider.setFixedWidth(em(11))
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
        window = (plain_label(self.tr("Window"), Look.MUTED), self.window_size, self._tokens)
        upper = row(Grown(self.sources), self.browse, em(), *window, spacing=6)
        strategies = (plain_label(self.tr("Strategies"), Look.MUTED), *self.strategies.values())
        self.setLayout(column(upper, row(*strategies, STRETCH, self.export, spacing=em(0.8)), spacing=6))
