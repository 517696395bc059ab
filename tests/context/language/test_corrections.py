from itertools import product

import pytest

from longthread.context.language.corrections import Claim, amends, repeats, supersedes, topics
from longthread.context.language.statements import FactKind, statements

CORRECTED = [
    ("I live in Porto.", "I moved to Graz."),
    ("I live in Porto.", "I don't live in Porto any more."),
    ("My budget is 2,000.", "My budget is now 2,500."),
    ("My budget is 2,000.", "Actually, make that 3,000."),
    ("My flight is on Friday.", "My flight was moved to Monday."),
    ("I'm vegetarian.", "I'm not vegetarian any more."),
    ("I'm vegetarian.", "I'm vegan now."),
    ("I hate olives.", "actually I like olives now"),
    ("I love olives.", "I hate olives."),
    ("I don't drink coffee.", "I drink coffee again."),
    ("I drink coffee every day.", "I quit coffee."),
    ("I love coffee.", "Actually I prefer tea, not coffee."),
    ("I'm allergic to cats.", "Turns out I'm not allergic to cats."),
    ("We decided to use Postgres.", "We switched to SQLite instead of Postgres."),
    ("我住在北京。", "我搬到上海了。"),
    ("我吃素。", "我不再吃素了。"),
    ("我不喜欢香菜。", "其实我现在喜欢香菜了。"),
    ("我对花生过敏。", "我对花生不过敏了。"),
    ("我的预算是5000元。", "改成8000吧。"),
    ("I work at Siemens.", "I joined Bosch as an engineer."),
    ("I work at Siemens.", "I quit my job."),
    ("I'm single.", "I got married last week."),
    ("My budget is $2,000.", "We raised the budget to $3,000."),
    ("My flight is on 3 May.", "I changed my flight to 5 May."),
    ("My flight to Rome is on 3 May.", "My flight to Rome was moved to 6 May."),
    ("My phone number is 06 12 34 56 78.", "My new number is 0698765432."),
    ("My address is 7 Elm Road.", "We moved to 9 Oak Lane."),
    ("I earn 58k a year.", "I earn 65k now."),
    ("I drive a Honda Civic.", "I drive a Tesla now."),
    ("I love coffee.", "I've gone off coffee."),
    ("I have a dog.", "I don't have a dog anymore."),
    ("We decided to use Postgres.", "We switched from Postgres to MySQL."),
    ("Always answer in French.", "From now on answer in German."),
    ("Always answer in French.", "Stop answering in French."),
    ("我在华为工作。", "我从华为离职了。"),
    ("我是老师。", "我不当老师了。"),
    ("会议定在周二。", "会议延期到下周一。"),
    ("我的手机号是13900001111。", "我换号了，新号码是13900002222。"),
    ("我的地址是中山路8号。", "地址改成人民路20号。"),
    ("我们决定用MySQL。", "我们不用MySQL了，改用Postgres。"),
    ("以后都用中文回答。", "以后都用英文回答。"),
]
BOTH_TRUE = [
    ("I'm allergic to peanuts.", "I'm allergic to shellfish."),
    ("I'm allergic to peanuts.", "Actually I'm also allergic to shellfish."),
    ("I'm allergic to peanuts.", "Actually I love peanuts."),
    ("I'm allergic to peanuts and eggs.", "I'm no longer allergic to peanuts."),
    ("I'm allergic to peanuts, eggs and milk.", "I'm no longer allergic to peanuts."),
    ("I like green tea.", "Actually I don't like green olives."),
    ("I like tea.", "Actually I don't like green tea."),
    ("I love Porto.", "I don't live in Porto any more."),
    ("I love jazz.", "I love opera now."),
    ("My flight is on Friday.", "My flight is at 9:30."),
    ("My flight is on 3 June.", "Actually, make that 3,000."),
    ("My phone number is 555 0134.", "Actually, make that 3,000."),
    ("I'm 34 years old.", "Actually, make that 3,000."),
    ("我对花生过敏。", "我对海鲜过敏。"),
    ("我对花生和鸡蛋过敏。", "我对花生不过敏了。"),
    ("I live in Porto.", "I moved to Python last year."),
    ("I'm a teacher.", "I'm also a writer."),
    ("My budget for the hotel is $500.", "My budget for food is $200."),
    ("My flight to Rome is on 3 May.", "My flight to Oslo is on 9 May."),
    ("My budget for the hotel is $500.", "My budget for food is $500."),
    ("我是老师。", "我也是作家。"),
    ("装修预算是十万。", "旅行预算是八千。"),
]
REPEATED = [
    ("I live in Porto.", "like i said, i live in porto"),
    ("My budget is 2,000.", "My budget is 2000"),
    ("I love olives.", "I really like olives!"),
    ("我住在杭州。", "我现在住在杭州"),
]


def claim(text):
    [fact] = statements(text)
    return Claim(fact.kind, text, fact.slot, fact.value, fact.corrects)


def verdict(old, new):
    return supersedes(claim(new), claim(old)), repeats(claim(new), claim(old))


@pytest.mark.parametrize(("old", "new"), CORRECTED)
def test_a_correction_supersedes(old, new):
    assert verdict(old, new) == (True, False)


@pytest.mark.parametrize(("old", "new"), BOTH_TRUE)
def test_two_true_things_are_both_kept(old, new):
    assert verdict(old, new) == (False, False)


@pytest.mark.parametrize(("old", "new"), REPEATED)
def test_the_same_value_is_a_repeat(old, new):
    assert verdict(old, new) == (False, True)


def test_a_claim_without_a_value_is_read_from_its_quote():
    assert supersedes(claim("I like olives now."), Claim(FactKind.PREFERENCE, "I hate olives."))


def test_only_a_bare_new_value_amends():
    assert amends(claim("Actually, make that 3,000."))
    assert not amends(claim("Actually, my budget is 3,000."))


def test_related_claims_share_a_topic():
    claims = {claim(text) for pair in CORRECTED + BOTH_TRUE + REPEATED for text in pair}
    for new, old in product(claims, claims):
        if supersedes(new, old) or repeats(new, old):
            assert topics(new) & topics(old), (new, old)
