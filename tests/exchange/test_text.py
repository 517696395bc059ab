import pytest

from longthread.errors import InputError
from longthread.exchange.text import decode

WESTERN = ["café", "It’s “fine”.", "Grüße aus München", "Meet Zoë at the café – it’s €5.", "Don’t forget"]
CHINESE = [
    "你好",
    "备用钥匙在蓝色小矮人下面。",
    "TODO: 修复 login bug",
    "电话：13800138000",
    "买牛奶",
    "预算：5000元",
]
OTHERS = {
    "big5": ["備用鑰匙在藍色小矮人下面。", "預算：5000元", "姓名,城市\n張偉,台北"],
    "shift_jis": ["予備の鍵は青い小人の下にあります。", "牛乳を買う"],
    "euc_kr": ["여분의 열쇠는 파란 난쟁이 밑에 있습니다.", "우유 사기"],
    "cp1252": ["Price: £20", "item,price\n" + "tea,£2.50\n" * 30, "id,name\n1,Peña\n2,Bob", "½ cup sugar"],
    "utf-16-le": ["A note with no byte order mark"],
}
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]


@pytest.mark.parametrize(
    ("note", "encoding"),
    [(note, encoding) for note in WESTERN for encoding in ("cp1252", *UNICODE)]
    + [(note, encoding) for note in CHINESE for encoding in ("gb18030", *UNICODE)]
    + [(note, encoding) for encoding, notes in OTHERS.items() for note in notes],
)
def test_short_notes_read_as_typed(note, encoding):
    assert decode(note.encode(encoding), "note") == note


@pytest.mark.parametrize(
    "note",
    [
        *("x = a×b ÷ c", "Zoë Dûpré-Façadé", "龘🦦", "\x1b[32mZoë\x1b[0m", "\x1b[32mok\x1b[0m", ""),
        *("charset=cp1252 é", '<meta charset="gbk">钥匙', "GIF89a is a format", "a ~{b~} +AGk- c"),
        pytest.param("plain\n" * 100_000 + "Zoë", id="late accent"),
    ],
)
def test_utf_8_that_looks_odd_is_still_utf_8(note):
    assert decode(note.encode(), "note") == note


def test_line_ends_are_unified():
    assert decode(b"a\r\nb\rc\n", "note") == "a\nb\nc\n"


@pytest.mark.parametrize("data", [bytes(100), bytes(range(256))])
def test_binary_is_refused(data):
    with pytest.raises(InputError, match="note: not text"):
        decode(data, "note")


@pytest.mark.parametrize(
    "data",
    [
        "龘🦦".encode("gb18030"),
        "Запасной ключ под синим гномом.".encode("cp1251"),
        "备用钥匙在蓝色小矮人下面。".encode() * 9 + "It’s".encode("cp1252"),
    ],
    ids=["too short", "another alphabet", "mixed"],
)
def test_an_encoding_that_cannot_be_told_is_refused_and_not_guessed(data):
    with pytest.raises(InputError, match=r"encoding\. Save it as UTF-8"):
        decode(data, "note")
