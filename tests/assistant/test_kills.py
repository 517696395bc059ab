"""The app is killed at seeded random moments. For more of them, set LONGTHREAD_KILLS=200."""

import os
import random
from contextlib import closing

import pytest
import victims
from chatting import branch, say, scripted_assistant
from formats import with_a_future_format

from longthread.memory import database
from longthread.memory.backups import open_copy
from longthread.memory.documents import DocumentState

KILLS = int(os.environ.get("LONGTHREAD_KILLS", "20"))
WORK = [victims.replying, victims.compacting, victims.indexing, victims.importing, victims.migrating]
LONGEST_DELAY = 0.002
"""Seconds after a statement begins, so that kills also land inside commits and file operations."""


@pytest.fixture(scope="module", params=WORK, ids=lambda work: work.__name__)
def work(request, tmp_path_factory):
    """With the number of SQL statements that it takes when left alone."""
    code, told = victims.run(victims.killed, request.param, tmp_path_factory.mktemp("whole"), None, 0)
    assert code == 0
    return request.param, dict(told)["statements"]


@pytest.mark.parametrize("seed", range(KILLS // len(WORK)))
def test_nothing_acknowledged_is_lost_and_work_resumes(work, seed, tmp_path, monkeypatch):
    work, statements = work
    chance = random.Random(f"{work.__name__} {seed}")
    moment = (chance.randrange(statements), chance.uniform(0, LONGEST_DELAY))
    code, told = victims.run(victims.killed, work, tmp_path, *moment)
    assert code not in (0, 1)
    monkeypatch.setenv("LONGTHREAD_HOME", str(tmp_path / "data"))
    if work is victims.migrating:
        monkeypatch.setattr(database, "migrations", with_a_future_format())
    with closing(scripted_assistant(window=512)) as assistant:
        store = assistant.store
        assert not store.db.problems()
        for id, saved in told:
            assert isinstance(id, str) or store.messages.get(id).content.startswith(saved)
        if work is not victims.migrating:
            assistant.library.look_again()
        assistant.idle.work_off_backlog()
        assistant.finish()
        assert not (store.messages.unread(1) or store.index.count_unembedded())
        RESUMED[work](assistant, dict(told), tmp_path)
        for backup in store.backups.all():
            open_copy(backup).close()


def the_chat_goes_on(assistant, told, folder):
    plan = say(assistant, "Thanks").account.plan
    messages = branch(assistant)
    assert [message.position for message in messages] == list(range(len(messages)))
    assert not plan.squeezed


def the_documents_are_whole(assistant, told, folder):
    documents = assistant.library.all()
    found = [(each.state, assistant.store.documents.length(each.id)) for each in documents]
    assert found == [(DocumentState.READY, victims.SECTIONS)] * victims.FILES or not (
        found or "added" in told
    )


def the_import_can_be_finished(assistant, told, folder):
    store = assistant.store
    assert all(store.messages.length(chat.id) == victims.MESSAGES for chat in store.chats.all())
    assistant.transfer.import_chats(folder / "chats.jsonl", store.spaces.named(None).id)
    assert store.db.value("SELECT count(*) FROM messages") == victims.CHATS * victims.MESSAGES


def the_migration_is_whole(assistant, told, folder):
    sizes = assistant.store.db.rows("SELECT size, length(content) FROM messages")
    assert sizes
    assert all(size == length for size, length in sizes)


RESUMED = {
    victims.replying: the_chat_goes_on,
    victims.compacting: the_chat_goes_on,
    victims.indexing: the_documents_are_whole,
    victims.importing: the_import_can_be_finished,
    victims.migrating: the_migration_is_whole,
}
