"""Opening the window, where there is a screen for it."""

import logging
import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING

from longthread.cli import terminal
from longthread.errors import LongthreadError

if TYPE_CHECKING:
    from PySide6.QtCore import QMessageLogContext, QtMsgType

log = logging.getLogger(__name__)

_SCREEN_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
_WITHOUT_WINDOW = 'To chat here, run: longthread ask "Hello"'


def open_window(quit_after_start: bool) -> int:
    """Returns the exit status."""
    if sys.platform not in ("win32", "darwin") and not any(map(os.environ.get, _SCREEN_VARIABLES)):
        raise LongthreadError(f"There is no display to open the window on.\n{_WITHOUT_WINDOW}")
    try:
        import_module("PySide6.QtWidgets")
    except ImportError as error:  # for lack of a system library
        raise LongthreadError(f"The window cannot be opened: {error}.\n{_WITHOUT_WINDOW}") from error
    from PySide6.QtCore import qInstallMessageHandler

    from longthread.ui.app import run

    usual = qInstallMessageHandler(_hear_qt)
    try:
        return run(quit_after_start)
    finally:
        qInstallMessageHandler(usual)


def _hear_qt(kind: "QtMsgType", context: "QMessageLogContext", message: str) -> None:
    """When Qt cannot reach a screen it explains at length and then aborts, unless this has exited first."""
    if context.category in ("qt.qpa.plugin", "qt.qpa.xcb"):
        log.info("Qt: %s", message)
    elif kind.name == "QtFatalMsg" and "platform plugin" in message:
        terminal.note(f"The display does not answer, or Qt lacks a system library for it.\n{_WITHOUT_WINDOW}")
        os._exit(1)
    else:
        terminal.note(message)
