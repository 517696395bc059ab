"""The commands when the system really refuses their writes. A cap on the size of files binds root too."""

from contextlib import contextmanager

import pytest
from chatting import files_holding, written

resource = pytest.importorskip("resource")

ROOM = 600_000
"""Bytes: enough for a small change to a new database, and not for `LONG`."""

LONG = [f"Paragraph {number} is about otters and their rivers. " * 20 for number in range(800)]


@contextmanager
def little_room():
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (ROOM, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def test_a_document_that_did_not_fit_is_not_called_added(cli, tmp_path):
    path = written(tmp_path / "otters.txt", "\n\n".join(LONG))
    cli("chats", "list")
    with little_room():
        result = cli("docs", "add", path, "--no-vectors")
    assert result.refused("otters.txt: not read yet")
    assert ("may be full" in result.err, result.out) == (True, "")
    assert [document["state"] for document in cli("docs", "list", "--json").json] == ["ready"]


def test_an_import_that_did_not_fit_leaves_no_half_chat(cli, transcript):
    path = transcript(*LONG)
    cli("chats", "list")
    with little_room():
        assert cli("import", path, "--no-vectors").refused("may be full")
    assert cli("chats", "list", "--json").json == []


def test_a_backup_that_did_not_fit_leaves_the_old_one(cli, transcript, tmp_path):
    cli("import", transcript(*LONG), "--no-vectors")
    old = written(tmp_path / "copies" / "mine.db", "the old backup")
    with little_room():
        assert cli("backup", old, "--force").refused("may be full")
    assert [path.read_text() for path in old.parent.iterdir()] == ["the old backup"]


def test_a_deletion_that_could_not_be_finished_says_so_until_it_is(cli, transcript, home):
    secret = {"role": "user", "content": "locker code zqx7741vole", "chat": "secret"}
    cli("import", transcript(secret, *LONG), "--no-vectors")
    with little_room():
        assert cli("chats", "delete", "secret", "--yes").refused("traces stay on disk")
    assert "Traces of a deletion" in cli("doctor").out
    assert [chat["name"] for chat in cli("chats", "list", "--json").json] == ["main"]
    assert files_holding(home, "7741vol") == []
