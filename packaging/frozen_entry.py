"""What the bundled executables run."""

import multiprocessing
import os
import sys
from pathlib import Path

from cpu import missing_instructions


def main() -> None:
    _replace_missing_streams()
    multiprocessing.freeze_support()
    if missing := missing_instructions():
        _refuse(
            f"This build of Longthread needs a processor with {', '.join(missing)}.\n"
            "Run it from source instead, which compiles llama.cpp for this computer."
        )
    if sys.platform == "linux":
        hide_bundled_libraries()
    from longthread import cli

    cli.main()


def hide_bundled_libraries() -> None:
    """From the programs we start: the browser that opens a link may crash on our OpenSSL or our Qt."""
    for name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
        os.environ.pop(name, None)
    if users_own := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = users_own
    # The model's and the embedder's processes do need them, and this has each find them afresh.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def _replace_missing_streams() -> None:
    """A windowed Windows program has no streams, and libraries write to them all the same."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115


def _refuse(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
    has_screen = sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}
    if has_screen and not sys.argv[1:]:  # Started from a menu, where nobody sees stderr.
        from PySide6.QtWidgets import QApplication, QMessageBox

        QApplication([])
        QMessageBox.critical(None, "Longthread", message)
    sys.exit(1)


if __name__ == "__main__":
    main()
