from dataclasses import replace

from chatting import prompt_for, say
from PySide6.QtCore import Qt

from longthread.assistant.events import Changed
from longthread.context.language.statements import FactKind
from longthread.ui.dialogs.fact import FactEditor
from longthread.ui.dialogs.memory import KINDS, MemoryDialog


def listed(dialog):
    return [fact.text for fact in dialog.list.values]


def test_a_fact_shows_its_history_and_leads_to_its_message(desk):
    say(desk.assistant, "I live in Porto.")
    say(desk.assistant, "I moved to Graz.")
    say(desk.assistant, "I live in Lima.", "other", "Work")
    dialog = desk.open(MemoryDialog, desk.space)
    opened = desk.heard(dialog.source_opened)
    assert listed(dialog) == ["I moved to Graz."] and "Porto" in dialog.card.history.text()
    desk.press(dialog.card.source_button)
    assert desk.assistant.store.messages.get(opened[0][0].id).content == "I moved to Graz."


def test_filter_and_kinds_narrow_the_list_and_new_facts_appear(desk):
    say(desk.assistant, "My name is Ana.")
    dialog = desk.open(MemoryDialog, desk.space)
    say(desk.assistant, "I love green tea.")
    desk.bridge.happened.emit(Changed(1))
    desk.settle()
    dialog.filter.setText("TEA green")
    assert listed(dialog) == ["I love green tea."]
    dialog.kinds.setCurrentIndex(KINDS.index(FactKind.IDENTITY))
    assert listed(dialog) == [] and dialog.card.isHidden() and dialog.list.empty_state[0] == "No facts match"


def test_add_pin_edit_and_forget_reach_the_prompt(qtbot, desk):
    def write(text):
        desk.shown(FactEditor).text.setText(text)
        qtbot.keyClick(desk.shown(FactEditor).text, Qt.Key_Return)
        desk.settle()

    dialog = desk.open(MemoryDialog, desk.space)
    changes = desk.heard(dialog.changed)
    desk.press(dialog.add_button)
    write(" ")
    assert "needs some text" in desk.shown(FactEditor).banner.text()
    write("The <b>locker</b> is number 41.")
    assert dialog.card.quote.text() == "“The <b>locker</b> is number 41.”"
    desk.press(dialog.card.pin_button)
    desk.press(dialog.card.edit_button)
    write("The locker is number 42.")
    assert "number 42" in prompt_for(desk.assistant, "hi", "a")
    desk.press(dialog.card.forget_button)
    desk.answer("Cancel")
    assert listed(dialog) == ["The locker is number 42."]
    desk.press(dialog.card.forget_button)
    desk.answer("Forget")
    assert listed(dialog) == [] and len(changes) == 4
    assert "locker" not in prompt_for(desk.assistant, "hi", "b")


def test_only_the_rows_in_sight_are_described(desk, monkeypatch):
    fact = desk.assistant.learner.add(desk.space, "The locker is number 41.")
    facts = [replace(fact, id=number) for number in range(1, 5001)]
    monkeypatch.setattr(desk.assistant.store.facts, "current", lambda space: facts)
    described, describe = set(), MemoryDialog._describe
    monkeypatch.setattr(MemoryDialog, "_describe", lambda self, f: described.add(f.id) or describe(self, f))
    dialog = desk.open(MemoryDialog, desk.space)
    dialog.grab()
    assert len(dialog.list.values) == 5000 and 0 < len(described) < 50
