import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longthread.context.language.sentences import sentence_spans

LONG_LINE = "This line of a document is long enough to have been wrapped by its"


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee paid 3.50 at 5 p.m. on Friday.", " Really?!", " Yes."],
        ["See https://example.com/a.b?c=1.", " J. K. Rowling did, e.g. in Oct. 2020."],
        ["ok thanks.", " i live in leeds.", " so do I.", " Bye"],
        ["1. Buy milk.", "\n2. Call Tom", "\n- rest"],
        ["```", "\nx = a. b(1)", "\n```", "\nDone.", " Next."],
        ["我叫张伟。", "他说：“好！”", "价格是3.5元?", "对"],
        ['"Stop!" she said.', " Well... maybe."],
        [f"{LONG_LINE}\neditor.", "\nshort line", "\nanother"],
    ],
)
def test_splits(sentences):
    text = "".join(sentences)
    assert [text[start:end] for start, end in sentence_spans(text)] == [each.strip() for each in sentences]


@settings(derandomize=True, deadline=None)
@given(st.text('aA1 .!?\n\r\t。好"`\u3000'))
def test_spans_cover_all_but_white_space(text):
    pieces = [text[start:end] for start, end in sentence_spans(text)]
    assert all(piece and piece == piece.strip() for piece in pieces)
    assert "".join("".join(pieces).split()) == "".join(text.split())
