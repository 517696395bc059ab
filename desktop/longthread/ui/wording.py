"""How speakers, sizes and dates are written, wherever they are shown."""

from datetime import datetime

from PySide6.QtCore import QCoreApplication, QDate, QLocale

from longthread.context.items import Item, Kind, Role


def speaker(item: Item) -> str:
    """Who or what the text comes from. Plain instructions come from no one."""
    if item.ref.kind is Kind.SUMMARY:
        return QCoreApplication.translate("Wording", "Summary")
    if item.ref.kind is Kind.FACT:
        return QCoreApplication.translate("Wording", "Fact")
    roles = {
        Role.USER: QCoreApplication.translate("Wording", "You"),
        Role.ASSISTANT: QCoreApplication.translate("Wording", "Assistant"),
        Role.TOOL: QCoreApplication.translate("Wording", "Tool"),
    }
    return item.author or roles.get(item.role, "")


def tokens(count: int) -> str:
    if count == 1:
        return QCoreApplication.translate("Wording", "1 token")
    return QCoreApplication.translate("Wording", "{0:,} tokens").format(count)


def day(time: datetime) -> str:
    pattern = QCoreApplication.translate("Wording", "MMM d", "a date, in Qt's format")
    return QLocale().toString(QDate(time.year, time.month, time.day), pattern)


def moment(time: datetime) -> str:
    return QCoreApplication.translate("Wording", "{0}, {1:%H:%M}").format(day(time), time)


def joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def size_text(size: int) -> str:
    decimals = 1 if size >= 10**9 else 0
    return QLocale().formattedDataSize(size, decimals, QLocale.DataSizeFormat.DataSizeSIFormat)


def date_text(time: datetime) -> str:
    pattern = QCoreApplication.translate("Wording", "d MMM yyyy")
    return QLocale().toString(QDate(time.year, time.month, time.day), pattern)
