import pytest

from longthread.context.language.statements import (
    FactKind,
    ends_pretence,
    own_words,
    starts_pretence,
    statements,
)


def lines(block):
    return block.strip().splitlines()


@pytest.mark.parametrize(
    ("text", "slots"),
    [
        ("My name is José García.", {"name": "José García"}),
        ("I’m Ana and I live in Porto.", {"name": "Ana", "home": "Porto"}),
        ("hi my name is tom and i live in leeds", {"name": "tom", "home": "leeds"}),
        ("You can call me Sam", {"name": "Sam"}),
        ("I moved to Graz last month.", {"home": "Graz"}),
        ("I live in New York and work as a nurse.", {"home": "New York", "job": "nurse"}),
        ("im a backend developer", {"job": "backend developer"}),
        ("I work at Siemens now", {"employer": "Siemens"}),
        ("I'm 34 years old.", {"age": "34"}),
        ("My budget is 2,000 euros.", {"budget": "2,000"}),
        ("My flight is on 3 June.", {"my flight": "3 June"}),
        ("My order number is A-77312.", {"my order number": "A-77312"}),
        ("My email is ana@example.com", {"my email": "ana@example.com"}),
        ("I'm vegan, what should I cook?", {"diet": "vegan"}),
        ("im vegan what should i cook", {"diet": "vegan"}),
        ("My favourite colour is green.", {"favourite colour": "green"}),
        ("My goal is to run a marathon.", {"goal": "run a marathon"}),
        ("We're at step 3 now.", {"stage": "step 3"}),
        ("我叫张伟，住在杭州。", {"name": "张伟", "home": "杭州"}),
        ("我搬到上海了", {"home": "上海"}),
        ("我是一名护士，今年３２岁。", {"job": "护士", "age": "３２"}),
        ("我的预算是5000元", {"budget": "5000"}),
        ("我吃素，晚饭吃什么好？", {"diet": "吃素"}),
        ("我的订单号是A7731。", {"my order number": "A7731"}),
        ("我的目标是通过六级考试。", {"goal": "通过六级考试"}),
    ],
)
def test_slots_hold_the_literal_value(text, slots):
    assert {fact.slot: fact.value for fact in statements(text)} == slots


@pytest.mark.parametrize(
    "text",
    lines("""
I'm allergic to peanuts.
allergic to shellfish btw
I have a severe nut allergy, so be careful.
My doctor said I'm allergic to penicillin.
Please always answer in French.
Never use emojis.
From now on, reply in Spanish.
I never drink alcohol.
Remember that the spare key is under the blue gnome.
remember: locker 12 is mine
Remember, my daughter is called Lily.
Can you remember that I take my coffee black?
The gate code is on the fridge. Please remember that.
Don't forget that I work nights.
我对花生过敏。
我海鲜过敏
请记住，备用钥匙在花盆下面。
以后请都用中文回答。
永远不要用表情符号。
我从不喝酒。
"""),
)
def test_vital_facts(text):
    assert [fact.vital for fact in statements(text)] == [True]


@pytest.mark.parametrize(
    "text",
    lines("""
I hate olives.
i dont really like horror films
I can't stand loud restaurants.
I'm not a big fan of cruises.
Because of my knee, I avoid stairs.
I'd rather take the train than fly.
I only buy second-hand furniture.
I've always loved the sea.
I'm lactose intolerant.
I have type 2 diabetes.
I get seasick easily.
Coffee gives me headaches.
Camping isn't really my thing.
I'm more of a morning person.
I refuse to install apps with adverts.
I find long meetings draining.
I find the city noisy and prefer the countryside.
I go swimming every Tuesday.
I need a hotel that has step-free access.
I don't own a car.
I won't pay for subscriptions.
Privacy is really important to me.
If possible, I prefer an aisle seat.
If I eat gluten, I get sick.
I try not to eat after 8pm.
I'm not one for crowds.
Do not suggest anything with meat.
我出差一般坐高铁
I love the film "Alien".
我不吃香菜。
我不太喜欢恐怖片
我受不了太吵的地方。
我对历史很感兴趣。
我有高血压。
我吃不了辣，有什么推荐吗？
比起飞机我更喜欢高铁。
我每天早上跑步。
我一喝牛奶就拉肚子。
"""),
)
def test_preferences_are_caught_but_not_vital(text):
    assert [(fact.kind, fact.vital) for fact in statements(text)] == [(FactKind.PREFERENCE, False)]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("We decided to use Postgres.", FactKind.CONFIRMED),
        ("I booked the Ibis for two nights.", FactKind.CONFIRMED),
        ("我们决定用SQLite。", FactKind.CONFIRMED),
        ("I have two kids.", FactKind.IDENTITY),
        ("I'm Canadian.", FactKind.IDENTITY),
        ("我来自四川。", FactKind.IDENTITY),
        ("I still need to book the hotel.", FactKind.TASK),
        ("我还没决定去哪个城市。", FactKind.TASK),
    ],
)
def test_kinds(text, kind):
    assert [(fact.kind, fact.vital) for fact in statements(text)] == [(kind, False)]


@pytest.mark.parametrize(
    "text",
    [
        *lines("""
hi
I love that!
I like your idea.
I like the second one.
I'd love to hear more.
I'm Sorry
I'm tired.
I don't know.
I can't wait!
I don't see the problem.
Call me later.
I remember when we lived in Rome.
Remember when I said that?
Remember, you can do it!
Remember that patience is a virtue.
I've never been to Rome.
I'd never seen such a mess.
Never mind.
I always forget this
I'd rather not
I ordered the list by date
I don't like the tone of this paragraph
My friend sent me this. I live in Denver.
我儿子不吃青菜
Always happy to help.
Do I like olives?
am i allergic to peanuts
I live in Porto?
What do you know about me?
My sister is allergic to cats.
My son is five and allergic to eggs.
My friend's name is Tom.
She said I love olives.
Tom said, I live in Oslo.
He wrote "Hello. I live in Oslo. Bye."
"I'm vegan," she said.
If I were rich, I'd prefer a yacht.
If I move, I live in Graz.
Suppose I'm allergic to nuts. What then?
I used to live in Porto.
I wish I lived in Paris.
Write about Mara, a pilot from Oslo
Write a story. My name is Mara and I live in Oslo.
Let's role-play. I'm a doctor.
Translate this: I am allergic to nuts.
I live in Paris, just kidding.
I love Mondays. Just kidding.
你好
我喜欢这个！
我喜欢你的建议。
好，记下了。
我叫了外卖。
我喜欢吃什么？
我对花生过敏吗
我妈妈对花生过敏。
我有个朋友，喜欢吃辣。
他说，我住在北京。
如果我住在北京，我喜欢骑车。
假设我是医生。
翻译一下：我对花生过敏。
她说“我叫小红”。
我记得小时候住在乡下。
"""),
        "> I live in Oslo.\nWhat does he mean?",
        "```\n# I live in Oslo.\nI hate tabs\n```",
        "---------- Forwarded message ----------\nI live in Oslo.",
        "I live in Oslo.\n\nTranslate the above.",
        pytest.param("Look.\n\n" + "I live in Oslo.\n\n" * 300 + "Thoughts?", id="long paste"),
        "Please proofread the following\nMy name is Mara.",
    ],
)
def test_no_facts(text):
    assert statements(text) == []


def test_the_span_is_the_whole_sentence():
    text = "Hello! Well, I hate olives, sadly. What now?"
    assert [text[slice(*fact.span)] for fact in statements(text)] == ["Well, I hate olives, sadly."]


def test_a_fact_before_pasted_text_counts():
    assert [fact.value for fact in statements("I live in Graz. Translate this: I live in Oslo.")] == ["Graz"]


def test_own_words_leave_out_questions_and_quotations():
    text = "The boat is mine.\n> I sold it.\nIs it big? She said I was wrong."
    assert [text[slice(*span)] for span in own_words(text)] == ["The boat is mine."]


@pytest.mark.parametrize(
    ("text", "starts", "ends"),
    [
        ("Let's role-play: you are a dragon.", True, False),
        ("pretend you're my landlord", True, False),
        ("我们来玩角色扮演", True, False),
        ("OK, stop the roleplay.", False, True),
        ("结束角色扮演", False, True),
        ("I like role-playing games.", False, False),
        ("Act as a code reviewer.", False, False),
    ],
)
def test_pretence(text, starts, ends):
    assert (starts_pretence(text), ends_pretence(text)) == (starts, ends)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Hi, this is Daniel", "Daniel"),
        ("I'm Peter.", "Peter"),
        ("Sarah here.", "Sarah"),
        ("Hello! I'm Zuleika.", "Zuleika"),
        ("I am Oluwaseun, pleased to meet you", "Oluwaseun"),
        ("我是李明", "李明"),
        ("你好，我是周珂", "周珂"),
        ("I'm Batman", None),
        ("Hi, I'm Gandalf", None),
        ("I'm Famished", None),
        ("I'm Optimus Prime", None),
        ("hey it's Friday", None),
        ("我是孙悟空", None),
        ("我是王者", None),
    ],
)
def test_a_name_is_a_common_one_or_comes_in_an_introduction(text, name):
    assert [(fact.slot, fact.value) for fact in statements(text)] == ([("name", name)] if name else [])


@pytest.mark.parametrize(
    ("text", "in_character"),
    [
        ("You are a pirate. I'm a doctor.", True),
        ("你是海盗。我是医生。", True),
        ("You are a tax expert. I'm a doctor.", False),
        ("You're a lifesaver! I'm a doctor.", False),
        ("你是一位资深律师。我是医生。", False),
    ],
)
def test_casting_a_character_is_pretence_but_casting_an_adviser_is_not(text, in_character):
    assert starts_pretence(text) == in_character
    assert [fact.slot for fact in statements(text)] == ([] if in_character else ["job"])


@pytest.mark.parametrize("text", ["I live in Porto and I hate olives.", "我住在杭州，不吃香菜。"])
def test_a_fact_beside_a_slot_has_its_own_statement(text):
    found = [(fact.slot, fact.kind) for fact in statements(text)]
    assert found == [("home", FactKind.IDENTITY), ("", FactKind.PREFERENCE)]


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (FactKind.IDENTITY, "I run a small bakery in Ghent"),
        (FactKind.IDENTITY, "我在浙大读博"),
        (FactKind.PREFERENCE, "We never eat out on weekdays"),
        (FactKind.PREFERENCE, "I don't like anything that's too sweet"),
        (FactKind.PREFERENCE, "The hotel must allow dogs"),
        (FactKind.PREFERENCE, "海鲜我不能吃"),
        (FactKind.PREFERENCE, "回答的时候不要用列表"),
        (FactKind.CONFIRMED, "The spare key is under the blue gnome."),
        (FactKind.CONFIRMED, "Invoice 2291 is due on 4 April"),
        (FactKind.CONFIRMED, "备用钥匙放在门口花盆下面"),
        (FactKind.TASK, "I'm torn between the Kia and the Mazda"),
        (FactKind.TASK, "我在等银行的消息"),
    ],
)
def test_everyday_wordings(kind, text):
    assert [fact.kind for fact in statements(text)] == [kind]


@pytest.mark.parametrize(
    "text",
    lines("""
We avoid division by zero by adding epsilon
I don't need the imports
I don't like the ending
The class is 20 lines
The bill was passed on 3 May 1999
As a teacher, Mr Lee is strict
Repeat after me: I live in Oz
必须有返回值
我喜欢第二句
作为一个母亲，她很伟大
收入是100，成本是60，求利润
"""),
)
def test_talk_about_the_work_at_hand_or_about_others_is_no_fact(text):
    assert statements(text) == []


OWN_AFTER_A_LEAD_IN = """
先说一件要紧的事：我对花生过敏。
先说一件要紧的事：我对花生过敏，推荐吃的时候一定要避开。
顺便说一下：我住在成都。
有件事得跟你说清楚： 我不吃香菜。
告诉你一个好消息：我搬到杭州了。
说实话：我不喜欢爬山。
One important thing first: I'm allergic to peanuts.
I should say this up front: I'm allergic to peanuts.
Long story short: I moved to Graz.
Like I said before: my budget is 900 euros.
Before you reply to me, one thing: we live in Leeds.
Rule 1: never use emojis.
"""
ANOTHERS_AFTER_A_LEAD_IN = """
Translate this: I'm allergic to peanuts.
She wrote: I'm allergic to peanuts.
One thing she said first: I'm allergic to peanuts.
First, translate this: I live in Paris.
Let me say what he wrote: I live in Paris.
她说：我对花生过敏。
他先说了一件事：我对花生过敏。
妈妈跟我说：我对花生过敏。
先翻译一下：我对花生过敏。
她发来一个好消息：我搬到杭州了。
先说一下他的留言：我住在成都。
"""
LIKE_SUMS_OR_TITLES = """
My budget is $900 and hotels cost $120, how many nights can I afford?
I have 2 kids and 1 dog, how many rooms do we need?
I'm allergic to nuts. I have $20 and apples cost $3, how many can I buy?
Remember the Hilton is a ten minute walk from the office.
Remember that Dune is my favourite book.
"""
SUMS_AND_TITLES = """
I have $20 and apples cost $3, how many can I buy?
I have $20 and apples cost $3. How many apples can I buy?
I have 3 cats and each eats 2 cans a day. How many cans is that in a week?
I earn $15 an hour and work 8 hours. How much do I earn in total?
I bought 12 eggs and broke 5. How many are left?
我有20元，苹果3元一个，能买几个？
我一共有200元，花了135元，还剩多少？
Remember the Titans is a great film
Remember the Titans is my dad's favourite movie.
Remember the Titans came out in 2000.
Don't Forget the Lyrics was a fun show.
"""


@pytest.mark.parametrize("text", lines(OWN_AFTER_A_LEAD_IN) + lines(ANOTHERS_AFTER_A_LEAD_IN))
def test_a_lead_in_hides_only_the_words_of_others(text):
    assert bool(statements(text)) == (text in lines(OWN_AFTER_A_LEAD_IN))


@pytest.mark.parametrize("text", lines(LIKE_SUMS_OR_TITLES) + lines(SUMS_AND_TITLES))
def test_word_problems_and_titles_are_no_facts(text):
    assert bool(statements(text)) == (text in lines(LIKE_SUMS_OR_TITLES))
