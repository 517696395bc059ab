"""The facts that a space knows."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QTabBar, QWidget

from longthread.assistant.assistant import Assistant
from longthread.assistant.events import Changed
from longthread.assistant.values import Fact
from longthread.context.items import Kind, Ref
from longthread.context.language.statements import FactKind
from longthread.ui.asking import confirm
from longthread.ui.bridge import Bridge
from longthread.ui.dialogs.dialog import Dialog
from longthread.ui.dialogs.fact import FactCard, FactEditor, kind_word
from longthread.ui.dialogs.rows import Row, RowList
from longthread.ui.icons import Glyph, Tint
from longthread.ui.layouts import STRETCH, Grown, row
from longthread.ui.text import one_line
from longthread.ui.theme import Look
from longthread.ui.widgets import button, search_box
from longthread.ui.wording import date_text, joined

KINDS = (None, *FactKind)


class MemoryDialog(Dialog):
    source_opened = Signal(object)
    changed = Signal()

    def __init__(
        self, bridge: Bridge, assistant: Assistant, space_id: int, parent: QWidget | None = None
    ) -> None:
        super().__init__(bridge, assistant, parent)
        self.name(
            self.tr("Memory"),
            self.tr("Your own words. Pinned facts are in every prompt; the rest come when they matter."),
        )
        self._space_id = space_id
        self._facts: list[Fact] = []
        self._titles: dict[int | None, str] = {}
        self.filter, self.kinds = search_box(self.tr("Filter facts")), QTabBar(expanding=False)
        self.kinds.setAccessibleName(self.tr("Kinds of fact"))
        for _ in KINDS:
            self.kinds.addTab("")
        self.list = RowList(self.tr("Facts"), self._describe, lambda fact: fact.id)
        self.card = FactCard(self._open_source, self._pin, self._edit, self._forget)
        self.add_button = button(self.tr("Add a fact…"), self._add, Look.PRIMARY)
        panes = row(Grown(self.list, 3), Grown(self.card, 2), spacing=14)
        buttons = (STRETCH, self.close_button())
        self.arrange(row(self.filter, self.add_button), self.kinds, panes, buttons=buttons, ems=(66, 46))
        self._connect()
        self.refresh()

    def refresh(self, select: int | None = None) -> None:
        self.call(self._read, lambda read: self._show(*read, select))

    def _connect(self) -> None:
        self.filter.textChanged.connect(lambda: self._fill())
        self.kinds.currentChanged.connect(lambda: self._fill())
        self.list.picked.connect(self._show_current)
        self.list.opened.connect(self._edit)
        self.bridge.happened.connect(self._hear)
        QShortcut(
            QKeySequence.StandardKey.Delete,
            self.list,
            self._forget,
            context=Qt.ShortcutContext.WidgetShortcut,
        )

    def _hear(self, event: object) -> None:
        if isinstance(event, Changed) and event.chat_id:
            self.refresh()

    def _read(self) -> tuple[list[Fact], dict[int | None, str]]:
        store = self.assistant.store
        facts = sorted(
            store.facts.current(self._space_id), key=lambda f: (f.vital, f.time, f.id), reverse=True
        )
        return facts, {chat.id: chat.title for chat in store.chats.all(self._space_id)}

    def _show(self, facts: list[Fact], titles: dict[int | None, str], select: int | None) -> None:
        self._facts, self._titles = facts, titles
        if select and not any(fact.id == select for fact in self._of_kind(self._matching())):
            self.filter.clear()
            self.kinds.setCurrentIndex(0)
        self._fill(select)

    def _matching(self) -> list[Fact]:
        words = self.filter.text().casefold().split()
        return [fact for fact in self._facts if all(word in fact.text.casefold() for word in words)]

    def _of_kind(self, facts: list[Fact]) -> list[Fact]:
        return [fact for fact in facts if KINDS[self.kinds.currentIndex()] in (None, fact.claim.kind)]

    def _fill(self, select: int | None = None) -> None:
        matching = self._matching()
        for place, kind in enumerate(KINDS):
            count = sum(kind in (None, fact.claim.kind) for fact in matching)
            word = kind_word(kind) if kind else self.tr("All")
            self.kinds.setTabText(place, f"{word}  {count}")
        self.list.fill(self._of_kind(matching), self._empty_state(), select)

    def _empty_state(self) -> tuple[str, str]:
        if self._facts:
            return self.tr("No facts match"), self.tr("Try other words, or another kind.")
        hint = self.tr("Say something like “I am allergic to peanuts” in a chat, or add a fact here.")
        return self.tr("Nothing remembered yet"), hint

    def _describe(self, fact: Fact) -> Row:
        source = self._titles.get(fact.chat_id, "") if fact.message_id else self.tr("Added by you")
        detail = joined(kind_word(fact.claim.kind), date_text(fact.time), fact.author, source)
        if fact.vital:
            return Row(fact.text, detail, Glyph.PIN, self.tr("Pinned"), Tint.ACCENT)
        return Row(fact.text, detail, Glyph.MEMORY)

    def _show_current(self) -> None:
        fact = self.list.current
        self.card.setVisible(fact is not None)
        if fact:
            self.card.show_fact(fact, self._titles.get(fact.chat_id, ""))
            self.call(
                lambda: self.assistant.store.facts.history(fact.id),
                lambda history: self.card.show_history(fact, history),
            )

    def _open_source(self) -> None:
        if (fact := self.list.current) and fact.message_id:
            self.source_opened.emit(Ref(Kind.MESSAGE, fact.message_id))
            self.accept()

    def _add(self) -> None:
        self._write(
            self.tr("Add a fact"), None, lambda text: self.assistant.learner.add(self._space_id, text)
        )

    def _edit(self) -> None:
        if fact := self.list.current:
            self._write(self.tr("Edit fact"), fact, lambda text: self.assistant.learner.edit(fact.id, text))

    def _write(self, title: str, edited: Fact | None, store: Callable[[str], Fact]) -> None:
        editor = FactEditor(self, title, edited, store)
        editor.stored.connect(self._changed)
        editor.open()

    def _pin(self) -> None:
        if fact := self.list.current:
            self.change(lambda: self.assistant.learner.pin(fact.id, not fact.vital), self._changed)

    def _forget(self) -> None:
        if fact := self.list.current:
            confirm(
                self,
                self.tr("Forget “{0}”?").format(one_line(fact.text)),
                self.tr(
                    "Its history goes too. The message stays, but this sentence reaches no prompt again."
                ),
                self.tr("Forget"),
                lambda: self.change(lambda: self.assistant.learner.forget(fact.id), self._changed),
            )

    def _changed(self, select: int | None) -> None:
        self.changed.emit()
        self.refresh(select)
