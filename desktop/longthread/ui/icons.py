"""Line icons, drawn from SVG at the screen's own resolution and in the colours of the moment."""

from enum import StrEnum
from functools import cache

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QIconEngine, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QToolButton

from longthread.ui import theme

# The files' own colour suits both schemes, for the style sheet cannot tint them.
FILE_COLOUR = "#858b98"


class Glyph(StrEnum):
    ARCHIVE = "archive"
    ATTACH = "attach"
    CHAT = "chat"
    CHECK = "check"
    CHEVRON_DOWN = "chevron-down"
    CHEVRON_LEFT = "chevron-left"
    CHEVRON_RIGHT = "chevron-right"
    CHEVRON_UP = "chevron-up"
    CLOSE = "close"
    COPY = "copy"
    DELETE = "delete"
    DOCUMENT = "document"
    DOWNLOAD = "download"
    EDIT = "edit"
    EXCLUDE = "exclude"
    FOLDER = "folder"
    INFO = "info"
    LAB = "lab"
    MEMORY = "memory"
    MODEL = "model"
    MORE = "more"
    NEW_CHAT = "new-chat"
    PANEL = "panel"
    PAUSE = "pause"
    PIN = "pin"
    PLAY = "play"
    PLUS = "plus"
    PRIVATE = "private"
    REGENERATE = "regenerate"
    SEARCH = "search"
    SEND = "send"
    SETTINGS = "settings"
    SIDEBAR = "sidebar"
    STOP = "stop"
    WARNING = "warning"
    WHY = "why"


class Tint(StrEnum):
    """Names a field of `theme.Colours`."""

    MUTED = "muted"
    TEXT = "text"
    ACCENT = "link"
    ON_ACCENT = "on_accent"
    WARNING = "warning"
    DANGER = "danger"


def icon(glyph: Glyph, tint: Tint = Tint.MUTED) -> QIcon:
    """It follows the theme by itself, so it is set once."""
    return QIcon(_Engine(glyph, tint))


def app_icon() -> QIcon:
    return QIcon(str(theme.ICONS / "longthread.svg"))


def icon_button(glyph: Glyph, name: str, tint: Tint = Tint.MUTED) -> QToolButton:
    """A button with no text; `name` is its tooltip and what a screen reader says."""
    button = theme.fitted(QToolButton())
    button.setIcon(icon(glyph, tint))
    button.setToolTip(name)
    button.setAccessibleName(name)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button


def draw(painter: QPainter, glyph: Glyph, rect: QRectF, colour: str) -> None:
    _renderer(glyph, colour).render(painter, rect)


@cache
def _renderer(glyph: Glyph, colour: str) -> QSvgRenderer:
    source = (theme.ICONS / f"{glyph}.svg").read_text(encoding="utf-8")
    renderer = QSvgRenderer(source.replace(FILE_COLOUR, colour).encode())
    renderer.setAspectRatioMode(Qt.AspectRatioMode.KeepAspectRatio)
    return renderer


class _Engine(QIconEngine):
    def __init__(self, glyph: Glyph, tint: Tint) -> None:
        super().__init__()
        self._glyph = glyph
        self._tint = tint

    def clone(self) -> QIconEngine:
        return _Engine(self._glyph, self._tint)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        colours = theme.colours()
        colour = colours.outline if mode == QIcon.Mode.Disabled else getattr(colours, self._tint)
        draw(painter, self._glyph, QRectF(rect), colour)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, pixmap.rect(), mode, state)
        return pixmap
