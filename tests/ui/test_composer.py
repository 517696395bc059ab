import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QInputMethodEvent

from longthread.ui.composer import Composer, draft_delay
from longthread.ui.theme import Theme


@pytest.fixture
def composer(qtbot):
    composer = Composer()
    qtbot.addWidget(composer)
    composer.show()
    composer.sent = []
    composer.submitted.connect(composer.sent.append)
    return composer


def test_enter_sends_and_keeps_the_text_while_shift_enter_breaks_a_line(qtbot, composer):
    composer.set_text("a\u00a0b")
    qtbot.keyClick(composer.editor, Qt.Key_Return, Qt.ShiftModifier)
    qtbot.keyClick(composer.editor, Qt.Key_Return)
    assert composer.sent == [composer.text()] == ["a\u00a0b\n"]


def test_nothing_is_sent_while_an_input_method_composes(qtbot, qapp, composer):
    composer.set_text("a")
    qapp.sendEvent(composer.editor, QInputMethodEvent("かんじ", []))
    qtbot.keyClick(composer.editor, Qt.Key_Return)
    assert composer.sent == []


def test_the_button_stops_a_running_reply(qtbot, composer):
    composer.set_text("next")
    composer.set_busy(True)
    qtbot.keyClick(composer.editor, Qt.Key_Return)
    with qtbot.waitSignal(composer.stop_requested):
        composer.button.click()
    assert composer.sent == []


@pytest.mark.parametrize(
    ("draft", "at_once"), [("Why?", True), ("为什么？", True), ("Why", False), ("Well, ", False), ("", False)]
)
def test_only_a_finished_draft_is_reported_at_once(draft, at_once):
    assert (draft_delay(draft) == 0) == at_once


def test_an_edit_puts_the_draft_aside(qtbot, composer):
    with qtbot.waitSignal(composer.draft_changed) as draft:
        qtbot.keyClicks(composer.editor, "draft")
    composer.begin_edit("old")
    qtbot.keyClick(composer.editor, Qt.Key_Escape)
    assert draft.args == [composer.text()] == ["draft"]


@pytest.mark.parametrize("key", [Qt.Key_Return, Qt.Key_Tab])
def test_a_command_is_completed_and_not_sent(qtbot, composer, key):
    composer.set_commands([("date", "Dates"), ("calc", "Calculate")])
    qtbot.keyClicks(composer.editor, "/c")
    qtbot.keyClick(composer.editor.suggestions, key)
    assert (composer.text(), composer.sent) == ("/calc ", [])


def test_a_dropped_file_is_reported_and_not_typed(qtbot, composer, tmp_path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "tést.md")])
    with qtbot.waitSignal(composer.files_dropped) as dropped:
        composer.editor.insertFromMimeData(data)
    assert (dropped.args, composer.text()) == ([[tmp_path / "tést.md"]], "")


def test_the_editor_grows_to_show_every_line(qtbot, composer):
    composer.set_text("Hello\n你好\n再见")
    qtbot.waitUntil(lambda: composer.editor.verticalScrollBar().maximum() == 0)


def test_the_commands_fit_their_list(qapp, composer):
    qapp.findChild(Theme) or Theme(qapp)
    composer.set_commands([(name, "Does something") for name in ("one", "two", "three")])
    composer.set_text("/")
    qapp.processEvents()
    assert composer.editor.suggestions.isVisible()
    assert composer.editor.suggestions.verticalScrollBar().maximum() == 0
