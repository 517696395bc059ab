from contextlib import closing
from datetime import datetime, timedelta
from itertools import count

import pytest
from chatting import chatter, say, scripted_assistant
from scripted import ScriptedModel

from longthread.assistant.health import Health, Hint, by_day, by_reply, chat_hints


def ticking(assistant, day=1):
    seconds = count()
    assistant.workspace.clock = lambda: datetime(2026, 3, day) + timedelta(seconds=next(seconds))
    return assistant


def test_nothing_to_measure():
    with closing(scripted_assistant()) as assistant:
        chat = assistant.chat_named("main")
        assert by_reply(assistant.store, chat.id) == by_day(assistant.store) == Health()
        assert chat_hints(assistant.store, chat.id) == []


def test_readings_are_the_replies_own_figures():
    with closing(ticking(scripted_assistant())) as assistant:
        replies = [say(assistant, text) for text in ("Hello there.", "What is an otter?")]
        health = by_reply(assistant.store, replies[0].message.chat_id)
    for reading, reply in zip(health.readings, replies, strict=True):
        account = reply.account
        assert reading.total == reading.prompt == account.prompt_tokens
        assert sum(reading.used.values()) == account.plan.used()
        assert reading.cached == pytest.approx(1 - account.evaluated / account.prompt_tokens)
        assert (reading.wait, reading.compression, reading.compactions) == (account.wait, None, 0)
    assert health.overall.total == sum(reply.account.prompt_tokens for reply in replies)


def test_a_compaction_counts_once_on_the_reply_it_followed():
    with closing(ticking(scripted_assistant(window=4096))) as assistant:
        say(assistant, "My order number is 88213 and it ships to Lisbon.")
        chatter(assistant, 9)
        chat = assistant.chat_named("main")
        assistant.compact_now(chat.id)
        (summary,) = assistant.store.summaries.of_chat(chat.id)
        assistant.compactor.edit(summary.id, "Small talk.")
        health, digest = by_reply(assistant.store, chat.id), summary.digest
    assert [reading.compactions for reading in health.readings] == [0] * 9 + [1]
    assert health.overall.compactions == 1
    assert health.overall.compression == digest.source_tokens / digest.tokens
    assert health.overall.retained == digest.keys_kept / digest.keys


def test_days_join_all_chats():
    with closing(scripted_assistant()) as assistant:
        first = [say(ticking(assistant, 1), "Hello there.", chat) for chat in ("one", "two")]
        say(ticking(assistant, 3), "Hello again.", "one")
        readings = by_day(assistant.store).readings
    assert [reading.time for reading in readings] == [datetime(2026, 3, 1), datetime(2026, 3, 3)]
    assert readings[0].total == sum(reply.account.prompt_tokens for reply in first)


@pytest.mark.parametrize(
    ("options", "turns", "last", "hints"),
    [
        ({"window": 4096}, 12, "Thanks!", []),
        ({"strategy": "sliding"}, 25, "Thanks!", []),
        ({"strategy": "full"}, 25, "Thanks!", [Hint.OUTGROWN]),
        ({"system_prompt": "Be very kind. " * 25}, 0, "Thanks!", [Hint.LARGE_SYSTEM_PROMPT]),
        ({}, 0, "Too much to read. " * 200, [Hint.EMERGENCY_CUT]),
        ({"model": ScriptedModel(default="It is so. " * 12)}, 12, "Thanks!", [Hint.COMPACTING_OFTEN]),
    ],
    ids=["healthy", "sliding", "full", "system", "emergency", "often"],
)
def test_hints(options, turns, last, hints):
    with closing(ticking(scripted_assistant(**{"window": 512, **options}))) as assistant:
        chatter(assistant, turns)
        chat_id = say(assistant, last).message.chat_id
        assert chat_hints(assistant.store, chat_id) == hints


def test_hints_read_no_more_of_a_longer_chat(monkeypatch):
    def rows_read(turns):
        with closing(ticking(scripted_assistant(window=512))) as assistant:
            chatter(assistant, turns)
            store, chat_id, read = assistant.store, assistant.chat_named("main").id, []
            rows = store.db.rows
            monkeypatch.setattr(store.db, "rows", lambda *query: read.extend(found := rows(*query)) or found)
            chat_hints(store, chat_id)
            return len(read)

    assert rows_read(90) < 1.5 * rows_read(30)
