from datetime import UTC, datetime, timedelta

import pytest

from longthread.context.language.dates import period

THURSDAY = datetime(2024, 2, 15, 14, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "first", "days"),
    [
        ("What did I say yesterday?", "2024-02-14", 1),
        ("the day before yesterday", "2024-02-13", 1),
        ("last Tuesday", "2024-02-13", 1),
        ("last Thursday", "2024-02-08", 1),
        ("Tuesday last week", "2024-02-06", 1),
        ("last week", "2024-02-05", 7),
        ("last weekend", "2024-02-10", 2),
        ("two weeks ago", "2024-01-29", 7),
        ("the past 3 days", "2024-02-12", 4),
        ("last month", "2024-01-01", 31),
        ("in March", "2023-03-01", 31),
        ("in February", "2024-02-01", 29),
        ("last February", "2023-02-01", 28),
        ("October 2023", "2023-10-01", 31),
        ("3 June 2023", "2023-06-03", 1),
        ("May 8, 2023", "2023-05-08", 1),
        ("on 2023-12-31", "2023-12-31", 1),
        ("in 2022", "2022-01-01", 365),
        ("上周", "2024-02-05", 7),
        ("上周二", "2024-02-06", 1),
        ("三月", "2023-03-01", 31),
        ("去年", "2023-01-01", 365),
        ("去年十二月二十五号", "2023-12-25", 1),
        ("２０２３年５月８日", "2023-05-08", 1),
        ("三个月前", "2023-11-01", 30),
        ("前天", "2024-02-13", 1),
    ],
)
def test_periods(text, first, days):
    start = datetime.fromisoformat(first).replace(tzinfo=UTC)
    assert period(text, THURSDAY) == (start, start + timedelta(days=days))


@pytest.mark.parametrize(
    "text", ["May I ask?", "We march on", "31 February", "9999 years ago", "2000 euros", "一周三次", ""]
)
def test_no_period(text):
    assert period(text, THURSDAY) is None
