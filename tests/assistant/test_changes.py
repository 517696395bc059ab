import pytest
from chatting import facts, prompt_for, say

SIEMENS, LEEDS, RENT = "I work at Siemens.", "I live in Leeds.", "My rent is $1,200."
MEETING, REDIS, BEIJING = "The meeting is on Tuesday.", "We decided to use Redis.", "我住在北京。"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (SIEMENS, "New job! I switched to Bosch."),
        (SIEMENS, "I changed jobs, I'm at Bosch now."),
        (SIEMENS, "Got a new job, I joined Bosch last week."),
        (SIEMENS, "I left Siemens."),
        (LEEDS, "I've left Leeds."),
        (LEEDS, "We moved, we're in York now."),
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
        ("我在腾讯工作。", "换工作了，我现在去字节了。"),
        ("我的房租是3000元。", "房东把房租涨到3500了。"),
        ("会议定在周三。", "会议取消了。"),
        ("我打算去日本旅游。", "日本不去了。"),
        ("我吃素。", "我现在又吃肉了。"),
    ],
)
def test_a_change_replaces_the_fact_that_it_fits(assistant, old, new):
    say(assistant, old)
    say(assistant, new)
    (fact,) = facts(assistant)
    assert new.endswith(fact)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (SIEMENS, "I switched to Firefox."),
        (SIEMENS, "I switched to Colgate"),
        (SIEMENS, "I joined Strava last week"),
        (SIEMENS, "I started at Pilates this week"),
        (SIEMENS, "I'm with Vodafone now"),
        (SIEMENS, "the cron job failed so I switched to Airflow"),
        (SIEMENS, "I left my job application on the train"),
        (SIEMENS, "I got fired up about rust"),
        (SIEMENS, "I retired my old laptop"),
        (SIEMENS, "I'm working at Starbucks today"),
        (SIEMENS, "I'm a regular at Costa"),
        (SIEMENS, "i work at weekends sometimes"),
        (SIEMENS, "Anna hired me to paint her fence"),
        (SIEMENS, "I gave notice to my landlord"),
        (SIEMENS, "I switched companies for my car insurance"),
        (SIEMENS, "I'm out of work boots"),
        (SIEMENS, "I've left Siemens, should be home in 20"),
        (SIEMENS, "I was laid off in 2009"),
        (LEEDS, "I'm in Paris now"),
        (LEEDS, "I left Leeds, be there by five"),
        (LEEDS, "I moved to London in 2004"),
        ("My budget is 3000 euros.", "the government raised the budget to 4 billion"),
        ("My budget is 3000 euros.", "I set the token budget to 512"),
        ("My budget is 3000 euros.", "I can spend 20 euros on lunch"),
        ("I bought a Dell laptop.", "I dropped the Dell"),
        (BEIJING, "我搬到三楼办公了"),
        (BEIJING, "我不在北京"),
        (BEIJING, "我人在上海"),
        (BEIJING, "我住在五楼"),
        ("我在华为工作。", "我从华为换到苹果了"),
        ("我在华为工作。", "我从华为出来了"),
        ("我在华为工作。", "我在咖啡馆工作"),
        ("我吃素。", "狗狗好了 开始吃肉了"),
        ("我在华为工作。", "我在地铁上工作"),
        (SIEMENS, "I'm working for an hour."),
        (SIEMENS, "I work for a few weeks, then rest."),
        ("I'm a nurse.", "As a driver I hate roundabouts."),
        (LEEDS, "Neovim is my new home."),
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


def test_a_name_is_an_employer_only_beside_news_of_a_job(assistant):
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
