"""Searching a space's chats and documents."""

import re

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from longthread.assistant.assistant import Assistant, Hit
from longthread.context.items import Kind
from longthread.ui.bridge import Bridge
from longthread.ui.dialogs.dialog import Dialog
from longthread.ui.dialogs.rows import Row, RowList
from longthread.ui.icons import Glyph
from longthread.ui.layouts import STRETCH
from longthread.ui.text import excerpt, plain_label
from longthread.ui.theme import Look
from longthread.ui.widgets import search_box
from longthread.ui.wording import date_text, joined, speaker

PAUSE_BEFORE_MEANING_MS = 250
MOVING_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class SearchDialog(Dialog):
    """Words answer every keystroke. Meaning, which needs the embedder, joins in when the typing pauses."""

    source_opened = Signal(object)

    def __init__(
        self, bridge: Bridge, assistant: Assistant, space_id: int, parent: QWidget | None = None
    ) -> None:
        super().__init__(bridge, assistant, parent)
        self.name(self.tr("Search"))
        self._space_id = space_id
        self._asked = self._answered = ""
        self._open_when_answered = False
        self.query = search_box(self.tr("Search chats and documents"))
        self.list = RowList(self.tr("Results"), self._describe, lambda hit: hit.item.ref)
        keys = plain_label(self.tr("↑ ↓ to choose · Enter to open · Esc to close"), Look.CAPTION)
        self.arrange(self.query, self.list, buttons=(keys, STRETCH, self.close_button()), ems=(54, 42))
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_BEFORE_MEANING_MS)
        self._pause.timeout.connect(lambda: self._search(by_meaning=True))
        self.query.textChanged.connect(self._typed)
        self.query.returnPressed.connect(self._open)
        self.list.opened.connect(self._open)
        self.list.clicked.connect(self._open)
        self._show("", [])
        self.query.setFocus()

    def refresh(self) -> None:
        self._search(by_meaning=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in MOVING_KEYS:
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _typed(self, text: str) -> None:
        self._asked, self._open_when_answered = text.strip(), False
        self._search(by_meaning=False)
        self._pause.start()

    def _search(self, *, by_meaning: bool) -> None:
        text = self._asked

        def find() -> list[Hit]:
            wanted = text and text == self._asked
            return self.assistant.search(text, [self._space_id], by_meaning=by_meaning) if wanted else []

        self.call(find, lambda hits: self._show(text, hits))

    def _show(self, text: str, hits: list[Hit]) -> None:
        if text != self._asked:
            return
        has_moved = text == self._answered and self.list.currentIndex().row() > 0
        self._answered = text
        self.list.fill(hits, self._empty_state(), hits[0].item.ref if hits and not has_moved else None)
        if self._open_when_answered:
            self._open()

    def _empty_state(self) -> tuple[str, str]:
        if self._answered:
            return self.tr("Nothing found"), self.tr("Try other words. Each space is searched on its own.")
        hint = self.tr("Type words that you remember, or say what it was about.")
        return self.tr("Find anything in this space"), hint

    def _open(self) -> None:
        self._open_when_answered = self._asked != self._answered
        if not self._open_when_answered and (hit := self.list.current):
            self.source_opened.emit(hit.item.ref)
            self.accept()

    def _describe(self, hit: Hit) -> Row:
        item, text = hit.item, excerpt(hit.item.text, self._answered)
        words = re.findall(r"\w+", self._answered)
        if item.ref.kind is Kind.SECTION:
            return Row(text, item.author, Glyph.DOCUMENT, marked=words)
        title = hit.chat.title if hit.chat else ""
        detail = joined(title, speaker(item), date_text(item.time) if item.time else "")
        return Row(text, detail, Glyph.CHAT, marked=words)
