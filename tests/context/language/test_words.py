import pytest
from hypothesis import given
from hypothesis import strategies as st

from longthread.context.language.chunks import chunk_spans, estimate_tokens
from longthread.context.language.words import terms


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("painted", "I love painting"),
        ("cafe", "At the CAFÉ"),
        ("杭州", "我下周去杭州出差"),
        ("memory", "MemoryMax=512M"),
        ("github", "It is on GitHub"),
        ("１２３", "room 123"),
        ("ラーメン", "おいしいラーメンを食べた"),
    ],
)
def test_a_query_finds_the_word_however_it_is_written(query, text):
    assert set(terms(query)) and set(terms(query)) <= set(terms(text))


def test_function_words_and_query_syntax_give_no_terms():
    assert terms('What is "the" OR (of) * -?') == []


@given(
    st.lists(
        st.sampled_from(["Otters swim. ", "龘🦦" * 40, "\n\n", "x" * 300, "好的。", " "]), max_size=30
    ).map("".join)
)
def test_chunks_fit_their_limit_and_lose_nothing(text):
    spans = chunk_spans(text, 30, overlap=8)
    assert all(estimate_tokens(text[start:end]) <= 30 for start, end in spans)
    covered = {at for start, end in spans for at in range(start, end)}
    assert all(at in covered for at, letter in enumerate(text) if not letter.isspace())


def test_a_chunk_repeats_the_sentence_before_it_but_not_across_a_paragraph():
    text = "One two three. Four five six. Seven eight nine.\n\nTen eleven twelve."
    assert [text[start:end] for start, end in chunk_spans(text, 11, overlap=5)] == [
        "One two three. Four five six.",
        "Four five six. Seven eight nine.",
        "Ten eleven twelve.",
    ]


@pytest.mark.parametrize("lines", range(1, 16))
@pytest.mark.parametrize("ending", ["```\nThen restart it. That is all.", "```\r\nDone.", ""])
def test_no_chunk_leaves_a_code_fence_open(lines, ending):
    code = [f"port_{n} = {n}" for n in range(lines)]
    text = "Open the file. Keep a copy of it. " * 3 + "\n```toml\n" + "\n\n".join(code) + "\n" + ending
    chunks = [text[start:end] for start, end in chunk_spans(text, 30, overlap=8)]
    assert all(chunk.count("```") in (0, 2) for chunk in chunks)
    assert all(any(line in chunk for chunk in chunks) for line in code)
    assert any("```toml" in chunk for chunk in chunks) == (bool(ending) and lines <= 4)
