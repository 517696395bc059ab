import json
from dataclasses import replace

import pytest
from chatting import branch, chatter, facts, prompt_for, say, written

from longthread.assistant.transfer import Imported
from longthread.errors import InputError
from longthread.memory.backups import write_copy
from longthread.memory.folder import newest_backup

KEY = "The spare key is under the blue gnome."


def chatgpt(path, *nodes):
    """Each node is (id, parent, text). The last is the current one."""
    mapping = {
        id: {
            "parent": parent,
            "message": {
                "author": {"role": "user" if id.startswith("q") else "assistant"},
                "create_time": 1_700_000_000 + at,
                "content": {"parts": [text]},
            },
        }
        for at, (id, parent, text) in enumerate(nodes)
    }
    chat = {"id": "c1", "title": "Old", "current_node": nodes[-1][0], "mapping": mapping}
    return written(path / "conversations.json", json.dumps([chat]))


def bring(assistant, path):
    return assistant.transfer.import_chats(path, assistant.store.spaces.named(None).id)


def said(assistant, chat):
    return [(message.role, message.content, message.time) for message in branch(assistant, chat)]


def test_an_import_is_searchable_at_once_and_becomes_memory(assistant, store, tmp_path):
    path = chatgpt(tmp_path, ("q1", None, f"I live in Porto. {KEY}"), ("a1", "q1", "Noted."))
    assert bring(assistant, path) == Imported(chats=1, messages=2)
    assert store.index.count_unembedded()
    assert assistant.search("gnome", [1])[0].chat.title == "Old"
    assert KEY in prompt_for(assistant, "Where is the spare key?")


def test_importing_twice_adds_nothing_even_with_identical_alternatives(assistant, tmp_path):
    twins = [("a1", "q1", "Yes."), ("a2", "q1", "Yes."), ("q2", "a1", "Why?"), ("q3", "a2", "How?")]
    path = chatgpt(tmp_path, ("q1", None, "Is it so?"), *twins)
    bring(assistant, path)
    assert bring(assistant, path) == Imported()


def test_a_grown_export_adds_only_what_is_new(assistant, store, tmp_path):
    opening = [("q1", None, "What do otters eat?"), ("a1", "q1", "Fish.")]
    bring(assistant, chatgpt(tmp_path, *opening))
    grown = chatgpt(tmp_path, *opening, ("a2", "q1", "Clams."), ("q2", "a2", "Thanks"))
    assert bring(assistant, grown) == Imported(chats=1, messages=2)
    messages = branch(assistant, "Old")
    assert [message.content for message in messages] == ["What do otters eat?", "Clams.", "Thanks"]
    assert len(store.messages.alternatives(messages[1])) == 2


def test_an_old_import_does_not_undo_a_newer_fact(assistant, tmp_path):
    say(assistant, "I live in Graz.")
    bring(assistant, chatgpt(tmp_path, ("q1", None, "I live in Porto.")))
    assert facts(assistant) == ["I live in Graz."]


def test_a_bad_line_imports_nothing(assistant, store, tmp_path):
    path = written(tmp_path / "a.jsonl", '{"role": "user", "content": "Hi"}\n{"role": "user"\n')
    with pytest.raises(InputError, match="line 2"):
        bring(assistant, path)
    assert not store.chats.all()


def test_an_export_comes_back_the_same(assistant, store, tmp_path):
    for text in ("龘🦦 line one\n\n    indented\u2028", "/calc 6 * 7"):
        say(assistant, text)
    path = written(tmp_path / "a.jsonl", "".join(assistant.transfer.export(store.chats.all(), "jsonl")))
    other = assistant.scratch()
    bring(other, path)
    assert said(other, "main") == said(assistant, "main")
    assert "龘🦦" in "".join(assistant.transfer.export(store.chats.all(), "markdown"))


def test_a_backup_brings_everything_back_elsewhere(assistant, start, chat, tmp_path, monkeypatch):
    say(assistant, "I am allergic to peanuts.")
    chatter(assistant, 20)
    assistant.library.add(chat.space_id, [written(tmp_path / "key.txt", KEY)])
    assistant.configure(replace(assistant.settings, system_prompt="Be terse.", model="here.gguf"))
    reply = say(assistant, "Thanks")
    assistant.back_up(tmp_path / "all.longthread")
    monkeypatch.setenv("LONGTHREAD_HOME", str(tmp_path / "elsewhere"))
    other = start()
    other.restore(tmp_path / "all.longthread")
    assert other.settings == replace(assistant.settings, model=None)
    assert (said(other, "main"), facts(other)) == (said(assistant, "main"), facts(assistant))
    assert other.account(reply.message.id).prompt == reply.account.prompt
    assert KEY in prompt_for(other, "Where is the spare key?")


def test_restoring_an_automatic_backup_keeps_the_settings_and_can_be_undone(assistant, store, home, tmp_path):
    say(assistant, "One")
    assistant.back_up(tmp_path / "old.longthread")
    assistant.configure(replace(assistant.settings, theme="dark"))
    store.delete_chat(assistant.chat_named("other").id)
    say(assistant, "Two")
    assistant.restore(newest_backup(home))
    assert (len(branch(assistant)), assistant.settings.theme) == (2, "dark")
    assistant.restore(newest_backup(home))
    assert len(branch(assistant)) == 4


@pytest.mark.parametrize("content", ["", "not a database, but long enough to be taken for one" * 20])
def test_a_file_that_is_no_backup_changes_nothing(assistant, tmp_path, content):
    say(assistant, "One")
    with pytest.raises(InputError, match="not a Longthread backup"):
        assistant.restore(written(tmp_path / "x.db", content))
    assert (len(branch(assistant)), (tmp_path / "x.db").read_text()) == (2, content)


def test_a_backup_cannot_overwrite_the_database(assistant, store):
    with pytest.raises(InputError, match="outside the data folder"):
        assistant.back_up(store.db.path)


def test_a_backup_whose_settings_are_unknown_brings_the_rest_back(assistant, chat, tmp_path):
    say(assistant, "Hello")
    write_copy(assistant.store.db, tmp_path / "copy", b'{"from_the_future": true}')
    assistant.store.delete_chat(chat.id)
    with pytest.raises(InputError, match=r"Restored, but without.*from_the_future"):
        assistant.restore(tmp_path / "copy")
    assert branch(assistant)[0].content == "Hello"
