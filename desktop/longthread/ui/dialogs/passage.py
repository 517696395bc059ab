"""A document's passage, between the ones before and after it."""

from PySide6.QtGui import QColor, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QApplication, QTextEdit, QWidget

from longthread.assistant.assistant import Assistant
from longthread.assistant.values import Section
from longthread.context.items import Ref
from longthread.errors import InputError
from longthread.ui.bridge import Bridge
from longthread.ui.dialogs.dialog import Dialog
from longthread.ui.layouts import STRETCH
from longthread.ui.theme import colours, em
from longthread.ui.widgets import button
from longthread.ui.wording import joined

LINE_HEIGHT_PERCENT = 135


class PassageDialog(Dialog):
    def __init__(self, bridge: Bridge, assistant: Assistant, ref: Ref, parent: QWidget | None = None) -> None:
        super().__init__(bridge, assistant, parent)
        self.name(self.tr("Passage"))
        self._sections: list[Section] = []
        self._place = 0
        self.text = QTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName(self.tr("Passage"))
        self.text.document().setDocumentMargin(em())
        self.previous_button = button(self.tr("Previous"), lambda: self._go_to(self._place - 1))
        self.next_button = button(self.tr("Next"), lambda: self._go_to(self._place + 1))
        self.copy_button = button(self.tr("Copy"), self._copy)
        actions = (self.previous_button, self.next_button, self.copy_button)
        for action in actions:
            action.setEnabled(False)
        self.arrange(self.text, buttons=(*actions, STRETCH, self.close_button()), ems=(52, 44))
        self.call(lambda: self._read(ref), lambda sections: self._show(sections, ref))

    def refresh(self) -> None:
        if ids := [section.id for section in self._sections[:1]]:
            self.close_unless(lambda: self.assistant.store.documents.sections_with_ids(ids))

    def _read(self, ref: Ref) -> list[Section]:
        documents = self.assistant.store.documents
        for section in documents.sections_with_ids([ref.id]):
            return documents.sections(section.document_id)
        raise InputError(self.tr("This passage is gone: its document has been changed or removed."))

    def _show(self, sections: list[Section], ref: Ref) -> None:
        self._sections = sections
        self.copy_button.setEnabled(True)
        self._go_to([section.id for section in sections].index(ref.id))

    def _go_to(self, place: int) -> None:
        self._place, section = place, self._sections[place]
        page = self.tr("Page {0}").format(section.page) if section.page else ""
        count = self.tr("Passage {0} of {1}").format(place + 1, len(self._sections))
        self.name(section.title, joined(section.heading, page, count))
        self.previous_button.setEnabled(place > 0)
        self.next_button.setEnabled(place + 1 < len(self._sections))
        self.text.clear()
        cursor = QTextCursor(self.text.document())
        for neighbour in self._sections[max(place - 1, 0) : place + 2]:
            _append(cursor, neighbour.text, cited=neighbour is section)
        self.text.scrollToAnchor("cited")
        self.text.verticalScrollBar().setValue(self.text.verticalScrollBar().value() - em(5))

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._sections[self._place].text)


def _append(cursor: QTextCursor, text: str, *, cited: bool) -> None:
    block, letters = QTextBlockFormat(), QTextCharFormat()
    block.setLineHeight(LINE_HEIGHT_PERCENT, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    block.setBottomMargin(em())
    letters.setForeground(QColor(colours().text if cited else colours().muted))
    if cited:
        block.setBackground(QColor(colours().accent_soft))
        letters.setAnchor(True)
        letters.setAnchorNames(["cited"])
    if not cursor.atStart():
        cursor.insertBlock()
    cursor.setBlockFormat(block)
    # Line separators keep the whole section in one block, so that only sections are spaced apart.
    cursor.insertText(text.replace("\n", "\u2028"), letters)
