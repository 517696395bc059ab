"""The stretch of time that a question names, and the words for months, weekdays and numbers."""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta
from functools import lru_cache

from longthread.context.language.lexicon import Lexicon, bilingual, lexicon, plain

Period = tuple[datetime, datetime]
"""From the first moment up to, but not including, the second."""

_DAYS = {"day": 1, "week": 7}
_MONTHS = {"month": 1, "year": 12}
_SATURDAY = 5


@lru_cache(maxsize=2048)  # The candidates of a few searches, since a draft is searched at every key.
def names_a_time(text: str) -> bool:
    flat = plain(text)
    return any(form.search(flat) for form in _period_forms(flat))


def _period_forms(flat: str) -> list[re.Pattern[str]]:
    """Trying them all is slow, and most texts have no word that any of them needs."""
    words = lexicon(flat)
    return words.forms("period") if words.has("period_word", flat) else []


def period(text: str, now: datetime) -> Period | None:
    """The most exact date or period in the text, in the time zone of `now`.

    A month or weekday on its own is the latest one so far. Weeks start on Monday.
    """
    words, flat = lexicon(text), plain(text)
    for form in _period_forms(flat):
        if found := form.search(flat):
            parts = {name: part.lower() for name, part in found.groupdict().items() if part}
            try:
                return _resolve(parts, now, words)
            except (ValueError, OverflowError):  # No such day, as in "31 February".
                continue
    return None


def _resolve(parts: Mapping[str, str], now: datetime, words: Lexicon) -> Period:
    shift = words.table("shifts")[parts["shift"]] if "shift" in parts else None
    if "weekday" in parts:
        return _weekday(weekday_number(parts["weekday"]), shift, now)
    if "unit" not in parts:
        return _calendar(parts, shift, now)
    unit = words.table("units")[parts["unit"]]
    if unit == "weekend":
        saturday, _ = _weekday(_SATURDAY, shift, now)
        return saturday, saturday + timedelta(days=2)
    if shift is not None:
        return _whole(unit, now, shift)
    start, end = _whole(unit, now, -number(parts.get("count", "1")))
    return (start, _whole("day", now)[1]) if "since" in parts else (start, end)


def _calendar(parts: Mapping[str, str], shift: int | None, now: datetime) -> Period:
    year = int(parts["year"]) if "year" in parts else now.year + (shift or 0)
    if "month" not in parts:
        return _whole("year", now.replace(year, 1, 1))
    month, day = month_number(parts["month"]), number(parts.get("day", "1"))
    if "year" not in parts and shift is None:
        year -= (month, day) > (now.month, now.day) or ("last" in parts and month == now.month)
    return _whole("day" if "day" in parts else "month", now.replace(year, month, day))


def _weekday(weekday: int, weeks: int | None, now: datetime) -> Period:
    if weeks is None:
        return _whole("day", now, -((now.weekday() - weekday) % 7 or 7))
    return _whole("day", now, 7 * weeks + weekday - now.weekday())


def _whole(unit: str, moment: datetime, shift: int = 0) -> Period:
    """The calendar day, week, month or year that lies `shift` of them away from the moment's."""
    midnight = moment.replace(hour=0, minute=0, second=0, microsecond=0)
    if days := _DAYS.get(unit):
        start = midnight + timedelta(days=days * shift - moment.weekday() % days)
        return start, start + timedelta(days=days)
    months = _MONTHS[unit]
    first = ((moment.year * 12 + moment.month - 1) // months + shift) * months
    start, end = (midnight.replace(index // 12, index % 12 + 1, 1) for index in (first, first + months))
    return start, end


def month_number(word: str) -> int:
    """From a lower-case name or a number. January is 1."""
    return bilingual().table("months").get(word[:3]) or number(word)


def weekday_number(word: str) -> int:
    """From a lower-case name, or the character that follows 星期. Monday is 0."""
    return int(bilingual().table("weekdays")[word[:3]])


def weekday_name(weekday: int, language: str) -> str:
    # The calendar module's names follow the locale, which Qt sets.
    return str(bilingual().table("weekday_names")[language][weekday])


def number(word: str) -> int:
    """Digits, a number word, or a Chinese numeral: below a thousand, or digit by digit as in a year."""
    numbers: Mapping[str, int] = bilingual().table("numbers")
    if word.isdigit() or word in numbers:
        return numbers[word] if word in numbers else int(word)
    values = [numbers[sign] for sign in word]
    total = digits = 0
    for value in values:
        total, digits = (total, digits * 10 + value) if value < 10 else (total + (digits or 1) * value, 0)
    # 一百五 is 150.
    return total + digits * (10 if values[-2] == 100 else 1)
