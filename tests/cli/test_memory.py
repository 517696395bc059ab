"""`chats`, `spaces`, `facts`, `docs` and `search`."""

import sys

import click
import pytest

from longthread.cli import terminal

KEY = "The spare key is under the blue gnome."


def listed(cli, group, key, *options):
    return [record[key] for record in cli(group, "list", "--json", *options).json]


def test_a_deleted_chat_is_in_no_file(cli, home):
    cli("ask", "locker code zqx7741vole", "--chat", "secret")
    assert cli("chats", "delete", "secret").refused("--yes", 2)
    assert cli("chats", "delete", "secret", "--yes").status == 0
    assert not any(b"zqx7741vole" in path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert cli("chats", "delete", "secret", "--yes").refused("no chat")


def test_at_a_keyboard_it_asks_first(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr(click.termui, "visible_prompt_func", lambda prompt: "n")
    with pytest.raises(click.Abort):
        terminal.confirm("Delete it?", yes=False)


def test_a_name_that_two_chats_have_is_refused(cli):
    for space in ("Home", "Work", "Club"):
        cli("ask", "Hi", "--chat", "plans", "--space", space)
    assert cli("chats", "delete", "plans", "--yes").refused("--id 2 (Work")
    assert cli("export", "--chat", "plans").refused("3 chats")
    cli("chats", "delete", "--id", 2, "--yes")
    cli("chats", "delete", "plans", "--space", "Club", "--yes")
    assert listed(cli, "chats", "space") == ["Home"]


def test_a_space_goes_with_all_in_it(cli):
    cli("ask", "My name is Ada.", "--space", "Work")
    assert listed(cli, "spaces", "facts") == [0, 1]
    assert cli("search", "Ada", "--space", "Wrok").refused("Personal, Work")
    cli("spaces", "delete", "Work", "--yes")
    assert (listed(cli, "spaces", "name"), listed(cli, "facts", "text")) == (["Personal"], [])


@pytest.mark.parametrize(
    "command", [("import", "absent.json"), ("docs", "add", "absent.txt"), ("facts", "add", " "), ("ask", " ")]
)
def test_a_command_that_added_nothing_leaves_no_new_space(cli, command):
    assert cli(*command, "--space", "Work").status == 1
    assert listed(cli, "spaces", "name") == ["Personal"]


def test_a_table_has_one_harmless_line_for_each_row(cli):
    cli("ask", "Hi", "--chat", "two\nlines \x1b[2J")
    assert cli("chats", "list").out.splitlines()[1].endswith("two lines ␛[2J")


def test_a_fact_can_be_added_edited_pinned_and_deleted(cli):
    def in_a_new_chat(name):
        return cli("ask", "Hello", "--chat", name, "--json").json["prompt"]

    cli("facts", "add", "The boat is green.")
    cli("facts", "edit", *listed(cli, "facts", "id"), "The boat is red.")
    [fact_id] = listed(cli, "facts", "id")
    assert listed(cli, "facts", "text") == ["The boat is red."]
    cli("facts", "pin", fact_id)
    assert "The boat is red." in in_a_new_chat("one")
    cli("facts", "unpin", fact_id)
    assert "boat" not in in_a_new_chat("two")
    cli("facts", "delete", fact_id)
    assert listed(cli, "facts", "id") == []
    assert cli("facts", "delete", fact_id).refused("no fact")
    assert cli("facts", "delete", 10**30).refused("range", 2)


def test_bad_documents_are_named_and_the_rest_go_on(cli, tmp_path):
    folder = tmp_path / "tést dir"
    folder.mkdir()
    (folder / "gate.TXT").write_text("The harbour gate code is 48213.", "utf-16")
    (folder / "half.pdf").write_bytes(b"%PDF-1.4\n1 0 obj")
    result = cli("docs", "add", tmp_path / "missing.md", folder)
    assert (result.status, result.out) == (1, "Added 1 document.\n")
    missing, broken = result.err.splitlines()
    assert "missing.md" in missing
    assert "half.pdf" in broken
    assert listed(cli, "docs", "state") == ["ready", "failed"]
    assert "48213" in cli("ask", "What is the harbour gate code?", "--json").json["prompt"]


def test_documents_follow_their_files_until_removed(cli, tmp_path):
    note = tmp_path / "gate.md"
    note.write_text("The harbour gate code is 48213.")
    assert cli("docs", "add", note).status == 0
    note.write_text("The harbour gate code is now 7.")
    assert "now 7" in cli("ask", "What is the harbour gate code?", "--json").json["prompt"]
    assert cli("docs", "remove", note).out == "Removed 1 document.\n"
    assert (listed(cli, "docs", "path"), note.exists()) == ([], True)
    assert cli("docs", "remove", note).refused("not among")


def test_search_turns_to_meaning_when_words_find_nothing(cli, transcript, monkeypatch):
    embed = cli.embedder.embed
    monkeypatch.setattr(
        cli.embedder, "embed", lambda texts: embed([KEY if t == "钥匙" else t for t in texts])
    )
    cli("import", transcript(KEY, "Glaciers move slowly."), "--no-vectors")
    [hit] = cli("search", "钥匙", "--json").json
    assert (hit["text"], hit["chat"], hit["kind"]) == (KEY, "main", "message")
    assert cli("search", "zebra", "--json").json == []
    cli("search", "gnome", "--meaning")
    assert cli.embedder.texts[-1] == "gnome"


@pytest.mark.parametrize("query", ['"gnome', "gnome AND (", "NEAR(gnome *"])
def test_a_query_is_only_text(cli, transcript, query):
    cli("import", transcript(KEY))
    assert KEY in cli("search", query).out
