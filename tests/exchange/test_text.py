import pytest

from longthread.errors import InputError
from longthread.exchange.text import decode

WESTERN = ["café", "It’s “fine”.", "Grüße aus München", "Meet Zoë at the café – it’s €5.", "Don’t forget"]
CHINESE = ["你好", "备用钥匙在蓝色小矮人下面。", "TODO: 修复 login bug", "预算：5000元", "龘🦦"]
TRADITIONAL = ["備用鑰匙在藍色小矮人下面。", "預算：5000元", "姓名,城市\n張偉,台北"]
JAPANESE = ["予備の鍵は青い小人の下にあります。", "牛乳を買う", "TODO: ログインのバグを直す"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]


@pytest.mark.parametrize(
    ("note", "encoding"),
    [(note, encoding) for note in WESTERN for encoding in ("cp1252", *UNICODE)]
    + [(note, encoding) for note in CHINESE for encoding in ("gb18030", *UNICODE)]
    + [(note, "big5") for note in TRADITIONAL]
    + [(note, "shift_jis") for note in JAPANESE]
    + [("Price: £20", "cp1252"), ("买牛奶", "gb18030")],
)
def test_short_notes_read_as_typed(note, encoding):
    assert decode(note.encode(encoding), "note") == note


@pytest.mark.parametrize(
    "note", ["x = a×b ÷ c", "Zoë Dûpré-Façadé", "\x1b[32mZoë\x1b[0m", "charset=cp1252 é"]
)
def test_utf_8_that_looks_odd_is_still_utf_8(note):
    assert decode(note.encode(), "note") == note


def test_line_ends_are_unified():
    assert decode(b"a\r\nb\rc\n", "note") == "a\nb\nc\n"


@pytest.mark.parametrize("data", [bytes(100), bytes(range(256))])
def test_binary_is_refused(data):
    with pytest.raises(InputError, match="note: not text"):
        decode(data, "note")
