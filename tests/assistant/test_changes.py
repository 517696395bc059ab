import pytest
from chatting import facts, prompt_for, say

SIEMENS, LEEDS, RENT = "I work at Siemens.", "I live in Leeds.", "My rent is $1,200."
MEETING, REDIS, BEIJING = "The meeting is on Tuesday.", "We decided to use Redis.", "我住在北京。"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (SIEMENS, "I switched to Bosch."),
        (SIEMENS, "I'm at Bosch now."),
        (SIEMENS, "I've moved from Siemens to Bosch."),
        (SIEMENS, "I don't work there anymore."),
        ("I'm a nurse.", "I retired in June."),
        (LEEDS, "I've moved out of Leeds."),
        (LEEDS, "I'm no longer in Leeds."),
        (RENT, "The landlord put the rent up to $1,350."),
        (MEETING, "The meeting has been cancelled."),
        ("My dentist appointment is on Thursday.", "They've pushed the appointment to next Monday."),
        ("We're planning a trip to Japan.", "The Japan trip is off."),
        (REDIS, "We dropped Redis."),
        ("I'm vegan.", "I've gone back to eating meat."),
        (BEIJING, "我已经离开北京了。"),
        ("我在腾讯工作。", "我现在去字节了。"),
        ("我的房租是3000元。", "房东把房租涨到3500了。"),
        ("会议定在周三。", "会议取消了。"),
        ("我打算去日本旅游。", "日本不去了。"),
        ("我吃素。", "我现在又吃肉了。"),
    ],
)
def test_a_change_replaces_the_fact_that_it_fits(assistant, old, new):
    say(assistant, old)
    say(assistant, new)
    assert facts(assistant) == [new]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (SIEMENS, "I switched to Firefox."),
        (SIEMENS, "My brother switched to Bosch."),
        (SIEMENS, "I'm at Heathrow now, waiting to board."),
        (LEEDS, "We left York in May."),
        (LEEDS, "I left Leeds at six this morning."),
        ("I'm from Leeds.", "I've moved out of Leeds."),
        (RENT, "My rent could go up to $1,350."),
        (MEETING, "If it snows, the meeting is off."),
        ("My flight to Oslo is on May 9.", "My flight to Rome was cancelled."),
        ("We decided to use Redis and Kafka.", "We dropped Redis."),
        ("I bought a new laptop.", "My laptop is off."),
        (BEIJING, "我朋友已经离开北京了。"),
        (BEIJING, "我离开北京了，去上海出差。"),
        ("我喜欢北京。", "我已经离开北京了。"),
        ("我在腾讯工作。", "我现在在星巴克。"),
        ("会议定在周三。", "他的会议取消了。"),
    ],
)
def test_a_change_to_something_else_leaves_the_fact(assistant, old, new):
    say(assistant, old)
    say(assistant, new)
    assert old in facts(assistant)


def test_a_change_that_fits_nothing_is_no_fact(assistant):
    say(assistant, "The meeting has been cancelled. 我已经离开北京了。")
    assert facts(assistant) == []


def test_a_change_that_fits_two_facts_ends_neither(assistant):
    flights = ["My flight to Oslo is on May 9.", "My flight to Rome is on June 2."]
    for text in [*flights, "My flight was cancelled."]:
        say(assistant, text)
    assert facts(assistant) == flights


def test_a_name_is_an_employer_only_in_talk_of_work(assistant):
    say(assistant, SIEMENS)
    say(assistant, "Which drill is best?", "later")
    say(assistant, "I switched to Makita.", "later")
    assert SIEMENS in facts(assistant)
    say(assistant, "I have a new job. I'm at Bosch now.", "later")
    assert "Bosch" in prompt_for(assistant, "Do I work at Siemens?", "third").rpartition(SIEMENS)[2]
    assert SIEMENS not in facts(assistant)


def test_a_change_ends_every_saying_of_a_fact_and_can_be_undone(assistant):
    for text in [LEEDS, "Like I said, I live in Leeds.", "I'm no longer in Leeds."]:
        say(assistant, text)
    assert facts(assistant) == ["I'm no longer in Leeds."]
    say(assistant, "I moved back to Leeds.")
    assert facts(assistant) == ["I moved back to Leeds."]
