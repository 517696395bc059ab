from pathlib import Path

from PySide6.QtGui import QAction

from longthread.assistant.tools import TOOLS

EDITING = {"Undo", "Redo", "Cut", "Copy", "Paste", "Select all"}


def test_the_manual_has_every_shortcut_and_tool(visit):
    manual = (Path(__file__).parents[3] / "docs" / "using.md").read_text("utf-8")
    actions = visit().window.menuBar().findChildren(QAction)
    keys = {action.shortcut().toString() for action in actions if action.text() not in EDITING} - {""}
    assert keys and [key for key in keys if f"`{key}`" not in manual] == []
    assert [name for name in TOOLS if f"`/{name} " not in manual] == []
