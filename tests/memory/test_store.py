"""The store on a disk that is full, read-only, damaged or shared."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from chatting import branch, say, scripted_assistant
from scripted import ScriptedModel

from longthread.errors import StorageError
from longthread.memory.backups import KEPT
from longthread.memory.database import DamagedDatabase
from longthread.memory.folder import DAMAGED, DATABASE, newest_backup, recover
from longthread.memory.store import Store

LONG = "Otters hold hands while they sleep. " * 2000


@pytest.fixture
def assistant():
    with closing(scripted_assistant()) as assistant:
        say(assistant, "Hello")
        yield assistant


# SQLite raises the same errors for these settings as for the real thing, and they bind root too.
@pytest.mark.parametrize(
    ("fault", "mended", "cause"),
    [
        ("max_page_count = 1", "max_page_count = 100000", "is full"),
        ("query_only = 1", "query_only = 0", "read-only"),
    ],
)
def test_a_message_that_cannot_be_saved_is_refused_whole(assistant, fault, mended, cause):
    assistant.store.db.run(f"PRAGMA {fault}")
    with pytest.raises(StorageError, match=cause):
        assistant.turns.send(1, LONG)
    assistant.store.db.run(f"PRAGMA {mended}")
    assert len(branch(assistant)) == 2
    assert say(assistant, "Again").message.content


def test_a_disk_that_fills_during_a_reply_keeps_the_question():
    def reply(prompt):
        assistant.store.db.run("PRAGMA max_page_count = 1")
        return LONG

    with closing(scripted_assistant(ScriptedModel(reply), window=32_768, reply=16_000)) as assistant:
        with pytest.raises(StorageError, match="is full"):
            say(assistant, "Go on.")
        assert branch(assistant)[0].content == "Go on."
        assert not assistant.store.db.problems()


def test_a_data_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match="cannot be written"):
        Store(tmp_path / "file" / "data")


@pytest.mark.parametrize(
    "damage",
    [lambda data: bytes(len(data)), lambda data: data[:5000], lambda data: b""],
    ids=["zeroed", "cut", "emptied"],
)
def test_a_damaged_database_is_kept_and_its_backup_takes_over(assistant, home, damage):
    assistant.store.delete_chat(assistant.chat_named("other").id)
    assistant.close()
    damaged = damage((home / DATABASE).read_bytes())
    (home / DATABASE).write_bytes(damaged)
    with pytest.raises(DamagedDatabase, match="left as it is"):
        Store(home)
    recover(home, newest_backup(home))
    with closing(scripted_assistant()) as recovered:
        assert branch(recovered)[0].content == "Hello"
    assert damaged in [path.read_bytes() for path in (home / DAMAGED).iterdir()]


def test_backups_are_daily_and_rotate(assistant):
    backups = assistant.store.backups
    say(assistant, "Again")
    (first,) = backups.all()
    for _ in range(KEPT):
        backups.make(assistant.store.db)
    assert len(backups.all()) == KEPT
    assert not first.exists()


def test_deleting_while_another_program_makes_backups(assistant):
    store = assistant.store
    chats = [assistant.chat_named(f"secret{number}x").id for number in range(12)]
    with closing(Store(store.folder)) as other, ThreadPoolExecutor(1) as pool:
        backups = [pool.submit(other.backups.make, other.db) for _ in range(30)]
        for chat_id in chats:
            store.delete_chat(chat_id)
    assert not any(backup.exception() for backup in backups)
    assert not any(b"secret" in path.read_bytes() for path in store.folder.rglob("*") if path.is_file())


def test_two_programs_can_write_at_once(assistant):
    def talk(chat):
        with closing(scripted_assistant()) as other:
            for turn in range(5):
                say(other, f"I have {turn} cats.", chat)

    version = assistant.store.db.outside_version()
    with ThreadPoolExecutor() as pool:
        list(pool.map(talk, ["one", "two"]))
    assert assistant.store.db.outside_version() != version
    assert [len(branch(assistant, chat)) for chat in ("one", "two")] == [10, 10]
