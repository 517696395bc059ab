"""Asking for a name, a file or a second thought, without blocking."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QIODevice, QSaveFile, QStandardPaths, Qt
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QInputDialog, QMessageBox, QWidget

from longthread.errors import StorageError
from longthread.ui.layouts import open_at
from longthread.ui.text import message_box
from longthread.ui.theme import Look, em, styled

Mode = QFileDialog.FileMode
QUOTING = "quoting"
"""The object name of a question that may hold a title or a fact."""


def confirm(
    parent: QWidget | None, question: str, detail: str, verb: str, then: Callable[[], object]
) -> None:
    """For what cannot be undone, so Enter and Escape both decline."""
    box = message_box(parent, verb, question, detail)
    go = styled(box.addButton(verb, QMessageBox.ButtonRole.AcceptRole), Look.DANGER)
    cancel = box.addButton(QCoreApplication.translate("Asking", "Cancel"), QMessageBox.ButtonRole.RejectRole)
    box.setObjectName(QUOTING)
    box.setDefaultButton(cancel)
    go.clicked.connect(lambda: then())
    box.open()


def confirm_deletion(parent: QWidget, question: str, consequence: str, then: Callable[[], object]) -> None:
    confirm(parent, question, consequence, QCoreApplication.translate("Asking", "Delete"), then)


def ask_name(parent: QWidget, title: str, name: str, then: Callable[[str], object]) -> None:
    dialog = QInputDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setObjectName(QUOTING)
    dialog.setWindowTitle(title)
    dialog.setLabelText(QCoreApplication.translate("Asking", "&Name"))
    dialog.setTextValue(name)
    dialog.setContentsMargins(*[em()] * 4)
    dialog.resize(em(32), dialog.sizeHint().height())
    dialog.textValueSelected.connect(then)
    dialog.open()


def ask_for_paths(
    parent: QWidget | None, title: str, mode: Mode, then: Callable[[list[Path]], object], kinds: str = ""
) -> None:
    """`kinds` is a name filter, to which "All files" is added."""
    dialog = _file_dialog(parent, title)
    dialog.setFileMode(mode)
    if kinds:
        dialog.setNameFilters([kinds, QCoreApplication.translate("Asking", "All files (*)")])
    dialog.accepted.connect(lambda: then([Path(name) for name in dialog.selectedFiles()]))
    dialog.open()


def ask_where_to_save(
    parent: QWidget | None, title: str, stem: str, kinds: dict[str, str], then: Callable[[Path, str], object]
) -> None:
    """`kinds` maps each name filter to its ending. `then` gets the path and the chosen ending."""
    dialog = _file_dialog(parent, title)
    dialog.setObjectName(QUOTING)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(kinds))
    first = next(iter(kinds.values()))
    dialog.setDefaultSuffix(first)
    dialog.selectFile(f"{stem}.{first}")
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(kinds[chosen]))

    def accepted() -> None:
        path = Path(dialog.selectedFiles()[0])
        typed = path.suffix.lower().removeprefix(".")
        then(path, typed if typed in kinds.values() else dialog.defaultSuffix())

    dialog.accepted.connect(accepted)
    dialog.open()


def withdraw_questions(window: QWidget) -> None:
    """Declines those that may be about something that is gone, and closes any open menu."""
    if menu := QApplication.activePopupWidget():
        menu.close()
    for dialog in window.findChildren(QDialog, QUOTING):
        dialog.reject()


def save_text(path: Path, pieces: Iterable[str]) -> None:
    """On a worker. A file that is being replaced stays whole if the writing fails."""
    file = QSaveFile(str(path))
    if file.open(QIODevice.OpenModeFlag.WriteOnly):
        for text in pieces:
            file.write(text.encode())
        if file.commit():
            return
    problem = QCoreApplication.translate("Asking", "{0} cannot be written: {1}.")
    raise StorageError(problem.format(path, file.errorString()))


def _file_dialog(parent: QWidget | None, title: str) -> QFileDialog:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    dialog = QFileDialog(parent, title, documents if Path(documents).is_dir() else str(Path.home()))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    # Qt's own Chinese lacks these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, QCoreApplication.translate("Asking", "Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, QCoreApplication.translate("Asking", "File type:"))
    open_at(dialog, em(56), em(34))
    return dialog
