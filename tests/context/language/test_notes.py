import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longthread.context.language.entities import key_items
from longthread.context.language.notes import fragments


def note(sentence):
    return "…".join(fragments(sentence))


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Our budget is 3,200 euros, including the flights and the food.", "Our budget is 3,200 euros"),
        ("I paid $349.99 on March 3, with my old credit card.", "I paid $349.99 on March 3"),
        ("I booked Casa Azul, a lovely place, for 90 euros.", "I booked Casa Azul…for 90 euros"),
        ("The rent is $900 a month.", "The rent is $900 a month"),
        ("Funny story, I'm allergic to peanuts.", "I'm allergic to peanuts"),
        ("你好，订单号是EV-48213，麻烦帮我查一下。", "订单号是EV-48213"),
        ("我喜欢北京欢乐谷，周边的酒店都是什么？", "我喜欢北京欢乐谷"),
    ],
)
def test_a_note_keeps_the_point(sentence, expected):
    assert note(sentence) == expected


@pytest.mark.parametrize(
    ("sentence", "needed"),
    [
        ("We decided after much talk not to drive the long coast road to Faro.", "not to drive"),
        ("I booked the Ibis for Friday, but they didn't honour the booking.", "didn't honour"),
        ("I paid $40 for the shipping label without getting a receipt.", "without"),
        ("We will pay 500 euros for the repair if the boat really sinks.", "if the boat"),
        ("Our budget is 900 euros at the very most for each of the guests.", "each"),
        ("I heard that my sister finally paid the remaining 500 euros.", "my sister"),
        ("Remember that the blue key, the small one, opens door 12.", "the small one"),
        ("The $500 deposit has been refunded in full.", "refunded"),
        ("I take 20 mg of citalopram in the morning.", "citalopram"),
        ("We decided to use Redis 7 for caching but it was a disaster.", "disaster"),
        ("I booked the Ibis for June 4, scrap that, the plan fell apart.", "scrap that"),
        ("Anna has a booking too, her reference is QK7731.", "Anna"),
        ("我花了300元买的耳机是坏的。", "是坏的"),
        ("我们决定这次无论如何都不坐那趟很慢的夜间火车去丽江。", "不坐"),
        ("我订了6月14日的机票，结果没有出票。", "没有出票"),
        ("我打算找一家评分4.5分以上的餐馆。", "4.5分以上"),
    ],
)
def test_a_note_keeps_what_denies_limits_or_attributes(sentence, needed):
    assert needed in note(sentence)


WORDS = [
    "I",
    "paid",
    "not",
    "Ana",
    "$40",
    "March 3",
    ",",
    ";",
    "but",
    "lovely",
    "?",
    "我",
    "订了",
    "北京",
    "300元",
    "，",
]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join))
def test_a_note_is_the_sentences_own_words_with_every_key_item(sentence):
    assert all(part in sentence for part in fragments(sentence))
    assert all(item in note(sentence) for item in key_items(sentence))
