from threading import Event

from PySide6.QtCore import Qt
from scripted import ScriptedModel, tokenize
from visiting import Held

from longthread.assistant.turn import Turns
from longthread.context.items import Kind
from longthread.errors import ModelError, StorageError
from longthread.inference.model import Piece
from longthread.ui.transcript import Action, State


def replying(**by_word):
    """Answers the question that ends in one of these words, once; titles and the rest get "Noted."."""
    return ScriptedModel(lambda prompt: by_word.pop(prompt.text.split("<|end|>")[-2].split()[-1], "Noted."))


def test_a_reply_streams_and_can_be_stopped_and_continued(visit):
    held = Held("Once", " more")
    app = visit(replying(story=held))
    app.send("Tell a story")
    app.until(lambda: app.texts == ["Tell a story", "Once"])
    assert app.composer.text() == ""
    app.composer.button.click()
    held.released.set()
    app.settle()
    assert (app.rows[1].text, app.rows[1].state) == ("Once", State.STOPPED)
    app.act(Action.CONTINUE, 1)
    assert (app.rows[1].text, app.rows[1].state) == ("OnceNoted.", State.FINISHED)


def test_a_reply_that_hits_the_limit_offers_to_continue(visit):
    app = visit(replying(Count="1 2 3 4 5 6 7 8 9"), reply=4)
    app.say("Please Count")
    assert app.rows[1].text == "1 2 3 4"
    assert Action.CONTINUE in app.rows[1].actions


def test_only_reasoning_is_said_to_be_so(visit):
    app = visit(replying(think=[Piece("hmm", reasoning=True)]))
    app.say("Now think")
    assert app.rows[1].state is State.ONLY_REASONING


def test_a_reply_never_lands_in_another_chat(visit):
    held = Held("Slow", " answer")
    app = visit(replying(slowly=held))
    app.send("Answer slowly")
    app.until(lambda: "Slow" in app.texts)
    first = app.chat.id
    app.menus.private_chat.trigger()
    app.until(app.pane.privacy.isVisible)
    assert app.chat.id == first, "the two stores' ids overlap"
    app.send("A secret")
    app.until(lambda: len(app.rows) == 2)
    held.released.set()
    app.settle()
    assert app.texts == ["A secret", "Noted."]
    app.click_chat(first)
    app.until(lambda: app.texts == ["Answer slowly", "Slow answer"])


def test_coming_back_to_a_running_reply_shows_all_of_it(visit):
    held = Held("Slow", " answer")
    app = visit(replying(slowly=held))
    app.send("Answer slowly")
    app.until(lambda: "Slow" in app.texts)
    first = app.chat.id
    app.menus.new_chat.trigger()
    app.until(lambda: len(app.titles) == 2)
    assert app.composer.button.accessibleName() == "Send"
    app.click_chat(first)
    app.until(lambda: "Slow" in app.texts)
    assert app.rows[1].state is State.STREAMING
    assert app.composer.button.accessibleName() == "Stop"
    held.released.set()
    app.until(lambda: "Slow answer" in app.texts)


def test_edits_and_regenerations_are_branches_and_the_draft_survives(visit):
    app = visit(replying(cats="Purr", dogs="Woof"))
    app.say("About cats")
    app.type("unsent")
    app.act(Action.EDIT, 0)
    app.composer.editor.selectAll()
    app.say("About dogs")
    assert app.texts == ["About dogs", "Woof"]
    assert app.composer.text() == "unsent"
    app.run(app.menus.regenerate)
    assert (app.rows[1].text, app.rows[1].branch, app.rows[1].branches) == ("Noted.", 1, 2)
    app.act(Action.PREVIOUS_BRANCH, 0)
    assert app.texts == ["About cats", "Purr"]
    app.close()
    assert visit().composer.text() == "unsent"


def test_a_dead_model_offers_retry(visit):
    app = visit(replying(there=ModelError("The model's process died.")))
    app.say("Hello there")
    assert (app.rows[1].error, app.banner) == ("The model's process died.", "")
    app.act(Action.RETRY, 1)
    assert app.texts == ["Hello there", "Noted."]


def test_a_full_disk_keeps_the_text(visit, monkeypatch):
    def full(*_, **__):
        raise StorageError("The disk is full.")

    app = visit()
    monkeypatch.setattr(app.assistant.store.messages, "add", full)
    app.say("Precious words")
    assert (app.composer.text(), app.banner, app.rows) == ("Precious words", "The disk is full.", [])
    assert app.composer.button.accessibleName() == "Send"


def test_what_is_typed_right_after_enter_is_the_next_draft(visit):
    app = visit()
    app.send("First")
    app.type("Second")
    app.settle()
    assert (app.texts[0], app.composer.text()) == ("First", "Second")


def test_pin_exclude_and_delete(visit):
    app = visit()
    app.say("Use metric units only")
    app.act(Action.PIN, 0)
    app.act(Action.EXCLUDE, 1)
    assert [(row.pinned, row.excluded) for row in app.rows] == [(True, False), (False, True)]
    app.act(Action.DELETE, 0)
    app.answer("Cancel")
    assert len(app.rows) == 2
    app.act(Action.DELETE, 0)
    app.answer("Delete")
    assert app.texts == ["Noted."]


def test_the_draft_is_read_ahead_and_metered(visit):
    model = ScriptedModel()
    app = visit(model)
    app.type("Where do otters sleep")
    app.until(lambda: app.composer.meter.text().startswith("Draft"))
    app.until(lambda: any(tokenize(" otters")[0] in read for read in model.reads))


def test_a_slash_command_answers_without_the_model(visit):
    app = visit()
    app.say("/calc 6 * 7")
    assert app.texts[1] == "6 * 7 = 42"


def test_a_refused_attachment_keeps_the_message_and_adds_nothing_twice(visit, tmp_path):
    good, bad = tmp_path / "good.txt", tmp_path / "bad.pdf"
    good.write_text("The gate code is 4471.")
    bad.write_bytes(b"%PDF-1.4 cut")
    app = visit()
    app.composer.files_dropped.emit([good, bad])
    app.say("What is the code?")
    assert "bad.pdf" in app.banner
    assert app.composer.attachments() == (bad,)
    app.composer.set_attachments([])
    app.qtbot.keyClick(app.composer.editor, Qt.Key.Key_Return)
    app.settle()
    assert app.texts == ["The gate code is 4471.", "What is the code?", "Noted."]


def test_a_reply_lists_the_documents_that_it_was_given(visit, tmp_path):
    note = tmp_path / "boiler.md"
    note.write_text("# Pressure\n\nThe boiler pressure should stay at 1.5 bar.")
    app = visit()
    app.assistant.library.add(app.chat.space_id, [note])
    app.assistant.finish()
    app.say("What should the boiler pressure be?")
    assert [source.ref.kind for source in app.rows[1].sources] == [Kind.SECTION]


def test_the_strategy_is_chosen_for_one_chat(visit):
    app = visit()
    app.say("Hello")
    picker = app.pane.header.strategy
    app.qtbot.keyClick(picker, Qt.Key.Key_Home)
    app.settle()
    assert app.chat.options["strategy"] == "full"
    app.run(app.menus.new_chat)
    assert picker.currentData() == "layered"


def test_a_refusal_stays_in_its_chat(visit):
    app = visit()
    app.say("Hello")
    app.say("/calc 1/0")
    assert app.banner
    app.run(app.menus.new_chat)
    assert not app.banner


def test_a_reply_is_outlined_only_while_the_panel_shows_it(visit):
    app = visit()
    app.say("Hello")
    app.say("Goodbye")
    app.transcript.set_selected((first := app.rows[1]).id)
    app.transcript.reply_selected.emit(first)
    assert app.settle().transcript.selected == first.id
    app.run(app.menus.regenerate)
    assert app.transcript.selected is None


def test_what_is_typed_after_enter_survives_leaving_before_the_message_is_saved(visit, monkeypatch):
    app, released = visit(), Event()
    app.say("Hello")
    first, send = app.chat.id, Turns.send
    monkeypatch.setattr(Turns, "send", lambda *a, **k: released.wait(20) and send(*a, **k))
    app.send("First")
    app.type("Second")
    app.menus.new_chat.trigger()
    app.until(lambda: app.chat.id != first)
    released.set()
    app.settle().click_chat(first)
    assert (app.settle().texts[2], app.composer.text()) == ("First", "Second")


def test_a_deleted_message_leaves_the_composer_and_the_screen_reader(visit):
    app = visit()
    app.say("locker code zqx7741vole")
    app.type("unsent")
    app.act(Action.EDIT, 0)
    app.qtbot.keyClick(app.transcript, Qt.Key.Key_Up)
    app.qtbot.keyClick(app.transcript, Qt.Key.Key_Up)
    assert "zqx7741vole" in app.transcript.accessibleDescription()
    app.act(Action.DELETE, 0)
    app.answer("Delete")
    assert (app.composer.editing, app.composer.text()) == (False, "unsent")
    assert app.transcript.accessibleDescription() == ""
