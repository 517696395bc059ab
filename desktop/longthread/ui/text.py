"""Qt guesses whether a string is markup. These keep what users and models wrote plain."""

import html
import re

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QFont, QTextLayout
from PySide6.QtWidgets import QLabel, QMessageBox, QWidget

from longthread.ui.theme import Look, styled

LINK_SCHEMES = ("http", "https", "mailto")
TOOLTIP_CHARACTERS = 600
LEAD_IN = 36
"""Characters that an excerpt shows before the words that were looked for."""
BOX_MARGINS = (4, 10, 12, 10)
"""Besides Qt's own, which leave room on the left for an icon."""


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


def excerpt(text: str, query: str) -> str:
    """The text from shortly before the query or, failing that, the longest of its words that it holds."""
    wanted = (query, *sorted(query.split(), key=len, reverse=True))
    match = next(filter(None, (re.search(re.escape(part), text, re.IGNORECASE) for part in wanted)), None)
    if not match or match.start() <= LEAD_IN:
        return text
    start = match.start() - LEAD_IN
    return "…" + text[max(start, text.find(" ", start, match.start()) + 1) :]


def message_box(parent: QWidget | None, title: str, text: str, detail: str = "") -> QMessageBox:
    """A box for the caller to add buttons to and `open`. It deletes itself when closed.

    With a `detail`, which must be the product's own words, `text` is a heading.
    """
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setWindowTitle(title)
    box.setText(text)
    box.setInformativeText(detail)
    box.setContentsMargins(*BOX_MARGINS)
    return styled(box, Look.HEADED) if detail else box


def is_openable(address: str) -> bool:
    return QUrl(address).scheme() in LINK_SCHEMES


def open_link(address: str) -> None:
    """Hands web and mail addresses to the system, and ignores any other."""
    if is_openable(address):
        QDesktopServices.openUrl(QUrl(address))


def _cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"
