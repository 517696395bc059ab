from datetime import date

import pytest
from chatting import say
from PySide6.QtWidgets import QFileDialog

from longthread.assistant.transfer import Imported
from longthread.errors import Cancelled
from longthread.ui.dialogs.importing import ImportDialog
from longthread.ui.dialogs.transfer import Transfers, file_stem


@pytest.fixture
def transfers(desk):
    return Transfers(desk.bridge, desk.assistant, desk.window)


def titles(desk):
    return sorted(chat.title for chat in desk.assistant.store.chats.all())


@pytest.mark.parametrize(
    ("title", "stem"),
    [('../a/b: "c"?\n', "a b c"), ("NUL.txt", "NUL txt"), ("…", "Chat"), ("杭" * 300, "杭" * 50)],
)
def test_default_file_names_are_safe(title, stem):
    assert file_stem(title) == f"{stem} {date.today()}"


def test_an_export_is_imported_once_with_counts(desk, transfers, tmp_path):
    say(desk.assistant, "Otters hold hands. 水獭", "a/b")
    for name in ("chat", "chat.jsonl"):
        transfers.export(desk.assistant.chat_named("a/b").id)
        desk.settle()
        assert desk.shown(QFileDialog).selectedFiles()[0].endswith(f"/{file_stem('a/b')}.md")
        desk.pick(tmp_path / name)
        assert "Saved" in desk.dismiss()
    assert "Otters hold hands. 水獭" in (tmp_path / "chat.md").read_text("utf-8")

    changes = desk.heard(transfers.changed)
    transfers.import_chats(desk.assistant.store.spaces.create("Work").id)
    dialog = desk.shown(ImportDialog)
    reports = {"chat.jsonl": "Chats: 1. Messages: 2.", "./chat.jsonl": "Nothing new", "chat.md": "chat.md"}
    for name, report in reports.items():
        dialog.bring_in(tmp_path / name)
        desk.settle()
        assert report in dialog.banner.text()
    assert len(changes) == 3


def test_closing_an_import_stops_it_and_says_what_was_kept(desk, monkeypatch, tmp_path):
    def endless(path, space_id, progress, stop):
        assert stop.wait(30)
        raise Cancelled

    monkeypatch.setattr(desk.assistant.transfer, "import_chats", endless)
    dialog = desk.open(ImportDialog, desk.space)
    changes = desk.heard(dialog.changed)
    dialog.bring_in(tmp_path)
    dialog.close()
    desk.settle()
    assert changes and dialog.isVisible() and "kept" in dialog.banner.text()


def test_a_restore_needs_confirming_and_a_bad_file_loses_nothing(desk, transfers, tmp_path):
    def restore(name, answer):
        transfers.restore()
        desk.pick(tmp_path / name)
        desk.answer(answer)

    changes = desk.heard(transfers.changed)
    say(desk.assistant, "Hello", "before")
    transfers.back_up()
    desk.pick(tmp_path / "copy")
    desk.dismiss()
    say(desk.assistant, "Hello", "after")
    (tmp_path / "bad.db").write_text("not a backup" * 100)
    restore("copy.db", "Cancel")
    restore("bad.db", "Restore")
    assert "bad.db" in desk.dismiss() and titles(desk) == ["after", "before"] and not changes
    restore("copy.db", "Restore")
    assert titles(desk) == ["before"] and changes


def test_an_import_counts_what_it_skipped_and_starts_the_backlog(desk, monkeypatch, tmp_path):
    backlog = []
    monkeypatch.setattr(desk.assistant.transfer, "import_chats", lambda *_: Imported(2, 9, skipped=7))
    monkeypatch.setattr(desk.assistant.idle, "work_off_backlog", lambda: backlog.append(True))
    dialog = desk.open(ImportDialog, desk.space)
    dialog.bring_in(tmp_path)
    desk.settle()
    assert "pictures: 7" in dialog.banner.text() and backlog


def test_importing_starts_on_its_main_button(desk):
    assert desk.open(ImportDialog, desk.space).focusWidget().text() == "Choose a file…"


def test_after_a_job_the_keyboard_is_where_it_was(desk, tmp_path):
    dialog = desk.open(ImportDialog, desk.space)
    before = dialog.focusWidget()
    dialog.bring_in(tmp_path / "missing.json")
    desk.settle()
    assert dialog.focusWidget() is before
