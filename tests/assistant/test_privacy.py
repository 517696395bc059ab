"""Delete means gone: these tests search the bytes of every file in the data folder."""

import json
import os
import random
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from chatting import branch, chatter, files_holding, say, written

from longthread.context.items import Role
from longthread.errors import StorageError
from longthread.memory import database
from longthread.memory.folder import CACHES, newest_backup, recover
from longthread.memory.plans import DELETED
from longthread.memory.store import Store

SECRET = "Remember that my locker code is zqx7741vole."
# The word index stores only the part of a word that differs from the one before it.
TRACE = "7741vol"


def spread(assistant):
    """Gets what is in memory into summaries, another chat's plan, a cache and a backup."""
    chatter(assistant, 16)
    reply = say(assistant, "What is the locker code?", "other")
    assistant.store.backups.make(assistant.store.db)
    assert TRACE in reply.account.prompt
    return reply.message.id


@contextmanager
def another_process(path, statement):
    script = (
        "import sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.execute(sys.argv[2]);"
        "db.execute('SELECT * FROM messages').fetchall(); print(flush=True); sys.stdin.read()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, path, statement], **pipes) as process:
        process.stdout.readline()
        yield


@pytest.mark.parametrize("what", ["message", "chat", "space"])
def test_what_was_said(assistant, store, chat, home, what):
    say(assistant, SECRET)
    reply_id = spread(assistant)
    if what == "message":
        store.delete_message(branch(assistant)[0].id)
    else:
        store.chats.change(chat.id, draft=SECRET)
        store.delete_chat(chat.id) if what == "chat" else store.delete_space(chat.space_id)
    assert files_holding(home, TRACE) == []
    assert not (home / CACHES).exists()
    assert what == "space" or DELETED in assistant.account(reply_id).prompt
    assert not store.db.problems()
    assert newest_backup(home)


def test_a_vector(assistant, store, home):
    say(assistant, SECRET)
    vector = store.db.value(
        "SELECT vector FROM vectors JOIN chunks ON chunks.id = chunk_id WHERE source_id = 1"
    )
    store.delete_message(branch(assistant)[0].id)
    assert not any(vector in path.read_bytes() for path in home.rglob("*") if path.is_file())


def test_an_automatic_title(assistant, store, home):
    chat = assistant.new_chat(store.spaces.named(None).id)
    question_id = assistant.turns.send(chat.id, SECRET).message.parent_id
    store.delete_message(question_id)
    assert files_holding(home, TRACE) == []
    assert store.chats.get(chat.id).title == "Noted."


def test_the_title_of_an_imported_chat_that_had_none(assistant, store, chat, home, tmp_path):
    said = {"type": "singleStep", "role": "user", "content": [{"type": "text", "text": "code zqx7741vole"}]}
    path = written(tmp_path / "1.conversation.json", json.dumps({"messages": [{"versions": [said]}]}))
    assistant.transfer.import_chats(path, chat.space_id)
    store.delete_message(branch(assistant, "code zqx7741vole")[0].id)
    assert files_holding(home, TRACE) == []


@pytest.mark.parametrize("how", ["added", "attached"])
def test_a_document_and_the_notes_made_from_it(assistant, chat, home, tmp_path, how):
    path = written(tmp_path / "gym.txt", "\n\n".join(f"{SECRET} Visit {n} went well." for n in range(60)))
    assistant.library.add(chat.space_id, [path]) if how == "added" else assistant.library.attach(
        chat.id, path
    )
    assistant.finish()
    assert "notes on gym.txt" in say(assistant, "Summarize the document gym").account.prompt
    spread(assistant)
    assistant.library.remove(path)
    assert files_holding(home, TRACE) == []


def test_a_typed_fact_with_its_earlier_wording(assistant, chat, home):
    fact = assistant.learner.add(chat.space_id, SECRET)
    fact = assistant.learner.edit(fact.id, "My locker code is zqx7741volt.")
    spread(assistant)
    assistant.learner.forget(fact.id)
    assert files_holding(home, TRACE) == []


def test_rows_that_have_moved_between_pages(assistant, store, chat, home):
    chance, now = random.Random(1), assistant.workspace.clock()
    going = assistant.chat_named("going")
    with store.db.writing():
        for _ in range(1500):
            owner, text = chance.choice([(chat, "kept"), (going, TRACE), (going, TRACE)])
            store.messages.add(owner.id, Role.USER, text + " " * chance.randrange(200), now)
        for _ in range(3000):
            store.messages.change(chance.randrange(1500), reasoning="y" * chance.randrange(400))
    store.delete_chat(going.id)
    assert files_holding(home, TRACE) == []


def test_a_damaged_database_that_was_kept(assistant, start, chat, home):
    say(assistant, SECRET)
    assistant.close()
    recover(home, newest_backup(home))
    start().store.delete_chat(chat.id)
    assert files_holding(home, TRACE) == []


def test_while_another_process_has_the_database_open(assistant, store, chat, home):
    say(assistant, SECRET)
    with another_process(store.db.path, "SELECT 1"):
        store.delete_chat(chat.id)
        assert files_holding(home, TRACE) == []


def test_a_reader_in_the_way_is_reported_and_the_next_start_finishes(start, home, monkeypatch):
    monkeypatch.setattr(database, "WAIT_FOR_WRITER", 0.01)
    assistant = start()
    chat_id = say(assistant, SECRET).message.chat_id
    with another_process(assistant.store.db.path, "BEGIN"), pytest.raises(StorageError, match="traces stay"):
        assistant.store.delete_chat(chat_id)
    with closing(Store(home)):
        assert files_holding(home, TRACE) == []


def test_a_backup_that_cannot_be_removed_is_named(assistant, store, chat, monkeypatch):
    say(assistant, SECRET)
    monkeypatch.setattr(shutil, "rmtree", lambda path, ignore_errors: None)
    with pytest.raises(StorageError, match=r"traces stay.*backups.*cannot be removed"):
        store.delete_chat(chat.id)


def test_no_room_for_the_new_backup_is_not_a_failed_deletion(assistant, store, chat, home, monkeypatch):
    def full(db):
        raise StorageError("The disk is full.")

    say(assistant, SECRET)
    monkeypatch.setattr(store.backups, "make", full)
    store.delete_chat(chat.id)
    assert files_holding(home, TRACE) == []
    assert store.backups.is_due()


def test_a_private_chat_writes_nothing(assistant, home, tmp_path):
    def files():
        return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}

    before = files()
    with closing(assistant.scratch()) as private:
        private.library.attach(private.chat_named("main").id, written(tmp_path / "a.txt", SECRET))
        say(private, SECRET)
        chatter(private, 16)
        private.store.delete_message(branch(private)[2].id)
    assert files() == before


@pytest.mark.skipif(os.name == "nt", reason="Windows has access lists, not modes")
def test_only_the_owner_can_read(assistant, store, home, tmp_path):
    store.delete_chat(assistant.chat_named("gone").id)
    for chat in ("main", "other"):
        say(assistant, "Hello", chat)
    assistant.configure(assistant.settings)
    assistant.back_up(tmp_path / "copy")
    paths = [home, *home.rglob("*"), tmp_path / "copy"]
    assert {"caches", "backups", "settings.json", "longthread.db-wal"} <= {path.name for path in paths}
    assert [path for path in paths if path.stat().st_mode & 0o077] == []
