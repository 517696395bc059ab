import os
import subprocess
import sys
from itertools import count
from time import sleep

import pytest
from chatting import say, scripted_assistant
from scripted import ScriptedModel
from tiny_models import write_model

from longthread.assistant.assistant import Assistant
from longthread.assistant.looks import Looks, glance_at_looks
from longthread.assistant.runtime import Runtime
from longthread.assistant.settings import Settings
from longthread.errors import ModelError
from longthread.inference.model import Piece
from longthread.ui.dialogs.welcome import Welcome
from longthread.ui.instance import Instance
from longthread.ui.theme import DEFAULT_FONT_SIZE, Scheme
from longthread.ui.transcript import State


def test_the_window_is_ready_before_the_assistant_is_imported():
    code = (
        "import sys; from longthread.ui.app import run; status = run(quit_after_start=True); "
        "print(bool({'pydantic', 'numpy', 'sqlite3'} & set(sys.modules))); sys.exit(status)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["ready", "False"]


@pytest.mark.parametrize("text", ["{", "[1]", "7", '{"theme": "pink"}', '{"font_size": "big"}'])
def test_damaged_settings_give_the_default_looks(tmp_path, text):
    (tmp_path / "settings.json").write_text(text)
    assert glance_at_looks(tmp_path) == Looks()


def test_the_looks_chosen_in_the_menu_are_there_at_the_next_start(visit, home):
    app = visit()
    app.run(app.menus.larger)
    app.run(app.menus.schemes[Scheme.DARK])
    assert glance_at_looks(home) == Looks(theme="dark", font_size=DEFAULT_FONT_SIZE + 1)
    app.window.theme.apply(Scheme.SYSTEM)


def test_a_second_launch_calls_the_first_of_the_same_folder(qtbot, home, tmp_path):
    first, elsewhere = Instance(home), Instance(tmp_path)
    assert first.claim()
    assert elsewhere.claim()
    with qtbot.waitSignal(first.called):
        assert not Instance(home).claim()
    first.release()
    elsewhere.release()


def test_a_damaged_database_offers_the_last_backup(visit, home):
    before = scripted_assistant()
    say(before, "Remember me")
    before.store.backups.make(before.store.db)
    before.close()
    (home / "longthread.db").write_bytes(bytes(8192))
    app = visit()
    assert "damaged" in app.box.text()
    app.answer("Restore the backup")
    assert app.texts == ["Remember me", "Noted."]
    assert [path.read_bytes() for path in home.glob("damaged/*.db")] == [bytes(8192)]


def test_damaged_settings_are_named_and_left_alone(visit, home):
    home.mkdir()
    (home / "settings.json").write_text("{")
    app = visit(open_assistant=Assistant.open)
    assert "settings.json" in app.box.text()
    app.answer("Quit")
    assert not app.window.isVisible()
    assert app.opening.refused
    assert (home / "settings.json").read_text() == "{"


def test_a_model_that_crashes_on_load_does_not_stop_the_start(visit):
    def crash(settings, progress):
        raise ModelError("broken.gguf crashed.")

    app = visit(
        open_assistant=lambda: Assistant.open(Runtime(crash, lambda _: None), Settings(model="broken"))
    )
    assert app.banner == "broken.gguf crashed."
    assert app.composer.isVisible()


def test_an_own_file_in_the_models_folder_is_used_as_on_the_command_line(visit, monkeypatch, tmp_path):
    monkeypatch.setenv("LONGTHREAD_MODELS", str(tmp_path))
    write_model(tmp_path / "mine.gguf")
    app = visit(open_assistant=scripted_assistant)
    assert app.assistant.settings.model == str(tmp_path / "mine.gguf")
    assert app.composer.isVisible()


def test_with_no_model_the_first_page_offers_one(visit, monkeypatch, tmp_path):
    monkeypatch.setenv("LONGTHREAD_MODELS", str(tmp_path))
    app = visit(open_assistant=scripted_assistant)
    assert app.window.findChild(Welcome).isVisible()
    assert not app.composer.isVisible()


def test_the_layout_and_the_open_chat_are_remembered(visit):
    app = visit()
    app.say("Older")
    first = app.chat.id
    app.run(app.menus.new_chat)
    app.say("Newer")
    app.click_chat(first)
    app.run(app.menus.panel)
    app.close()
    app = visit()
    assert (app.texts[0], app.window.panel.isVisible()) == ("Older", False)


@pytest.mark.skipif(os.name != "posix", reason="permission bits")
def test_the_layout_file_is_the_owners_only(visit, home):
    visit().close()
    assert (home / "window.ini").stat().st_mode & 0o077 == 0


def test_it_fits_a_small_screen(visit):
    smallest = visit().window.minimumSizeHint()
    assert smallest.width() <= 1100
    assert smallest.height() <= 600


def test_a_folder_that_cannot_be_used_is_named_and_can_be_tried_again(visit, home):
    home.write_text("a file where the folder should be")
    app = visit()
    assert str(home) in app.box.text()
    home.unlink()
    app.answer("Try again")
    app.say("Hello")
    assert app.texts == ["Hello", "Noted."]


def test_a_newer_database_is_refused(visit):
    newer = scripted_assistant()
    newer.store.db.run("UPDATE _sqlite_migrations SET name = 'from the future' WHERE rowid = 1")
    newer.close()
    assert "newer" in visit().box.text()


def test_closing_during_a_reply_keeps_it_and_ends_the_model(visit):
    def endless(prompt):
        return (sleep(0.01) or Piece("more ") for _ in count())

    model = ScriptedModel(endless)
    app = visit(model, window=4096, reply=3000)
    app.send("Go on")
    app.until(lambda: app.texts[1:] and app.texts[1])
    app.close()
    assert model.closed
    reply = visit().rows[1]
    assert (reply.text[:5], reply.state) == ("more ", State.STOPPED)
