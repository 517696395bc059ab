"""The line above the transcript: which chat, which strategy, which model."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QFrame

from longthread.context.strategies import DEFAULT_STRATEGY, STRATEGIES
from longthread.ui.layouts import Grown, row
from longthread.ui.menus import Menus, action_button
from longthread.ui.text import caption, tooltip
from longthread.ui.theme import Look, em, styled
from longthread.ui.vocabulary import strategy_explanation, strategy_word
from longthread.ui.widgets import ElidedLabel

MODEL_CHARACTERS = 20
ROOMY_EMS = 40
"""In a narrower pane the model's name gives way to the chat's title."""


class Header(QFrame):
    strategy_chosen = Signal(str)

    def __init__(self, menus: Menus) -> None:
        super().__init__()
        self._models = menus.models
        self.title = styled(ElidedLabel(), Look.HEADING)
        self.strategy = self._make_strategy()
        self.model = action_button(menus.models)
        left = (action_button(menus.sidebar), 4, Grown(self.title))
        right = (self.strategy, self.model, action_button(menus.chat_settings), action_button(menus.panel))
        styled(self, Look.HEADER).setLayout(row(*left, *right, spacing=4, margins=8))

    def show_chat(self, title: str, strategy: str) -> None:
        self.title.setText(title)
        self.title.setToolTip(tooltip(title))
        self.strategy.setCurrentIndex(self.strategy.findData(strategy))

    def show_model(self, name: str) -> None:
        self._models.setIconText(caption(name, MODEL_CHARACTERS))

    def resizeEvent(self, event: QResizeEvent) -> None:
        style = Qt.ToolButtonStyle
        roomy = self.width() >= em(ROOMY_EMS)
        self.model.setToolButtonStyle(style.ToolButtonTextBesideIcon if roomy else style.ToolButtonIconOnly)

    def _make_strategy(self) -> QComboBox:
        box = styled(QComboBox(), Look.QUIET)
        box.setAccessibleName(self.tr("Strategy"))
        box.setToolTip(self.tr("How this chat decides what the model is told"))
        for place, name in enumerate(STRATEGIES):
            box.addItem(strategy_word(name), name)
            box.setItemData(place, strategy_explanation(name), Qt.ItemDataRole.ToolTipRole)
        box.setCurrentIndex(box.findData(DEFAULT_STRATEGY))
        box.activated.connect(lambda: self.strategy_chosen.emit(box.currentData()))
        return box
