"""Where the user writes: the text, its attachments, what it costs, and Send or Stop."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QLayout,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from longthread.context.drafts import is_finished
from longthread.ui import theme
from longthread.ui.composer_editor import Editor, local_files
from longthread.ui.icons import Glyph, Tint, icon, icon_button
from longthread.ui.layouts import STRETCH, Grown, column, row
from longthread.ui.text import caption, one_line, plain_label, tooltip
from longthread.ui.theme import Look, styled
from longthread.ui.widgets import SlimBar, button

DRAFT_MS = 60


def draft_delay(text: str) -> int:
    """Milliseconds until a changed draft is reported. None are spent where Send may be the next key."""
    return 0 if is_finished(text) else DRAFT_MS


class Composer(QWidget):
    """Only its owner clears it, so a message that could not be saved is still there."""

    submitted = Signal(str)
    stop_requested = Signal()
    draft_changed = Signal(str)
    attach_requested = Signal()
    files_dropped = Signal(list)
    """With the `Path`s that were dropped or pasted."""

    def __init__(self) -> None:
        super().__init__()
        self._busy = False
        self._attachments: tuple[Path, ...] = ()
        self._put_aside: str | None = None
        self._draft = QTimer(self, singleShot=True)
        self._draft.timeout.connect(self._report_draft)
        self.editor = self._make_editor()
        self._card, self._chips, self._banner = (
            styled(QFrame(), Look.CARD),
            row(spacing=6),
            self._make_banner(),
        )
        inside = (self._banner, self._chips, self.editor, self._make_controls())
        self._card.setLayout(column(*inside, spacing=6, margins=(10, 10, 10, 8)))
        outside = column(self._make_status(), self._card, spacing=4)
        outside.setSizeConstraints(
            outside.SizeConstraint.SetNoConstraint, outside.SizeConstraint.SetMinimumSize
        )
        self.setLayout(outside)
        for bar in (self._gauge, self._progress):
            bar.hide()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(320)
        self.setFocusProxy(self.editor)
        self.setAcceptDrops(True)
        self._update_button()

    def text(self) -> str:
        return self.editor.text()

    def draft(self) -> str:
        """The unsent text, also while it is put aside for an edit."""
        return self.text() if self._put_aside is None else self._put_aside

    def set_text(self, text: str) -> None:
        """Shows a stored draft, without reporting it as a change."""
        self.editor.set_text(text)
        self._draft.stop()

    def clear(self) -> None:
        """The message is safe. After an edit, the draft that was put aside comes back."""
        if self.editing:
            self._end_edit()
        else:
            self.set_text("")
            self.set_attachments(())

    @property
    def editing(self) -> bool:
        return self._put_aside is not None

    def begin_edit(self, text: str) -> None:
        """Puts the draft aside and shows an earlier message. No drafts are reported meanwhile."""
        if not self.editing:
            self.flush_draft()
            self._put_aside = self.text()
        self.set_text(text)
        self._banner.show()
        self.editor.setFocus()

    def cancel_edit(self) -> None:
        if self.editing:
            self._end_edit()

    def flush_draft(self) -> None:
        """Reports a change that is still waiting, as before a switch of chats."""
        if self._draft.isActive():
            self._draft.stop()
            self._report_draft()

    def set_busy(self, busy: bool) -> None:
        """While a reply runs the button stops it. The user can type on, but not send."""
        self._busy = busy
        name = self.tr("Stop") if busy else self.tr("Send")
        self.button.setIcon(icon(Glyph.STOP if busy else Glyph.SEND, Tint.ON_ACCENT))
        self.button.setToolTip(name)
        self.button.setAccessibleName(name)
        self._update_button()

    def set_commands(self, commands: Sequence[tuple[str, str]]) -> None:
        """Names and descriptions to offer after a slash."""
        self.editor.set_commands(commands)

    def attachments(self) -> tuple[Path, ...]:
        return self._attachments

    def set_attachments(self, paths: Sequence[Path]) -> None:
        self._attachments = tuple(dict.fromkeys(paths))
        while item := self._chips.takeAt(0):
            if chip := item.widget():
                chip.hide()
                chip.deleteLater()
        for path in self._attachments:
            self._chips.addWidget(self._make_chip(path))
        if self._attachments:
            self._chips.addStretch()

    def set_meter(self, draft_tokens: int, prompt_tokens: int, limit: int) -> None:
        """`prompt_tokens` includes the draft. A limit of 0 hides the meter."""
        words = self.tr("{used} / {limit} tokens")
        if draft_tokens:
            words = self.tr("Draft {draft}  ·  {used} / {limit} tokens")
        words = words.format(draft=f"{draft_tokens:,}", used=f"{prompt_tokens:,}", limit=f"{limit:,}")
        if draft_tokens > limit:
            words = self.tr("Draft {draft}  ·  too long to send whole").format(draft=f"{draft_tokens:,}")
        self.meter.setText(words if limit else "")
        _show_progress(self._gauge, prompt_tokens, limit)

    def set_status(self, text: str, done: int = 0, total: int = 0) -> None:
        """Empty text clears the line. There is a bar only if there is a total."""
        self.status.setText(one_line(text))
        _show_progress(self._progress, done, total if text else 0)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if local_files(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.files_dropped.emit(local_files(event.mimeData()))
        event.acceptProposedAction()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._centre()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in theme.RESTYLED:
            self._centre()

    def _centre(self) -> None:
        side = max(theme.MARGIN, (self.width() - theme.em(theme.COLUMN_EMS)) // 2)
        if layout := self.layout():
            layout.setContentsMargins(side, 2, side, 16)

    def _make_editor(self) -> Editor:
        editor = Editor()
        editor.setPlaceholderText(self.tr("Write a message, or / for commands"))
        editor.setAccessibleDescription(self.tr("Enter sends. Shift+Enter starts a new line."))
        editor.textChanged.connect(lambda: self._draft.start(draft_delay(self.text())))
        editor.textChanged.connect(self._update_button)
        editor.entered.connect(self._submit)
        editor.escaped.connect(self._escape)
        editor.files_given.connect(self.files_dropped)
        editor.focus_changed.connect(self._show_focus)
        return editor

    def _make_banner(self) -> QFrame:
        banner = styled(QFrame(), Look.BANNER)
        cancel = button(self.tr("Cancel"), self.cancel_edit, Look.QUIET)
        words = self.tr("Editing a message. The original stays as another version.")
        banner.setLayout(
            row(Grown(plain_label(words, Look.CAPTION, wrap=True)), cancel, spacing=6, margins=(10, 2, 2, 2))
        )
        banner.hide()
        return banner

    def _make_controls(self) -> QLayout:
        attach = icon_button(Glyph.ATTACH, self.tr("Attach files"))
        attach.clicked.connect(self.attach_requested)
        self.meter = plain_label("", Look.CAPTION)
        self.meter.setToolTip(self.tr("How much of the model’s window the next prompt will fill"))
        self._gauge = SlimBar(self.tr("Window in use"), 56)
        self.button = styled(icon_button(Glyph.SEND, self.tr("Send"), Tint.ON_ACCENT), Look.PRIMARY)
        self.button.clicked.connect(self._press_button)
        return row(attach, STRETCH, self.meter, self._gauge, self.button, spacing=10)

    def _make_status(self) -> QLayout:
        # The line keeps its height when empty, so that the transcript does not jump.
        self.status = plain_label("", Look.CAPTION)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._progress = SlimBar(self.tr("Progress"), 140)
        return row(Grown(self.status), self._progress, spacing=4, margins=(14, 0, 14, 0))

    def _make_chip(self, path: Path) -> QPushButton:
        chip = styled(QPushButton(icon(Glyph.CLOSE), caption(path.name, 28)), Look.CHIP)
        name = self.tr("Remove {file}").format(file=path.name)
        chip.setAccessibleName(name)
        chip.setToolTip(tooltip(name))
        chip.setMinimumWidth(32)
        chip.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        chip.clicked.connect(partial(self._remove, path))
        return chip

    def _remove(self, path: Path) -> None:
        self.set_attachments([other for other in self._attachments if other != path])
        self.editor.setFocus()

    def _end_edit(self) -> None:
        draft, self._put_aside = self._put_aside, None
        self.set_text(draft or "")
        self._banner.hide()

    def _report_draft(self) -> None:
        if not self.editing:
            self.draft_changed.emit(self.text())

    def _show_focus(self, focused: bool) -> None:
        styled(self._card, Look.FOCUSED_CARD if focused else Look.CARD)

    def _update_button(self) -> None:
        self.button.setEnabled(self._busy or bool(self.text().strip()))

    def _press_button(self) -> None:
        if self._busy:
            self.stop_requested.emit()
        else:
            self._submit()

    def _submit(self) -> None:
        if not self._busy and self.text().strip():
            self.submitted.emit(self.text())

    def _escape(self) -> None:
        if self.editing:
            self.cancel_edit()
        elif self._busy:
            self.stop_requested.emit()


def _show_progress(bar: SlimBar, done: int, total: int) -> None:
    bar.show_part(done, total)
    bar.setVisible(total > 0)
