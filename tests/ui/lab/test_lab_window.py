import pytest
from chatting import chatter, say, scripted_assistant
from otters import ALLERGY, otters_file
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLineEdit
from scripted import ScriptedEmbedder, ScriptedModel

from longthread.context.plan import Fate
from longthread.ui.bridge import Bridge
from longthread.ui.lab import LabWindow, timeline
from longthread.ui.lab.fate_map import cell_colour

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def assistant(monkeypatch, tmp_path):
    monkeypatch.setenv("LONGTHREAD_MODELS", str(tmp_path))
    assistant = scripted_assistant(ScriptedModel(default="<b>Noted.</b>"), ScriptedEmbedder(available=False))
    yield assistant
    assistant.close()


@pytest.fixture
def open_lab(qtbot, assistant):
    bridge, windows = Bridge(), []

    def open_lab(chat_id=None):
        windows.append(window := LabWindow(bridge, assistant, chat_id))
        window.show()
        return window

    yield open_lab
    for window in windows:
        window.close()
    bridge.close()


@pytest.fixture
def settle(qtbot):
    return lambda window: qtbot.waitUntil(lambda: not window._bridge.pending, timeout=60_000)


@pytest.fixture
def lab(open_lab, settle, qtbot, tmp_path):
    window = open_lab()
    qtbot.waitUntil(lambda: bool(window.experiment.conversation))
    window.controls.window_size.setValue(0)
    window.controls.open_file(otters_file(tmp_path))
    settle(window)
    window.maps.timeline.go_to(0)
    return window


def test_it_opens_on_a_scenario_and_plays_with_no_model(open_lab, settle, assistant):
    settle(window := open_lab())
    assert "trip" in window.controls.sources.currentText()
    assert window.maps.timeline.play.isChecked()
    assert "estimates" in window.status.text.text() and "words only" in window.status.text.text()
    assert not (assistant.store.chats.all() or assistant.store.facts.current() or assistant.runtime.is_loaded)


def test_playing_ends_at_the_probe_with_each_verdict(lab, qtbot, monkeypatch):
    monkeypatch.setattr(timeline, "TURN_MS", 0)
    qtbot.mouseClick(lab.maps.timeline.play, LEFT)
    qtbot.waitUntil(lambda: not lab.maps.timeline.play.isChecked(), timeout=60_000)
    cards = lab.maps.cards
    assert lab.maps.said.text().startswith("Probe") and ALLERGY in lab.maps.followed.text()
    assert "Failed" in cards["sliding"].verdict.text() and "Passed" in cards["layered"].verdict.text()
    assert cards["sliding"].fate.text().startswith("Message 1: Dropped")


def test_the_map_is_painted_by_fate_and_tells_why(lab, qtbot):
    lab.maps.show_probe(30)
    card = lab.maps.cards["sliding"]
    early, late = card.map.cell(5, 6, 7).center(), card.map.cell(28, 6, 7).center()
    image = card.map.grab().toImage()
    assert image.pixelColor(early.toPoint()) == cell_colour(Fate.KEPT)
    assert image.pixelColor(late.toPoint()) == cell_colour(Fate.DROPPED)
    assert "fact 3" in card.map.describe(late) and "Older than" in card.map.describe(late)
    qtbot.mouseClick(card.map, LEFT, pos=late.toPoint())
    assert (lab.maps.timeline.slider.value(), "fact 3" in lab.maps.followed.text()) == (28, True)
    qtbot.keyClick(card.map, Qt.Key.Key_Down)
    qtbot.keyClick(card.map, Qt.Key.Key_Left)
    assert (lab.maps.timeline.slider.value(), "number 3" in lab.maps.followed.text()) == (27, True)


def test_a_larger_window_and_another_strategy_redraw_the_scoreboard(lab, settle):
    table = lab.scoreboard.table
    assert table.item(0, 1).text() == "0 of 1"
    lab.controls.window_size.setValue(6)
    lab.controls.strategies["importance"].click()
    settle(lab)
    assert (table.item(0, 1).text(), table.horizontalHeaderItem(2).text()) == ("1 of 1", "Importance")
    assert lab.maps.cards["importance"].isVisible()


def test_a_run_can_be_stopped_and_resumed(lab, settle):
    lab.controls.window_size.setValue(1)
    lab.status.button.click()
    settle(lab)
    assert not lab.experiment.runs and not lab.controls.export.isEnabled()
    lab.status.button.click()
    settle(lab)
    assert lab.experiment.complete


def test_real_answers_come_only_when_asked_for(lab, settle, assistant):
    lab.maps.timeline.next_probe.click()
    assert not assistant.runtime.is_loaded
    lab.maps.ask.click()
    settle(lab)
    assert [ALLERGY in prompt.text for prompt in assistant.runtime.model.prompts][::2] == [False, True]
    assert "<b>Noted.</b>" in lab.maps.cards["layered"].answer.toPlainText()
    assert "<b>Noted.</b>" in lab.scoreboard.table.item(3, 1).text()


def test_a_users_chat_takes_a_probe_of_their_own(open_lab, settle, assistant, qtbot):
    say(assistant, f"I am {ALLERGY}.")
    settle(window := open_lab(assistant.chat_named("main").id))
    assert "trip" in window.controls.sources.currentText()
    chatter(assistant, 9)
    settle(window := open_lab(assistant.chat_named("main").id))
    qtbot.keyClicks(window.scoreboard.question, "What must I avoid?")
    qtbot.keyClicks(window.scoreboard.phrase, "shellfish\r")
    settle(window)
    assert window.scoreboard.table.item(0, 1).text() == "1 of 1"
    assert assistant.store.messages.length(assistant.chat_named("main").id) == 20


def test_a_bad_file_is_named_and_the_comparison_stays(lab, settle, tmp_path):
    (path := tmp_path / "broken.jsonl").write_text("{")
    lab.controls.open_file(path)
    settle(lab)
    assert "broken.jsonl" in lab.status.text.text()
    assert lab.experiment.complete and lab.controls.sources.currentText() == "otters.jsonl"


def test_the_report_is_exported(lab, settle, tmp_path):
    lab.controls.export.click()
    dialog = lab.findChild(QFileDialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "out.html"))
    dialog.accept()
    settle(lab)
    assert ALLERGY in (tmp_path / "out.html").read_text("utf-8")


def test_closing_at_once_leaves_nothing_running(open_lab, settle):
    (window := open_lab()).close()
    settle(window)
    assert not window.experiment.runs
