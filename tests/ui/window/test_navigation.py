from contextlib import closing

import pytest
from chatting import say, scripted_assistant
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QDialog, QInputDialog, QMenu

from longthread.assistant.events import Planned
from longthread.ui.transcript import Action


def name(app, text):
    dialog = next(each for each in app.window.findChildren(QInputDialog) if each.isVisible())
    dialog.setTextValue(text)
    dialog.accept()
    app.settle()


def choose(app, chat_id, words):
    app.sidebar.menu_requested.emit(app.assistant.store.chats.get(chat_id), QPoint())
    menu = next(menu for menu in app.sidebar.findChildren(QMenu) if menu.isVisible())
    app.run(next(action for action in menu.actions() if action.text() == words))
    menu.close()


def bytes_in(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


def test_blank_chats_do_not_pile_up_and_drafts_stay_with_their_chat(visit):
    app = visit()
    app.say("Hello")
    first = app.chat.id
    app.type("half a thought")
    for _ in range(3):
        app.run(app.menus.new_chat)
    assert (len(app.titles), app.composer.text()) == (2, "")
    app.click_chat(first)
    app.settle()
    assert (len(app.titles), app.composer.text()) == (1, "half a thought")


def test_rename_pin_archive_and_delete(visit, home):
    app = visit()
    app.say("locker code zqx7741vole")
    first = app.chat.id
    app.run(app.menus.rename)
    name(app, "<b>Locker</b>")
    assert app.pane.header.title.text() == "<b>Locker</b>"
    app.run(app.menus.new_chat)
    choose(app, first, "Pin")
    assert app.titles == ["<b>Locker</b>", ""]
    choose(app, first, "Archive")
    assert app.titles == [""]
    app.sidebar.archived.click()
    app.settle()
    app.click_chat(first)
    app.run(app.menus.delete)
    app.answer("Delete")
    assert (app.titles, app.rows, app.banner) == ([], [], "")
    app.close()
    assert b"zqx7741vole" not in bytes_in(home)


def test_spaces_keep_their_chats_apart(visit):
    app = visit()
    app.say("Hello")
    app.run(app.sidebar.new_space)
    name(app, "Work")
    assert (app.sidebar.spaces.currentText(), app.titles, app.rows) == ("Work", [""], [])
    app.run(app.sidebar.delete_space)
    app.answer("Delete")
    assert (app.sidebar.spaces.currentText(), app.texts) == ("Personal", ["Hello", "Noted."])


def test_a_private_chat_writes_nothing(visit, home):
    app = visit()
    app.run(app.menus.private_chat)
    app.say("My code is zqx7741vole")
    app.type("zqx7741vole again")
    app.run(app.menus.new_chat)
    app.run(app.menus.private_chat)
    assert (len(app.rows), app.composer.text()) == (2, "zqx7741vole again")
    app.run(app.menus.delete)
    app.answer("Delete")
    app.run(app.menus.private_chat)
    assert app.rows == []
    app.close()
    assert b"zqx7741vole" not in bytes_in(home)


def test_a_jump_reaches_another_chat_and_branch(visit):
    app = visit()
    app.say("The first wording")
    ref = app.assistant.store.messages.get(app.rows[0].id).ref
    app.act(Action.EDIT, 0)
    app.say(", changed")
    app.run(app.menus.new_chat)
    app.transcript.source_opened.emit(ref)
    app.settle()
    assert app.texts[0] == "The first wording"


def test_what_the_command_line_writes_shows_up(visit):
    app = visit()
    with closing(scripted_assistant()) as other:
        say(other, "From outside", chat="Elsewhere")
    app.until(lambda: "Elsewhere" in app.titles)


@pytest.mark.parametrize("action", ["settings", "chat_settings", "models", "search", "memory", "documents"])
def test_each_dialog_opens(visit, action):
    app = visit()
    app.run(getattr(app.menus, action))
    assert [dialog for dialog in app.window.findChildren(QDialog) if dialog.isVisible()]
    assert app.banner == ""


def test_a_private_drafts_late_plan_is_not_shown_in_a_stored_chat(visit):
    app, events, shown = visit(), [], []
    app.say("Hello")
    first = app.chat.id
    app.run(app.menus.private_chat)
    app.opening.bridge.happened.connect(events.append)
    app.type("zqx7741vole")
    app.until(lambda: app.composer.meter.text().startswith("Draft"))
    late = [event for event in events if isinstance(event, Planned)][-1]
    app.click_chat(first)
    app.settle().opening.desk.conversation.planned.connect(shown.append)
    app.opening.bridge.happened.emit(late)
    assert late.chat_id == first and late not in shown
