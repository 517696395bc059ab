"""Qt guesses whether a string is markup. These keep what users and models wrote plain."""

import html

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QFont, QTextLayout
from PySide6.QtWidgets import QLabel, QMessageBox, QWidget

from longthread.ui.theme import Look, styled

LINK_SCHEMES = ("http", "https", "mailto")
TOOLTIP_CHARACTERS = 600


def plain_label(text: str = "", look: Look | None = None, *, wrap: bool = False) -> QLabel:
    """Later calls of `setText` are plain too."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(wrap)
    label.setText(text)
    return styled(label, look) if look else label


def tooltip(text: str) -> str:
    """Markup that shows `text` as it is, wrapped, and cut if it is very long."""
    return (
        f'<p style="white-space:pre-wrap">{html.escape(_cut(text, TOOLTIP_CHARACTERS))}</p>' if text else ""
    )


def caption(text: str, limit: int = 60) -> str:
    """For a button, tab or menu item, where `&` marks a shortcut and a tab starts a column."""
    return one_line(text, limit).replace("&", "&&")


def one_line(text: str, limit: int = 200) -> str:
    return _cut(" ".join(text.split(maxsplit=limit)), limit)


def first_line(text: str, font: QFont, width: float) -> tuple[str, str]:
    """What fits on a line of this width, and the rest."""
    layout = QTextLayout(text, font)
    layout.beginLayout()
    line = layout.createLine()
    line.setLineWidth(width)
    # Qt counts in UTF-16, where an emoji is two.
    first = text.encode("utf-16-le")[: 2 * line.textLength()].decode("utf-16-le")
    layout.endLayout()
    return first.rstrip(), text[len(first) :]


def message_box(
    parent: QWidget | None, title: str, text: str, icon: QMessageBox.Icon = QMessageBox.Icon.Warning
) -> QMessageBox:
    """A box for the caller to add buttons to and `open`. It deletes itself when closed."""
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setIcon(icon)
    box.setWindowTitle(title)
    box.setText(text)
    return box


def is_openable(address: str) -> bool:
    return QUrl(address).scheme() in LINK_SCHEMES


def open_link(address: str) -> None:
    """Hands web and mail addresses to the system, and ignores any other."""
    if is_openable(address):
        QDesktopServices.openUrl(QUrl(address))


def _cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"
