"""Sums with dates, in English and Chinese: a date, a date moved by a period, or the days between two."""

import calendar
import re
import unicodedata
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from longthread.context.language.dates import month_number, number, weekday_name, weekday_number
from longthread.context.language.lexicon import HAN_CHARACTER, bilingual
from longthread.errors import InputError

MAX_CHARACTERS = 200

_EXAMPLE = 'Try "today", "2027-03-01 + 45 days" or "2027-01-01 to 2027-03-01".'

_NAMED_DAYS = {
    "": 0,
    "today": 0,
    "now": 0,
    "tomorrow": 1,
    "yesterday": -1,
    "今天": 0,
    "今日": 0,
    "现在": 0,
    "明天": 1,
    "后天": 2,
    "大后天": 3,
    "昨天": -1,
    "前天": -2,
}

# Each unit as (months, days).
_UNITS = {
    **dict.fromkeys(("day", "d", "天", "日"), (0, 1)),
    **dict.fromkeys(("week", "w", "周", "星期", "礼拜"), (0, 7)),
    **dict.fromkeys(("month", "月"), (1, 0)),
    **dict.fromkeys(("year", "y", "年"), (12, 0)),
}

_ASKING = re.compile(
    r"\b(?:what's|what|which|how many days|days? of the week|weekday|date"
    r"|is|was|it|will be|there|are|the|of|on)\b"
    r"|(?<=what )day\b|^days\b|是?(?:星期几|周几|礼拜几|几月几[号日]|几号|哪一?天)"
    r"|(?:之间)?(?:还有|相差|相隔|有|是)?(?:多少|几)天|[?。=]"
)
_BETWEEN = re.compile(r"(?:between|from|从)?(.*?)(?:\b(?:to|until|till|and)\b|到|至|距离|和|\.\.|~)(.+)")
_SINCE = re.compile(r"(.*?)(?:since| -) (.+)")

_AMOUNT = rf"(\d+) ?个?({'|'.join(sorted(_UNITS, key=len, reverse=True))})s?"
_PERIOD = rf"(?P<period>(?:{_AMOUNT}(?:,? and |,? |零)?)+)"
_BACK = r"(?P<back>-|−|minus|减去?|before|ago|[之以]?前)"
_SHIFTS = (
    re.compile(rf"(?P<start>.*)(?:{_BACK}|\+|plus|加上?|\bin) ?{_PERIOD}"),
    re.compile(rf"{_PERIOD}(?:{_BACK}|after|from|later)(?P<start>.*)"),
    re.compile(rf"(?P<start>.*?)的?{_PERIOD}(?:{_BACK}|[之以]?后)"),
)

_YEAR_LAST = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d{2,4}")


def work_with_dates(expression: str, now: datetime) -> str:
    """Answers in the language of the expression. Raises InputError."""
    if not expression.strip() or len(expression) > MAX_CHARACTERS:
        raise InputError(f"The expression is empty or too long. {_EXAMPLE}")
    text, chinese = _plain(expression), bool(HAN_CHARACTER.search(expression))
    try:
        if day := _day(text, now.date()):
            time = f" {now:%H:%M}" if text in ("now", "现在") else ""
            return _written(day, chinese) + time
        if ends := _ends(text, now.date()):
            return _distance(*ends, chinese)
    except (ValueError, OverflowError) as error:
        raise InputError(f"There is no such date between the years 1 and 9999. {_EXAMPLE}") from error
    raise InputError(f"That is not a date or a sum with dates. {_EXAMPLE}")


def _plain(expression: str) -> str:
    text = " ".join(unicodedata.normalize("NFKC", expression).lower().split())
    text = bilingual().pattern("numeral").sub(lambda match: str(number(match[0])), _ASKING.sub(" ", text))
    return " ".join(text.split())


def _ends(text: str, today: date) -> tuple[date, date] | None:
    if match := _SINCE.fullmatch(text):
        first, last = match[2], match[1]
    elif match := _BETWEEN.fullmatch(text):
        first, last = match[1], match[2]
    else:
        return None
    start, end = _day(first.strip(), today), _day(last.strip(), today)
    return (start, end) if start and end else None


def _day(text: str, today: date) -> date | None:
    if text in _NAMED_DAYS:
        return today + timedelta(_NAMED_DAYS[text])
    if _YEAR_LAST.fullmatch(text):
        raise InputError(f"In {text} the day and the month could be swapped. Put the year first: 2027-03-01.")
    return _spelled(text, today) or _weekday(text, today) or _shifted(text, today)


def _spelled(text: str, today: date) -> date | None:
    if not (match := _first_match(bilingual().forms("whole_date"), text)):
        return None
    return date(int(match["year"] or today.year), month_number(match["month"]), int(match["day"]))


def _weekday(text: str, today: date) -> date | None:
    """Next Friday is the first one after today, but 下周五 is the Friday of next week."""
    if not (match := _first_match(bilingual().forms("whole_weekday"), text)):
        return None
    ahead = weekday_number(match["weekday"]) - today.weekday()
    weeks = bilingual().table("shifts").get(match["shift"], 0)
    if HAN_CHARACTER.search(text):
        return today + timedelta(ahead, weeks=weeks)
    ahead %= 7
    return today + timedelta({1: ahead or 7, -1: ahead - 7}.get(weeks, ahead))


def _shifted(text: str, today: date) -> date | None:
    if not (match := _first_match(_SHIFTS, text)) or not (day := _day(match["start"].strip(), today)):
        return None
    sign, months, days = -1 if match["back"] else 1, 0, 0
    for amount, unit in re.findall(_AMOUNT, match["period"]):
        months += sign * int(amount) * _UNITS[unit][0]
        days += sign * int(amount) * _UNITS[unit][1]
    return _months_later(day, months) + timedelta(days)


def _first_match(patterns: Iterable[re.Pattern[str]], text: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(text) for pattern in patterns)), None)


def _months_later(day: date, months: int) -> date:
    """The 31st becomes the last day of a shorter month."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


def _written(day: date, chinese: bool) -> str:
    if chinese:
        return f"{day.isoformat()}（{weekday_name(day.weekday(), 'zh')}）"
    return f"{day.isoformat()} ({weekday_name(day.weekday(), 'en')})"


def _distance(first: date, last: date, chinese: bool) -> str:
    days, start, end = (last - first).days, _written(first, chinese), _written(last, chinese)
    if chinese:
        return f"从 {start}到 {end}相隔 {days} 天"
    return f"{days} {'day' if abs(days) == 1 else 'days'} from {start} to {end}"
