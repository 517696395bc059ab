import sqlite3
from contextlib import closing

import pytest
from chatting import branch, facts, prompt_for, scripted_assistant
from formats import FIXTURES, FORMATS, install, with_a_future_format
from scripted import ScriptedEmbedder

from longthread.errors import StorageError
from longthread.memory import database
from longthread.memory.backups import open_copy
from longthread.memory.folder import DATABASE, newest_backup
from longthread.memory.store import Store

NAMES = [migration.name for migration in FORMATS]


def schema(store):
    return sorted(tuple(row) for row in store.db.rows("SELECT name, sql FROM sqlite_master"))


@pytest.mark.parametrize("name", NAMES)
def test_a_released_format_opens_with_all_that_it_held(home, name):
    install(name, home)
    with closing(scripted_assistant(embedder=ScriptedEmbedder(name="another"))) as assistant:
        store, messages = assistant.store, branch(assistant)
        assert not store.db.problems()
        assert schema(store) == schema(Store(None))
        assert {"我对花生过敏。", "I moved to Graz."} <= set(facts(assistant))
        assert len(store.messages.alternatives(messages[3])) == 2
        assert store.summaries.chain(messages[0].chat_id, len(messages))
        prompt = (FIXTURES / f"{name}.prompt.txt").read_text("utf-8")
        assert assistant.account(messages[-1].id).prompt == prompt
        assert "1.5 bar" in prompt_for(assistant, "What pressure must the boiler have?", "new")


def test_a_backup_is_made_before_a_migration(home, monkeypatch):
    install(NAMES[-1], home)
    monkeypatch.setattr(database, "migrations", with_a_future_format())
    with closing(Store(home)) as store, closing(open_copy(newest_backup(home))) as copy:
        assert copy.applied_migrations() == NAMES
        assert store.db.applied_migrations() == [*NAMES, "future_format"]


def test_a_migration_that_fails_changes_nothing(home, monkeypatch):
    install(NAMES[-1], home)
    future = with_a_future_format()
    future(name="broken")(lambda db: db.execute("DELETE FROM absent"))
    with monkeypatch.context() as patch, pytest.raises(sqlite3.OperationalError):
        patch.setattr(database, "migrations", future)
        Store(home)
    with closing(Store(home)) as store:
        assert schema(store) == schema(Store(None))


def test_a_newer_database_is_refused_untouched(home, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(database, "migrations", with_a_future_format())
        Store(home).close()
    before = (home / DATABASE).read_bytes()
    with pytest.raises(StorageError, match="newer Longthread"):
        Store(home)
    assert [path.read_bytes() for path in home.iterdir()] == [before]
