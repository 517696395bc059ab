"""Each input is handled in a process that dies if it takes too much memory or processor time."""

import sys
import zipfile

import pytest
import victims
from chatting import written

from longthread.assistant.turn import LONGEST_MESSAGE
from longthread.exchange.limits import MAX_CHAT_FILE_BYTES, MAX_TEXT_BYTES, MAX_UNPACKED_BYTES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a cap on memory")


@pytest.fixture
def outcome(home):
    def outcome(action, argument, megabytes=40, seconds=3):
        code, told = victims.run(victims.capped, home, megabytes, seconds, action, argument)
        assert code == 0
        return told[0]

    return outcome


def test_a_message_past_the_limit(outcome):
    assert "the limit is" in outcome("send", "x" * (LONGEST_MESSAGE + 1))


def test_the_longest_message(outcome):
    text = "I like crate 7 of Bergen. " * 1000 + "龘🦦" * 20_000
    assert outcome("send", text.ljust(LONGEST_MESSAGE, "x"), megabytes=600, seconds=60) == "accepted"


@pytest.mark.parametrize(
    ("action", "name", "limit"),
    [("attach", "a.txt", MAX_TEXT_BYTES), ("import", "a.json", MAX_CHAT_FILE_BYTES)],
)
def test_a_file_past_the_limit(outcome, tmp_path, action, name, limit):
    with (tmp_path / name).open("wb") as file:
        file.truncate(limit + 1)
    assert "too large" in outcome(action, tmp_path / name)


def test_an_archive_that_unpacks_past_the_limit(outcome, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("conversations.json", "[]")
        archive.infolist()[0].file_size = MAX_UNPACKED_BYTES + 1
    assert "unpacks to" in outcome("import", tmp_path / "a.zip")


def test_endless_nesting(outcome, tmp_path):
    assert "nested" in outcome("import", written(tmp_path / "a.json", '{"mapping": ' + "[" * 1_000_000))
