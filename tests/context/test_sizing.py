from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from longthread.context.items import Item, Kind, Ref, Role
from longthread.context.plan import Layer, Reason
from longthread.context.sizing import Scale

CODE = "".join(f"x{number} = {number}\n" for number in range(12))
PIECES = [
    "Here is what I tried, and it fails.\n",
    "\n",
    f"```python\n{CODE}```\n",
    f"~~~\n{CODE}~~~\n",
    "```\nls\n```\n",
    f"````md\n```js\n{CODE}```\n````\n",
]


def shortened(text, limit):
    scale = Scale(len)
    entry = scale.entry(Item(Ref(Kind.MESSAGE, 0), Role.USER, text), Layer.RECENT, Reason.RECENT)
    return scale.shortened(entry, limit, Reason.TOO_LONG)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join), st.integers(15, 400))
def test_what_follows_a_shortened_message_is_never_code(text, limit):
    short = shortened(f"{text}Why?" if text.isspace() else text, limit)
    assert short.tokens <= limit
    assert MarkdownIt().render(f"{short.item.text}\n\nNext").endswith("<p>Next</p>\n")


def test_a_block_cut_in_its_middle_keeps_its_fences():
    text = shortened(f"```python\n{CODE * 9}```", 80).item.text
    assert text.startswith("```python\nx0 = 0\n")
    assert text.endswith("x11 = 11\n```")


def test_a_block_that_loses_a_fence_keeps_its_code():
    text = shortened(f"Look:\n```python\n{CODE}```\n{'It fails. ' * 30}", 120).item.text
    assert text.startswith("Look: […] x0 = 0\n")
    assert "`" not in text


def test_a_reply_that_stopped_inside_a_block_is_still_inside_it():
    assert shortened(f"Try:\n```python\n{CODE * 9}", 80).item.text.startswith("Try:\n```python\nx0")
