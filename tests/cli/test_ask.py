import signal

import pytest

from longthread.assistant.assistant import Assistant
from longthread.assistant.settings import ChatOptions
from longthread.assistant.turn import LONGEST_MESSAGE
from longthread.cli import models
from longthread.context.plan import Reason
from longthread.errors import ModelError
from longthread.inference.catalogue import RECOMMENDED, STARTER
from longthread.inference.model import Piece

ESCAPES = "a\x1b]0;title\x07b\x9b31m\x08c\rd\u2028e"


def test_it_prints_the_reply_and_nothing_else(cli):
    result = cli("ask", "Hello")
    assert (result.status, result.out, result.err) == (0, "Noted.\n", "")
    assert [(chat["name"], chat["messages"]) for chat in cli("chats", "list", "--json").json] == [("main", 2)]


def test_json_has_the_exact_prompt_and_its_ledger(cli):
    turn = cli("ask", "How deep is the lake?", "--json").json
    sent = cli.model.prompts[0]
    assert (turn["reply"], turn["prompt"], turn["prompt_tokens"]) == ("Noted.", sent.text, len(sent.tokens))
    assert turn["evaluated_tokens"] == len(sent.tokens)
    [question] = [entry for entry in turn["ledger"] if entry["kind"] == "message"]
    assert question.pop("tokens") > 0
    assert question == {
        "layer": "question",
        "fate": "kept",
        "reason": "Your message",
        "kind": "message",
        "id": 1,
        "score": None,
        "text": "How deep is the lake?",
    }


def test_messages_before_the_ledger_get_one_entry(cli, transcript, small_talk):
    cli("import", transcript(*small_talk))
    ledger = cli("ask", "Thanks", "--window", 512, "--json").json["ledger"]
    [earlier] = [entry for entry in ledger if entry["kind"] == "earlier"]
    recent = [entry for entry in ledger if (entry["kind"], entry["layer"]) == ("message", "recent")]
    assert (earlier["fate"], earlier["reason"]) == ("summarized", Reason.IN_SUMMARY)
    assert earlier["messages"] + len(recent) == len(small_talk)


def test_memory_work_is_done_before_it_exits(cli):
    cli("ask", "I am allergic to peanuts.", "--chat", "health")
    assert "I am allergic to peanuts." in cli.embedder.texts
    assert "peanuts" in cli("ask", "Suggest a snack", "--chat", "food", "--json").json["prompt"]
    assert "peanuts" not in cli("ask", "Suggest a snack", "--space", "Work", "--json").json["prompt"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_stdin_is_read_like_a_file(cli, encoding):
    piped = "备用钥匙在蓝色的花盆下面。\r\n请记住这件事。".encode(encoding)
    assert "备用钥匙在蓝色的花盆下面。\n请记住" in cli("ask", "-", "--json", stdin=piped).json["prompt"]


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["  "], b"", "empty"),
        (["-"], b"", "empty"),
        (["-"], b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0", "not text"),
        (["-"], b"a" * (5 * LONGEST_MESSAGE), "limit"),
        (["Hi", "--window", 100], b"", "at least 512"),
        (["Hi", "--reply", 0], b"", "at least one token"),
        (["Hi", "--model", "nothing.gguf"], b"", "no model file"),
        (["Hi", "--model", __file__], b"", "GGUF"),
        (["Hi", "--model", RECOMMENDED.name], b"", "models get"),
        (["Hi", "--attach", __file__, "--attach", "nothing.pdf"], b"", "nothing.pdf"),
        (["Hi", "--chat", " "], b"", "needs a name"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_and_leaves_nothing(cli, arguments, stdin, cause):
    assert cli("ask", *arguments, stdin=stdin).refused(cause)
    assert cli("chats", "list", "--json").json == []


def test_options_hold_for_one_call(cli, home):
    other = cli.install_model("other.gguf")
    cli("ask", "Hi", "--model", other, "--window", 600, "--reply", 9, "--strategy", "sliding")
    cli("ask", "Hi")
    first, second = cli.loads
    assert (first["file"], first["window"], second["file"]) == ("other.gguf", 600, STARTER.file)
    assert second["window"] != 600
    assert not (home / "settings.json").exists()


def test_the_strategy_given_wins_over_the_chats_own(cli, transcript, small_talk):
    cli("import", transcript(*small_talk))
    assistant = Assistant.open()
    assistant.configure_chat(1, ChatOptions(strategy="sliding"))
    assistant.close()
    assert "no longer fits" in cli("ask", "Hi", "--window", 512, "--strategy", "full").err
    assert cli("ask", "Hi", "--window", 512).err == ""


def test_the_default_model_is_the_chosen_or_else_the_best(cli):
    cli.install_model(RECOMMENDED.file)
    cli("ask", "Hi")
    cli("models", "use", STARTER.name)
    cli("ask", "Hi")
    assert [load["file"] for load in cli.loads] == [RECOMMENDED.file, STARTER.file]


def test_it_fetches_only_when_there_is_no_model_at_all(bare, monkeypatch):
    fetched = []

    def refuse(name, progress, stop):
        fetched.append("embedder")
        raise ModelError("The download was refused.")

    monkeypatch.setattr(models, "fetch_model", lambda name, *_: fetched.append(name) or bare.install_model())
    monkeypatch.setattr(models, "fetch_embedder", refuse)
    first, second = bare("ask", "Hello"), bare("ask", "Hello")
    assert (first.out, second.out, second.err) == ("Noted.\n", "Noted.\n", "")
    assert "starter model" in first.err
    assert "refused" in first.err
    assert fetched == [STARTER.name, "embedder"]


@pytest.mark.parametrize(
    ("reply", "printed", "warning"),
    [
        ("one two three four", "one two three\n", "cut off"),
        ([Piece("hmm", reasoning=True)], "", "only reasoning"),
        ("", "", "empty reply"),
    ],
)
def test_it_says_when_a_reply_is_not_whole(cli, reply, printed, warning):
    cli.model.replies = [reply]
    result = cli("ask", "Count", "--reply", 3)
    assert (result.status, result.out) == (0, printed)
    assert warning in result.err


def test_escape_codes_are_shown_harmless_and_kept_in_json(cli):
    cli.model.default = ESCAPES
    assert cli("ask", "Hi").out == "a␛]0;title␇b\ufffd31m␈cd\u2028e\n"
    result = cli("ask", "Hi", "--json")
    assert result.json["reply"] == ESCAPES
    assert result.out.strip().isprintable()


def test_ctrl_c_keeps_the_reply_so_far(cli):
    def interrupted():
        yield from (Piece("Half"), Piece(" said"))
        signal.raise_signal(signal.SIGINT)
        yield Piece(" and the rest")

    cli.model.replies = [interrupted()]
    result = cli("ask", "Tell me")
    assert result.refused("Stopped", 130)
    assert result.out == "Half said\n"
    assert cli("export", "--format", "jsonl").lines[-1]["content"] == "Half said"


def test_a_model_that_dies_loses_no_question(cli):
    cli.model.replies = [ModelError("The model crashed.")]
    assert cli("ask", "Keep this").refused("The model crashed.")
    assert "Keep this" in cli("export").out


def test_a_private_chat_reads_and_writes_nothing(cli, home):
    assert cli("ask", "My name is Ada.", "--private").out == "Noted.\n"
    assert not home.exists()
    cli("ask", "My name is Bea.")
    assert "Bea" not in cli("ask", "What is my name?", "--private", "--json").json["prompt"]
    assert cli("ask", "Hi", "--private", "--chat", "x").refused("--chat", 2)


@pytest.mark.parametrize("private", [[], ["--private"]])
def test_an_attachment_reaches_the_prompt(cli, tmp_path, private):
    (tmp_path / "gate.txt").write_text("The gate code is 48213.")
    turn = cli("ask", "Which code?", "--attach", tmp_path / "gate.txt", *private, "--json").json
    assert "48213" in turn["prompt"]


def test_a_tool_answers_without_the_model(cli):
    assert "42" in cli("ask", "/calc 6*7").out
    turn = cli("ask", "/calc 6*7", "--json").json
    assert (turn["prompt_tokens"], turn["ledger"], cli.loads) == (0, [], [])
