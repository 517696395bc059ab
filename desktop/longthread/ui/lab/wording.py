"""How the lab puts an outcome into words."""

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QColor

from longthread.assistant.lab import Conversation, Outcome
from longthread.context.plan import Fate
from longthread.ui import theme
from longthread.ui.text import one_line
from longthread.ui.vocabulary import fate_word, reason_text


def quoted(conversation: Conversation, row: int, limit: int) -> str:
    text = one_line(conversation.messages[row].content, limit)
    return QCoreApplication.translate("Lab", "Message {0}: “{1}”").format(row + 1, text)


def fate_of(outcome: Outcome, row: int) -> str:
    if not (stretch := outcome.of(row)):
        return QCoreApplication.translate("Lab", "Not said yet")
    elsewhere = QCoreApplication.translate("Lab", "It is in another chat")
    return f"{fate_word(stretch.fate)} · {reason_text(stretch.reason) if stretch.reason else elsewhere}"


def verdict(passed: bool) -> str:
    if passed:
        return QCoreApplication.translate("Lab", "✓ Passed")
    return QCoreApplication.translate("Lab", "✗ Failed")


def verdict_colour(passed: bool) -> QColor:
    return theme.fate_colour(Fate.KEPT) if passed else QColor(theme.colours().danger)
