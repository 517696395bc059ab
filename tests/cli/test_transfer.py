import sys

from longthread.cli import progress

KEY = "The spare key is under the blue gnome."


def test_import_reports_what_was_new_and_skips_probes(cli, transcript):
    talk = transcript(KEY, {"role": "user", "content": "Hi", "chat": "other"}, {"probe": "Key?"})
    assert cli("import", talk, "--space", "Work").out.startswith("Imported 2 messages in 2 chats; skipped")
    assert cli("import", talk, "--space", "Work").out.startswith("Imported 0 messages in 0 chats")
    assert {chat["space"] for chat in cli("chats", "list", "--json").json} == {"Work"}
    assert KEY in cli.embedder.texts


def test_words_are_searchable_without_vectors(cli, transcript):
    cli("import", transcript(KEY), "--no-vectors")
    assert [hit["text"] for hit in cli("search", "gnome", "--json").json] == [KEY]
    assert cli.embedder.texts == []


def test_stopping_the_vectors_loses_nothing_and_ask_goes_on_with_them(
    cli, transcript, small_talk, monkeypatch
):
    embed = cli.embedder.embed

    def interrupted(texts):
        if cli.embedder.texts:
            raise KeyboardInterrupt
        return embed(texts)

    monkeypatch.setattr(cli.embedder, "embed", interrupted)
    assert cli("import", transcript(*small_talk)).refused("Stopped", 130)
    monkeypatch.setattr(cli.embedder, "embed", embed)
    monkeypatch.setattr(progress, "LOG_PAUSE", 0)
    assert "Indexing for search by meaning: " in cli("ask", "Hi", "--chat", "other").err
    assert [cli.embedder.texts.count(said["content"]) for said in small_talk] == [1] * len(small_talk)


def test_an_export_is_exact_in_a_pipe_and_harmless_on_a_terminal(cli, transcript, monkeypatch):
    text = "red \x1b[31m 杭州 \x9b"
    cli("import", transcript(text))
    assert [line["content"] for line in cli("export", "--chat", "main", "--format", "jsonl").lines] == [text]
    assert text in cli("export", "--format", "markdown").out
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "red ␛[31m 杭州 \ufffd" in cli("export", "--format", "markdown").out


def test_a_backup_brings_everything_back(cli, tmp_path):
    cli("ask", "My name is Ada.")
    before = cli("export").out, cli("facts", "list").out
    assert cli("backup", tmp_path / "copy.db").status == 0
    cli("chats", "delete", "main", "--yes")
    assert cli("restore", tmp_path / "copy.db").status == 0
    assert (cli("export").out, cli("facts", "list").out) == before


def test_a_backup_overwrites_nothing_unasked(cli, tmp_path, home):
    (tmp_path / "notes").write_text("mine")
    assert cli("backup", tmp_path / "notes").refused("--force")
    assert cli("backup", home / "longthread.db", "--force").refused("data folder")
    assert cli("restore", tmp_path / "notes").refused("not a Longthread backup")
    assert (tmp_path / "notes").read_text() == "mine"


def test_a_damaged_database_is_named_kept_and_restored(cli, tmp_path, home):
    cli("ask", KEY)
    cli("backup", tmp_path / "copy.db")
    (home / "longthread.db").write_bytes(bytes(8192))
    assert cli("chats", "list").refused("longthread restore")
    assert cli("doctor").refused("Database")
    assert cli("restore", tmp_path / "copy.db").status == 0
    assert KEY in cli("export").out
    assert bytes(8192) in [path.read_bytes() for path in home.glob("damaged/*")]
