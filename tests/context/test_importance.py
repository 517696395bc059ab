import pytest

from longthread.context.importance import importance
from longthread.context.items import Role
from longthread.context.language.statements import statements


@pytest.mark.parametrize(
    "rising",
    [
        [
            "ok thanks",
            "The weather is odd.",
            "It was 31 in Seville.",
            "I hate olives.",
            "I'm allergic to nuts.",
        ],
        ["好的，谢谢", "天气有点奇怪。", "杭州有31度。", "我不吃香菜。", "我对花生过敏。"],
        ["We talked about the red one.", "We settled on the red one."],
        ["Otters float.", "Otters float on their backs and hold hands while they sleep."],
    ],
)
def test_order(rising):
    scores = [importance(Role.USER, text, statements(text)) for text in rising]
    assert scores == sorted(set(scores))


def test_the_user_counts_for_more():
    assert importance(Role.USER, "Otters float.") > importance(Role.ASSISTANT, "Otters float.")
