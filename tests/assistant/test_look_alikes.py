import pytest
from chatting import facts, say

PORTO, SIEMENS, NURSE, ADA = "I live in Porto.", "I work at Siemens.", "I'm a nurse.", "My name is Ada."
BUDGET, BEIJING, HUAWEI, AGE = "My budget is $2,000.", "我住在北京。", "我在华为工作。", "我今年28岁。"

REPLACED = {
    PORTO: [
        *("We moved to Graz.", "We moved to São Paulo.", "We moved to South Africa.", "i moved to graz"),
        *("We moved to Berlin over the summer.", "I moved to Austin TX last year.", "I live in graz."),
        *("I moved to Zzyzx.", "I moved to Little Snoring last spring.", "I live in Little Snoring."),
        *("We moved to Zzyzx with the kids.", "We moved from Porto to Zzyzx.", "I moved to Graz today."),
    ],
    "I live in Boston.": [
        *("We moved to Vienna", "We moved to NYC.", "We moved to Vermont.", "I live in New York."),
        *("We moved to the UK.", "We moved to the Netherlands.", "We moved to Zurich."),
    ],
    "I live in the countryside.": ["I moved to Graz."],
    SIEMENS: ["I work at Bosch.", "i work at bosch", "I got a new job at a bakery."],
    NURSE: ["I work as a driver.", "I'm a driver now.", "I'm a midwife, not a nurse."],
    ADA: ["My name is anna."],
    "I'm single.": ["I'm married."],
    "I'm 34 years old.": ["I'm 35 today."],
    "I drive a Mazda 3.": ["I drive a Corolla.", "I sold my car."],
    "My favourite food is ramen.": ["My favourite food is pizza."],
    "My password is hunter2.": ["My new password is swordfish."],
    "My goal is to ship by May.": ["My goal is to fix the login bug."],
    BUDGET: ["Make it 2,500 dollars."],
    "I use Vim.": ["I switched from Vim to Emacs."],
    BEIJING: [
        *("三月份和老婆搬到成都了。", "终于搬到成都啦！"),
        *("上个月搬到成都了", "上个月刚从北京搬到成都。", "现在住在东莞。", "好久不见！去年搬去杭州了。"),
        *("我换了工作，上个月搬到成都了。", "我们搬到四川成都了。", "我搬到甪直了。", "已经不住北京了。"),
    ],
    HUAWEI: ["上周入职小米了。", "上个月辞职了。", "我在京东工作。"],
    AGE: ["上周刚满29岁。"],
    "我吃素。": ["现在不吃素了。"],
}
KEPT = {
    PORTO: [
        *("We moved to Trello", "I moved to Obsidian for my notes.", "I moved to accounting."),
        *(
            "I moved to Bitwarden. How do I import my passwords?",
            "I moved to GitLab.",
            "I'm in Figma these days.",
        ),
        *("I moved from Evernote to Joplin.", "I live in the suburbs.", "I live in Portugal."),
        *(
            "I live in Faro in the summer.",
            "When I was six, I moved to Lima.",
            "We're flying to Faro, not Porto.",
        ),
    ],
    "I live in Miami.": ["I live in Florida.", "I live in the US."],
    "I'm from Leeds.": ["I moved from Leeds to York."],
    SIEMENS: ["I work at a standing desk.", "I work at Costa on Fridays.", "I work for Anna."],
    NURSE: ["I'm a new driver.", "I'm a cat owner now."],
    ADA: ["My name is common.", "Call me Monday.", "I go by Starling on Reddit."],
    "I'm 34 years old.": ["I'm in my thirties."],
    "I'm vegetarian.": ["I'm vegan this month."],
    "My email is kim@example.com.": ["My email is full."],
    "My rent is $1,200.": ["My rent is 5 days late.", "My rent is 40% of my income."],
    "My favourite colour is green.": ["My favourite colour is sold out."],
    "My goal is to ship by May.": ["I'm writing an email."],
    BUDGET: ["Make it 200 words."],
    "I love pizza.": ["I ordered sushi instead of pizza."],
    BEIJING: [
        *(
            "我们搬到飞书了。",
            "我搬到会议室了。",
            "我住在郊区。",
            "我住在朝阳区。",
            "搬到成都的人越来越多了。",
        ),
        *("我哥换工作了。上个月搬到成都了。", "工厂成本太高，去年搬到越南了。", "搬到成都，是我的梦想。"),
    ],
    HUAWEI: ["我在深圳上班。", "我在图书馆工作。"],
    AGE: ["我养了一只猫，今年12岁了。"],
    "我的预算是5000元。": ["改成300字"],
}


def pairs(table):
    return [(old, new) for old, later in table.items() for new in later]


@pytest.mark.parametrize(("old", "new"), pairs(REPLACED))
def test_a_sure_statement_replaces_the_fact(assistant, old, new):
    say(assistant, old)
    say(assistant, new)
    (fact,) = facts(assistant)
    assert new.endswith(fact)


@pytest.mark.parametrize(("old", "new"), pairs(KEPT))
def test_a_look_alike_leaves_the_fact(assistant, old, new):
    say(assistant, old)
    say(assistant, new)
    assert old in facts(assistant)


def test_a_doubtful_move_is_kept_and_outlasts_a_real_one(assistant):
    for text in [PORTO, "We moved to Trello.", "I moved to Graz."]:
        say(assistant, text)
    assert facts(assistant) == ["We moved to Trello.", "I moved to Graz."]


def test_news_without_a_subject_is_of_whoever_was_last_spoken_of(assistant):
    for text in [BEIJING, "想给我姐寄个礼物。", "上个月搬到成都了。"]:
        say(assistant, text)
    assert facts(assistant) == [BEIJING]
