import pytest
from PySide6.QtCore import QObject

from longthread.assistant.events import Changed, Streamed
from longthread.inference.model import Piece
from longthread.ui.relay import Relay

FIRST, SECOND, THIRD = (Streamed(1, 2, Piece(text)) for text in "abc")


@pytest.fixture
def relayed(qtbot):
    parent, batches = QObject(), []
    relay = Relay(parent)
    relay.arrived.connect(batches.append)
    for event in (FIRST, SECOND, THIRD):
        relay.send(event)
    yield relay, batches


def test_the_first_piece_comes_at_once_and_the_next_together(qtbot, relayed):
    _, batches = relayed
    assert batches == [[FIRST]]
    qtbot.waitUntil(lambda: batches == [[FIRST], [SECOND, THIRD]])


def test_another_event_neither_waits_nor_overtakes(relayed):
    relay, batches = relayed
    relay.send(Changed(1))
    assert batches == [[FIRST], [SECOND, THIRD, Changed(1)]]
