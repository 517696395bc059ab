from datetime import datetime

import pytest

from longthread.context.items import Role
from longthread.context.language.questions import QuestionKind, classify

NOW = datetime(2024, 2, 15)
EXAMPLES = {
    QuestionKind.SMALL_TALK: [
        "hi",
        "Thanks so much!",
        "ok, got it 👍",
        "How are you?",
        "好的，谢谢！",
        "在吗",
    ],
    QuestionKind.FOLLOW_UP: [
        *("And the red one?", "why?", "Make it shorter", "那个呢", "继续", "?"),
        *("What about Tuesday?", "And for $300?", "OK, and the 2nd?", "WHY NOT?", "那周五呢？", "详细一点"),
    ],
    QuestionKind.PAST: ["Where do I live?", "What's my budget?", "What did we decide?", "我之前说过什么？"],
    QuestionKind.DOCUMENTS: ["What does the PDF say about rent?", "文档里怎么说的？"],
    QuestionKind.TASK: [
        "Hi, how do volcanoes form?",
        "Thanks! Suggest a restaurant.",
        "Is it raining in Oslo?",
        "你好，推荐一家餐馆",
        "Привет, где ключ?",
        *("And what about TURN_OVERHEAD?", "And ranked_facts?", "What about `nearest`?", "And maxRetries?"),
        *("And nearest()?", "What about hub.py?", "And e404?", "And in Lisbon?", "Is that _endpoint?"),
        *("那 ranked_facts 呢？", "那成都呢？", "那《三体》呢？"),
    ],
}


@pytest.mark.parametrize(("kind", "text"), [(kind, text) for kind in EXAMPLES for text in EXAMPLES[kind]])
def test_kinds(kind, text):
    assert classify(text, NOW).kind is kind


@pytest.mark.parametrize(
    ("text", "speaker"),
    [
        ("Which hotel did you recommend?", Role.ASSISTANT),
        ("Which port did you use?", Role.ASSISTANT),
        ("I told you a number", Role.USER),
        ("你说的那本书叫什么", Role.ASSISTANT),
        ("我跟你说过的地址", Role.USER),
        ("Can you recommend a book?", None),
    ],
)
def test_speaker(text, speaker):
    assert classify(text, NOW).speaker is speaker


@pytest.mark.parametrize(
    ("text", "advice", "summary"),
    [
        ("What should I cook?", True, False),
        ("晚上吃什么好", True, False),
        ("Summarize this", False, True),
        ("总结一下", False, True),
        ("Which hotel did you recommend?", False, False),
        ("How tall is Everest?", False, False),
    ],
)
def test_wishes(text, advice, summary):
    question = classify(text, NOW)
    assert (question.wants_advice, question.wants_summary) == (advice, summary)


def test_a_request_after_a_long_paste_is_read():
    question = classify("Otters float. " * 500 + "What did I say yesterday?", NOW)
    assert question.period == (datetime(2024, 2, 14), NOW)
