import pytest
from chatting import branch, chatter, facts, prompt_for, say

from longthread.context.language.statements import SENTENCES_AT_EACH_END

BUDGET, PORTO, PHONE = "Our budget is 3,000 euros.", "I live in Porto.", "My phone number is 555-0134."


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (BUDGET, "We have to cut the budget to 2,400 euros."),
        (BUDGET, "Let's raise the budget from 3,000 to 3,500 euros."),
        (BUDGET, "Can you change our budget to 2,400 euros?"),
        (BUDGET, "Actually it's 2,400 euros now."),
        (PORTO, "Actually it's Graz now."),
        (PORTO, "Sorry, I meant Graz."),
        (PORTO, "No, Graz, not Porto."),
        (PHONE, "I have a new phone number: 555-0199."),
        (PHONE, "I changed my number, it's 555-0199 now."),
        (PHONE, "Please update my phone number to 555-0199."),
        ("I'm vegetarian.", "I stopped being vegetarian."),
        ("The deadline is March 3.", "We had to push the deadline back to March 10."),
        ("My favourite colour is blue.", "Change my favourite colour to green."),
        ("My name is Anna.", "Sorry, typo: Anja."),
        ("我住在北京。", "不对，是杭州。"),
        ("我住在北京。", "其实现在是杭州了。"),
        ("我们的预算是3000元。", "我们得把预算砍到2400元。"),
        ("我的手机号是13800138000。", "我换了新手机号：13900139000"),
        ("会议定在周二。", "我们得把会议改到周五。"),
    ],
)
def test_a_correction_replaces_the_fact(assistant, old, new):
    say(assistant, old)
    say(assistant, new)
    assert facts(assistant) == [new]


@pytest.mark.parametrize(
    "later",
    [
        ["What is the capital of Australia?", "Actually it's Canberra."],
        ["Any good restaurants in Porto?", "Sorry, I meant Braga."],
        ["Actually it's raining."],
        ["Actually it's Monday."],
        ["Oh, OK."],
        ["Oh, Nice!"],
        ["No, English."],
        ["I got a new email from Bob at 5"],
        ["把地址改成绝对路径"],
        ["其实是这样的。"],
        ["不对，是错的。"],
        ["They might move the meeting to Friday."],
        ["Change the font size to 12."],
        ["I never understood the difference."],
    ],
)
def test_other_remarks_leave_the_facts_alone(assistant, model, later):
    model.default = "Porto is lovely."
    for text in [PORTO, *later]:
        say(assistant, text)
    assert facts(assistant) == [PORTO]


def test_an_answer_about_the_past_can_be_corrected_and_so_can_the_correction(assistant, model):
    say(assistant, PORTO)
    model.default = "You live in Porto."
    say(assistant, "Where do I live?", "later")
    say(assistant, "Actually it's Graz now.", "later")
    assert "Graz" in prompt_for(assistant, "Where do I live?", "third").rpartition("Porto")[2]
    say(assistant, "I moved to Linz.")
    assert facts(assistant) == ["I moved to Linz."]


def test_an_amended_value_is_superseded_in_its_turn(assistant):
    for text in [BUDGET, "Tell me about otters.", "Make that 3,500.", "Our budget is now 4,000 euros."]:
        say(assistant, text)
    assert facts(assistant) == ["Our budget is now 4,000 euros."]


def test_replies_that_say_a_forgotten_fact_back_reach_no_prompt(assistant, model, store):
    replies = {
        PORTO: "Porto is a fine choice. Tell me more.",
        "Where do I live?": "You live in Porto. Anything else?",
        "Where is port wine from?": "Port wine is shipped from Porto.",
    }
    for question, model.default in replies.items():
        say(assistant, question)
    assistant.learner.forget(store.facts.current()[0].id)
    prompt = prompt_for(assistant, "Where do I live?")
    assert prompt.count("Porto") == 1
    assert all(kept in prompt for kept in ("Tell me more.", "Anything else?", "shipped from Porto"))
    assert branch(assistant)[3].content == replies["Where do I live?"]


def test_only_the_ends_of_a_very_long_message_are_speech(assistant):
    filler = "The pump ran well. " * SENTENCES_AT_EACH_END
    say(assistant, f"{PORTO} {filler}{BUDGET} {filler}{PHONE}")
    assert facts(assistant) == [PORTO, PHONE]


@pytest.mark.parametrize("window", [512, 4096])
def test_pins_vital_facts_and_corrections_outlast_an_oversized_question(start, window):
    assistant = start(window=window)
    vital = ["My name is Anna.", "I am allergic to peanuts.", "I am allergic to cats.", "Always be brief."]
    pins = ["Use metric units only", "House rules: " + "wipe the sink and " * (window // 22)]
    for text in [*vital, PORTO, "I moved to Graz.", *pins]:
        say(assistant, text)
    for message in branch(assistant):
        assistant.store.messages.pin(message.id, message.content in pins)
    chatter(assistant, window // 30)
    prompt = prompt_for(assistant, "otter " * window * 2 + "\nWhere do I live?")
    assert all(text in prompt for text in [*vital, pins[0], "House rules", "Where do I live?"])
    assert "Porto" not in prompt or "Graz" in prompt.rpartition("Porto")[2]
