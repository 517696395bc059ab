"""The program as users run it, with the starter model and the embedder."""

import pytest

pytestmark = pytest.mark.real

RULE = "I don't eat meat or fish."
KEY = "The spare key is under the blue gnome."


@pytest.fixture
def longthread(process, starter_path, embedder_path):
    return lambda *arguments: process(*arguments, "--model", starter_path, "--reply", 16, "--json")


def test_the_cache_survives_a_restart(longthread, tmp_path, monkeypatch):
    monkeypatch.setenv("LONGTHREAD_MODELS", str(tmp_path))  # No embedder, which takes longest to load.
    first = longthread("ask", "Say something about otters. " * 40).json
    second = longthread("ask", "thanks").json
    assert first["reply"].strip()
    assert first["evaluated_tokens"] == first["prompt_tokens"] < second["prompt_tokens"]
    assert second["evaluated_tokens"] < first["prompt_tokens"] / 4


def test_a_dietary_rule_is_recalled_by_meaning_in_another_chat(longthread, process, transcript):
    process("import", transcript(RULE, "My sister plays the violin."), "--no-vectors")
    [fact] = [fact for fact in process("facts", "list", "--json").json if fact["text"] == RULE]
    process("facts", "unpin", fact["id"])
    assert RULE in process("search", "我不吃肉", "--json").out
    ledger = longthread("ask", "Suggest a restaurant for dinner.", "--chat", "evening").json["ledger"]
    assert (RULE, "recalled") in [(entry["text"], entry["fate"]) for entry in ledger]


def test_replay_finds_an_early_fact(longthread, transcript, small_talk):
    talk = transcript(KEY, *small_talk, {"probe": "Where is the spare key?", "expect": [KEY]})
    probe = longthread("replay", talk, "--window", 512).json
    assert probe["passed"]
    assert probe["prompt_tokens"] <= 512 - 16
