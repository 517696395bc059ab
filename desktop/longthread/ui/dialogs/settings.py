"""The settings of the whole application."""

from dataclasses import replace
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QTabWidget, QWidget

from longthread.assistant import models
from longthread.assistant.assistant import Assistant
from longthread.assistant.settings import Settings
from longthread.errors import InputError
from longthread.ui.bridge import Bridge
from longthread.ui.dialogs.dialog import Dialog
from longthread.ui.dialogs.settings_form import SettingsForm
from longthread.ui.layouts import STRETCH, column, holder, scrolling
from longthread.ui.problems import problem_text
from longthread.ui.theme import em
from longthread.ui.widgets import button


class SettingsDialog(Dialog):
    """A combination that cannot work shows its reason as it is made, and cannot be saved."""

    def __init__(self, bridge: Bridge, assistant: Assistant, parent: QWidget | None = None) -> None:
        super().__init__(bridge, assistant, parent)
        self.name(self.tr("Settings"))
        self.form, self.tabs = SettingsForm(self), QTabWidget()
        self.defaults_button = button(self.tr("Restore defaults"), self._restore_defaults)
        self._buttons = (self.defaults_button, *self.save_buttons(self._save))
        self.arrange(self.tabs, buttons=(self.defaults_button, STRETCH, *self._buttons[1:]), ems=(56, 52))
        self._add_pages()
        self._base = assistant.settings
        self.form.load(self._base)
        self.form.edited.connect(self._checked)
        # A model that cannot be read sets no limit here: loading it is what reports the fault.
        bridge.call(self, self._trained_window, self.form.window_box.setMaximum, on_error=lambda _: None)

    def go_to(self, path: str) -> None:
        """Shows the setting at this path, such as "policy.window", and gives it the keyboard."""
        editor = self.form.fields[path].editor
        area = next(area for area, page in self._pages.items() if page.isAncestorOf(editor))
        self.tabs.setCurrentWidget(area)
        area.ensureWidgetVisible(editor)
        editor.setFocus(Qt.FocusReason.TabFocusReason)

    def _add_pages(self) -> None:
        """Qt styles all that a dialog holds as it opens, so a page joins it only when its tab is chosen."""
        self._pages: dict[QScrollArea, QWidget] = {}
        self.tabs.currentChanged.connect(self._fill_tab)
        for title, rows in self.form.pages.items():
            area, page = scrolling(), holder(column(*rows, STRETCH, spacing=em(), margins=em()))
            self._pages[area] = page
            self.destroyed.connect(page.deleteLater)
            self.tabs.addTab(area, title)

    def _fill_tab(self, index: int) -> None:
        area, page = list(self._pages.items())[index]
        area.setWidget(page)
        # Its editors have joined the end of the tab order, where the buttons belong.
        last = [field.editor for field in self.form.fields.values() if page.isAncestorOf(field.editor)][-1]
        for first, second in pairwise((last, *self._buttons)):
            self.setTabOrder(first, second)

    def _trained_window(self) -> int:
        runtime, settings = self.assistant.runtime, self.assistant.settings
        if runtime.has_loaded(settings):
            return runtime.model.info.trained_window
        return models.describe(models.model_path(settings.model or models.STARTER.name)).trained_window

    def _restore_defaults(self) -> None:
        defaults = Settings()
        window = min(defaults.policy.window, round(self.form.window_box.maximum()))
        self._base = defaults.with_policy(window=window)
        self.form.load(self._base)
        self._checked()

    def _checked(self) -> Settings | None:
        try:
            settings, complaint = self._edited(), ""
        except InputError as error:
            settings, complaint = None, problem_text(str(error))
        self.banner.say(complaint)
        self.save_button.setEnabled(not complaint)
        return settings

    def _edited(self) -> Settings:
        settings: Settings = self.form.applied(self._base)
        if not settings.embedder:
            raise InputError(self.tr("The embedder needs a folder or a repository's name."))
        return replace(settings, model=self.assistant.settings.model)

    def _save(self) -> None:
        if settings := self._checked():
            self.save(lambda: self.assistant.configure(settings))
