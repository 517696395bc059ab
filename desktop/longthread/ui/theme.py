"""The window's colours and type, in light and dark.

Standard widgets are styled by theme.qss. It holds no fonts, because a new sheet has Qt restyle
every widget. One that draws itself reads `colours()` and `em()` as it paints.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from string import Template
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication, QListView, QPushButton, QToolButton, QToolTip, QWidget

from longthread.assistant.looks import FONT_SIZES
from longthread.context.plan import Fate, Layer

ICONS = Path(__file__).with_name("icons")
DEFAULT_FONT_SIZE = 14
SMALL = 0.87
"""The size of secondary text, relative to the body."""
COLUMN_EMS = 52
MARGIN = 24
RESTYLED = (QEvent.Type.StyleChange, QEvent.Type.FontChange)
"""What a widget is sent when the colours or the font size change."""

W = TypeVar("W", bound=QWidget)


class Scheme(StrEnum):
    SYSTEM = "system"
    LIGHT = "light"
    DARK = "dark"


class Look(StrEnum):
    """The variants that theme.qss and `fitted` know."""

    PRIMARY = "primary"  # QPushButton, QToolButton
    DANGER = "danger"  # QPushButton, QLabel
    QUIET = "quiet"  # QPushButton
    SUGGESTION = "suggestion"
    ENTRY = "entry"
    CHIP = "chip"  # QPushButton, QToolButton
    TITLE = "title"  # QLabel
    HEADING = "heading"
    MUTED = "muted"
    CAPTION = "caption"
    PANEL = "panel"  # QFrame
    HEADER = "header"
    CARD = "card"
    FOCUSED_CARD = "focused-card"
    BANNER = "banner"
    WARNING_BANNER = "warning-banner"
    ERROR_BANNER = "error-banner"
    HEADED = "headed"  # QMessageBox
    BARE = "bare"  # an editor or item view without a frame or a background
    SOURCE = "source"  # an editor of fixed pitch


_SCALES = {Look.TITLE: 1.5, Look.CAPTION: SMALL, Look.CHIP: SMALL}
_BOLD = (Look.TITLE, Look.HEADING, Look.PRIMARY)
_ICON_EMS = {QToolButton: (1.3, 1.3), QListView: (1.14, 1.14), QPushButton: (1.57, 1.14)}
"""A push button's is wider than its icon, which leaves a gap before the text."""


@dataclass(frozen=True)
class Colours:
    """`accent` is a fill under `on_accent`; `link` is the accent as text. Fates are legible as text too.

    Fates and layers follow the hues of Okabe and Ito's palette for colour-blind readers, and a layer has
    the hue of the fate that is usual in it.
    """

    background: str
    panel: str
    raised: str
    hover: str
    border: str
    outline: str
    text: str
    muted: str
    accent: str
    accent_hover: str
    accent_soft: str
    on_accent: str
    link: str
    selection: str
    warning: str
    warning_soft: str
    danger: str
    danger_soft: str
    fates: Mapping[Fate, str]
    layers: Mapping[Layer, str]


LIGHT = Colours(
    background="#ffffff",
    panel="#f5f6f8",
    raised="#ffffff",
    hover="#eaecf1",
    border="#e2e4ea",
    outline="#c5c9d3",
    text="#1d2029",
    muted="#626978",
    accent="#5158d6",
    accent_hover="#434ac2",
    accent_soft="#ebecfc",
    on_accent="#ffffff",
    link="#474ecb",
    selection="#cdd1f8",
    warning="#8a5600",
    warning_soft="#fdf3dc",
    danger="#bb2f2f",
    danger_soft="#fdecec",
    fates={
        Fate.KEPT: "#007a5a",
        Fate.SUMMARIZED: "#0069ad",
        Fate.RECALLED: "#ad3f86",
        Fate.SHORTENED: "#a35a00",
        Fate.DROPPED: "#6a6f7a",
    },
    layers={
        Layer.SYSTEM: "#4d5563",
        Layer.STATE: "#e69f00",
        Layer.SUMMARIES: "#3d9be0",
        Layer.RECENT: "#009e73",
        Layer.RECALLED: "#cc79a7",
        Layer.QUESTION: "#c24e00",
    },
)

DARK = Colours(
    background="#191b20",
    panel="#202229",
    raised="#262932",
    hover="#30333e",
    border="#31343e",
    outline="#4b505e",
    text="#e6e8ee",
    muted="#9ca2b1",
    accent="#5d64e0",
    accent_hover="#6c73ea",
    accent_soft="#2b2e4d",
    on_accent="#ffffff",
    link="#a5abff",
    selection="#414783",
    warning="#f0bd5e",
    warning_soft="#382f1c",
    danger="#ff9490",
    danger_soft="#3d2426",
    fates={
        Fate.KEPT: "#3cc79c",
        Fate.SUMMARIZED: "#62b8f0",
        Fate.RECALLED: "#e897c4",
        Fate.SHORTENED: "#f0b040",
        Fate.DROPPED: "#8d929e",
    },
    layers={
        Layer.SYSTEM: "#c3c9d4",
        Layer.STATE: "#edb730",
        Layer.SUMMARIES: "#56b4e9",
        Layer.RECENT: "#14a87e",
        Layer.RECALLED: "#d98ab5",
        Layer.QUESTION: "#e06a1b",
    },
)


class Theme(QObject):
    """Styles the whole application, and follows the system's scheme unless one is forced."""

    def __init__(
        self, app: QApplication, scheme: Scheme = Scheme.SYSTEM, font_size: int = DEFAULT_FONT_SIZE
    ) -> None:
        super().__init__(app)
        self._app = app
        self._colours: Colours | None = None
        app.setStyle("Fusion")
        self.apply(scheme, font_size)
        app.styleHints().colorSchemeChanged.connect(self._recolour)

    def apply(self, scheme: Scheme, font_size: int = DEFAULT_FONT_SIZE) -> None:
        self.scheme = scheme
        self.font_size = min(max(font_size, FONT_SIZES[0]), FONT_SIZES[-1])
        # The platform draws title bars and file dialogs, so it is told too.
        forced = {Scheme.LIGHT: Qt.ColorScheme.Light, Scheme.DARK: Qt.ColorScheme.Dark}
        self._app.styleHints().setColorScheme(forced.get(scheme, Qt.ColorScheme.Unknown))
        self._recolour()
        if self.font_size != self._app.font().pixelSize():
            self._resize()

    def _recolour(self) -> None:
        system_dark = self._app.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = system_dark if self.scheme is Scheme.SYSTEM else self.scheme is Scheme.DARK
        if (chosen := DARK if dark else LIGHT) is not self._colours:
            self._colours = chosen
            # Replacing one sheet with another takes Qt three times as long as these two steps.
            self._app.setStyleSheet("")
            self._app.setPalette(_palette(chosen))
            self._app.setStyleSheet(_style_sheet(chosen))

    def _resize(self) -> None:
        body = self._app.font()
        body.setPixelSize(self.font_size)
        self._app.setFont(body)
        QToolTip.setFont(font(SMALL))
        # Under a style sheet, the application's font reaches only the widgets made from now on.
        for widget in self._app.allWidgets():
            fitted(widget)


def colours() -> Colours:
    """The colours in force now."""
    return DARK if QApplication.palette().window().color().lightnessF() < 0.5 else LIGHT


def fate_colour(fate: Fate) -> QColor:
    return QColor(colours().fates[fate])


def layer_colour(layer: Layer) -> QColor:
    return QColor(colours().layers[layer])


def em(count: float = 1) -> int:
    """A length that grows with the font size."""
    size = QApplication.font().pixelSize()
    return round(count * (size if size > 0 else DEFAULT_FONT_SIZE))


def font(scale: float = 1, *, bold: bool = False, mono: bool = False) -> QFont:
    chosen = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont) if mono else QApplication.font()
    chosen.setPixelSize(em(scale))
    chosen.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return chosen


def styled(widget: W, look: Look) -> W:
    """Gives the widget one of the style sheet's variants, also when it is already shown."""
    widget.setProperty("look", look.value)
    fitted(widget)
    if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()
    return widget


def fitted(widget: W) -> W:
    """Gives the widget the font of its look, and icons in proportion."""
    look = widget.property("look")
    widget.setFont(font(_SCALES.get(look, 1), bold=look in _BOLD, mono=look == Look.SOURCE))
    # Here Qt keeps the font of the first polish, which it would put back at every later one.
    widget.setProperty("_q_styleSheetWidgetFont", None)
    if ems := next((ems for kind, ems in _ICON_EMS.items() if isinstance(widget, kind)), None):
        widget.setProperty("iconSize", QSize(*map(em, ems)))
    return widget


def _palette(chosen: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.raised), QColor(chosen.background))
    inks = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)
    for colour, roles in (
        (chosen.text, inks),
        (chosen.background, (role.Base,)),
        (chosen.panel, (role.AlternateBase,)),
        (chosen.raised, (role.ToolTipBase,)),
        (chosen.muted, (role.PlaceholderText,)),
        (chosen.selection, (role.Highlight,)),
        (chosen.accent, (role.Accent,)),
        (chosen.link, (role.Link, role.LinkVisited)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.outline))
    return palette


def _style_sheet(chosen: Colours) -> str:
    template = Template(Path(__file__).with_suffix(".qss").read_text(encoding="utf-8"))
    return template.substitute(vars(chosen), icons=ICONS.as_posix())
