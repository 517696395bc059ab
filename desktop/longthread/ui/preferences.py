"""Makes the window and the model follow the settings."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from longthread.assistant import models
from longthread.assistant.assistant import Assistant
from longthread.ui.bridge import Bridge
from longthread.ui.theme import DEFAULT_FONT_SIZE, Scheme
from longthread.ui.window import Window


class Preferences(QObject):
    model_needed = Signal()

    def __init__(self, window: Window, bridge: Bridge, assistant: Assistant) -> None:
        super().__init__(window)
        self._window, self._theme, self._bridge, self._assistant = window, window.theme, bridge, assistant
        menus = window.menus
        menus.larger.triggered.connect(lambda: self._resize(self._theme.font_size + 1))
        menus.smaller.triggered.connect(lambda: self._resize(self._theme.font_size - 1))
        menus.usual_size.triggered.connect(lambda: self._resize(DEFAULT_FONT_SIZE))
        for scheme, action in menus.schemes.items():
            action.triggered.connect(lambda _=False, scheme=scheme: self._recolour(scheme))

    def apply(self) -> None:
        settings = self._assistant.settings
        looks = Scheme(settings.theme), settings.font_size or DEFAULT_FONT_SIZE
        if looks != (self._theme.scheme, self._theme.font_size):
            self._theme.apply(*looks)
        self._window.menus.schemes[self._theme.scheme].setChecked(True)
        self._bridge.call(self, self._settle_model, self._load, on_error=self._report)

    def _settle_model(self) -> str | None:
        """With none chosen, the best one that is already here."""
        assistant = self._assistant
        if assistant.settings.model is None and (here := models.default_model(assistant.settings)):
            assistant.configure(models.with_model(assistant.settings, here))
        return assistant.settings.model

    def _load(self, model: str | None) -> None:
        if model is None:
            self.model_needed.emit()
            return
        self._window.show_chats()
        self._window.pane.banner.hide()
        self._window.pane.header.show_model(Path(model).name.removesuffix(".gguf"))
        self._bridge.call(self, self._assistant.load_model, on_error=self._report, slow=True)

    def _report(self, problem: str) -> None:
        self._window.pane.banner.show_error(problem, self._window.menus.models)

    def _resize(self, size: int) -> None:
        self._theme.apply(self._theme.scheme, size)
        self._save(font_size=self._theme.font_size)

    def _recolour(self, scheme: Scheme) -> None:
        self._theme.apply(scheme, self._theme.font_size)
        self._save(theme=scheme.value)

    def _save(self, **changes: Any) -> None:
        self._bridge.call(
            self, lambda: self._assistant.configure(replace(self._assistant.settings, **changes))
        )
