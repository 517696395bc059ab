"""Starting the window. It is on screen and takes input before the assistant is even imported."""

import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QLibraryInfo, QLocale, QTimer, QTranslator
from PySide6.QtWidgets import QApplication

from longthread.assistant.looks import glance_at_looks
from longthread.logs import start_logging
from longthread.paths import data_folder
from longthread.ui.icons import app_icon
from longthread.ui.instance import Instance
from longthread.ui.opening import Opening
from longthread.ui.theme import DEFAULT_FONT_SIZE, Scheme, Theme
from longthread.ui.window import Window

TRANSLATIONS = Path(__file__).with_name("translations")


def run(quit_after_start: bool = False) -> int:
    """Returns the exit status. `quit_after_start` prints "ready" once the window takes input, and ends."""
    _reach_fcitx_through_ibus()
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Longthread")
    app.setDesktopFileName("longthread")
    app.setWindowIcon(app_icon())
    instance = Instance(data_folder(), app)
    if not instance.claim():
        return 0
    start_logging()
    looks = glance_at_looks(data_folder())
    translate(app, looks.language)
    window = Window(Theme(app, Scheme(looks.theme), looks.font_size or DEFAULT_FONT_SIZE))
    instance.called.connect(window.come_forward)
    opening = Opening(window)
    window.show()
    QTimer.singleShot(0, _report_ready if quit_after_start else opening.start)
    # Python's handler would not run until the next event. Everything acknowledged is on disk already.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        return app.exec() or int(opening.refused)
    finally:
        opening.close()
        instance.release()


def translate(app: QApplication, language: str) -> None:
    """Before any widget is made. A language without a translation is shown in English."""
    system = QLocale.system()
    chinese = system.language() is QLocale.Language.Chinese if language == "system" else language == "zh"
    if language != "system" and chinese != (system.language() is QLocale.Language.Chinese):
        QLocale.setDefault(QLocale("zh_CN" if chinese else "en_US"))
    if chinese:
        own = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        for name, folder in (("qtbase_zh_CN", own), ("longthread_zh_CN", str(TRANSLATIONS))):
            translator = QTranslator(app)
            if translator.load(name, folder):
                app.installTranslator(translator)


def _report_ready() -> None:
    print("ready", flush=True)
    QApplication.exit()


def _reach_fcitx_through_ibus() -> None:
    """PySide's Qt has no Fcitx plugin, but Fcitx 5 answers on the IBus portal."""
    if os.environ.get("QT_IM_MODULE", "").startswith("fcitx"):
        os.environ.update(QT_IM_MODULE="ibus", IBUS_USE_PORTAL="1")
