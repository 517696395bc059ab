"""Opening the window, where there is a screen for it."""

import os
import sys

from longthread.errors import LongthreadError

_SCREEN_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
_WITHOUT_WINDOW = 'To chat here, run: longthread ask "Hello"'


def open_window(quit_after_start: bool) -> int:
    """Returns the exit status."""
    if sys.platform not in ("win32", "darwin") and not any(map(os.environ.get, _SCREEN_VARIABLES)):
        raise LongthreadError(f"There is no display to open the window on.\n{_WITHOUT_WINDOW}")
    try:
        from longthread.ui.app import run
    except ImportError as error:
        raise LongthreadError(f"The window cannot be opened: {error}.\n{_WITHOUT_WINDOW}") from error
    return run(quit_after_start)
