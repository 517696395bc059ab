from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longthread.context.importance import importance
from longthread.context.items import Role
from longthread.context.language.changes import changes
from longthread.context.language.lexicon import lexicon, plain
from longthread.context.language.questions import classify
from longthread.context.language.statements import statements

PIECES = [
    "I ",
    "like ",
    "my name is ",
    "我",
    "住在",
    "，",
    "月",
    "十",
    "0",
    "3 ",
    "May ",
    '"',
    "\n",
    "İ",
    ". ",
]


def read(text):
    assert 0 <= importance(Role.USER, text, statements(text)) <= 1
    classify(text, datetime(2024, 2, 29))
    assert all(fact.value in text[slice(*fact.span)] for fact in statements(text))
    assert all(change.statement.value in text for change in changes(text))


def test_plain_text_keeps_its_positions():
    assert plain("I’m　３２，ok？") == "I'm 32,ok?"


def test_an_unknown_pattern_is_a_bug():
    with pytest.raises(KeyError):
        lexicon("").pattern("no such name")


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2)).map("".join))
def test_any_text_can_be_read(text):
    read(text)


@pytest.mark.parametrize("piece", [*PIECES, "a", "A ", " ", ".", "“", " '", "1,", "a-", "so ", "!", "记住"])
def test_long_runs_can_be_read(piece):
    read(piece * (20_000 // len(piece)))
