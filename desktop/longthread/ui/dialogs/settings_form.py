"""Every setting, page by page."""

import os

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from longthread.assistant.looks import FONT_SIZES
from longthread.context.plan import Layer
from longthread.context.policy import PRESETS, SMALLEST_WINDOW, Shares
from longthread.ui.dialogs.fields import (
    LARGEST,
    Field,
    SpinBox,
    choice,
    decimal,
    labelled,
    line,
    percentage,
    switch,
    whole,
)
from longthread.ui.dialogs.reply_form import ReplyForm
from longthread.ui.theme import em
from longthread.ui.vocabulary import layer_explanation, layer_word

SHARED_LAYERS = {"state": Layer.STATE, "summaries": Layer.SUMMARIES, "recalled": Layer.RECALLED}


class SettingsForm(ReplyForm):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.window_box = SpinBox(SMALLEST_WINDOW, LARGEST, SMALLEST_WINDOW, suffix=self.tr(" tokens"))
        self.pages = {
            self.tr("Context"): [*self._window(), self.strategy(), *self._shares()],
            self.tr("Memory"): [*self._recall(), *self._upkeep()],
            self.tr("Replies"): [self.system_prompt(), self.reasoning(), self.sampling()],
            self.tr("Speed"): self._speed(),
            self.tr("Appearance"): self._appearance(),
        }

    def _window(self) -> list[QWidget]:
        return [
            self.add(
                "policy.window",
                self.tr("Window"),
                self.tr("How much the model sees at once, up to its own limit. Larger is slower."),
                whole(self.window_box),
            ),
            self.add(
                "policy.reply",
                self.tr("Reply reserve"),
                self.tr("The part of the window that is kept free for the reply."),
                whole(SpinBox(1, LARGEST, 64, suffix=self.tr(" tokens")), self.tr("Automatic")),
            ),
            self.add(
                "policy.compaction_mark",
                self.tr("Compaction mark"),
                self.tr("When recent turns fill this much of their room, the oldest are summarized."),
                percentage(),
            ),
        ]

    def _shares(self) -> list[QWidget]:
        words = {"balanced": self.tr("Balanced"), "chat": self.tr("Chat"), "documents": self.tr("Documents")}
        self.preset = choice({shares: words[name] for name, shares in PRESETS.items()}, self.tr("Custom"))
        self.preset.changed.connect(self._take_preset)
        explanation = self.tr("Recent turns get the rest, and what one layer leaves another may use.")
        rows = [labelled(self.tr("Layer shares"), explanation, self.preset)]
        self._share_fields = {name: percentage() for name in SHARED_LAYERS}
        for name, layer in SHARED_LAYERS.items():
            field = self._share_fields[name]
            field.changed.connect(self._name_preset)
            rows.append(self.add(f"policy.shares.{name}", layer_word(layer), layer_explanation(layer), field))
            rows[-1].setContentsMargins(em(1.5), 0, 0, 0)
        return rows

    def _take_preset(self) -> None:
        if shares := self.preset.get():
            for name, field in self._share_fields.items():
                field.set(getattr(shares, name))

    def _name_preset(self) -> None:
        self.preset.set(Shares(**{name: field.get() for name, field in self._share_fields.items()}))

    def _recall(self) -> list[QWidget]:
        return [
            self.add(
                "policy.passages",
                self.tr("Passages"),
                self.tr("The most passages that are recalled for one question."),
                whole(SpinBox(0, 1000, 1)),
            ),
            self.add(
                "policy.threshold",
                self.tr("Relevance threshold"),
                self.tr("A passage that scores less than this is not recalled."),
                decimal(0, 1),
            ),
            self.add(
                "policy.recall_first",
                self.tr("Place of recalled passages"),
                self.tr("After is quicker: the recent turns need not be read again."),
                choice({False: self.tr("After recent turns"), True: self.tr("Before recent turns")}),
            ),
        ]

    def _upkeep(self) -> list[QWidget]:
        return [
            self.add(
                "model_summaries",
                self.tr("The model writes summaries"),
                self.tr("They are checked first. When off, summaries are made of quotes."),
                switch(),
            ),
            self.add(
                "model_facts",
                self.tr("The model looks for facts"),
                self.tr("Besides those that rules find. Automatic: only models known to do it well."),
                self._automatic_switch(),
            ),
            self.add(
                "model_tools",
                self.tr("The model may use tools"),
                self.tr("Search, calculator and dates. Automatic: only models known to do it well."),
                self._automatic_switch(),
            ),
            self.add(
                "embedder",
                self.tr("Embedder"),
                self.tr("Finds memories by meaning: a folder, or a repository to download under Models."),
                line(),
            ),
        ]

    def _automatic_switch(self) -> Field:
        return choice({None: self.tr("Automatic"), True: self.tr("On"), False: self.tr("Off")})

    def _speed(self) -> list[QWidget]:
        return [
            self.add(
                "read_ahead",
                self.tr("Read ahead"),
                self.tr("The model reads the prompt while you type, so the reply starts sooner."),
                switch(),
            ),
            self.add(
                "gpu",
                self.tr("Use the graphics card"),
                self.tr("Where this build supports it. Otherwise the processor is used."),
                switch(),
            ),
            self.add(
                "threads",
                self.tr("Threads"),
                self.tr("How many processor threads the model may use."),
                whole(SpinBox(1, os.cpu_count() or 1, 1), self.tr("Automatic")),
            ),
            self.add(
                "cache_megabytes",
                self.tr("Cache size"),
                self.tr("Disk space for prompts already read, so that a chat reopens quickly."),
                whole(SpinBox(0, LARGEST, 256, suffix=self.tr(" MB"))),
            ),
        ]

    def _appearance(self) -> list[QWidget]:
        system = {"system": self.tr("Follow the system")}
        sizes = {size: self.tr("{0} px").format(size) for size in FONT_SIZES}
        return [
            self.add(
                "theme",
                self.tr("Theme"),
                self.tr("The colours of every window."),
                choice(system | {"light": self.tr("Light"), "dark": self.tr("Dark")}),
            ),
            self.add(
                "font_size",
                self.tr("Font size"),
                self.tr("The size of all text."),
                choice({None: self.tr("Default"), **sizes}),
            ),
            self.add(
                "language",
                self.tr("Language"),
                self.tr("Of menus and labels. It changes when Longthread is next started."),
                choice(system | {"en": "English", "zh": "简体中文"}),
            ),
        ]
