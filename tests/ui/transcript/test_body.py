import math

import pytest

from longthread.ui.transcript.body import Body
from longthread.ui.transcript.splitting import read_markdown, read_plain

pytestmark = pytest.mark.usefixtures("qapp")
CODE = "\n".join(f"def f{n}():\n    return {n}\n" for n in range(40)) + "end"


def laid_out(*texts, reader=read_markdown):
    body = Body(reader)
    for text in texts:
        body.set_text(text)
        while body.lay_out(600, math.inf):
            pass
    return body


def shown(body):
    return "\n".join(piece.text((0, piece.length)) for piece in body.pieces)


@pytest.mark.parametrize(
    "text", ["List<String> a", '<img src="x.png">', "![](file:///x.png)", "[a](javascript:b)"]
)
def test_markup_that_could_load_something_stays_text(text):
    assert shown(laid_out(text)) == text


def test_bold_may_end_in_chinese_punctuation():
    assert "<strong>注意：</strong>这是" in laid_out("**注意：**这是").pieces[0].block.content


def test_plain_text_is_shown_as_typed():
    text = "\n".join(f"  **{n}**  <b>\n" for n in range(50)) + "end"
    assert shown(laid_out(text, reader=read_plain)) == text


@pytest.mark.parametrize(("lead", "indent"), [("", ""), ("1. Run:\n", "   ")])
def test_long_code_is_copied_whole(lead, indent):
    fenced = "".join(f"{indent}{line}\n" for line in f"```python\n{CODE}\n```".split("\n"))
    body = laid_out(f"{lead}{fenced}\nAfter")
    assert body.code(next(piece for piece in body.pieces if piece.is_code)) == CODE
    assert not body.pieces[-1].is_code


def test_streaming_ends_as_the_whole_text_would():
    text = f"# Hi\n\n1. a\n\n2. b\n\n|a|b|\n|-|-|\n|1|2|\n\n```python\n{CODE}\n```\nDone"
    streamed = laid_out(*(text[:end] for end in range(1, len(text), 5)), text)
    assert shown(streamed).split() == shown(laid_out(text)).split()
