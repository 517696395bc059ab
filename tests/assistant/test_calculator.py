import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longthread.assistant.calculator import calculate
from longthread.errors import InputError


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("0.1 + 0.2", "0.3"),
        ("1/3 * 3", "1"),
        ("2/3", "0.666666666667"),
        ("2 + 3 * 4 - -1", "15"),
        ("-2^2", "-4"),
        ("2**3**2", "512"),
        ("2^100", "1267650600228229401496703205376"),
        ("10^400 / 3", "3.33333333333e+399"),
        ("1.5e3 + .5", "1500.5"),
        ("$1,234.50 x 2 =", "2469"),
        ("15% of 80", "12"),
        ("200 + 10%", "220"),
        ("200 - 10% - 10%", "162"),
        ("5% + 10%", "0.15"),
        ("17 % 5", "2"),
        ("（１２＋３）×４÷５＝？", "12"),
        ("3万的15%是多少？", "4500"),
        ("5² + 1½", "26.5"),
        ("2(3 + 4)", "14"),
        ("sqrt(2)^2", "2"),
        ("sin(30°) + cos(π/2)", "0.5"),
        ("log(1000) + log(8, 2) + ln(e)", "7"),
        ("round(2.675, 2)", "2.68"),
        ("round(-2.5)", "-3"),
        ("max(1,2, 3) + avg(1, 2)", "4.5"),
        ("1000 * 1.05^10", "1628.89462677744140625"),
        ("100 * (1 + 0.05/365)^3650", "164.866481377"),
        ("5!", "120"),
    ],
)
def test_values(expression, value):
    assert calculate(expression) == value


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("", "for example"),
        ("(1 + 2", "incomplete"),
        ("1,5 + 2", "',' is not understood"),
        ("__import__('os')", "not understood"),
        ("max(1,200)", "thousands separators"),
        ("sqrt(1, 2)", "too many"),
        ("1/0", "zero"),
        ("sqrt(-1)", "real numbers"),
        ("9**9**9", "too large"),
        ("1e999999999", "too large"),
        ("0.1^99999", "too small"),
        ("99999999!", "too large"),
        ("round(1, 999999999)", "too large"),
        ("(" * 200 + "1" + ")" * 200, "nested"),
        ("1+" * 500, "too long"),
    ],
)
def test_refusals_name_the_cause(expression, cause):
    with pytest.raises(InputError, match=cause):
        calculate(expression)


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.lists(st.sampled_from([*"0129.,+-*/^%!()e万²½ ", "1e300", "round(", "tan", "log", "max("])))
def test_any_input_gives_a_value_or_a_message(tokens):
    with contextlib.suppress(InputError):
        assert calculate("".join(tokens))[-1].isdigit()
