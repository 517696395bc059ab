import pytest
from chatting import say
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QLineEdit

from longthread.context.items import Kind, Ref
from longthread.ui.dialogs.documents import DocumentsDialog
from longthread.ui.dialogs.passage import PassageDialog
from longthread.ui.dialogs.search import SearchDialog
from longthread.ui.text import excerpt

MANUAL = "# Boiler\n\nBleed it in autumn.\n# Valve\n\nThe valve is `<b>`.\n# Pump\n\nIt hums.\n# End\n\nBye."


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "tést dir"
    folder.mkdir()
    (folder / "manual.md").write_text(MANUAL)
    (folder / "empty.txt").touch()
    return folder


def rows(dialog):
    model = dialog.list.model()
    return [model.index(place).data(Qt.UserRole) for place in range(model.rowCount())]


def test_a_dropped_folder_is_read_followed_and_removed(qtbot, desk, folder):
    def states():
        return [(row.title, row.badge) for row in rows(dialog)[1:]]

    dialog = desk.open(DocumentsDialog, desk.space)
    assert not dialog.remove_button.isEnabled()
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(folder))])
    dialog.dropEvent(QDropEvent(QPointF(), Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier))
    desk.settle()
    assert dialog.meter.count.text() == "0 of 2" and dialog.meter.isVisible()
    desk.assistant.finish()
    qtbot.waitUntil(lambda: states() == [("empty.txt", "Not read"), ("manual.md", "Ready")])
    assert rows(dialog)[1].detail.startswith("The file is empty") and dialog.meter.isHidden()

    (folder / "new.txt").write_text("A note.")
    desk.press(dialog.again_button)
    desk.assistant.finish()
    qtbot.waitUntil(lambda: ("new.txt", "Ready") in states())
    for place, left in ((2, 3), (0, 0)):
        dialog.list.select(place)
        desk.press(dialog.remove_button)
        desk.answer("Remove")
        assert len(rows(dialog)) == left
    assert (folder / "manual.md").exists()


def test_search_is_driven_by_the_keyboard_and_keeps_to_its_space(qtbot, desk, folder):
    say(desk.assistant, "The valve was replaced in May.")
    say(desk.assistant, "The valve at work leaks.", "other", "Work")
    desk.assistant.library.add(desk.space, [folder])
    desk.assistant.finish()
    dialog = desk.open(SearchDialog, desk.space)
    opened = desk.heard(dialog.source_opened)
    qtbot.keyClicks(dialog.query, "valve")
    desk.settle()
    refs = [hit.item.ref for hit in dialog.list.values]
    assert sorted(ref.kind for ref in refs) == [Kind.MESSAGE, Kind.SECTION]
    qtbot.keyClick(dialog.query, Qt.Key_Down)
    qtbot.keyClick(dialog.query, Qt.Key_Return)
    assert opened == [(refs[1],)]


def test_enter_before_the_results_opens_the_hit_for_what_was_typed(qtbot, desk):
    say(desk.assistant, "Otters hold hands.")
    say(desk.assistant, "Comets have tails.")
    dialog = desk.open(SearchDialog, desk.space)
    opened = desk.heard(dialog.source_opened)
    dialog.query.setText("otters")
    desk.settle()
    dialog.query.setText("comets")
    qtbot.keyClick(dialog.query, Qt.Key_Return)
    desk.settle()
    assert [desk.assistant.store.messages.get(ref.id).content for (ref,) in opened] == ["Comets have tails."]


def test_meaning_follows_words(qtbot, desk, monkeypatch):
    asked = []
    monkeypatch.setattr(
        desk.assistant, "search", lambda text, spaces, by_meaning: asked.append(by_meaning) or []
    )
    desk.open(SearchDialog, desk.space).query.setText('"a* (')
    qtbot.waitUntil(lambda: asked == [False, True])


@pytest.mark.parametrize(("before", "word"), [("word " * 40, "C++"), ("字" * 200, "杭州")])
def test_an_excerpt_starts_near_the_match(before, word):
    assert 0 < excerpt(f"{before}{word} after", word.lower()).index(word) < 40


def test_a_passage_is_shown_as_text_with_its_neighbours(desk, folder):
    (document,) = desk.assistant.library.add(desk.space, [folder / "manual.md"])
    desk.assistant.finish()
    section = desk.assistant.store.documents.sections(document.id)[1]
    dialog = desk.open(PassageDialog, section.item.ref)
    text = dialog.text.toPlainText()
    assert dialog.heading.text() == "manual.md" and "Valve" in dialog.lead.text()
    assert "autumn" in text and "<b>" in text and "hums" in text and "Bye" not in text
    desk.press(dialog.next_button)
    assert "Bye" in dialog.text.toPlainText()
    assert "gone" in desk.open(PassageDialog, Ref(Kind.SECTION, 999)).banner.text()


@pytest.mark.parametrize("kind", [DocumentsDialog, SearchDialog])
def test_typing_can_begin_at_once(desk, kind):
    assert isinstance(desk.open(kind, desk.space).focusWidget(), QLineEdit)


def test_the_words_that_matched_are_marked(desk):
    say(desk.assistant, "Otters hold hands.")
    dialog = desk.open(SearchDialog, desk.space)

    def results(query):
        dialog.query.setText(query)
        desk.settle()
        return dialog.list.grab(dialog.list.visualRect(dialog.list.currentIndex())).toImage()

    assert results("hands") == results("HANDS?") == results("hands a") != results("hold")
