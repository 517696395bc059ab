from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from longthread.inference.stream import Phase, ReplyStream, first_phase


def split(chunks, phase=Phase.OPENING):
    """The reasoning and the answer."""
    stream = ReplyStream(phase)
    pieces = [piece for chunk in chunks for piece in stream.feed(chunk)] + list(stream.finish())
    assert all(piece.text for piece in pieces)
    return tuple("".join(p.text for p in pieces if p.reasoning is kind) for kind in (True, False))


@pytest.mark.parametrize(
    ("frame_end", "chunks", "expected"),
    [
        ("assistant\n<think>\n", [b"hmm</th", b"ink>Four."], ("hmm", "Four.")),
        ("assistant\n", [b"\n<thi", b"nk>\nhmm</think>", b"\n\n", b"Four."], ("hmm", "Four.")),
        ("assistant\n<think>\n", [b"still going </thi"], ("still going </thi", "")),
        ("assistant\n<think>\n\n</think>\n\n", [b"Four."], ("", "Four.")),
        ("assistant\n", [b"Write <think>a</think>."], ("", "Write <think>a</think>.")),
        ("assistant\n", [b"<th"], ("", "<th")),
        ("assistant\n", [b" " * 40, b"pass"], ("", " " * 40 + "pass")),
        ("", [b" <think>"], ("", " <think>")),
    ],
)
def test_reasoning_is_told_from_the_answer(frame_end, chunks, expected):
    assert split(chunks, first_phase(frame_end)) == expected


def test_characters_come_whole_from_single_bytes():
    assert split(bytes([byte]) for byte in "a🦦한é".encode()) == ("", "a🦦한é")


def test_a_stop_inside_a_character_leaves_no_garbage():
    assert split(["a🦦".encode()[:-1]]) == ("", "a")


@given(
    st.lists(st.sampled_from(["<think>", "</think>", "</", "<", "think", ">", " ", "\n", "a", "🦦"])).map(
        "".join
    ),
    st.lists(st.integers(0, 60)),
    st.sampled_from(Phase),
)
def test_the_result_does_not_depend_on_where_tokens_end(text, cuts, phase):
    data = text.encode()
    chunks = [data[start:end] for start, end in pairwise([0, *sorted(cuts), None])]
    assert split(chunks, phase) == split([data], phase)
