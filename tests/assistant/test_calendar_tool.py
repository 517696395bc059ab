import contextlib
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longthread.assistant.calendar_tool import work_with_dates
from longthread.errors import InputError

NOW = datetime(2027, 1, 6, 9, 30)


@pytest.mark.parametrize(
    ("expression", "answer"),
    [
        ("today", "2027-01-06 (Wednesday)"),
        ("now", "2027-01-06 (Wednesday) 09:30"),
        ("2027-03-01 + 45 days", "2027-04-15 (Thursday)"),
        ("2027-03-01 - 1 day", "2027-02-28 (Sunday)"),
        ("2028-01-31 + 1 month", "2028-02-29 (Tuesday)"),
        ("today + 1 year - 2 weeks", "2027-12-23 (Thursday)"),
        ("3 weeks and 2 days after March 1st, 2027", "2027-03-24 (Wednesday)"),
        ("10 days ago", "2026-12-27 (Sunday)"),
        ("in 2 weeks", "2027-01-20 (Wednesday)"),
        ("45 days from today", "2027-02-20 (Saturday)"),
        ("next Wednesday", "2027-01-13 (Wednesday)"),
        ("last Friday", "2027-01-01 (Friday)"),
        ("What day of the week is 1 March 2027?", "2027-03-01 (Monday)"),
        ("what day is 2027/3/1", "2027-03-01 (Monday)"),
        ("weekday of 2027-03-01", "2027-03-01 (Monday)"),
        ("2027-01-01 to 2027-03-01", "59 days from 2027-01-01 (Friday) to 2027-03-01 (Monday)"),
        ("2027-03-01 - 2027-01-01", "59 days from 2027-01-01 (Friday) to 2027-03-01 (Monday)"),
        ("days until tomorrow", "1 day from 2027-01-06 (Wednesday) to 2027-01-07 (Thursday)"),
        ("How many days since Jan 1?", "5 days from 2027-01-01 (Friday) to 2027-01-06 (Wednesday)"),
        ("今天", "2027-01-06（星期三）"),
        ("２０２７年３月１日是星期几？", "2027-03-01（星期一）"),
        ("2027年3月1日加45天", "2027-04-15（星期四）"),
        ("三月一日的四十五天后", "2027-04-15（星期四）"),
        ("两个月前", "2026-11-06（星期五）"),
        ("一百零五天后", "2027-04-21（星期三）"),
        ("下周五", "2027-01-15（星期五）"),
        ("从2027年1月1日到3月1日有多少天", "从 2027-01-01（星期五）到 2027-03-01（星期一）相隔 59 天"),
    ],
)
def test_answers(expression, answer):
    assert work_with_dates(expression, NOW) == answer


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("", "45 days"),
        ("soon", "45 days"),
        ("2027-02-30", "no such date"),
        ("today + 99999999999 years", "no such date"),
        ("01/02/2027 + 3 days", "year first"),
        ("today" + " + 1 day" * 100, "too long"),
    ],
)
def test_refusals_name_the_cause(expression, cause):
    with pytest.raises(InputError, match=cause):
        work_with_dates(expression, NOW)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([*"019+- 年月日十后到周", "2027-03-01", " days", " to ", "may ", " ago"])))
def test_any_input_gives_an_answer_or_a_message(tokens):
    with contextlib.suppress(InputError):
        assert work_with_dates("".join(tokens), NOW)
