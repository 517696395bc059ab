from dataclasses import replace
from datetime import datetime
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QPoint, Qt

from longthread.context.items import Role
from longthread.ui.transcript import Action, Row, State, Transcript, labels


def row(position):
    return Row(position + 1, position, Role.ASSISTANT if position % 2 else Role.USER, f"Message {position}")


@pytest.fixture
def view(qtbot):
    view = Transcript()
    qtbot.addWidget(view)
    view.resize(700, 500)
    view.show()
    view.asked = []
    view.rows_needed.connect(lambda start, stop: view.asked.extend(range(start, stop)))
    view.rows_needed.connect(lambda start, stop: view.set_rows(start, [*map(row, range(start, stop))]))
    view.reset(10_000)
    return view


def test_a_long_chat_opens_at_its_end_and_jumps_by_pages(view):
    assert view.visible_rows()[-1] == row(9_999)
    view.scroll_to(5_000, highlight=True)
    assert row(5_000) in view.visible_rows()
    assert len(view.asked) == len(set(view.asked)) < 200


def test_it_follows_the_end_unless_scrolled_up(view):
    view.set_count(10_010)
    assert view.visible_rows()[-1] == row(10_009)
    view.scroll_by(-600)
    before = view.visible_rows()
    view.set_count(10_020)
    assert view.visible_rows() == before


def test_streamed_text_reaches_its_own_reply(view):
    view.set_rows(9_999, [replace(row(9_999), text="", state=State.WAITING)])
    for id, text in ((10_000, "Fo"), (77_777, "x"), (10_000, "ur")):
        view.append_text(id, text)
    assert view.visible_rows()[-1].text == "Four"


def test_what_streaming_repaints_adds_up_to_the_whole_picture(qtbot, view):
    view.reset(1)
    view.set_rows(0, [replace(row(9_999), position=0, text="", state=State.WAITING)])
    for piece in ("One **two", "** three\n\nFour", " five " * 30, "\n\n- six\n", "- seven\n\nEight"):
        view.append_text(10_000, piece)
        qtbot.wait(1)
        on_screen = view.screen().grabWindow(view.winId()).toImage()
        assert on_screen == view.grab().toImage().convertToFormat(on_screen.format())


def test_the_keyboard_reaches_actions(qtbot, view):
    qtbot.keyClick(view, Qt.Key_End)
    qtbot.keyClick(view, Qt.Key_Up)
    with qtbot.waitSignal(view.action_requested) as asked:
        qtbot.keyClick(view, Qt.Key_E)
    assert asked.args == [Action.EDIT, row(9_998)]


def test_a_clicked_reply_is_selected_and_can_be_copied(qtbot, view):
    with qtbot.waitSignal(view.reply_selected) as selected:
        qtbot.mouseClick(view.viewport(), Qt.LeftButton, pos=QPoint(300, 440))
    qtbot.keyClick(view, Qt.Key_A, Qt.ControlModifier)
    assert (selected.args, view.selected_text()) == ([row(9_999)], "Message 9999")


@pytest.mark.parametrize(
    ("text", "addresses"),
    [
        ("[The timetable](https://example.org/trains)", {"https://example.org/trains"}),
        ("See https://example.org/a_b_?x=1&y=2.", {"https://example.org/a_b_?x=1&y=2"}),
        ("请看https://example.org/a，然后订票。", {"https://example.org/a"}),
        ("setup.py `https://example.org` file:///notes [notes](file:///notes)", set()),
    ],
)
def test_a_click_opens_web_addresses_and_nothing_else(qtbot, view, monkeypatch, text, addresses):
    opened = set()
    system = SimpleNamespace(openUrl=lambda url: opened.add(url.toString()))
    monkeypatch.setattr("longthread.ui.text.QDesktopServices", system)
    view.reset(1)
    view.set_rows(0, [Row(7, 0, Role.ASSISTANT, text)])
    for x in range(30, 600, 30):
        for y in range(30, 90, 10):
            qtbot.mouseClick(view.viewport(), Qt.LeftButton, pos=QPoint(x, y))
    assert opened == addresses


def test_a_heading_names_tool_output_and_spells_the_month():
    tool = Row(1, 0, Role.TOOL, "4", author="calc", time=datetime(2024, 9, 3, 12, 28).astimezone())
    assert labels.speaker(tool) == "Tool output · calc"
    assert labels.speaker(replace(tool, author="notes.md", attached=True)) == "notes.md"
    assert labels.details(tool).startswith("3 Sep 2024, 12:28")
