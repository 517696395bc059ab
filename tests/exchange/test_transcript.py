from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longthread.context.items import Role
from longthread.errors import InputError
from longthread.exchange.chats import read_chats
from longthread.exchange.markdown import write_markdown
from longthread.exchange.records import ChatRecord, MessageRecord
from longthread.exchange.transcript import Probe, Said, read_transcript, write_transcript

BRANCHED = ChatRecord(
    "Trip",
    "",
    (
        MessageRecord(Role.USER, "Where to?", None, "Ana", datetime(2027, 1, 2, 9, 5)),
        MessageRecord(Role.ASSISTANT, "Oslo.", 0),
        MessageRecord(Role.ASSISTANT, "Graz.", 0, reasoning="hmm"),
    ),
    leaf=2,
    system_prompt="Be brief.",
)


def saved(folder, text):
    path = folder / "chat.jsonl"
    path.write_bytes(text.encode())
    return path


def test_messages_and_probes(tmp_path):
    text = (
        '\ufeff{"role": "Tool", "content": "a\\ud800", "name": "log", "time": "2027-01-02T09:00Z"}\r\n\r\n'
        '{"probe": "Why?", "chat": "b", "expect": "x", "reject": ["y"]}'
    )
    local = datetime(2027, 1, 2, 9, tzinfo=UTC).astimezone().replace(tzinfo=None)
    assert read_transcript(saved(tmp_path, text)) == [
        Said("main", Role.TOOL, "a\ufffd", "log", local),
        Probe("b", "Why?", ("x",), ("y",)),
    ]


def test_an_array_of_messages_is_a_transcript_too(tmp_path):
    path = saved(
        tmp_path, '[\n{"role": "user", "content": "Hi"},\n{"role": "assistant", "content": "Yes?"}\n]'
    )
    assert read_transcript(path) == [Said("main", Role.USER, "Hi"), Said("main", Role.ASSISTANT, "Yes?")]
    assert [message.content for message in next(read_chats(path)).messages] == ["Hi", "Yes?"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"role": "user", "content": "cut', "not valid JSON"),
        ('{"role": "robot", "content": "x"}', "robot"),
        ('{"role": "user"}', '"content" is missing'),
        ('{"role": "user", "content": "x", "time": "01/02/2027"}', "ISO 8601"),
        ('{"probe": "x", "expect": [1]}', "list of strings"),
        ("[1]", "item 1: expected either"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    path = saved(tmp_path, f'{{"role": "user", "content": "fine"}}\n\n{line}\n')
    for read in (read_transcript, lambda path: next(read_chats(path))):
        with pytest.raises(InputError, match=f"chat.jsonl, line 3: .*{cause}"):
            read(path)


def test_a_probe_folds_white_space():
    probe = Probe("main", "?", ("blue  gnome",), ("red\ngnome",))
    assert probe.passes("the blue\ngnome")
    assert not probe.passes("the Blue gnome")
    assert not probe.passes("blue gnome, red gnome")


def test_export_follows_the_chosen_branch_and_keeps_namesakes_apart(tmp_path):
    chats = list(read_chats(saved(tmp_path, "".join(write_transcript([BRANCHED] * 3)))))
    assert [chat.title for chat in chats] == ["Trip", "Trip (2)", "Trip (3)"]
    assert chats[1].system_prompt == "Be brief."
    assert chats[1].messages == (BRANCHED.messages[0], MessageRecord(Role.ASSISTANT, "Graz.", 0))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(Role), st.text(), st.none() | st.datetimes()), min_size=1))
def test_any_text_round_trips(tmp_path_factory, turns):
    messages = [
        MessageRecord(role, text, n - 1 if n else None, "", time)
        for n, (role, text, time) in enumerate(turns)
    ]
    text = "".join(write_transcript([ChatRecord("t", "", tuple(messages), len(messages) - 1)]))
    assert len(text.splitlines()) == len(turns)
    lines = read_transcript(saved(tmp_path_factory.getbasetemp(), text))
    assert [(line.role, line.content, line.time) for line in lines] == turns


def test_markdown():
    assert "".join(write_markdown([BRANCHED])) == (
        "# Trip\n\n## System\n\nBe brief.\n\n"
        "## Ana · 2027-01-02 09:05\n\nWhere to?\n\n## Assistant\n\nGraz.\n\n"
    )


def test_markdown_keeps_titles_plain_and_closes_a_cut_code_block():
    chat = ChatRecord("<b>\n*x*", "", (MessageRecord(Role.ASSISTANT, "```py\nx = 1", None),), 0)
    assert "".join(write_markdown([chat])) == "# \\<b\\> \\*x\\*\n\n## Assistant\n\n```py\nx = 1\n```\n\n"
