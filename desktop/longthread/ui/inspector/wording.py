"""Phrases that several pages share."""

from datetime import datetime

from PySide6.QtCore import QCoreApplication, QDate, QLocale

from longthread.context.items import Item, Kind, Role


def speaker(item: Item) -> str:
    """Who or what the text comes from. Plain instructions come from no one."""
    if item.ref.kind is Kind.SUMMARY:
        return QCoreApplication.translate("Inspector", "Summary")
    if item.ref.kind is Kind.FACT:
        return QCoreApplication.translate("Inspector", "Fact")
    roles = {
        Role.USER: QCoreApplication.translate("Inspector", "You"),
        Role.ASSISTANT: QCoreApplication.translate("Inspector", "Assistant"),
        Role.TOOL: QCoreApplication.translate("Inspector", "Tool"),
    }
    return item.author or roles.get(item.role, "")


def tokens(count: int) -> str:
    if count == 1:
        return QCoreApplication.translate("Inspector", "1 token")
    return QCoreApplication.translate("Inspector", "{0:,} tokens").format(count)


def day(time: datetime) -> str:
    pattern = QCoreApplication.translate("Inspector", "MMM d", "a date, in Qt's format")
    return QLocale().toString(QDate(time.year, time.month, time.day), pattern)


def moment(time: datetime) -> str:
    return QCoreApplication.translate("Inspector", "{0}, {1:%H:%M}").format(day(time), time)


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))
