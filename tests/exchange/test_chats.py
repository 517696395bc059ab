import contextlib
import copy
import json
import zipfile
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longthread.context.items import Role
from longthread.errors import InputError
from longthread.exchange import chats
from longthread.exchange.chats import read_chats
from longthread.exchange.tree import chosen_branch


def node(parent, role, *parts, **fields):
    return {
        "parent": parent,
        "message": {"author": {"role": role}, "content": {"parts": list(parts)}, **fields},
    }


def blocks(text):
    return [{"type": "text", "text": text}]


CHATGPT = {
    "id": "c1",
    "title": "Otters",
    "create_time": 1_700_000_000,
    "current_node": "reply",
    "mapping": {
        "reply": node("call", "assistant", "\ue203Clams.\ue204\ue200cite\ue202turn0\ue201【3†source】"),
        "root": {"parent": None, "message": None},
        "ask": node("root", "user", {"asset_pointer": "x"}, "What do they eat?", create_time=1_700_000_060),
        "think": node("ask", "assistant", content={"thoughts": [{"content": "Look it up."}]}),
        "call": node("think", "assistant", "search()", recipient="browser"),
        "other": node("ask", "assistant", "Fish."),
    },
}
SILLYTAVERN = [
    {"user_name": "You", "character_name": "Mara", "create_date": "2024-7-12@01h31m37s"},
    {"name": "You", "is_user": True, "mes": "Fly me to Oslo.", "send_date": "June 19, 2023 2:20pm"},
    {"name": "Mara", "mes": "Yes!", "swipes": ["No.", "Yes"], "swipe_id": 1, "extra": {"reasoning": "hm"}},
    {"name": "Mara", "is_system": True, "mes": "An aside."},
]
LMSTUDIO = {
    "name": None,
    "createdAt": 1_700_000_000_000,
    "systemPrompt": "Be brief.",
    "messages": [
        {
            "versions": [
                {"type": "singleStep", "role": "user", "content": [*blocks("Sum?"), {"type": "file"}]}
            ]
        },
        {
            "currentlySelected": 0,
            "versions": [
                {
                    "type": "multiStep",
                    "steps": [
                        {"type": "contentBlock", "style": {"type": "thinking"}, "content": blocks("2+2")},
                        {"type": "contentBlock", "content": blocks("Four.")},
                        {"type": "debugInfoBlock"},
                    ],
                },
                {"type": "multiStep", "steps": [{"type": "contentBlock", "content": blocks("Five.")}]},
            ],
        },
    ],
}


def said(*texts):
    return [{"role": ("user", "assistant")[n % 2], "content": text} for n, text in enumerate(texts)]


def lines(values):
    return "\n".join(map(json.dumps, values))


@pytest.fixture
def read(tmp_path):
    def read(*values, name="chat.json"):
        (tmp_path / name).write_text(lines(values))
        (chat,) = read_chats(tmp_path / name)
        return chat

    return read


def branch(chat):
    return [message.content for message in chosen_branch(chat)]


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return path


@pytest.mark.parametrize("export", [CHATGPT, [CHATGPT], {"conversations": [CHATGPT]}])
def test_chatgpt(read, export):
    chat = read(export)
    assert (chat.title, chat.skipped, branch(chat)) == ("Otters", 2, ["What do they eat?", "Clams."])
    assert [(message.parent, message.reasoning) for message in chat.messages] == [
        (None, ""),
        (0, "Look it up."),
        (0, ""),
    ]
    assert chat.messages[0].time == datetime.fromtimestamp(1_700_000_060)


def test_a_deep_chain_listed_backwards(read):
    mapping = {str(n): node(str(n - 1), "user", str(n)) for n in reversed(range(5000))}
    assert branch(read({"mapping": mapping})) == [str(n) for n in range(5000)]


def test_a_cycle_loses_no_message(read):
    chat = read({"mapping": {"a": node("b", "user", "A\ud83d"), "b": node("a", "assistant", "B")}})
    assert sorted(branch(chat)) == ["A\ufffd", "B"]


def test_sillytavern(read):
    chat = read(*SILLYTAVERN, name="Mara.txt")
    assert (chat.title, branch(chat)) == ("Mara", ["Fly me to Oslo.", "Yes!", "An aside."])
    _, refusal, reply, aside = chat.messages
    assert (refusal.content, refusal.parent, refusal.reasoning) == ("No.", 0, "")
    assert (reply.name, reply.reasoning, reply.excluded) == ("Mara", "hm", False)
    assert (aside.role, aside.excluded) == (Role.ASSISTANT, True)


@pytest.mark.parametrize(
    ("written", "time"),
    [
        (1_700_000_000_000, datetime.fromtimestamp(1_700_000_000)),
        ("1700000000", datetime.fromtimestamp(1_700_000_000)),
        ("2024-07-12T01:31:37", datetime(2024, 7, 12, 1, 31, 37)),
        ("June 19, 2023 2:20pm", datetime(2023, 6, 19, 14, 20)),
        ("May 1, 2023 12:05am", datetime(2023, 5, 1, 0, 5)),
        ("2024-7-12@01h31m37s", datetime(2024, 7, 12, 1, 31, 37)),
        ("2024-6-5 @14h 56m 50s 682ms", datetime(2024, 6, 5, 14, 56, 50, 682_000)),
        ("2024-13-5@01h31m37s", None),
        (1e300, None),
    ],
)
def test_sillytavern_dates(read, written, time):
    assert read({"mes": "Hi", "send_date": written}).messages[0].time == time


def test_lm_studio(read):
    chat = read(LMSTUDIO)
    assert (chat.title, chat.system_prompt, chat.skipped) == ("", "Be brief.", 2)
    assert branch(chat) == ["Sum?", "Four."]
    assert [(message.role, message.reasoning) for message in chat.messages[1:]] == [
        (Role.ASSISTANT, "2+2"),
        (Role.ASSISTANT, ""),
    ]


def test_origin_survives_growth_and_renaming(read):
    opening = said("Help me plan a trip to Graz.", "Gladly.")
    assert read(*opening).origin == read(*opening, *said("More"), {"probe": "?"}, name="b.jsonl").origin
    assert read(*SILLYTAVERN[:2]).origin == read(*SILLYTAVERN, name="b.jsonl").origin
    assert read(CHATGPT).origin == read({**CHATGPT, "title": "New"}).origin
    assert read(LMSTUDIO).origin == read({**LMSTUDIO, "messages": LMSTUDIO["messages"][:1]}).origin


def test_chats_that_begin_alike_have_different_origins(read):
    assert read(*said("Hi", "Hello!", "Otters?")).origin != read(*said("Hi", "Hello!", "Taxes?")).origin
    assert read(CHATGPT).origin != read({**CHATGPT, "id": "c2"}).origin


def test_a_zip_is_read_past_the_files_that_are_not_chats(tmp_path):
    members = {
        "export/conversations-000.json": json.dumps([CHATGPT]),
        "export/conversations-001.JSON": json.dumps([{**CHATGPT, "title": "Second"}]),
        "export/shared_conversations.json": '[{"conversation_id": "c1", "title": "Otters"}]',
        "export/upload.json": "// not JSON",
        "__MACOSX/export/._conversations-000.json": b"\0\5\26\7",
    }
    assert [chat.title for chat in read_chats(zipped(tmp_path / "x.zip", members))] == ["Otters", "Second"]


def test_a_bad_zip_yields_nothing(tmp_path):
    path = zipped(tmp_path / "x.zip", {"a.json": json.dumps(CHATGPT), "b.json": json.dumps(CHATGPT)[:-9]})
    with pytest.raises(InputError, match=r"b\.json, line 1"):
        next(read_chats(path))
    path.write_bytes(path.read_bytes()[:100])
    with pytest.raises(InputError, match="damaged"):
        next(read_chats(path))


def test_a_zip_that_unpacks_too_far_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(chats, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="too large"):
        next(read_chats(zipped(tmp_path / "x.zip", {"a.json": " " * 600, "b.json": " " * 600})))


def test_a_folder_gives_its_good_files_and_then_names_the_bad(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(CHATGPT)[:-9])
    (tmp_path / "Mara.jsonl").write_text(lines(SILLYTAVERN))
    (tmp_path / "z.conversation.json").write_text(json.dumps(LMSTUDIO, indent=2))
    found = read_chats(tmp_path)
    assert [next(found).title, next(found).title] == ["Mara", ""]
    with pytest.raises(InputError, match=r"a\.json"):
        next(found)


@pytest.mark.parametrize(("text", "cause"), [("", "empty"), ("[]", "no chats"), ('{"a": 1}', "no chats")])
def test_a_file_without_chats_is_refused(tmp_path, text, cause):
    (tmp_path / "x.json").write_text(text)
    with pytest.raises(InputError, match=cause):
        next(read_chats(tmp_path / "x.json"))


def slots(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from slots(value[key])


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.sampled_from([[CHATGPT], SILLYTAVERN, [LMSTUDIO], said("a", "b")]), st.data())
def test_damaged_fields_give_a_sound_tree_or_a_message(tmp_path_factory, export, data):
    export = copy.deepcopy(export)
    junk = st.sampled_from(
        [None, True, -1, 10**30, float("nan"), "", "reply", "\udc00", [], [[]], {}, [None]]
    )
    for holder, key in data.draw(st.lists(st.sampled_from(list(slots(export))), min_size=1, max_size=4)):
        holder[key] = data.draw(junk)
    path = tmp_path_factory.getbasetemp() / "damaged.json"
    path.write_text(lines(export))
    with contextlib.suppress(InputError):
        for chat in read_chats(path):
            assert chat.leaf in range(len(chat.messages))
            for index, message in enumerate(chat.messages):
                assert message.parent is None or message.parent < index
                assert (chat.title + message.name + message.content + message.reasoning).encode()
