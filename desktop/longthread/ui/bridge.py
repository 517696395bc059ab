"""The way between the window and the assistant. The GUI thread only draws; every call runs elsewhere."""

import logging
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from longthread.errors import Cancelled, LongthreadError
from longthread.ui.problems import problem_text

log = logging.getLogger(__name__)

T = TypeVar("T")
SLOW_CALLS = 8
SWITCH_SECONDS = 0.0002
"""How long the GUI thread waits for a busy worker, at each of a repaint's many entries into Python."""


class Bridge(QObject):
    """`happened` carries the assistant's events, and `failed` the errors that no caller asked to handle."""

    happened = Signal(object)
    failed = Signal(str)
    closing = Signal()
    _finished = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        sys.setswitchinterval(SWITCH_SECONDS)
        self._in_order = ThreadPoolExecutor(1, "call")
        self._slow = ThreadPoolExecutor(SLOW_CALLS, "slow-call")
        self._closed = False
        self.pending = 0
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def call(
        self,
        owner: QObject,
        work: Callable[[], T],
        then: Callable[[T], object] | None = None,
        *,
        on_error: Callable[[str], object] | None = None,
        slow: bool = False,
    ) -> None:
        """Runs `work` on a worker, then `then` or `on_error` on the GUI thread, unless `owner` is gone.

        Calls run one after another in order, except `slow` ones: a reply, a download, an import.
        Work that is cancelled reaches `on_error` with an empty message.
        """
        if not self._closed:
            self.pending += 1
            pool = self._slow if slow else self._in_order
            pool.submit(lambda: self._finished.emit((owner, self._outcome(work, then, on_error))))

    def close(self) -> None:
        """Waits for the calls already made, so stop the slow ones on `closing`. No result is delivered."""
        self._closed = True
        self.closing.emit()
        self._in_order.shutdown()
        self._slow.shutdown()

    def _outcome(
        self,
        work: Callable[[], T],
        then: Callable[[T], object] | None,
        on_error: Callable[[str], object] | None,
    ) -> Callable[[], object]:
        try:
            result = work()
        except Cancelled:
            return lambda: on_error and on_error("")
        except LongthreadError as error:
            message = problem_text(str(error))
        except Exception as error:
            log.exception("A call failed")
            message = self.tr("Something went wrong ({0}). The log has the details.").format(
                type(error).__name__
            )
        else:
            return lambda: then and then(result)
        return lambda: (on_error or self.failed.emit)(message)

    def _deliver(self, finished: tuple[QObject, Callable[[], object]]) -> None:
        owner, outcome = finished
        self.pending -= 1
        if isValid(owner) and not self._closed:
            outcome()
