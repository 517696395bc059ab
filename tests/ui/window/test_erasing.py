"""Whatever is open when something is deleted stops showing it."""

from contextlib import closing

import pytest
from chatting import branch, chatter, say, scripted_assistant, written
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QLabel,
    QLineEdit,
    QListView,
    QPlainTextEdit,
    QTableWidget,
    QTextEdit,
    QWidget,
)
from scripted import ScriptedModel
from visiting import Held

from longthread.context.items import Kind, Ref
from longthread.ui.dialogs.memory import MemoryDialog
from longthread.ui.dialogs.search import SearchDialog
from longthread.ui.lab import LabWindow
from longthread.ui.transcript import Action

SECRET = "zqx7741vole"
SAID = f"I am allergic to {SECRET}."


def texts_of(widget):
    match widget:
        case QLabel() | QAbstractButton():
            return [widget.text(), widget.toolTip()]
        case QLineEdit() if not widget.actions():  # A search box holds what the user is typing.
            return [widget.text()]
        case QPlainTextEdit() | QTextEdit():
            return [widget.toPlainText()]
        case QComboBox():
            return map(widget.itemText, range(widget.count()))
        case QTableWidget():
            return [widget.item(row, 0).text() for row in range(widget.rowCount())]
        case QListView():
            return [repr(getattr(widget, name, "")) for name in ("rows", "values")]
    return []


def showing(app):
    """The kinds of widget in sight that hold the secret."""
    widgets = (widget for widget in app.window.findChildren(QWidget) if widget.isVisible())
    found = [type(widget).__name__ for widget in widgets if SECRET in "".join(texts_of(widget))]
    return found + [text for text in app.texts + app.titles if SECRET in text]


def press(within, words):
    next(button for button in within.findChildren(QAbstractButton) if button.text() == words).click()


def open_lab(app):
    app.run(app.menus.lab)
    lab = app.window.findChild(LabWindow)
    lab.controls.sources.activated.emit(lab.controls.sources.count() - 1)
    app.settle()
    lab.maps.timeline.go_to(0)
    assert SECRET in lab.maps.said.text()
    return lab


def search(app):
    app.run(app.menus.search)
    app.window.findChild(SearchDialog).query.setText(SECRET)


def in_memory(words):
    def open_it(app):
        app.run(app.menus.memory)
        press(app.window.findChild(MemoryDialog), words)

    return open_it


def why(app):
    app.act(Action.WHY_FORGOT, 0)


def summary(app):
    panel = app.opening.desk.inspector
    app.until(lambda: panel.summaries.list.rows)
    panel.summaries.list.rows[0].press()


VIEWS = {
    "lab": open_lab,
    "search": search,
    "fact editor": in_memory("Edit…"),
    "question about a fact": in_memory("Forget…"),
    "exact prompt": lambda app: press(app.window, "Exact prompt"),
    "why": why,
    "edit": lambda app: app.act(Action.EDIT, 0),
    "rename": lambda app: app.run(app.menus.rename),
    "export": lambda app: app.run(app.menus.export),
}


@pytest.fixture
def outside():
    with closing(scripted_assistant()) as assistant:
        yield assistant


@pytest.fixture
def app(visit):
    app = visit(ScriptedModel(default="?"))  # No title comes of that, so the opening words stay.
    app.say(SAID)
    app.say("Thank you")
    app.assistant.finish()
    return app.settle()


def first_message(app):
    return app.assistant.store.messages.between(app.chat.id, 0, 1)[0].id


@pytest.mark.parametrize("view", VIEWS)
def test_a_message_deleted_on_the_command_line_leaves(app, outside, view):
    before = showing(app)
    VIEWS[view](app)
    app.until(lambda: showing(app) != before)
    outside.store.delete_message(first_message(app))
    app.until(lambda: not showing(app))


@pytest.mark.parametrize("whole", ["chat", "space"])
def test_a_chat_or_space_deleted_on_the_command_line_leaves(app, outside, whole):
    open_lab(app)
    app.run(app.menus.memory)
    getattr(outside.store, f"delete_{whole}")(app.chat.id if whole == "chat" else app.chat.space_id)
    app.until(lambda: not showing(app))


def test_a_message_deleted_in_the_window_leaves_the_lab_and_its_report(app, tmp_path):
    lab = open_lab(app)
    app.act(Action.DELETE, 0)
    app.answer("Delete")
    assert not showing(app) and lab.controls.sources.currentText() == app.chat.title
    lab.export(tmp_path / "report.html")
    app.settle()
    assert SECRET not in (tmp_path / "report.html").read_text("utf-8") + repr(lab.experiment.runs)


def test_a_chat_deleted_in_the_window_leaves_the_lab(app):
    sources = open_lab(app).controls.sources
    listed = sources.count()
    app.run(app.menus.delete)
    app.answer("Delete")
    assert not showing(app) and (sources.count(), sources.currentIndex()) == (listed - 1, 0)


def test_a_forgotten_fact_leaves_the_lab(app):
    lab = open_lab(app)
    in_memory("Forget…")(app)
    app.answer("Forget")
    assert SECRET not in repr(lab.experiment.conversation.lines)


def test_the_lab_keeps_its_work_when_another_chat_is_deleted(app, outside):
    lab = open_lab(app)
    runs = lab.experiment.runs
    say(outside, "Elsewhere")
    outside.store.delete_chat(outside.chat_named("main").id)
    app.opening.desk.refresh()
    app.settle()
    assert lab.experiment.runs[0] is runs[0]


def test_a_summarized_message_leaves_the_summary_dialog(visit, outside):
    say(outside, SAID)
    chatter(outside, 8)
    outside.compact_now(outside.chat_named("main").id)
    app = visit()
    summary(app)
    app.until(lambda: "QPlainTextEdit" in showing(app))
    outside.store.delete_message(branch(outside)[0].id)
    app.until(lambda: not showing(app))


def test_a_removed_document_leaves_its_passage(visit, outside, tmp_path):
    app = visit()
    [document] = outside.library.add(app.chat.space_id, [written(tmp_path / "notes.txt", SAID)])
    outside.finish()
    app.opening.desk.navigation.jump(Ref(Kind.SECTION, outside.store.documents.sections(document.id)[0].id))
    app.until(lambda: showing(app))
    outside.library.delete(document)
    app.until(lambda: not showing(app))


def test_the_next_prompt_is_dropped_even_while_the_model_is_busy_elsewhere(visit):
    app = visit(model := ScriptedModel(default="?"))
    app.say(SAID)
    app.assistant.finish()
    first, panel = app.chat.id, app.opening.desk.inspector
    app.run(app.menus.new_chat)
    app.type("What am I allergic to?")
    app.until(lambda: SECRET in repr(panel._preview))
    model.replies.append(held := Held("One", " two"))
    app.send("")
    app.until(lambda: "One" in app.texts)
    app.assistant.store.delete_chat(first)
    app.until(lambda: SECRET not in repr((panel._preview, panel._subject.account)))
    held.released.set()
