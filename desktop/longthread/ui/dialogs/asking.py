"""Asking for files, and for a second thought, without blocking."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from longthread.ui.text import message_box
from longthread.ui.theme import Look, styled

Mode = QFileDialog.FileMode


def confirm(
    parent: QWidget | None, question: str, detail: str, verb: str, then: Callable[[], object]
) -> None:
    """For what cannot be undone, so Enter and Escape both decline."""
    box = message_box(parent, verb, f"{question}\n\n{detail}", QMessageBox.Icon.NoIcon)
    go = styled(box.addButton(verb, QMessageBox.ButtonRole.DestructiveRole), Look.DANGER)
    cancel = box.addButton(QCoreApplication.translate("Asking", "Cancel"), QMessageBox.ButtonRole.RejectRole)
    box.setDefaultButton(cancel)
    go.clicked.connect(lambda: then())
    box.open()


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


def _file_dialog(parent: QWidget | None, title: str) -> QFileDialog:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    dialog = QFileDialog(parent, title, documents if Path(documents).is_dir() else str(Path.home()))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return dialog
