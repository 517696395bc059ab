"""The two small questions that the main window asks. Neither blocks."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtWidgets import QInputDialog, QWidget

from longthread.ui.dialogs.asking import confirm
from longthread.ui.theme import em


def confirm_deletion(parent: QWidget, question: str, consequence: str, then: Callable[[], object]) -> None:
    confirm(parent, question, consequence, QCoreApplication.translate("Questions", "Delete"), then)


def ask_name(parent: QWidget, title: str, name: str, then: Callable[[str], object]) -> None:
    dialog = QInputDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(title)
    dialog.setLabelText(QCoreApplication.translate("Questions", "&Name"))
    dialog.setTextValue(name)
    dialog.resize(em(28), dialog.sizeHint().height())
    dialog.textValueSelected.connect(then)
    dialog.open()
